"""Times `dai stdio`, with no argument and no running server, from the root of each folder to its first answer.

    python benchmarks/discovery.py FOLDER... [--calls 50]

The target is 2 s plus three times a bare walk of the tree. It exits with 1 if a folder misses that, or has no project.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

_DAI = (sys.executable, "-m", "dai")
_HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}


class Client:
    def __init__(self, bridge: "subprocess.Popen[bytes]") -> None:
        assert bridge.stdin and bridge.stdout
        self._input, self._output = bridge.stdin, bridge.stdout

    def send(self, method: str, **more: object) -> None:
        self._input.write(json.dumps({"jsonrpc": "2.0", "method": method, **more}).encode() + b"\n")
        self._input.flush()

    def request(self, method: str, params: object) -> Any:
        self.send(method, id=1, params=params)
        answers = (message for message in map(json.loads, self._output) if message.get("id") == 1)
        return next(answers)["result"]

    def call(self, tool: str, **arguments: object) -> Any:
        return json.loads(self.request("tools/call", {"name": tool, "arguments": arguments})["content"][0]["text"])


def bare_walk(folder: Path) -> float:
    started = time.perf_counter()
    for _, folders, _ in os.walk(folder):
        folders[:] = [name for name in folders if name != ".git"]
    return time.perf_counter() - started


def cpu_seconds(process_id: int) -> float:
    """Returns what a running process has used, or NaN on a system without /proc."""
    try:
        fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return float("nan")
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(folder: Path, home: Path, calls: int) -> bool:
    environment = os.environ | {"DAI_HOME": str(home / "dai"), "HOME": str(home), "USERPROFILE": str(home)}
    (home / "dai").mkdir()
    (home / "dai" / "settings.toml").write_text("port = 0\n")
    walk = bare_walk(folder)
    started = time.perf_counter()
    pipe = subprocess.PIPE
    try:
        with subprocess.Popen([*_DAI, "stdio"], cwd=folder, env=environment, stdin=pipe, stdout=pipe) as bridge:
            client = Client(bridge)
            client.request("initialize", _HELLO)
            client.send("notifications/initialized")
            status = client.call("ide_status")
            first = time.perf_counter() - started
            server = json.loads((home / "dai" / "server.json").read_text())["process_id"]
            cpu = cpu_seconds(server) + cpu_seconds(bridge.pid)
            later = [timed(client) for _ in range(calls)]
    finally:
        subprocess.run([*_DAI, "stop"], env=environment, capture_output=True, check=False)
    choice, active, target = status["project_choice"], Path(status["active_project"]), 2 + 3 * walk
    print(f"{folder.name}: {choice['other_project_count'] + 1} projects; active is {active.relative_to(folder)}")
    print(f"  {choice['reason']}")
    print(f"  first answer {first:.2f} s ({cpu:.2f} s of CPU); target {target:.2f} s; bare walk {walk * 1000:.0f} ms")
    print(f"  a later call that needs a scope: median {statistics.median(later) * 1000:.1f} ms")
    return first <= target and active != folder


def timed(client: Client) -> float:
    started = time.perf_counter()
    client.call("reference_roots_list")
    return time.perf_counter() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="FOLDER", type=lambda given: Path(given).resolve())
    parser.add_argument("--calls", type=int, default=50, help="how many later calls to time")
    arguments = parser.parse_args()
    met = []
    for folder in arguments.folders:
        with tempfile.TemporaryDirectory() as home:
            met.append(measure(folder, Path(home), arguments.calls))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
