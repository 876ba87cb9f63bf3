"""Which environment variables a project file may use.

A project file can copy any of them into a result that takes no more than permission to read. So this is stricter than
the rule for builds, and also looks at values.
"""

import re
from collections.abc import Iterable, Mapping

from domain.builds.environment import for_child
from domain.projects.environment import Pairs
from domain.projects.macros import REFERENCE

_SECRET_WORD = re.compile(
    r"(?:^|_)(?:PAT|PW|PIN|SK|AUTH\w*|COOKIES?|CREDS?|SESSION|DSN|SALT|JWT|BEARER|SERIAL)(?:_|$)"
    r"|(?:KEYS?|PASS|PWD)(?:_|\d*$)",
    re.IGNORECASE,
)
_SECRET_SYNTAX = re.compile(r"://|\n|(?:password|pwd|secret|token|key)\"?\s*[=:]|^(?:bearer|basic) ", re.IGNORECASE)
_LONG_WORD = re.compile(r"[\w+/=-]{20,}")
_PATH_START = re.compile(r'"?(?:[A-Za-z]:[\\/]|[\\/]|\.\.?[\\/])')


def usable(environment: Mapping[str, str], passed: Iterable[str]) -> dict[str, str]:
    """Returns the variables that do not look secret.

    `passed` names those that the owner lets builds have. One that is named like a secret must still hold a path.
    """
    allowed = {name.upper() for name in passed}
    plainly_named = for_child(environment, {}, None)
    found = {}
    for name, value in for_child(environment, {}, None, allowed).items():
        has_plain_name = name in plainly_named and not _SECRET_WORD.search(name)
        has_plain_value = name.upper() in allowed or not _has_secret_shape(value)
        if _is_path(value) or (has_plain_name and has_plain_value):
            found[name] = value
    return found


def overlaid(*layers: Mapping[str, str]) -> dict[str, str]:
    """Joins sets of variables. The last one wins, whatever the letter case of a name."""
    by_key = {name.lower(): (name, value) for layer in layers for name, value in layer.items()}
    return dict(by_key.values())


def expanded_in_turn(written: Pairs, known: Mapping[str, str]) -> dict[str, str]:
    """Expands an IDE's own variables. Each may use the others, and under its own name the value that it replaces."""
    outer = {name.lower(): value for name, value in known.items()}
    own = {name.lower(): value for name, value in written}
    done: dict[str, str] = {}

    def value_of(key: str, open_keys: frozenset[str]) -> str | None:
        if key not in own or key in open_keys:
            return outer.get(key)
        if key not in done:
            inner = open_keys | {key}
            done[key] = REFERENCE.sub(lambda found: value_of(found[1].lower(), inner) or found[0], own[key])
        return done[key]

    return {name: value_of(name.lower(), frozenset()) or "" for name, _ in written}


def _is_path(value: str) -> bool:
    return _PATH_START.match(value) is not None and _SECRET_SYNTAX.search(value) is None


def _has_secret_shape(value: str) -> bool:
    """An address, a connection string, or a long word with letters and several digits."""
    if _SECRET_SYNTAX.search(value):
        return True
    return any(sum(map(str.isdigit, word)) > 1 for word in _LONG_WORD.findall(value))
