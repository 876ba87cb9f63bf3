"""Checks on real code that DAI changes no byte that an edit does not address.

Every Pascal file in a copy of each folder goes through MCP calls over HTTP, with default settings. It is read whole,
written back as it is and with LF line ends, edited in one character, and restored by undo. Then a comment in a foreign
script is added to it, which must be refused or leave all earlier text with the same bytes and meaning.

It also counts the ANSI files that are in doubt. They are sorted by their bytes alone, not by DAI or chardet: see
`script_of`. Exits with 1 if any step fails.
"""

import argparse
import codecs
import random
import re
import shutil
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import dai.testing
from dai.testing import RunningServer, ToolError

SUFFIXES = {".pas", ".dpr", ".dpk", ".inc"}
STEPS = ("read", "same", "same as LF", "foreign script", "edited", "undone")
FOREIGN = ("再见", "Пока", "こんにちは", "Γειά", "→")
REFUSALS = ("encoding_conflict", "ambiguous_encoding")

# DAI rightly refuses to misspell what holds a unit together. None of it has a q or a j, so no edit can make it.
STRUCTURE = re.compile(
    r"\{\$[^}]*\}|\(\*\$.*?\*\)|\b(?:unit|program|library|package|interface|implementation|asm|end)\b",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)


class Mismatch(Exception):
    pass


def expect(condition: bool, problem: str) -> None:
    if not condition:
        raise Mismatch(problem)


def harmless_place(text: str, chance: random.Random) -> int | None:
    masked = STRUCTURE.sub(lambda match: " " * len(match[0]), text)
    places = [match.start() for match in re.finditer("[A-Za-z0-9]", masked)]
    return chance.choice(places) if places else None


def unique_span(text: str, place: int) -> tuple[int, int]:
    """Whole lines around `place` that occur only once, however their line ends are spelled."""
    plain = text.replace("\r\n", "\n")
    reach = 0
    while True:
        start = text.rfind("\n", 0, max(0, place - reach)) + 1
        end = text.find("\n", place + reach) + 1 or len(text)
        piece = text[start:end].replace("\r\n", "\n")
        if plain.find(piece) == plain.rfind(piece):
            return start, end
        reach = 2 * reach + 20


def script_of(data: bytes) -> str | None:
    """Sorts an ANSI file as GBK, Western or other. None for ASCII and Unicode files."""
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE)) or data.decode(errors="ignore").encode() == data:
        return None
    runs = re.findall(rb"[\x80-\xff]+", data)
    total = sum(map(len, runs))
    # Chinese has a common character in every pair of bytes; Western letters stand alone, or nearly.
    common = sum(len(run) for run in runs if re.fullmatch(rb"(?:[\xa1-\xd7][\xa1-\xfe])+", run))
    if common > 0.6 * total:
        return "GBK"
    is_western = sum(len(run) for run in runs if len(run) <= 4) > 0.8 * total
    return "Western" if is_western else "other"


def add_foreign_script(server: RunningServer, file: Path, read: dict, chance: random.Random) -> str:
    """Tries to put a comment before the text, and takes it back. Returns "refused" or "added"."""
    original, comment = file.read_bytes(), f"{{{chance.choice(FOREIGN)}}}"
    try:
        written = server.call("file_write", file=str(file), content=comment + read["content"])
    except ToolError as error:
        expect(error.code in REFUSALS, f"refused for another reason: {error}")
        expect(file.read_bytes() == original, "a refusal changed the bytes")
        return "refused"
    codec = "utf-16-le" if original.startswith(codecs.BOM_UTF16_LE) else "utf-8"
    expect(file.read_bytes().replace(comment.encode(codec), b"", 1) == original, "earlier bytes changed")
    again = server.call("file_read", file=str(file), interfaces_only=False)
    expect(again["content"] == comment + read["content"], "the earlier text reads otherwise")
    server.call("edit_undo", entry_id=written["entry_id"])
    expect(file.read_bytes() == original, "the bytes are not restored")
    return "added"


