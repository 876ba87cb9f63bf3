"""DAI's definitions against the `{declaration:...}` marks in the tests of Lazarus's CodeTools.

A mark follows a name, and gives the full name of its declaration. Every mark counts that stands in a source of the folders
`moduletests`, `laztests` and `fpctests`: 147 in Lazarus 2.2.6. The marks in the test programs' own string literals do not.
The installed sources are copied, each folder gets an empty `.lpi`, and `code_definition` and `code_hover` are asked.

A definition agrees if its full name, with or without its unit, is the mark's. It is certain if it comes with no message.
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


class Mark(NamedTuple):
    file: Path
    line: int
    character: int
    expected: str
    """Empty where no declaration is to be found."""


def marks_in(folder: Path) -> Iterator[Mark]:
    for path in sorted(path for path in folder.rglob("*") if path.suffix in (".pas", ".pp")):
        file = SourceFile(path, path.read_text("latin-1"))
        for mark in MARK.finditer(file.text):
            line = file.line(mark.start())
            name = NAME_AT_END.search(file.text, file.line_starts[line - 1], mark.start())
            start = name.start() if name else mark.start() - 1
            yield Mark(path, line, file.character(start), mark[1])


def answer(server: dai.testing.RunningServer, mark: Mark) -> tuple[str, bool]:
    """Returns the full name of the definition, and whether it is certain."""
    place = {"file": str(mark.file), "line": mark.line}
    definition = server.call("code_definition", **place, character=mark.character)
    if not definition["found"]:
        return "", False
    last_line = server.call("code_hover", **place, column=mark.character + 1)["content"].splitlines()[-1]
    return last_line.partition(",")[0].split()[-1], not definition.get("message")


def verdict(expected: str, name: str, is_certain: bool) -> str:
    if name.lower() == expected.lower() or name.lower().endswith(f".{expected.lower()}"):
        return "agrees"
    if not name:
        return "not found"
    return "wrong and certain" if is_certain else "wrong, with a doubt"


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
                    outcome = verdict(mark.expected, found, is_certain)
                    counts[outcome] += 1
                    if outcome != "agrees":
                        print(f"{name}/{mark.file.name}:{mark.line}: {outcome}: {found or '-'} for {mark.expected}")
    print(f"{counts.total()} marks: " + ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))


if __name__ == "__main__":
    main()
