"""Whether the kept tests of behaviour notice changes of meaning that keep every schema.

Each seed is applied alone to a scratch copy of the checkout, and has to fail a recorded scenario. The script fails if
a seed survives, changes a schema, or no longer finds its text. Words on the command line choose seeds by their names.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
SCENARIOS = "tests/kept/test_behaviour.py::test_a_scenario_gives_what_was_recorded"
PRINT_SCHEMAS = """
from application.offerings import built_in
from domain.errors import Code
print([tool.listing for tool in built_in() if hasattr(tool, "listing")], sorted(Code))
"""


class Seed(NamedTuple):
    name: str
    file: str
    old: str
    new: str
    scenario: str = ""
    """The one that is known to catch it, which saves time. Without it, all are tried."""


SEEDS = [
    Seed(
        "origin: a read's last line is left out",
        "domain/text/view.py",
        "[start - 1 : last]",
        "[start - 1 : last and last - 1]",
        "0.1/buffers",
    ),
    Seed(
        "origin: a definition's character counts from 1",
        "application/tools/insight.py",
        "finding.column and finding.column - 1",
        "finding.column",
        "0.1/editor",
    ),
    Seed(
        "origin: a hover's column counts from 0",
        "application/tools/insight.py",
        "Position(arguments.line, arguments.column)",
        "Position(arguments.line, arguments.column + 1)",
        "0.1/navigation",
    ),
    Seed(
        "origin: the cursor's line counts from 0",
        "domain/debugging/cursor.py",
        'len((before + b"|").splitlines())',
        'len((before + b"|").splitlines()) - 1',
        "0.1/debugger",
    ),
    Seed(
        "origin: the log's lines count from 1",
        "application/tools/builds/logs.py",
        "LogLine(index, ",
        "LogLine(index + 1, ",
        "0.1/builds",
    ),
    Seed(
        "origin: next_offset names the last file given",
        "application/tools/files/listing.py",
        "end if is_cut",
        "end - 1 if is_cut",
        "0.1/reading",
    ),
    Seed(
        "origin: the parser takes a character for a column",
        "application/tools/insight.py",
        "position.line, position.column - 1)",
        "position.line, position.column)",
        "0.1/navigation",
    ),
    Seed(
        "unit: columns count code points",
        "domain/text/positions.py",
        'len(text.encode("utf-16-le")) // 2',
        "len(text)",
        "0.1/search",
    ),
    Seed(
        "unit: a token's life is in seconds",
        "application/tools/windows/dialogs.py",
        "LIFETIME_SECONDS * 1000",
        "LIFETIME_SECONDS",
        "0.1/dialogs",
    ),
    Seed(
        "unit: a build's time limit is in seconds",
        "application/tools/builds/compiling.py",
        "self.timeout_ms / 1000",
        "self.timeout_ms",
        "0.1/waiting",
    ),
    Seed(
        "hash: of the file's bytes",
        "domain/text/document.py",
        "sha256(self.text.encode())",
        "sha256(self.data)",
        "0.1/buffers",
    ),
    Seed(
        "hash: with LF for every line end",
        "domain/text/document.py",
        "sha256(self.text.encode())",
        'sha256(self.text.replace("\\r", "").encode())',
        "0.1/buffers",
    ),
    Seed(
        "hash: the cursor's source with SHA3",
        "application/debugging/binding.py",
        "sha256(cursor.data)",
        "sha3_256(cursor.data)",
        "0.1/debugger",
    ),
    Seed(
        "code: overlapping edits are ambiguous",
        "domain/text/matching.py",
        "Code.OVERLAPPING_EDITS",
        "Code.AMBIGUOUS_MATCH",
        "0.1/edits",
    ),
    Seed(
        "code: a running program is no process",
        "application/debugging/targets.py",
        "Code.NOT_STOPPED",
        "Code.NO_PROCESS",
        "0.1/debugger",
    ),
    Seed(
        "code: a resource twice is a clash",
        "domain/projects/resources.py",
        "Code.ALREADY_EXISTS",
        "Code.NAME_CLASH",
        "0.1/options",
    ),
    Seed(
        "code: a handler's taken name exists already",
        "domain/designer/property_edits.py",
        "Code.NAME_CLASH",
        "Code.ALREADY_EXISTS",
        "0.1/refusals",
    ),
    Seed(
        "code: a busy IDE is unreachable",
        "application/tools/windows/controlling.py",
        "DaiError(Code.IDE_BUSY",
        "DaiError(Code.IDE_UNREACHABLE",
        "0.1/waiting",
    ),
    Seed(
        "code: a resource's missing file",
        "application/tools/projects/resources.py",
        'Code.NOT_FOUND, f"{file} is no',
        'Code.INVALID_ARGUMENT, f"{file} is no',
        "0.1/more_refusals",
    ),
    Seed(
        "code: setting the active configuration",
        "application/tools/options/values.py",
        'Code.INVALID_ARGUMENT, "A change must',
        'Code.UNSUPPORTED, "A change must',
        "0.1/more_refusals",
    ),
    Seed(
        "code: an unknown extension",
        "application/tools/extensions.py",
        'Code.UNKNOWN_TOOL, "No such',
        'Code.NOT_FOUND, "No such',
        "0.1/more_refusals",
    ),
    Seed(
        "code: Codex cannot be registered",
        "application/tools/clients.py",
        "Code.TOOL_FAILED",
        "Code.IO_ERROR",
        "0.1/more_refusals",
    ),
    Seed(
        "code: a rename is not the preview's",
        "application/tools/navigation/renaming.py",
        "            Code.HASH_CONFLICT,",
        "            Code.UNDO_CONFLICT,",
        "0.1/rename",
    ),
    Seed(
        "default: a diff has two lines of context", "domain/text/diff.py", "_CONTEXT = 3", "_CONTEXT = 2", "0.1/buffers"
    ),
    Seed(
        "default: a new component's margin",
        "domain/designer/component_edits.py",
        "_MARGIN = 8",
        "_MARGIN = 16",
        "0.1/forms",
    ),
    Seed(
        "default: the cursor goes to column 2",
        "application/tools/files/opening.py",
        "self.column or 1",
        "self.column or 2",
        "0.1/waiting",
    ),
    Seed(
        "default: clipping starts at 5 pixels",
        "domain/designer/collisions.py",
        "_SLACK = 2",
        "_SLACK = 4",
        "0.1/thresholds",
    ),
    Seed(
        "order: the log's newest line comes first",
        "application/tools/builds/logs.py",
        "return rows[::-1]",
        "return rows",
        "0.1/builds",
    ),
    Seed(
        "order: an option's farthest source comes first",
        "domain/projects/options.py",
        "tuple(reversed(sources))",
        "tuple(sources)",
        "0.1/options",
    ),
    Seed(
        "order: subfolders are listed backwards",
        "application/workspace/walking.py",
        "in reversed(listing.folders)",
        "in listing.folders",
        "0.1/reading",
    ),
    Seed(
        "flag: a full last page is truncated",
        "application/tools/files/listing.py",
        "len(found) > arguments",
        "len(found) >= arguments",
        "0.1/reading",
    ),
    Seed(
        "flag: has_local_value means any value",
        "domain/projects/options.py",
        "has_local_value=own is not None",
        "has_local_value=bool(applied)",
        "0.1/options",
    ),
    Seed(
        "flag: more components after the last",
        "application/tools/designer/viewing.py",
        "end if len(found.components) > end",
        "end if len(found.components) >= end",
        "0.1/thresholds",
    ),
    Seed(
        "flag: more properties after the last",
        "application/tools/designer/viewing.py",
        "len(values) > end",
        "len(values) >= end",
        "0.1/last_pages",
    ),
    Seed(
        "flag: more history after the last entry",
        "application/tools/files/history.py",
        "len(entries) > end",
        "len(entries) >= end",
        "0.1/last_pages",
    ),
    Seed(
        "case: an ancestor's name has to match in case",
        "application/tools/projects/members.py",
        "kind.lower() == ancestor.lower()",
        "kind == ancestor",
        "0.1/letter_case",
    ),
    Seed(
        "case: a component's parent has to match in case",
        "application/tools/designer/viewing.py",
        "wanted.lower() == own.lower()",
        "wanted == own",
        "0.1/letter_case",
    ),
    Seed(
        "case: form names differ by case",
        "application/tools/projects/members.py",
        "forms[root.name.text.lower()]",
        "forms[root.name.text]",
        "0.1/letter_case",
    ),
    Seed(
        "case: a group's suffix has to be in lower case",
        "application/tools/projects/opening.py",
        "is_group = file.suffix.lower()",
        "is_group = file.suffix",
        "0.1/letter_case",
    ),
    Seed(
        "value: Yes and No trade results",
        "application/tools/ui.py",
        'N_("Yes"): 6, N_("No"): 7',
        'N_("Yes"): 7, N_("No"): 6',
        "0.1/dialogs",
    ),
    Seed(
        "value: inherited_value includes the own",
        "domain/projects/options.py",
        "applied[:-1] if own else applied",
        "applied",
        "0.1/editor",
    ),
]


def python(copy: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"PYTHONPATH": str(copy)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=copy, env=environment, capture_output=True, encoding="utf-8", check=False)


def first_difference(copy: Path, scenario: str = "") -> str | None:
    """Returns the scenario and the step that differ from their recording, or None if none does."""
    run = python(copy, "-m", "pytest", "-n0", "-q", "-x", f"{SCENARIOS}[{scenario}]" if scenario else SCENARIOS)
    if run.returncode == 0:
        return None
    found = re.search(r"^These steps of (\S+) differ.*\n(.*):$", run.stdout, re.MULTILINE)
    if found is None:
        sys.exit(f"The tests did not run to a verdict:\n{run.stdout}{run.stderr}")
    return f"{found[1]}: {found[2]}"


def rewrite(file: Path, data: bytes) -> None:
    """Python would miss a second change of the same size within a second, so the byte code goes too."""
    file.write_bytes(data)
    for compiled in file.parent.glob(f"__pycache__/{file.stem}.*"):
        compiled.unlink()


def try_seed(copy: Path, seed: Seed, schemas: str) -> tuple[bool, str]:
    """Returns whether the seed was caught, and how."""
    file = copy / seed.file
    original = file.read_bytes() if file.exists() else b""
    if original.count(seed.old.encode()) != 1:
        return False, f"its text does not stand once in {seed.file}"
    rewrite(file, original.replace(seed.old.encode(), seed.new.encode()))
    try:
        if python(copy, "-c", PRINT_SCHEMAS).stdout != schemas:
            return False, "it changes a schema, or does not load"
        difference = first_difference(copy, seed.scenario)
        return difference is not None, difference or "no step differs"
    finally:
        rewrite(file, original)


def main(words: list[str]) -> int:
    seeds = [seed for seed in SEEDS if not words or any(word in seed.name for word in words)]
    caught = 0
    with TemporaryDirectory() as scratch:
        copy = Path(scratch)
        for folder in ("domain", "application", "adapters", "dai", "tests", "examples"):
            shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__", "node_modules"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if difference := first_difference(copy):
            sys.exit(f"Even without a seed, a step differs. {difference}")
        schemas = python(copy, "-c", PRINT_SCHEMAS)
        schemas.check_returncode()
        for seed in seeds:
            is_caught, how = try_seed(copy, seed, schemas.stdout)
            caught += is_caught
            print(f"{'caught' if is_caught else 'MISSED'}  {seed.name:<50}  {how}", flush=True)
    print(f"{caught} of {len(seeds)} seeds fail a kept test.")
    return 0 if caught == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
