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
FALSE = "valid, with false problems"
INVALID = {
    "EmptyCaseItem.pas": "The branches of a `case` lack their semicolons",
    "HandlerProperty.pas": "A field stands in a `type` section",
    "KeyWordsAsIdentifier.pas": "A variable is named `label`",
    "MultilineInvalidButAcceptedStrings.pas": "A multi-line string closes behind text on its line",
    "ShadowedImportedUnitName.pas": "The unit has no `interface`",
    "UndefinedInaccessibleNestedIfDef.pas": "Its `interface` is in an inactive branch",
    "UnterminatedComment.pas": "A comment is never closed",
    "error_bom_utf16_be.pas": "It ends in half a character",
    "error_bom_utf16_le.pas": "It ends in half a character",
    "error_bom_utf32_be.pas": "It is UTF-32",
    "error_expected_semicolon.pas": "A semicolon is missing",
    "error_line_number_2.pas": "A colon stands for `interface`",
    "error_line_number_3.pas": "A declaration breaks off",
    "error_macros.pas": "The unit has no `interface`",
    "error_macros_recursive.pas": "A macro expands to itself",
    "error_unexpected_eof.pas": "It ends inside a record",
    "ok_comment_for_hidden_field.pas": "The unit has no `end.`",
    "ok_extendedpascal_schemata.pas": "It is Extended Pascal",
    "ok_inline_var.pas": "A `for` has `=` for `:=`",
    "ok_procedural_const.pas": "A typed constant has `=` for `:`",
}
"""Why no compiler takes a file, by its name. Model-labelled.

`fpc -Mdelphi` 3.2.2 rejects those that can be read as text too. That says nothing about the two with inline
variables and multi-line strings, which it lacks.
"""


def source(path: Path) -> SourceFile:
    return SourceFile(path, decode_file(path, path.read_bytes(), CodePages()).text)


def include(name: str, includer: SourceFile) -> SourceFile | None:
    wanted = name.replace("\\", "/").rpartition("/")[2].lower()
    beside = sorted(Path(includer.path).parent.rglob("*"))
    return next((source(path) for path in beside if path.name.lower() in (wanted, f"{wanted}.inc")), None)


def parsed(path: Path) -> Unit:
    return parse(source(path), Context(delphi_defines("Win32"), include))


def files_of(checkout: Path) -> Iterator[Path]:
    for folder in FOLDERS:
        yield from sorted(path for path in (checkout / folder).rglob("*") if path.suffix.lower() in SUFFIXES)


def complaints(path: Path) -> list[str]:
    unit = parsed(path)
    return [f"line {unit.place(problem.position).line}: {problem.message}" for problem in unit.problems]


def verdict(path: Path) -> tuple[str, list[str]]:
    try:
        found = complaints(path)
    except DaiError as error:
        if path.name not in INVALID:
            return "refused as no text", [error.message]
        found = [error.message]
    if not found:
        return "clean", []
    return ("invalid", [INVALID[path.name]]) if path.name in INVALID else (FALSE, found[:4])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    counts: Counter[str] = Counter()
    for checkout in parser.parse_args().checkouts:
        for path in files_of(checkout):
            outcome, reasons = verdict(path)
            counts[outcome] += 1
            for reason in reasons:
                print(f"{outcome}: {path.name}: {reason}")
    print(dict(counts))
    return int(bool(counts[FALSE]) or not counts["clean"])


if __name__ == "__main__":
    raise SystemExit(main())
