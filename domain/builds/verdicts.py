"""Reading what the console runners of DUnitX, DUnit and FPCUnit report."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto

from attrs import frozen

from domain.builds.diagnostics import clipped
from domain.projects import xml_tree
from domain.projects.faults import ProjectFault


class Fault(StrEnum):
    FAILURE = auto()
    """A check did not hold."""
    ERROR = auto()
    """An exception that the test did not expect."""


@frozen
class Failure:
    name: str
    kind: Fault
    message: str
    file: str | None = None
    line: int | None = None


@frozen
class Verdict:
    total: int
    failed: int = 0
    errors: int = 0
    ignored: int = 0
    failures: tuple[Failure, ...] = ()
    names: tuple[str, ...] | None = None
    """Of every test in the run, if the report has them."""

    @property
    def passed(self) -> int:
        return max(0, self.total - self.failed - self.errors - self.ignored)


_LONGEST_NAME = 500
_SOURCE = r"\.(?:pas|pp|inc|dpr|lpr)"
_ASSERTION = re.compile(
    rf"\((?P<file>[^(\n]{{0,260}}(?:\(x86\)[^(\n]{{0,260}})?{_SOURCE}), \w+ (?P<line>\d{{1,9}})\)", re.IGNORECASE
)
# Free Pascal's line information, and the JCL's in its two forms.
_LOCATIONS = (
    re.compile(r"line (?P<line>\d{1,9}) of (?P<file>.{1,1000})"),
    re.compile(rf"(?<![\w.])(?P<file>[\w.]{{1,260}}{_SOURCE}):(?P<line>\d{{1,9}})", re.IGNORECASE),
    re.compile(r'\(Line (?P<line>\d{1,9}), "(?P<file>[^"\n]{1,1000})"'),
)
_FPCUNIT_ENTRY = re.compile(r"^  (Error|Failure|Ignored test): ?\n", re.MULTILINE)
_FPCUNIT_FIELDS = re.compile(
    r" *+Message: ++(?>(?P<name>.*?): )(?P<message>.*?)\n +Exception class: +(?P<exception>\w*)"
    r"(?:.*\n {8}at (?P<at>[^\n]*))?",
    re.DOTALL,
)
_DUNIT_LIST = re.compile(r"^There (?:was|were) \d+ (error|failure)s?:$", re.MULTILINE)
_DUNIT_HEAD = re.compile(r'^ *\d+\) (.*): (\w+)\n +at (.*)\n +"', re.MULTILINE)
_DUNIT_MESSAGE_END = re.compile(r'"(?:\n\n|\n?\Z)')
_DUNITX_LIST = re.compile(r"^ *(Failing Tests|Tests With Errors|Tests With Memory Leak) *$", re.MULTILINE)
_DUNITX_ENTRY = re.compile(r"^ *(\S[^\n]*)\n *Message: ?(.*?)(?=\n *\n|\Z)", re.MULTILINE | re.DOTALL)


def read_console(output: str) -> Verdict | None:
    """None if no runner came to its summary."""
    return _fpcunit(output) or _dunitx(output) or _dunit(output)


def read_nunit_report(data: bytes) -> Verdict | None:
    """DUnitX's XML, which is the same in every language."""
    try:
        root = xml_tree.parse(data, "test-results")
    except ProjectFault:
        return None
    results, failures, names = [], [], []
    pending = [(root, "")]
    while pending:
        element, prefix = pending.pop()
        name, result = clipped(prefix + element.attribute("name"), _LONGEST_NAME), element.attribute("result")
        if element.is_named("test-case"):
            results.append(result)
            names.append(name)
            if result in ("Failure", "Error"):
                message, stack = (element.child("failure", part).text for part in ("message", "stack-trace"))
                failures.append(_failure(name, Fault(result.lower()), message, stack))
        is_named = element.is_named("test-suite") and element.attribute("type") != "Assembly"
        prefix = f"{name}." if is_named else prefix
        pending += [(child, prefix) for child in reversed(element.children)]
    failed, errors, ignored = map(results.count, ("Failure", "Error", "Ignored"))
    return Verdict(len(results), failed, errors, ignored, tuple(failures), tuple(names))


def _failure(name: str, kind: Fault, message: str, at: str = "", exception: str = "") -> Failure:
    place = _ASSERTION.search(message) or next(filter(None, (form.search(at) for form in _LOCATIONS)), None)
    text = f"{exception}: {message.strip()}" if exception and kind is Fault.ERROR else message.strip()
    file, line = (place["file"].strip(), int(place["line"])) if place else (None, None)
    return Failure(clipped(name.strip(), _LONGEST_NAME), kind, text, file, line)


def _number(label: str, output: str) -> int | None:
    found = re.findall(rf"^ *{label} *: *(\d{{1,9}})\b", output, re.MULTILINE)
    return int(found[-1]) if found else None


def _sections(heading: re.Pattern[str], output: str) -> Iterator[tuple[str, str]]:
    parts = heading.split(output)
    return zip(parts[1::2], parts[2::2], strict=True)


def _fpcunit(output: str) -> Verdict | None:
    total = _number("Number of run tests", output)
    if total is None:
        return Verdict(0) if "No tests selected." in output else None
    entries = list(_sections(_FPCUNIT_ENTRY, output))
    failures = tuple(
        _failure(found["name"], Fault(kind.lower()), found["message"], found["at"] or "", found["exception"])
        for kind, text in entries
        if kind != "Ignored test" and (found := _FPCUNIT_FIELDS.match(text))
    )
    failed, errors = (_number(f"Number of {what}", output) or 0 for what in ("failures", "errors"))
    return Verdict(total, failed, errors, sum(kind == "Ignored test" for kind, _ in entries), failures)


def _dunitx(output: str) -> Verdict | None:
    total = _number("Tests Found", output)
    if total is None:
        return None
    failures = tuple(
        _failure(name, Fault.ERROR if heading == "Tests With Errors" else Fault.FAILURE, message)
        for heading, text in _sections(_DUNITX_LIST, output)
        for name, message in _DUNITX_ENTRY.findall(text)
    )
    passed, failed, leaked, errors, ignored = (
        _number(f"Tests {what}", output) or 0 for what in ("Passed", "Failed", "Leaked", "Errored", "Ignored")
    )
    # "Found" may count those that a filter left out.
    return Verdict(passed + failed + leaked + errors + ignored, failed + leaked, errors, ignored, failures)


def _dunit(output: str) -> Verdict | None:
    if "FAILURES!!!" not in output:
        fine = re.search(r"^OK: (\d{1,9}) tests", output, re.MULTILINE)
        return Verdict(int(fine[1])) if fine else None
    failures = tuple(
        _failure(name, Fault(kind), message, at, exception)
        for kind, text in _sections(_DUNIT_LIST, output)
        for name, exception, at, message in _dunit_entries(text)
    )
    total, failed, errors = (_number(label, output) or 0 for label in ("Run", "Failures", "Errors"))
    return Verdict(total, failed, errors, 0, failures)


def _dunit_entries(text: str) -> Iterator[tuple[str, str, str, str]]:
    parts = _DUNIT_HEAD.split(text)
    for name, exception, at, rest in zip(*(parts[start::4] for start in range(1, 5)), strict=True):
        yield name, exception, at, _DUNIT_MESSAGE_END.split(rest, maxsplit=1)[0]
