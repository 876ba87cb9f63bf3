"""The headless debugger on tests/debugger/programs, driven from plain test code."""

import asyncio
import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from adapters.gdb.debugger import Gdb
from adapters.processes.local import LocalProcesses
from application.ports.debugger import Breakpoint, Query
from application.ports.processes import Command
from tests.support.programs import eventually, require

PROGRAMS = Path(__file__).parents[1] / "debugger" / "programs"


def build(folder, options=("-g", "-gw2", "-gl", "-O-")):
    require("gdb")
    folder.mkdir()
    for name in ("Till.dpr", "Shop.pas"):
        shutil.copy(PROGRAMS / name, folder)
    subprocess.run([require("fpc"), *options, "Till.dpr"], cwd=folder, check=True, capture_output=True)
    return Path(shutil.which("Till", path=folder))


@cache
def till(base):
    return build(base / "Käse & 'Wein' {2}")


class Driver:
    """The port's methods, blocking."""

    def __init__(self, executable, loop):
        self.executable, self.loop, self.seen = executable, loop, 0
        self.processes = LocalProcesses(lambda: None)
        self.gdb = Gdb(self.processes)
        self.gdb.read_source = lambda file: file.read_text("utf-8")

    def __getattr__(self, name):
        return lambda *arguments: self.done(getattr(self.gdb, name)(*arguments))

    def done(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(60)

    def marked(self, mark):
        for file in (self.executable.with_name(name) for name in ("Till.dpr", "Shop.pas")):
            for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
                if line.endswith(f"// {mark}"):
                    return file, number
        raise LookupError(mark)

    def break_at(self, mark, **options):
        return self.set_breakpoint(Breakpoint(*self.marked(mark), **options))

    def start(self, *arguments):
        self.program = self.launch(Command(self.executable, arguments, self.executable.parent))

    def run(self, *arguments):
        self.start(*arguments)
        return self.wait()

    def wait(self):
        self.halt = eventually(lambda: (halt := self.debugger_state().last_halt) and halt.number > self.seen and halt)
        self.seen = self.halt.number
        return self.halt

    def go(self, motion):
        self.move(self.debugger_state().processes[0].process_id, motion)
        return self.wait()

    def frames(self):
        return self.stack(self.halt.process_id, self.halt.thread_id, 20).frames

    def place(self):
        return next((frame.file, frame.line) for frame in self.frames() if frame.file)

    def query(self, expression, **options):
        return Query(self.halt.process_id, self.halt.thread_id, expression, **options)

    def text(self, expression, **options):
        return self.evaluate(self.query(expression, **options)).text

    def output(self):
        return self.program.output().text


@contextmanager
def driving(executable):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    driver = Driver(executable, loop)
    try:
        yield driver
    finally:
        driver.terminate()
        driver.done(driver.processes.close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
