"""`form_check` on real forms, through MCP calls, on copies of the given folders.

Every problem that it reports must be in the table of real faults below. Into forms without any, one fault of each
kind is seeded in turn, and must be reported at its line. Where to seed is decided from the text, not by the checker.
"""

import argparse
import random
import re
import shutil
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import dai.testing
from dai.testing import RunningServer, ToolError
from domain.designer.findings import Gap

FORMS = (".dfm", ".fmx", ".lfm")
SOURCES = (".pas", ".pp", ".inc")
REAL = {
    "The unit keeps a field whose component is gone": """missing_component
        UfrmMain.lfm uFrameSearch.lfm dbeditmask/Unit1.lfm GeneralAbilitiesDemo.lfm buildlazdialog.lfm
        codetoolsdefines.lfm editormacrolistviewer.lfm editor_mouseaction_options.lfm searchresultview.lfm
        toolbarconfig.lfm unitdependencies.lfm unitinfodlg.lfm viewunit_dlg.lfm DUNitX.Loggers.GUIX.fmx""",
    "The class lacks a component's field": """missing_field
        fdockclient.lfm FileSearchDemoMain.dfm codeexplorer.lfm componentlist.lfm editor_general_misc_options.lfm
        LowLevel3DFrm.fmx ctrlsdemofrm.fmx EDOrders.dfm Edcust.dfm Edparts.dfm MastAppBDE/Main.dfm MastAppFD/Main.dfm
        uRecError.dfm source/preferences.dfm""",
    "The class lacks the handler": "missing_handler fdockclient.lfm",
    "A Delphi form left beside a unit that has moved on": """root_mismatch class_mismatch
        address_book/frmmain.dfm trayicon/frmtest.dfm DataTransfer/Unit1.dfm uMain.dfm""",
    "A view that its unit does not link, or whose master has moved on": """root_mismatch missing_component
        MarvelRESTApi/uMainForm.XLgXhdpiTb.fmx FormScroll/uMainForm.iPhone4in.fmx Toolbar/uMainForm.iPhone4in.fmx
        TabControl102/uMainForm.LgXhdpiPh.fmx MobileUX103/uMainForm.iPhone47in.fmx Location/uMain.LgXhdpiPh.fmx
        PlatformControlsMobile/MainFrm.iPhone4in.fmx PhoneDialer/uMain.LgXhdpiPh.fmx LocationDemoUnit.LgXhdpiPh.fmx""",
    "Merge markers": "syntax DSSecurityFMX/uMainForm.fmx",
    "A template with placeholders": "syntax ExceptDlg.CBuilder32.dfm ExceptDlg.Delphi32.dfm",
    "A binary form whose line ends were converted": "binary_file TV_Add_Remove_U1.dfm",
}
"""Why a report is true: its codes, and how the forms' paths end. Model-labelled, by reading form and unit."""

STANDARD = "T(?:Button|Label|Edit|Panel|Memo|GroupBox|CheckBox|ListBox)"
EVENT = r"^ +On[A-Z]\w+ = ([A-Za-z]\w{5,})\s*$"
IN_CONTROL = rf"^ +object \w+: {STANDARD}\s*\n(?: +[\w.]+ = .*\n)*? +"
IN_THE_FORM = (
    ("root_mismatch", r"\A\W*(?:object|inherited) \w+: (\w+)", "TSeeded"),
    ("syntax", r"^ +(?:Left|Top|Width|Height) (=) \d+\s*$", ":="),
    ("missing_handler", EVENT, r"\1Seeded"),
    ("duplicate_name", rf"^  (object \w+: {STANDARD})\s*$", "\\1 end\n  \\1"),
    ("dangling_reference", r"^ +(?:PopupMenu|Action|Images|DataSource|ActivePage|Menu) = (\w+)\s*$", "Seeded"),
)
"""The code, a pattern, and what replaces its group."""
WITH_SOURCES = (
    ("unknown_property", rf"{IN_CONTROL}(Width) = ", "Widht"),
    ("invalid_value", rf"{IN_CONTROL}Align = (\w+)", "alSeeded"),
)


class Seed(NamedTuple):
    code: str
    file: Path
    text: str
    reported_in: Path
    line: int


def read(path: Path) -> str:
    return path.read_bytes().decode("latin-1")


