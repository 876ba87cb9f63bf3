"""Compares the file that DAI binds a unit's name to with the one that Free Pascal compiles.

    python -m benchmarks.bindings [LAYOUTS]

Each seeded layout has namesake units in several folders, ordered search paths, `in` paths, `{$UNITPATH}` and namesake
includes. Its program prints the file that each name came from. Layouts that do not compile are drawn again.
"""

import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, count
from pathlib import Path

import dai.testing

FOLDERS = ("app", "app/src", "lib/a", "lib/b", "lib/c", "other")
NAMES = ("alpha", "beta", "gamma")
PROJECT = """<?xml version="1.0"?>
<CONFIG><ProjectOptions><Version Value="12"/><Units>{units}</Units></ProjectOptions>
<CompilerOptions><SearchPaths><IncludeFiles Value="{includes}"/><OtherUnitFiles Value="{paths}"/></SearchPaths>
</CompilerOptions></CONFIG>
"""


def write_layout(root: Path, seed: int) -> list[str]:
    """Writes a project, and returns the options that Lazarus would give the compiler."""
    chance = random.Random(seed)
    files: dict[str, str] = {}
    copies: dict[str, list[str]] = {}
    for name in NAMES:
        folders = chance.choices(FOLDERS, weights=(1, 3, 3, 3, 3, 3), k=4)
        copies[name] = sorted({f"{folder}/{name}{chance.choice(('.pas', '.pas', '.pp'))}" for folder in folders})
        for path in copies[name]:
            files[path] = f"unit {name};\ninterface\nconst From{name} = '{path}';\nimplementation\nend.\n"
    for folder in chance.sample(FOLDERS, 3):
        files[f"{folder}/where.inc"] = f"const FromInclude = '{folder}/where.inc';\n"
    prints = "".join(f"Writeln(\nFrom{name});" for name in (*NAMES, "Include"))
    files["app/src/user.pas"] = (
        f"{unit_path(chance, '../..')}unit user;\ninterface\nuses {', '.join(NAMES)};\n{{$I where.inc}}\n"
        f"procedure Show;\nimplementation\nprocedure Show; begin {prints} end;\nend.\n"
    )
    entries = ["user in 'src/user.pas'"]
    for name in chance.sample(NAMES, chance.randint(0, 3)):
        entries.append(f"{name} in '../{chance.choice(copies[name])}'" if chance.random() < 0.5 else name)
    chance.shuffle(entries)
    files["app/main.lpr"] = f"{unit_path(chance, '..')}program main;\nuses {', '.join(entries)};\nbegin Show end.\n"
    paths = [f"../{folder}" for folder in chance.sample(FOLDERS[1:], chance.randint(1, 4))]
    includes = [f"../{folder}" for folder in chance.sample(FOLDERS[1:], 3)]
    members = ["main.lpr", f"../{chance.choice(copies[chance.choice(NAMES)])}"]
    units = "".join(f'<Unit><Filename Value="{name}"/><IsPartOfProject Value="True"/></Unit>' for name in members)
    files["app/main.lpi"] = PROJECT.format(units=units, includes=";".join(includes), paths=";".join(paths))
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return [*(f"-Fu{path}" for path in paths), *(f"-Fi{path}" for path in includes)]


def unit_path(chance: random.Random, root: str) -> str:
    directive = f"{{$UNITPATH {root}/{chance.choice(FOLDERS[2:])}}}"
    return chance.choice(("", "", directive, f"{{$IFDEF NEVER}}{directive}{{$ENDIF}}"))


def compiled(root: Path, options: list[str], output: Path) -> list[str] | None:
    """Returns the files that the program names, or None if it does not compile."""
    output.mkdir()
    command = ["fpc", "-Mobjfpc", *options, f"-FE{output}", "main.lpr"]
    if subprocess.run(command, cwd=root / "app", capture_output=True, check=False).returncode:
        return None
    return subprocess.run([output / "main"], capture_output=True, text=True, check=True).stdout.split()


def verdicts(root: Path, expected: list[str], home: Path) -> list[str]:
    user = root / "app/src/user.pas"
    lines = [number for number, line in enumerate(user.read_text().splitlines(), 1) if line.startswith("From")]
    found = []
    with dai.testing.serve(root, ide="headless", on_disk=True, home=home) as server:
        for line, path in zip(lines, expected, strict=True):
            place = {"file": str(user), "line": line, "character": 0}
            rows = server.call("code_references", **place)["references"]
            declared = [Path(row["file"]) for row in rows if row["role"] == "declaration"]
            if any(row["certainty"] == "possible" for row in rows):
                found.append("possible")
            else:
                found.append("same" if declared == [root / path] else "wrong")
    return found


def compare(layout: int, scratch: Path) -> list[str]:
    """Says for each name whether DAI binds the `same` file as the compiler, a `possible` one, or a `wrong` one."""
    for seed in count(layout * 1000):
        root = scratch.resolve() / f"layout{seed}"
        if expected := compiled(root, write_layout(root, seed), scratch / f"output{seed}"):
            break
    assert expected
    found = verdicts(root, expected, scratch / f"home{layout}")
    if set(found) != {"same"}:
        print(f"seed {seed}: {found}, where the compiler took {expected}")
    return found


if __name__ == "__main__":
    layouts = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        totals = Counter(chain.from_iterable(pool.map(partial(compare, scratch=Path(folder)), range(layouts))))
    totals["layouts"] = layouts
    print(", ".join(f"{totals[key]} {key}" for key in ("layouts", "same", "possible", "wrong")))
    sys.exit(bool(totals["wrong"]))
