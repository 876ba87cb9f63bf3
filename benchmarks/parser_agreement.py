"""Interface declarations by DAI's parser beside those by Free Pascal's fcl-passrc, with the same symbols and includes.

A declaration is its kind and qualified name; members and values of enumerations count, and so does each overload.
Forward declarations and inactive branches do not. An operator goes by its type alone, as fcl-passrc renames it.
"""

import argparse
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.pascal.conditions import delphi_defines
from domain.pascal.parsing.parser import Extent, parse
from domain.pascal.preprocessor import Context
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Declaration, Kind
from domain.text.code_pages import CodePages
from domain.text.decoding import decode
from domain.text.kinds import FileKind

TARGET = 0.999
DEFINES = delphi_defines("Win32")
KINDS = {
    **{kind: kind.value for kind in (Kind.TYPE, Kind.CONSTANT, Kind.VARIABLE, Kind.PROPERTY, Kind.OPERATOR)},
    Kind.FIELD: "variable",
    Kind.ENUM_VALUE: "value",
}


class Corpus:
    def __init__(self, folders: list[Path]) -> None:
        files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
        self.units = [path for path in files if path.suffix.lower() == ".pas"]
        self._named: dict[str, list[Path]] = {}
        for path in files:
            self._named.setdefault(path.name.lower(), []).append(path)

    def include(self, written: str, unit: Path) -> Path | None:
        """The nearest file of that name."""
        name = written.strip("'\" ").lower().replace("\\", "/").rpartition("/")[2]
        namesakes = self._named.get(name) or self._named.get(f"{name}.inc", [])
        return max(namesakes, key=lambda path: sum(map(str.__eq__, path.parts, unit.parts)), default=None)


def source(path: Path) -> SourceFile:
    return SourceFile(path, decode(path.read_bytes(), FileKind.PASCAL, CodePages()).text)


included = cache(source)


def listed(declarations: Sequence[Declaration], prefix: str = "") -> Iterator[str]:
    for one in declarations:
        if not one.inactive and "forward" not in one.flags:
            yield f"{KINDS.get(one.kind, 'routine')} {prefix}{'' if one.kind is Kind.OPERATOR else one.key}"
            yield from listed(one.members, f"{prefix}{one.key}.")


def ours(corpus: Corpus, unit: Path, extent: Extent) -> Counter[str]:
    def include(name: str, includer: SourceFile) -> SourceFile | None:
        path = corpus.include(name, unit)
        return included(path) if path else None

    return Counter(listed(parse(source(unit), Context(DEFINES, include), extent).declarations))


def theirs(corpus: Corpus, unit: Path, driver: "subprocess.Popen[str]") -> Counter[str] | str:
    """Or why fcl-passrc gave up."""
    assert driver.stdin and driver.stdout
    found: Counter[str] = Counter()
    print(unit, file=driver.stdin, flush=True)
    for line in map(str.strip, driver.stdout):
        if line.startswith("? "):
            print(corpus.include(line[2:], unit) or "", file=driver.stdin, flush=True)
        elif line == "." or line.startswith("!"):
            return found if line == "." else line[2:]
        else:
            found[line.lower().replace("&", "")] += 1
    raise RuntimeError(f"The driver ended at {unit}.")


def compare(corpus: Corpus, driver: "subprocess.Popen[str]", verbose: bool) -> bool:
    shared = expected = given = refused = uneven = 0
    for unit in corpus.units:
        outline, reference = ours(corpus, unit, Extent.OUTLINE), theirs(corpus, unit, driver)
        if outline != (thorough := ours(corpus, unit, Extent.INTERFACE)):
            uneven += 1
            print(f"{unit}: the extents differ in {[*(outline - thorough), *(thorough - outline)][:4]}")
        if isinstance(reference, str):
            refused += 1
            print(*[f"{unit}: fcl-passrc: {reference[:110]}\n"] * verbose, end="")
            continue
        shared, expected = shared + (outline & reference).total(), expected + reference.total()
        given += outline.total()
        for side, only in (("DAI", outline - reference), ("fcl-passrc", reference - outline)):
            if only:
                print(f"{unit}: {only.total()} only by {side}, such as {[*only][:3]}")
    print(f"fcl-passrc parses {len(corpus.units) - refused:,} of {len(corpus.units):,} units")
    print(f"In those it finds {expected:,} declarations, and DAI {given:,}")
    print(f"Recall {shared / expected:.4%}, precision {shared / given:.4%}")
    print(f"DAI's outline and its full parse of the interface differ in {uneven} of all units")
    return min(shared / expected, shared / given) >= TARGET


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--verbose", action="store_true", help="say why fcl-passrc gives up on a unit")
    parser.add_argument("--define", nargs="*", default=[], help="symbols that an include which is missing would set")
    arguments = parser.parse_args()
    DEFINES.update(dict.fromkeys(map(str.lower, arguments.define)))
    corpus = Corpus([folder.resolve() for folder in arguments.folders])
    with TemporaryDirectory(prefix="dai-bench-") as scratch:
        program = Path(__file__).with_name("passrc_declarations.pas")
        subprocess.run(["fpc", "-v0", "-l-", f"-FE{scratch}", program], check=True)
        symbols = [name if value is None else f"{name}={value:g}" for name, value in DEFINES.items()]
        command, pipe = [Path(scratch, program.stem), *symbols], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", errors="replace") as driver:
            return 0 if compare(corpus, driver, arguments.verbose) else 1


if __name__ == "__main__":
    sys.exit(main())
