"""`Debugger_EnvVars`: the environment variables that a Delphi project sets for its program."""

import re
from collections.abc import Iterable

from domain.projects.environment import Pairs

_ASSIGNMENT = re.compile(r"([^=\\/:\0]+)=(.*)", re.DOTALL)


def run_variables(entries: Iterable[str]) -> Pairs:
    """Reads the entries of the list. One that assigns nothing continues the value before it, as in `PATH=a;b`.

    A configuration puts its own entries before those that it inherits, so the first value of a name wins.
    """
    assignments: list[tuple[str, list[str]]] = []
    for entry in entries:
        if found := _ASSIGNMENT.fullmatch(entry):
            assignments.append((found[1].strip(), [found[2]]))
        elif assignments:
            assignments[-1][1].append(entry)
    first: dict[str, tuple[str, str]] = {}
    for name, parts in assignments:
        first.setdefault(name.upper(), (name, ";".join(filter(None, parts))))
    return tuple(first.values())
