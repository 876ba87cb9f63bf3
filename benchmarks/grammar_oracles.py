"""DAI's parser on the test files of three other Pascal parsers. Every valid file has to parse without a problem.

Give it the checkouts of integrated-application-development/sonar-delphi, RomanYankovsky/DelphiAST and pasdoc/pasdoc.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from domain.errors import DaiError
from domain.pascal.conditions import delphi_defines
from domain.pascal.parsing.parser import parse
from domain.pascal.preprocessor import Context
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Unit
from domain.text.code_pages import CodePages
from domain.text.decoding import decode_file

SONAR_RESOURCES = "delphi-frontend/src/test/resources/au/com/integradev/delphi"
FOLDERS = (f"{SONAR_RESOURCES}/grammar", f"{SONAR_RESOURCES}/symbol", "Test/Snippets", "tests/testcases")
SUFFIXES = (".pas", ".pp", ".dpr", ".dpk", ".lpr")
INVALID: dict[str, str] = {}
"""Why no compiler takes a file, by its name. Model-labelled."""


def source(path: Path) -> SourceFile:
    return SourceFile(path, decode_file(path, path.read_bytes(), CodePages()).text)


def include(name: str, includer: SourceFile) -> SourceFile | None:
    wanted = name.replace("\\", "/").rpartition("/")[2].lower()
    beside = sorted(Path(includer.path).parent.rglob("*"))
    return next((source(path) for path in beside if path.name.lower() in (wanted, f"{wanted}.inc")), None)


def parsed(path: Path) -> Unit:
    return parse(source(path), Context(delphi_defines("Win32"), include))


def test_files(checkout: Path) -> Iterator[Path]:
    for folder in FOLDERS:
        yield from sorted(path for path in (checkout / folder).rglob("*") if path.suffix.lower() in SUFFIXES)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    counts: Counter[str] = Counter()
    for checkout in parser.parse_args().checkouts:
        for path in test_files(checkout):
            try:
                unit = parsed(path)
            except DaiError as error:
                counts["not read as text"] += 1
                print(f"not read: {error.message}")
                continue
            if not unit.problems:
                counts["clean"] += 1
            elif path.name in INVALID:
                counts["invalid"] += 1
                print(f"invalid {path.name}: {INVALID[path.name]}")
            else:
                counts["valid, with false problems"] += 1
                print(f"FALSE {path}")
                for problem in unit.problems[:4]:
                    place = unit.place(problem.position)
                    print(f"    {place.line}: {problem.message} | {place.file.line_text(place.line).strip()[:120]}")
    print(dict(counts))
    return int(bool(counts["valid, with false problems"]) or not counts["clean"])


if __name__ == "__main__":
    raise SystemExit(main())
