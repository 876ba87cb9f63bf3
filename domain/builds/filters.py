"""Which tests a filter's names select. A name is one or more whole parts of a test's dotted name, in any case."""

import difflib
import html
import re
from collections.abc import Iterable, Sequence

_LISTING = re.compile(r"<TestSuites\b.*", re.DOTALL)
_LISTED = re.compile(r'<Test name="(?P<test>[^"]*)"|<Suite Name="(?P<suite>[^"]*)">|(?P<end></Suite>)')
_MOST_NAMED = 5


def listed_by_fpcunit(output: str) -> list[str] | None:
    """The full names in what `--list --format=xml` printed. None if that is no such list."""
    listing = _LISTING.search(output)
    if listing is None:
        return None
    suites: list[str] = []
    tests = []
    for found in _LISTED.finditer(listing[0]):
        if found["suite"] is not None:
            suites.append(html.unescape(found["suite"]))
        elif found["end"]:
            del suites[-1:]
        elif found["test"]:
            tests.append(".".join([*filter(None, suites), html.unescape(found["test"])]))
    return tests


def unmatched(names: Iterable[str], tests: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in names if not any(map(_pattern(name).search, tests)))


def selected(names: Iterable[str], tests: Sequence[str]) -> list[str]:
    """The full names of the suites and tests to run, none inside another.

    By itself, FPCUnit takes only the first test that has a name, and runs one twice that two names select.
    """
    matches = (found for name in names for found in map(_pattern(name).search, tests) if found)
    chosen = dict.fromkeys(found.string[: found.end()] for found in matches)
    return [name for name in chosen if chosen.keys().isdisjoint(_suites_of(name))]


def explained(wrong_names: Sequence[str], tests: Iterable[str]) -> str:
    """Says that these names match no test, with the nearest that would."""
    parts = {part.lower(): part for test in reversed([*tests]) for part in test.split(".")}
    described = []
    for name in wrong_names[:_MOST_NAMED]:
        suite, dot, last = name.rpartition(".")
        near = difflib.get_close_matches(last.lower(), parts, 1)
        is_other = bool(near) and near[0] != last.lower()
        described.append(f"{name} (is it {suite}{dot}{parts[near[0]]}?)" if is_other else name)
    return f"No test matches {', '.join(described)}. Correct the filter, or register the test."


def _pattern(name: str) -> re.Pattern[str]:
    """DUnitX puts a test case's values behind its name."""
    return re.compile(rf"(?:^|\.){re.escape(name)}(?=$|\.| ?\()", re.IGNORECASE)


def _suites_of(name: str) -> list[str]:
    return [name[: dot.start()] for dot in re.finditer(r"\.", name)]
