"""DAI's definitions against the `{declaration:...}` marks in the tests of Lazarus's CodeTools.

A mark follows a name, and gives the full name of its declaration. Every mark counts that stands in a source of the
folders `moduletests`, `laztests` and `fpctests`: 147 in Lazarus 2.2.6, three of them in code that is commented out.
The installed sources are copied, each folder gets an empty `.lpi`, and `code_definition` is asked at each name.

A definition agrees if the full name of what is declared there, with or without its unit, is the mark's. It is certain
if it comes with no message. For a part of a dotted unit name, CodeTools names that part of the `uses` clause, and DAI
goes on to the unit. Such a mark is counted apart, and only if the unit is the one that the whole dotted name means.
"""

import argparse
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import dai.testing
from domain.pascal.source import SourceFile

FOLDERS = ("moduletests", "laztests", "fpctests")
PROJECT = "<CONFIG><ProjectOptions><General/></ProjectOptions></CONFIG>"
MARK = re.compile(r"\{declaration:([^}]*)\}", re.IGNORECASE)
NAME_AT_END = re.compile(r"(\w+)\s*(?:\{[^}]*\}\s*)*$")

DOTTED_NAME = re.compile(r"\w+(?:(?:\s|\{[^}]*\})*\.\w+)*")
BETWEEN_PARTS = re.compile(r"\s|\{[^}]*\}")
AGREES = "agree"
AGREES_IN_UNIT = "agree in the unit that a part of a dotted name belongs to"


class Mark(NamedTuple):
    file: Path
    line: int
    character: int
    expected: str
    """Empty where no declaration is to be found."""
    dotted_name: str
    """All of the dotted name that the marked word belongs to, in lower case."""


def marks_in(folder: Path) -> Iterator[Mark]:
    for path in sorted(path for path in folder.rglob("*") if path.suffix in (".pas", ".pp")):
        file = SourceFile(path, path.read_text("latin-1"))
        for mark in MARK.finditer(file.text):
            line = file.line(mark.start())
            name = NAME_AT_END.search(file.text, file.line_starts[line - 1], mark.start())
            start = name.start() if name else mark.start() - 1
            dotted = next((name[0] for name in DOTTED_NAME.finditer(file.text) if name.end() > start), "")
            yield Mark(path, line, file.character(start), mark[1], BETWEEN_PARTS.sub("", dotted).lower())


def answer(server: dai.testing.RunningServer, mark: Mark) -> tuple[str, bool]:
    """Returns the full name of the definition, and whether it is certain."""
    found = server.call("code_definition", file=str(mark.file), line=mark.line, character=mark.character)
    if not found["found"]:
        return "", False
    file, line, character = found["definition_file"], found["definition_line"], found["definition_character"]
    if (line, character) == (1, 0):
        return Path(file).stem, not found.get("message")
    last_line = server.call("code_hover", file=file, line=line, column=character + 1)["content"].splitlines()[-1]
    return last_line.partition(",")[0].split()[-1], not found.get("message")


def verdict(mark: Mark, name: str, is_certain: bool) -> str:
    expected, name = mark.expected.lower(), name.lower()
    if name == expected or name.endswith(f".{expected}"):
        return AGREES
    # An include that is read by itself does not tell its unit.
    if name.startswith(".") and expected.partition(".")[2] == name[1:]:
        return AGREES
    if not name:
        return "not found"
    part = expected.removeprefix(f"{mark.file.stem.lower()}.")
    if f"{name}.".startswith(f"{part}.") and name == longest_unit(mark):
        return AGREES_IN_UNIT
    return "wrong and certain" if is_certain else "wrong, with a doubt"


def longest_unit(mark: Mark) -> str | None:
    """Returns the longest name of a unit in the mark's folder with which its dotted name starts."""
    units = (path.stem.lower() for path in mark.file.parent.iterdir())
    return max((unit for unit in units if f"{mark.dotted_name}.".startswith(f"{unit}.")), key=len, default=None)


def main() -> None:
    installed = Path(shutil.which("lazbuild") or "").resolve().parent
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lazarus", nargs="?", type=Path, default=installed)
    tests = parser.parse_args().lazarus / "components/codetools/tests"
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as scratch:
        for name in FOLDERS:
            folder = Path(scratch, name).resolve()
            shutil.copytree(tests / name, folder, ignore=shutil.ignore_patterns("*.lpi", "*.lpk"))
            (folder / "Marks.lpi").write_text(PROJECT)
            with dai.testing.serve(folder / "Marks.lpi", ide="headless") as server:
                for mark in marks_in(folder):
                    found, is_certain = answer(server, mark)
                    outcome = verdict(mark, found, is_certain)
                    counts[outcome] += 1
                    if outcome != AGREES:
                        print(f"{name}/{mark.file.name}:{mark.line}: {outcome}: {found or '-'} for {mark.expected}")
    print(f"{counts.total()} marks: " + ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))


if __name__ == "__main__":
    main()
