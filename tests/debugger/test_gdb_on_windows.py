"""What the debugger needs of Windows, under Wine."""

import shutil

import pytest

from tests.support import remote_gdb, wine
from tests.support.gdb import PROGRAMS

SCRIPT = """
import asyncio, pathlib, sys
from adapters.gdb.debugger import Gdb
from adapters.processes.local import LocalProcesses
from application.ports.processes import Command

async def main(till):
    processes = LocalProcesses(lambda: None)
    print(await Gdb(processes).obstacle(till))
    held = await processes.hold(Command(till, ("sum",), till.parent))
    print(await held.wait(0.5), repr(held.output().text))
    held.release()
    print(await held.wait(30), repr(held.output().text))
    peer = await processes.converse(Command(pathlib.Path(sys.executable), ("-c", "print(input() * 2)"), till.parent))
    peer.write(b"ab\\n")
    print(peer.read_line(), peer.read_line())
    await processes.close()

asyncio.run(main(pathlib.Path(sys.argv[1])))
"""

SESSION = """
import pathlib, sys
from application.ports.debugger import Motion
from tests.support import remote_gdb
from tests.support.gdb import driving
from tests.support.programs import eventually

def tell(halt):
    file, line = gdb.place()
    mark = file.read_text("utf-8").splitlines()[line - 1].partition("// ")[2]
    print(halt.cause.name, halt.exception_class, [one.function for one in gdb.frames() if one.file], mark)

remote_gdb.use(int(sys.argv[2]))
with driving(pathlib.Path(sys.argv[1])) as gdb:
    gdb.break_at("nested", condition="Depth = 0")
    tell(gdb.run("values"))
    print(gdb.text("Numbers"), gdb.modify(gdb.query("Depth"), "4").text)
    tell(gdb.go(Motion.STEP_OUT))
    print(gdb.go(Motion.CONTINUE).exit_code, gdb.output().strip())

    tell(gdb.run("handle", "divide"))
    for _ in range(3):
        if gdb.go(Motion.STEP_OVER) and gdb.place() == gdb.marked("handler"):
            break
    tell(gdb.halt)
    gdb.terminate(), gdb.wait()

    gdb.start("flood")
    eventually(gdb.output)
    gdb.go(Motion.PAUSE)
    gdb.move(gdb.program.process_id, Motion.CONTINUE)
    print(gdb.go(Motion.PAUSE).cause.name, gdb.text("Mode"), len(gdb.debugger_state().processes[0].threads))
    gdb.terminate(), gdb.wait()

    tell(gdb.run("fail", "convert"))
"""


@pytest.mark.wine
def test_a_win64_program_is_debugged(tmp_path):
    folder = shutil.copytree(PROGRAMS, tmp_path / "Käse & Wein")
    with remote_gdb.relay() as port:
        till = wine.compile_program(folder / "Till.dpr", folder, options=["-g", "-gw2", "-O-"])
        done = wine.run_python("-c", SESSION, till, port)
    assert done.stdout.splitlines() == [
        "BREAKPOINT None ['Nested', 'ShowValues', 'Till'] nested",
        "(10, 20, 30) 4",
        "STEP None ['ShowValues', 'Till'] ",
        "0 204 TRUE clGreen 1.50 20 2 i",
        "FAULT EDivByZero ['Fail', 'Till'] divide",
        "STEP None ['Till'] handler",
        "PAUSE 'flood' 1",
        "EXCEPTION EConvertError ['Fail', 'Till'] convert",
    ], done.stderr


@pytest.mark.wine
def test_a_program_is_recognised_and_held_and_a_peer_answers(tmp_path):
    till = wine.compile_program(PROGRAMS / "Till.dpr", tmp_path, options=["-g", "-gw2"])
    done = wine.run_python("-c", SCRIPT, till)
    assert done.stdout.splitlines() == [
        "gdb was not found, in version 9 or later. Install it, and put it on PATH.",
        "False ''",
        r"True 'Sum 150\n'",
        r"b'abab\r\n' b''",
    ], done.stderr
