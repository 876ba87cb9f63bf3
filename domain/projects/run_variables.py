"""`Debugger_EnvVars`: the environment variables that a Delphi project sets for its program."""

import re

from domain.projects.environment import Pairs
from domain.projects.macros import all_entries, is_resolved, unescaped

_ASSIGNMENT = re.compile(r"([^=\\/:\0$]+)=(.*)", re.DOTALL)


def run_variables(text: str) -> Pairs:
    """Reads the expanded list. An entry that assigns nothing continues the value before it, as in `PATH=a;b`.

    A configuration puts its own entries before those that it inherits, so the first value of a name wins.
    A part with an unknown macro is left out.
    """
    assignments: list[tuple[str, list[str]]] = []
    for entry in all_entries(text):
        if found := _ASSIGNMENT.fullmatch(entry):
            assignments.append((found[1].strip(), [found[2]]))
        elif assignments:
            assignments[-1][1].append(entry)
    first: dict[str, tuple[str, str]] = {}
    for name, parts in assignments:
        known = [unescaped(part) for part in parts if part and is_resolved(part)]
        first.setdefault(name.upper(), (name, ";".join(known)))
    return tuple(first.values())
