"""Asking through the MCP client. An agent may be the one answering, so this grants at most a session."""

from application.ports.client import ClientChannel
from domain.errors import Code, DaiError
from domain.permissions.levels import Answer, Level, Question
from domain.wording import N_, Wording

_CHOICES = {Level.ONCE: N_("Allow once"), Level.SESSION: N_("Allow for this chat"), Level.DENY: N_("Deny")}
_ACCEPTED = {None: Level.ONCE, "once": Level.ONCE, "session": Level.SESSION, "always": Level.SESSION}


class ElicitationAsker:
    def __init__(self, channel: ClientChannel, wording: Wording) -> None:
        self._channel = channel
        self._wording = wording

    async def ask(self, question: Question) -> Answer:
        _ = self._wording
        levels = [level for level in _CHOICES if level in question.choices]
        names = [_(_CHOICES[level]) for level in levels]
        choice = {"type": "string", "title": _("Decision"), "enum": levels, "enumNames": names}
        # No top-level title: Codex cancels a request that has one.
        schema = {"type": "object", "properties": {"decision": choice}, "required": ["decision"]}
        params = {"mode": "form", "message": f"DAI: {question.worded(_)}", "requestedSchema": schema}
        reply = await self._channel.request("permission", "elicitation/create", params, must_be_asked=True)
        if reply.get("action") == "cancel":
            # So a client answers that has no user to show the question to.
            raise DaiError(Code.UNSUPPORTED, "The client dismissed the question without an answer.")
        content = reply.get("content")
        decision = content.get("decision") if isinstance(content, dict) else None
        if reply.get("action") != "accept" or not isinstance(decision, str | None):
            return Answer(Level.DENY)
        return Answer(_ACCEPTED.get(decision, Level.DENY))
