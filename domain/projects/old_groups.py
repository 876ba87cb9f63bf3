"""Old project groups: the `.bpg` of Delphi 5 to 7, which is a makefile, and the `.bdsgroup` of 2005 and 2006."""

import re
from collections.abc import Iterator, Mapping, Sequence

from domain.projects import xml_tree
from domain.projects.faults import ProjectFault
from domain.projects.old_options import numbered_lines
from domain.projects.written_paths import distinct

_PROJECT_LIST = re.compile(r"PROJECTS\s*=(.*)", re.IGNORECASE)
_RULE = re.compile(r"([^:=]+):(.+)")
_PROJECT_SUFFIXES = (".dpr", ".dpk", ".bpr", ".bpk", ".bat")


def read_bpg(text: str) -> tuple[str, ...]:
    """Returns the main sources, in the order of the build."""
    targets = None
    sources: dict[str, str] = {}
    first_line = 1
    for number, line in _joined_lines(text):
        if listed := _PROJECT_LIST.fullmatch(line):
            targets, first_line = listed[1].lower().split(), number
        elif rule := _RULE.fullmatch(line):
            source = rule[2].strip().strip('"')
            if source.lower().endswith(_PROJECT_SUFFIXES):
                # Projects in two folders may make programs of one name.
                target = rule[1].strip().lower()
                sources[f"{target} {number}" if target in sources else target] = source
    if targets is None:
        raise ProjectFault("it has no line `PROJECTS = ...`. Restore it from version control.", 1)
    ruled = {word for target in sources for word in target.split()}
    if unruled := [target for target in targets if target not in ruled]:
        raise ProjectFault(f"{unruled[0][:80]} has no rule that names its project, as `App.exe: App.dpr`.", first_line)
    return _in_order(sources, targets)


def read_bdsgroup(data: bytes) -> tuple[str, ...]:
    """Returns the project files, in the order of the build."""
    listed = xml_tree.parse(data, "BorlandProject").child("Default.Personality", "Projects").children
    files = {entry.attribute("Name").lower(): entry.text for entry in listed if entry.text}
    targets = files.pop("targets", "").lower().split()
    others = (entry.text for entry in listed if entry.text and entry.attribute("Name").lower() != "targets")
    return distinct([*_in_order(files, targets), *others])


def _in_order(files: Mapping[str, str], targets: Sequence[str]) -> tuple[str, ...]:
    return distinct([*(files[target] for target in targets if target in files), *files.values()])


def _joined_lines(text: str) -> Iterator[tuple[int, str]]:
    """A backslash at its end continues a line."""
    parts: list[str] = []
    start = 0
    for number, line in numbered_lines(text):
        if line.startswith(("#", "!")):
            continue
        start = start if parts else number
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\"):
            yield start, " ".join(parts)
            parts = []
    if parts:
        yield start, " ".join(parts)
