"""`source_search` on a real server beside `rg -j1`, in one run: warm times, the same matches, memory, and growth."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, median, quantiles
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import psutil
from load import TOKEN, free_port, mebibytes, running

from adapters.disk.stamps import SETTLING_NS
from adapters.stdio.endpoint import Endpoint
from application.tools.search import PLAIN_SECONDS
from dai.client import call_tool

DAI = str(Path(sys.executable).with_name("dai"))
WILDCARDS = ["*.pas", "*.pp", "*.inc", "*.dpr", "*.dpk", "*.lpr"]
LEFT_OUT = [".git", ".svn", ".hg", ".dai", "__history", "__recovery", "node_modules"]
RG = ["rg", "-j1", "--no-config", "-uuu", *(f"--iglob={glob}" for glob in WILDCARDS)]
RG += [f"--iglob=!{name}" for name in LEFT_OUT]
TARGETS = {"literal": 1.25, "word": 1.25, "regex": 2.5}
QUERIES = [
    ("literal", "NoSuchIdentifier"),
    ("literal", "TStringBuilder"),
    ("literal", "inherited Paint"),
    ("literal", "Result := nil; //"),
    ("word", "TCriticalSection"),
    ("word", "Halt1"),
    ("word", "Pen"),
    ("regex", r"procedure +\w+\.Paint\b"),
    ("regex", r"E\w+Exception *= *class\(E[A-Z]\w+Error"),
    ("regex", r"TBitmap32|TIdHTTP|TSemaphore"),
    ("regex", r"\b[A-Z]{8}\d{4}\b"),
    ("regex", r"\d+\.\d+\.\d+\.\d+:\d+"),
]
ROUNDS = 7


class Query(NamedTuple):
    kind: str
    text: str
    case_sensitive: bool

    def rg(self, folders: list[Path], *options: str) -> bytes:
        mode = {"literal": ["-F"], "word": ["-F", "-w"], "regex": []}[self.kind]
        command = [*RG, *mode, "-s" if self.case_sensitive else "-i", *options, "-e", self.text, *folders]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        if done.returncode > 1:
            raise RuntimeError(command)
        return done.stdout


CASES = [Query(kind, text, case) for kind, text in QUERIES for case in (True, False)]


class Server(NamedTuple):
    process: psutil.Process
    endpoint: Endpoint

    def call(self, tool: str, **arguments: object) -> dict[str, Any]:
        return call_tool(self.endpoint, tool, arguments, None)

    def search(self, query: Query, offset: int = 0) -> dict[str, Any]:
        return self.call(
            "source_search",
            query=query.text,
            use_regex=query.kind == "regex",
            whole_word=query.kind == "word",
            case_sensitive=query.case_sensitive,
            interfaces_only=False,
            file_patterns=WILDCARDS,
            maximum_results=1000,
            maximum_files=100_000,
            timeout_ms=30_000,
            offset=offset,
        )

    def warm_up(self) -> float:
        """One search for nothing, repeated until it has had the time to summarise every file. Returns the seconds."""
        started = time.perf_counter()
        while self.search(Query("literal", "NothingToFindHere", False))["elapsed_ms"] > 30_000 - 1000 * PLAIN_SECONDS:
            pass
        return time.perf_counter() - started


@contextmanager
def serving(folders: list[Path]) -> Iterator[Server]:
    with TemporaryDirectory(prefix="dai-bench-") as scratch:
        project, port = Path(scratch, "project"), free_port()
        project.mkdir()
        command = [DAI, "serve", str(project), "--ide", "headless", "--allow", "project_read", "--port", str(port)]
        command += [f"--reference={folder}" for folder in folders]
        environment = os.environ | {"DAI_HOME": str(Path(scratch, "home")), "DAI_MCP_TOKEN": TOKEN}
        with running(command, port, environment) as process:
            yield Server(process, Endpoint(port, TOKEN))


def sources(folders: list[Path]) -> list[Path]:
    return [Path(line) for line in os.fsdecode(subprocess.check_output([*RG, "--files", *folders])).splitlines()]


def timed(work: Callable[..., object], *arguments: object, server: Server | None = None) -> tuple[float, float]:
    """Wall time, and the CPU time of all the processes that take part."""

    def cpu() -> float:
        return sum(os.times()[:4]) + (sum(server.process.cpu_times()[:2]) if server else 0)

    wall, used = time.perf_counter(), cpu()
    work(*arguments)
    return time.perf_counter() - wall, cpu() - used


def verdict(query: Query, result: dict[str, Any], folders: list[Path]) -> str:
    """Files and lines, once for each match."""
    if result["truncated"]:
        return f"CUT at {result['limit_reason']}"
    ours = sorted((match["file"], match["line"]) for match in result["matches"])
    events = map(json.loads, query.rg(folders, "--json").splitlines())
    lines = (event["data"] for event in events if event["type"] == "match")
    theirs = sorted((line["path"]["text"], line["line_number"]) for line in lines for _ in line["submatches"])
    return "same" if ours == theirs else f"DIFFER: {len(theirs)} by rg; {sorted({*ours} ^ {*theirs})[:2]}"


def compare(folders: list[Path]) -> bool:
    files = sources(folders)
    print(f"{len(files):,} files, {sum(file.stat().st_size for file in files) / 1e6:.0f} MB")
    is_met = True
    with serving(folders) as server, ThreadPoolExecutor(1) as pool:
        idle, cold, waits = mebibytes(server.process), pool.submit(server.warm_up), []
        while not cold.done() or len(waits) < 2:
            waits.append(timed(server.call, "ide_status")[0])
            time.sleep(0.02)
        slowest = quantiles(waits, n=100, method="inclusive")[-1]
        print(f"Cold search {cold.result():.2f} s; ide_status meanwhile {slowest * 1000:.0f} ms at the 99th percentile")
        print(f"\n{'':<49}{'matches':>8}{'first':>7}{'ms':>6}{'rg ms':>7}{'ratio':>7}{'of CPU':>8}")
        for query in CASES:
            started = time.perf_counter()
            result = server.search(query)
            first = time.perf_counter() - started
            # They take turns, so that a change in the machine's load meets both.
            pairs = [(timed(server.search, query, server=server), timed(query.rg, folders)) for _ in range(ROUNDS)]
            ours, theirs = (median(wall for wall, _ in side) for side in zip(*pairs, strict=True))
            our_cpu, their_cpu = (sum(cpu for _, cpu in side) for side in zip(*pairs, strict=True))
            notes = [verdict(query, result, folders), *(["SLOW"] if ours > TARGETS[query.kind] * theirs else [])]
            is_met &= notes == ["same"]
            print(
                f"{query.kind:<8}{'-s' if query.case_sensitive else '-i'} {query.text:<38}{len(result['matches']):>8}"
                f"{first * 1000:>7.0f}{ours * 1000:>6.0f}{theirs * 1000:>7.0f}{ours / theirs:>7.2f}"
                f"{our_cpu / their_cpu:>8.2f}  {' '.join(notes)}"
            )
        print(f"\nMemory {idle:.0f} MiB idle, {mebibytes(server.process):.0f} MiB after; skipped {result['errors']}")
    return is_met


def costs(servers: list[Server], queries: list[Query]) -> Iterator[tuple[str, list[float]]]:
    """In CPU time, for each server. Its clock ticks every 10 ms, so a warm figure is the mean of all rounds."""
    idle = [mebibytes(server.process) for server in servers]
    yield "cold, s", [timed(server.warm_up, server=server)[1] for server in servers]
    for query in queries:
        # They take turns, so that a change in the machine's load meets both.
        first, *rounds = (
            [timed(server.search, query, server=server)[1] for server in servers] for _ in range(1 + ROUNDS)
        )
        yield f"{query.kind} {query.text}, s", [fmean(times) for times in zip(*rounds, strict=True)]
        yield "  its first run, s", first
    yield "added memory, MiB", [mebibytes(server.process) - start for server, start in zip(servers, idle, strict=True)]


def tenfold(folders: list[Path]) -> None:
    """With the queries whose matches fit one result at ten times the size, as a cut search stops early."""
    queries = [query for query in CASES if query.case_sensitive and query.rg(folders, "-o").count(b"\n") <= 100]
    with TemporaryDirectory(prefix="dai-tenfold-") as scratch:
        copies = [Path(scratch, str(number)).resolve() for number in range(10)]
        for number, folder in enumerate(folders):
            for file in sources([folder]):
                target = copies[0] / str(number) / file.relative_to(folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        for copy in copies[1:]:
            shutil.copytree(copies[0], copy)
        time.sleep(SETTLING_NS / 1e9)
        print(f"{'':<52}{'once':>9}{'tenfold':>9}{'growth':>8}", flush=True)
        with serving(copies[:1]) as small, serving(copies) as large:
            for name, (once, grown) in costs([small, large], queries):
                print(f"{name:<52}{once:>9.3f}{grown:>9.3f}{grown / once:>8.1f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="FOLDER", type=lambda given: Path(given).resolve())
    parser.add_argument("--tenfold", action="store_true", help="compare one copy of the sources with ten")
    options = parser.parse_args()
    if options.tenfold:
        tenfold(options.folders)
    else:
        sys.exit(0 if compare(options.folders) else 1)
