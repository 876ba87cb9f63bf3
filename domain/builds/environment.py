"""The environment variables of the programs that DAI starts."""

import re
from collections.abc import Iterable, Mapping

# A server that a bridge started has the AI client's environment, with that client's keys.
_SECRET_NAME = re.compile(
    r"^MCP_|TOKEN|SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL|(?:API|ACCESS|PRIVATE)_?KEY|^SSH_AUTH_SOCK$",
    re.IGNORECASE,
)
_OWN_PREFIX = "DAI_"
_SHORTEST_TOKEN = 16
"""A shorter one, which the owner may have chosen, could be part of any path."""
_ASSIGNMENT = re.compile(r'\s*@?\s*set\s+(?P<quote>"?)(?P<name>[^=/\s"][^=]*)=(?P<value>.*)', re.IGNORECASE)
_REFERENCE = re.compile(r"%([^%]*)%")


def for_child(
    inherited: Mapping[str, str], changes: Mapping[str, str], token: str | None, passed: Iterable[str] = ()
) -> dict[str, str]:
    """The environment without DAI's own variables and without secrets, but for those that the owner has `passed`.

    An empty value among the `changes` removes its variable, as in a batch file.
    """
    changed = {name.upper() for name in changes}
    kept = {name: value for name, value in inherited.items() if name.upper() not in changed}
    merged = kept | {name: value for name, value in changes.items() if value}
    secrets = withheld(merged, token, passed)
    return {name: value for name, value in merged.items() if name not in secrets and not _is_own(name)}


def withheld(environment: Mapping[str, str], token: str | None, passed: Iterable[str]) -> tuple[str, ...]:
    """The names of the user's variables that no child gets. One that holds DAI's token cannot be passed."""
    allowed = {name.upper() for name in passed}

    def is_withheld(name: str, value: str) -> bool:
        looks_secret = _SECRET_NAME.search(name) is not None and name.upper() not in allowed
        return looks_secret or _holds_token(value, token)

    return tuple(sorted(name for name, value in environment.items() if not _is_own(name) and is_withheld(name, value)))


def _is_own(name: str) -> bool:
    return name.upper().startswith(_OWN_PREFIX)


def _holds_token(value: str, token: str | None) -> bool:
    if not token:
        return False
    return token in value if len(token) >= _SHORTEST_TOKEN else token in value.split()


def read_rsvars(script: str, inherited: Mapping[str, str]) -> dict[str, str]:
    """What the SET lines of RAD Studio's `rsvars.bat` assign, by upper-case name. Nothing else in it is carried out."""
    known = {name.upper(): value for name, value in inherited.items()} | {"": "%"}
    assigned = {}
    for found in filter(None, map(_ASSIGNMENT.fullmatch, script.splitlines())):
        written = found["value"].rstrip().removesuffix(found["quote"])
        name = found["name"].upper()
        known[name] = assigned[name] = _REFERENCE.sub(lambda reference: known.get(reference[1].upper(), ""), written)
    return assigned