def line(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


class Seeder:
    def __init__(self, form: Path, unit: Path, chance: random.Random) -> None:
        self._form, self._unit, self._chance = form, unit, chance
        self._text, self._source = read(form), read(unit)

    def in_the_form(self, has_sources: bool) -> Iterator[Seed]:
        for code, pattern, new in IN_THE_FORM + (WITH_SOURCES if has_sources else ()):
            if match := self._pick(pattern):
                changed = self._text[: match.start(1)] + match.expand(new) + self._text[match.end(1) :]
                yield Seed(code, self._form, changed, self._form, line(self._text, match.start(1)) + new.count("\n"))

    def in_the_unit(self) -> Iterator[Seed]:
        event, child = self._pick(EVENT), self._pick(rf"^  object (\w+): ({STANDARD})\s*$")
        if event and (method := self._declared(rf"procedure {event[1]}\s*\([^)]*\)\s*;(?!\s*(?:virtual|over))")):
            yield self._seed("unpublished_handler", method, f"private {method[0]} published", event)
        if child and (field := self._declared(rf"{child[1]}\s*:\s*{child[2]}\s*;")):
            yield self._seed("missing_field", field, "", child)
            yield self._seed("class_mismatch", field, f"{child[1]}: TPopupMenu;", child)
            extra = self._seed("missing_component", field, f"{field[0]} Seeded: {child[2]};", field)
            yield extra._replace(reported_in=self._unit)

    def _pick(self, pattern: str) -> re.Match[str] | None:
        found = list(re.finditer(pattern, self._text, re.MULTILINE))
        return self._chance.choice(found) if found else None

    def _declared(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"^[ \t]*{pattern}", self._source, re.MULTILINE | re.IGNORECASE)

    def _seed(self, code: str, old: re.Match[str], new: str, expected: re.Match[str]) -> Seed:
        changed = self._source[: old.start()] + new + self._source[old.end() :]
        return Seed(code, self._unit, changed, self._form, line(expected.string, expected.start()))


class Trial:
    def __init__(self, seeded_forms: int, has_sources: bool) -> None:
        self.counts: Counter[str] = Counter()
        self.seeded: Counter[str] = Counter()
        self.found: Counter[str] = Counter()
        self.seconds: list[float] = []
        self._seeded_forms = seeded_forms
        self._has_sources = has_sources
        self._chance = random.Random(7)

    def run(self, server: RunningServer, forms: list[Path]) -> None:
        clean = [form for form in forms if self._is_clean(server, form)]
        pairs = [(form, form.with_suffix(suffix)) for form in clean for suffix in (".pas", ".pp")]
        pairs = [(form, unit) for form, unit in pairs if unit.exists() and b"\0" not in form.read_bytes()]
        for form, unit in self._chance.sample(pairs, min(self._seeded_forms, len(pairs))):
            self.counts["forms seeded"] += 1
            seeder = Seeder(form, unit, self._chance)
            for seed in (*seeder.in_the_form(self._has_sources and form.suffix == ".lfm"), *seeder.in_the_unit()):
                self._try(server, form, seed)

    def _is_clean(self, server: RunningServer, form: Path) -> bool:
        start = time.perf_counter()
        try:
            problems = server.call("form_check", file=str(form), maximum_results=1000)["problems"]
        except ToolError as error:
            problems = [{"code": error.code, "line": 0, "message": str(error)}]
        self.seconds.append(time.perf_counter() - start)
        false = [one for one in problems if not is_real(form, one["code"])]
        for one in false:
            print(f"FALSE {one['code']} {form}:{one['line']} {one['message']}", flush=True)
        self.counts["false problems"] += len(false)
        self.counts["real problems"] += len(problems) - len(false)
        self.counts["forms with problems" if problems else "forms without"] += 1
        return not problems

    def _try(self, server: RunningServer, form: Path, seed: Seed) -> None:
        original = seed.file.read_bytes()
        seed.file.write_bytes(seed.text.encode("latin-1"))
        result = server.call("form_check", file=str(form), maximum_results=1000)
        seed.file.write_bytes(original)
        wanted = (seed.code, str(seed.reported_in), seed.line)
        is_found = any((one["code"], one["file"], one["line"]) == wanted for one in result["problems"])
        # An ancestor without source may have that method, and the result has to say so.
        if not is_found and seed.code == "missing_handler" and any(Gap.ANCESTOR in one for one in result["unverified"]):
            self.counts["seeded handlers reported as unverified"] += 1
            return
        self.seeded[seed.code] += 1
        self.found[seed.code] += is_found
        if not is_found:
            print(f"MISSED {wanted}: {result['problems'][:2]} {result['unverified']}", flush=True)


def is_real(form: Path, code: str) -> bool:
    entries = (words.split() for words in REAL.values())
    return any(code in words and any(form.as_posix().endswith(f"/{one}") for one in words) for words in entries)


def copy_sources(source: Path, target: Path) -> list[Path]:
    """Without project files, so that the folder is served as one project. Returns the forms."""
    files = [path for path in sorted(source.rglob("*")) if path.suffix.lower() in FORMS + SOURCES and path.is_file()]
    for path in files:
        (target / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target / path.relative_to(source))
    return [target / path.relative_to(source) for path in files if path.suffix.lower() in FORMS]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--reference", action="append", default=[], help="Lazarus's and Free Pascal's sources")
    parser.add_argument("--seeded", type=int, default=10, help="forms of each folder to seed faults into")
    options = parser.parse_args()
    trial = Trial(options.seeded, bool(options.reference))
    for folder in options.folders:
        with TemporaryDirectory() as scratch:
            copy = Path(scratch).resolve() / folder.name
            forms = copy_sources(folder, copy)
            with dai.testing.serve(copy, ide="headless", references=options.reference, job_after=600) as server:
                trial.run(server, forms)
        print(f"{folder}: {len(forms)} forms", flush=True)
    print(dict(trial.counts), f"median {statistics.median(trial.seconds):.2f} s a form")
    for code, count in sorted(trial.seeded.items()):
        print(f"{code}: found {trial.found[code]} of {count}")
    return int(bool(trial.counts["false problems"] or trial.seeded - trial.found))


if __name__ == "__main__":
    raise SystemExit(main())
