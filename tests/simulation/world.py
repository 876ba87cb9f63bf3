"""The product as `dai serve` assembles it, short of HTTP, with the fake IDE in its process, on the pipe, or none."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache

from attrs import define
from dependency_injector import providers

from adapters.fake_ide.ide import FakeIde
from adapters.fake_ide.memory_disk import MemoryDisk
from adapters.fake_ide.user import FakeUser
from adapters.home.folder import Home
from adapters.ota.host import Host
from application.ports.dialogs import DialogReply
from application.ports.settings import RunOptions
from dai.container import assemble
from dai.server import application
from tests.support.projects import dproj, put, unit

PROJECTS = ("Alpha", "Beta")
ANCHOR = "{notes}"
"""Everybody puts their text below this line, as marks such as `{user-Alpha-17}`: who, in which project, and when."""
LEVELS = ("never", "deny", "once", "session", "always")
"""In the order of the dialog's buttons."""


@define(eq=False)
class Prompt:
    text: str
    through: str
    answer: object
    """Takes a level, and whether it is for all projects."""


class Disk(MemoryDisk):
    def __init__(self, beneath, files):
        super().__init__(beneath)
        self.saved = {file: file.read_bytes() for file in files}

    def replace(self, path, expected, data):
        super().replace(path, expected, data)
        self.saved[path] = data or b""


class Ide(FakeIde):
    """Its open dialogs can be answered in any order."""

    def __init__(self, prompts, **others):
        super().__init__(**others)
        self._prompts = prompts

    async def show(self, dialog):
        await self.main.do(lambda: None, even_if_modal=True)
        reply = asyncio.Future()
        prompt = Prompt(dialog.text, "dialog", lambda level, box: reply.set_result((LEVELS.index(level), box)))
        self._prompts.append(prompt)
        try:
            return DialogReply(*await reply)
        finally:
            if prompt in self._prompts:
                self._prompts.remove(prompt)


def unit_text(name, project, interface="", body=""):
    return unit(name, interface, f"{body}\r\n{ANCHOR}\r\n{{secret-{project}-0}}")


def form_class(button):
    """The button's name stands in line 8."""
    head = "uses\r\n  Classes, Controls, Forms, StdCtrls;\r\n\r\ntype\r\n  TMainForm = class(TForm)"
    return f"{head}\r\n    {button}: TButton;\r\n  end;"


def form_text(button):
    return f"object MainForm: TMainForm\r\n  object {button}: TButton\r\n  end\r\nend\r\n"


def _write_projects(folder):
    """Beta calls a routine of Alpha's, so a rename reaches both. Main has a form."""
    units = {
        ("Alpha", "Shared"): ("procedure Total;", "procedure Total; begin end;"),
        ("Alpha", "Main"): (form_class("Button0"), "{$R *.dfm}"),
        ("Beta", "Report"): ("uses Shared;", "procedure Show; begin Total; end;"),
    }
    for project in PROJECTS:
        names = [name for owner, name in units if owner == project]
        dproj(folder / project / f"{project}.dproj", [f"{name}.pas" for name in names], "..\\Alpha")
        uses = ",\r\n".join(f"  {name} in '{name}.pas'" for name in names)
        put(folder / project / f"{project}.dpr", f"program {project};\r\nuses\r\n{uses};\r\nbegin\r\nend.\r\n")
    put(folder / "Outside" / "Private.pas", unit_text("Private", "Outside"))
    return [put(folder / p / f"{name}.pas", unit_text(name, p, *parts)) for (p, name), parts in units.items()]


class World:
    def __init__(self, folder, link, has_dialogs, clock):
        self.folder = folder / "work"
        self.units = _write_projects(self.folder)
        shared, self.form_unit, report = self.units
        self.renamed_files = (shared, report)
        self.form = put(self.form_unit.with_suffix(".dfm"), form_text("Button0"))
        self.projects = {name: self.folder / name / f"{name}.dproj" for name in PROJECTS}
        self.prompts = []
        self.is_piped = link == "pipe"
        self.is_headless = link == "headless"
        home = Home(put(folder / "home" / "settings.toml", "").parent)
        self.product = product = assemble(home, RunOptions(tuple(self.projects.values())), link, in_memory=True)
        # No link or letter case changes here, and resolving paths would take a fifth of the time.
        product.local_disk().resolve = cache(product.local_disk().resolve)
        self.disk = Disk(product.local_disk(), [*self.units, self.form])
        product.disk.override(providers.Object(self.disk))
        product.gate.add_kwargs(clock=clock)
        parts = {name: product.fake_ide.kwargs[name]() for name in ("editor", "opened")}
        self.ide = Ide(self.prompts, attended=has_dialogs, **parts)
        product.fake_ide.override(providers.Object(self.ide))
        self.user = FakeUser(self.ide, self.folder)
        self._host = Host(self.ide, self.ide.main_thread_free)
        self._listening = AsyncExitStack()
        self.is_plugged = False

    @asynccontextmanager
    async def running(self):
        if self.is_piped:
            await self.ide.start(self._host.tell)
            await self.plug()
        async with self._listening, application(self.product):
            yield
            await self.product.mcp().close()

    async def plug(self):
        await self._listening.enter_async_context(self._host.listening(self.product.home().ides))
        self.is_plugged = True

    async def unplug(self):
        self.is_plugged = False
        await self._listening.aclose()

    @property
    def is_heard(self):
        """Whether the product can know what happens in the IDE."""
        return not self.is_piped or bool(self._host._clients)

    @property
    def open_projects(self):
        return [entry.file.stem for entry in self.ide.group.opened.projects]

    @property
    def buffers(self):
        if self.is_headless:
            return {file: buffer.data for file, buffer in self.product.buffers().items()}
        return {file: tab.buffer.data for file, tab in self.ide.editor.tabs.items()}

    @property
    def texts(self):
        """Each file's buffer, else what is on disk."""
        return self.disk.saved | self.buffers

    def partners_of(self, file):
        """The files that may be opened, saved or closed along with this one."""
        for files in (self.renamed_files, (self.form_unit, self.form)):
            if file in files:
                return [other for other in files if other != file]
        return []

    def drop_tabs(self, unwanted):
        self.ide.editor.tabs = {file: tab for file, tab in self.ide.editor.tabs.items() if not unwanted(file)}
