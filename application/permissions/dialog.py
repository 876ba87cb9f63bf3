"""Asking in the IDE. Only a person can answer there, so all that the question allows is on offer."""

from application.ports.dialogs import Dialog, DialogKind, Dialogs
from domain.permissions.levels import Answer, Level, Question
from domain.wording import N_, Wording

CHOICES = {
    Level.NEVER: N_("Never"),
    Level.DENY: N_("Deny"),
    Level.ONCE: N_("Once"),
    Level.SESSION: N_("This chat"),
    Level.ALWAYS: N_("Always"),
}


class DialogAsker:
    def __init__(self, dialogs: Dialogs, wording: Wording) -> None:
        self._dialogs = dialogs
        self._wording = wording

    async def ask(self, question: Question) -> Answer:
        _ = self._wording
        checkbox = _("Apply to all projects") if question.can_apply_globally else None
        buttons = tuple(_(CHOICES[level]) for level in question.choices)
        dialog = Dialog(_("DAI permission"), question.worded(_), DialogKind.PERMISSION, buttons, checkbox)
        reply = await self._dialogs.show(dialog)
        level = dict(enumerate(question.choices)).get(-1 if reply.button is None else reply.button, Level.DENY)
        return answer_of(level, reply.checked)


def answer_of(level: Level, globally: bool) -> Answer:
    """Answers that last for one call have nothing to apply elsewhere."""
    return Answer(level, globally and level not in (Level.DENY, Level.ONCE))
