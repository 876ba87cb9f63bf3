"""Accounts for every `uses` entry of every project that DAI finds from a repository's root.

    python -m benchmarks.uses_entries ROOT...

The entries are those that the parser finds in active code, which checks the quick scan that binding works with. Each
is bound, a library's, or named among what the project lacks. One that is none of these is unaccounted for, and fails.
"""

import re
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import dai.testing
from application.navigation.codebase import View
from application.navigation.missing import Supply, missing_in, supply_of
from application.navigation.program import Program
from application.navigation.reading import Reading
from application.tools.navigation import symbols
from domain.pascal.syntax import Unit, UsedUnit

COLUMNS = ("projects", "unreadable", "entries", *Supply, "unaccounted")


def active_entries(unit: Unit) -> list[UsedUnit]:
    """Leaves out a package's `requires`, which names packages."""
    contains = re.search(r"^\s*contains\b|\Z", unit.expansion.file.text, re.IGNORECASE | re.MULTILINE)
    start = contains.start() if contains and unit.kind == "package" else 0
    return [used for used in unit.used if not used.inactive and unit.place(used.position).offset >= start]


def account_for(code: Reading, program: Program, counts: Counter[str], lacking: Counter[str]) -> None:
    sources = code.codebase.sources
    missing = missing_in(sources, program)
    named = {name.lower() for name in (*missing.units, *missing.guessed_units)}
    codebase = code.codebase.viewed(View(dict.fromkeys(program.units, program)))
    for path in program.units:
        unit = codebase.as_used(path) if sources.is_readable(path) else None
        scanned = {entry.name.lower() for _, entry in program.contents(path).entries}
        for used in active_entries(unit) if unit else ():
            supply = supply_of(sources, program, path, used.name)
            is_told = supply in (Supply.BOUND, Supply.LIBRARY) or used.name in named
            counts.update(["entries", supply if is_told and used.name in scanned else "unaccounted"])
            if not (is_told and used.name in scanned):
                print(f"  unaccounted: {used.name} in {path}")
    lacking.update(missing.units)


def measure(root: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    lacking: Counter[str] = Counter()

    def work(code: Reading, *_: object) -> symbols.Symbol:
        counts["projects"] = len(code.codebase.programs.projects)
        counts["unreadable"] = sum(bool(project.problem) for project in code.codebase.programs.projects)
        for program in code.codebase.programs.all:
            account_for(code, program, counts, lacking)
        return symbols.Symbol(name="", kind="", declarations=[], implementations=[], truncated=False, warning=None)

    # No tool lists entries one by one, so this borrows a real call's scope and permissions.
    with (
        TemporaryDirectory() as home,
        patch.object(symbols, "_symbol", work),
        dai.testing.serve(root, ide="headless", home=home, job_after=3600) as server,
    ):
        server.call("symbol_read", name="any")
    print(f"  most often missing: {', '.join(name for name, _ in lacking.most_common(25))}")
    return counts


if __name__ == "__main__":
    unaccounted = 0
    for argument in sys.argv[1:]:
        started = time.perf_counter()
        totals = measure(Path(argument).resolve())
        figures = ", ".join(f"{totals[column]} {column}" for column in COLUMNS)
        print(f"{Path(argument).name}: {figures}, {time.perf_counter() - started:.1f} s")
        unaccounted += totals["unaccounted"]
    sys.exit(bool(unaccounted))