def round_trip(server: RunningServer, file: Path, chance: random.Random, kinds: Counter[str]) -> Iterator[str]:
    """Yields each of `STEPS` once it has passed."""

    def call(tool: str, **arguments: object) -> dict:
        return server.call(tool, file=str(file), **arguments)

    original, modified = file.read_bytes(), file.stat().st_mtime_ns
    read = call("file_read", interfaces_only=False)
    text, guard = read["content"], {"expected_sha256": read["sha256"], "save": True}
    expect(read["content_complete"], "the read is incomplete")
    kinds.update([f"encoding {read['encoding']}", f"line ends {read['line_ending']}"])
    if script := script_of(original):
        kinds[f"{script} ANSI"] += 1
        kinds[f"{script} ANSI in doubt"] += "project_configure(code_page:" in (read["warning"] or "")
    yield "read"

    for step, content in (("same", text), ("same as LF", text.replace("\r\n", "\n"))):
        written = call("file_write", content=content, **guard)
        expect(file.read_bytes() == original, "the bytes changed")
        expect(file.stat().st_mtime_ns == modified and not written["changed"], "the file was written")
        yield step

    kinds[f"foreign script {add_foreign_script(server, file, read, chance)}"] += 1
    yield "foreign script"

    place = harmless_place(text, chance)
    if place is None:
        kinds["nothing to edit"] += 1
        return
    old = text[place]
    new = next(character for character in ("12" if old.isdigit() else "qj") if character != old)
    wanted = text[:place] + new + text[place + 1 :]
    start, end = unique_span(text, place)
    try:
        edit = call("file_edit", edits=[{"old_text": text[start:end], "new_text": wanted[start:end]}], **guard)
    except ToolError as error:
        # In a file whose page is in doubt, the letter can be the second byte of a character.
        expect(error.code in REFUSALS and not text[place - 1].isascii(), str(error))
        kinds["edit inside a character refused"] += 1
        return
    edited = file.read_bytes()
    expect(len(edited) == len(original), f"{len(original)} bytes became {len(edited)}")
    changes = [pair for pair in zip(original, edited, strict=True) if pair[0] != pair[1]]
    expect(changes == [(ord(old), ord(new))], f"{len(changes)} bytes changed for {old!r} -> {new!r}")
    expect(call("file_read", interfaces_only=False)["content"] == wanted, "the edit landed elsewhere")
    yield "edited"

    server.call("edit_undo", entry_id=edit["entry_id"])
    expect(file.read_bytes() == original, "the bytes are not restored")
    yield "undone"


def check(folder: Path, seed: int) -> int:
    """Prints the folder's counts and failures, and returns the number of failures."""
    passed: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    failures = 0
    with TemporaryDirectory(prefix="dai-round-trip-") as scratch:
        # One level down, so that the served folder is one project, whatever project files the copy has at its top.
        copy = Path(scratch).resolve() / "copy"
        shutil.copytree(folder, copy, ignore=shutil.ignore_patterns(".git"), ignore_dangling_symlinks=True)
        files = sorted(path for path in copy.rglob("*") if path.suffix.lower() in SUFFIXES and path.is_file())
        size = sum(file.stat().st_size for file in files)
        print(f"{folder}: {len(files)} files, {size / 1e6:.1f} MB", flush=True)
        started = time.monotonic()
        with dai.testing.serve(copy.parent, ide="headless", on_disk=True) as server:
            for file in files:
                name, done = file.relative_to(copy).as_posix(), []
                try:
                    for step in round_trip(server, file, random.Random(f"{seed} {name}"), kinds):
                        done.append(step)
                except (ToolError, Mismatch) as error:
                    failures += 1
                    print(f"  FAILED at '{STEPS[len(done)]}': {name}: {error}", flush=True)
                passed.update(done)
        seconds = time.monotonic() - started
    print("  " + ", ".join(f"{step} {passed[step]}" for step in STEPS) + f"; {failures} failed; {seconds:.1f} s")
    print("  " + ", ".join(f"{kind}: {count}" for kind, count in sorted(kinds.items())), flush=True)
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=0, help="picks the characters to edit (default: 0)")
    arguments = parser.parse_args()
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    return int(sum(check(folder, arguments.seed) for folder in arguments.folders) > 0)


if __name__ == "__main__":
    sys.exit(main())
