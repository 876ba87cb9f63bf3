"""A yes or no from the user that no stored permission can give."""

from application.calls.call import Call
from application.permissions.further import confirm_still_allowed
from application.ports.dialogs import Dialog, DialogKind
from application.ports.ide import Capability
from domain.errors import Code, DaiError


async def confirm(call: Call, text: str, yes: str, no: str, **gaps: object) -> None:
    """The three texts are messages, which it translates."""
    _, ide = await call.services.languages.wording(), await call.services.editors.active()
    if ide and Capability.DIALOGS in ide.identity.capabilities:
        dialog = Dialog(_("DAI confirmation"), _(text, **gaps), DialogKind.PERMISSION, (_(yes), _(no)))
        agreed = (await ide.show(dialog)).button == 0
    elif call.caller.supports("elicitation"):
        properties = {"confirm": {"type": "boolean", "title": _("Go ahead")}}
        schema = {"type": "object", "properties": properties, "required": ["confirm"]}
        params = {"mode": "form", "message": f"DAI: {_(text, **gaps)}", "requestedSchema": schema}
        reply = await call.caller.channel.request("confirmation", "elicitation/create", params, must_be_asked=True)
        if reply.get("action") == "cancel":
            raise _unaskable(call)
        content = reply.get("content")
        agreed = reply.get("action") == "accept" and isinstance(content, dict) and content.get("confirm") is True
    else:
        raise _unaskable(call)
    if not agreed:
        raise DaiError(Code.PERMISSION_DENIED, "The user did not agree, and nothing was done. Do not work around it.")
    call.look_again()
    await confirm_still_allowed(call)


def _unaskable(call: Call) -> DaiError:
    return DaiError(
        Code.PERMISSION_DENIED,
        f"{call.tool} needs the user's confirmation, and this client cannot ask for it. Ask the user to do it.",
    )
