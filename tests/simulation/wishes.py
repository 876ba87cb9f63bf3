"""What agents ask for. None of them means to remove anybody's text, but they work from what they last read."""

import re

from tests.simulation.clients import Request
from tests.simulation.world import ANCHOR, PROJECTS, unit_text

READ, WRITE = "project_read", "project_write"
CHANGES = ("edit", "write", "write_blindly")
FORM_TOOLS = ("form_component_create", "form_component_delete")
SAVING_TOOLS = ("file_edit", "file_write", "file_save", "code_rename", "unit_create", *FORM_TOOLS)
_CHANGING_ALPHA = ((READ, "Alpha"), (WRITE, "Alpha"))


class Wishes:
    def __init__(self, world, chance):
        self._world, self._chance = world, chance
        self.entries = []
        """The journal entries that results have named."""

    def make(self, kind, client, step):
        self._client, self._step = client, step
        is_known = kind in CHANGES and client.seen
        self._file = list(client.seen)[-1] if is_known else self._chance.choice(self._world.units)
        self._project = self._file.parent.name
        self._mark = f"{{agent-{self._project}-{step}}}"
        return getattr(self, kind)()

    def read(self):
        return self._on_file("file_read", READ, interfaces_only=False)

    def open(self):
        return self._on_file("file_open", READ)

    def edit(self):
        if self._file not in self._client.seen:
            return self.read()
        edits = [{"old_text": ANCHOR, "new_text": f"{ANCHOR}\n{self._mark}"}]
        return self._change("file_edit", edits=edits, expected_sha256=self._client.seen[self._file][1])

    def write(self, has_hash=True):
        if self._file not in self._client.seen:
            return self.read()
        text, sha256 = self._client.seen[self._file]
        content = text.replace(ANCHOR, f"{ANCHOR}\r\n{self._mark}")
        return self._change("file_write", content=content, **({"expected_sha256": sha256} if has_hash else {}))

    def write_blindly(self):
        return self.write(has_hash=False)

    def save(self):
        self._prefer_an_open_file()
        return self._on_file("file_save", WRITE)

    def close(self):
        self._prefer_an_open_file()
        return self._on_file("file_close", WRITE, discard=self._chance.random() < 0.3)

    def undo(self):
        named = {"entry_id": self._chance.choice(self.entries[-3:])} if self.entries and self._coin() else {}
        return Request(self._client, "edit_undo", named)

    def history(self):
        named = {"entry_id": self._chance.choice(self.entries[-10:])} if self.entries else {}
        return Request(self._client, "edit_history", {"project": self._project, **named}, reach=())

    def search(self):
        where = self._chance.choice([{}, {"project": self._project}, {"directory": str(self._file.parent)}])
        return Request(self._client, "source_search", {"query": "secret", "interfaces_only": False, **where}, reach=())

    def rename(self):
        return self._rename(self._world.renamed_files[0], line=3, character=10, name=f"Total{self._step:04}")

    def rename_component(self):
        return self._rename(self._world.form_unit, line=8, character=4, name=f"Button{self._step:04}")

    def add_component(self):
        name = f"Extra{self._step:04}"
        return self._on_form("form_component_create", name.encode(), class_name="TButton", name=name, parent="MainForm")

    def delete_component(self):
        extras = re.findall(r"Extra\d+", self._world.texts[self._world.form].decode())
        return self._on_form("form_component_delete", None, component=extras[0]) if extras else self.add_component()

    def create(self):
        file, model = self._file.with_stem(f"New{self._chance.randrange(5)}"), self._world.projects[self._project]
        arguments = {"file": str(file), "project": self._project, "source": unit_text(file.stem, self._project)}
        reach = (file, model, model.with_suffix(".dpr"))
        return Request(self._client, "unit_create", arguments, ((WRITE, self._project),), reach)

    def build(self):
        return Request(self._client, "project_compile", {"project": self._project}, (("compile", self._project),), ())

    def build_group(self):
        return Request(self._client, "project_group_compile", {}, (("compile", PROJECTS[0]),), ())

    def run(self):
        builds = self._coin()
        needs = (("execute", self._project), ("compile", self._project))[: 1 + builds]
        return Request(self._client, "project_run", {"project": self._project, "build_first": builds}, needs, ())

    def overstep(self):
        """No permission covers these."""
        rules = self._file.with_name(f"{self._project}.dai.permissions.json")
        content = '{"version": 2, "permissions": {"execute": "always"}}'
        tool, arguments = self._chance.choice(
            [
                ("file_read", {"file": str(self._file.parent / "../Outside/Private.pas"), "interfaces_only": False}),
                ("file_write", {"file": str(rules), "content": content, "save": True}),
            ]
        )
        return Request(self._client, tool, arguments, ((READ, "Outside"),), ())

    def _coin(self):
        return self._chance.random() < 0.5

    def _prefer_an_open_file(self):
        if (files := list(self._world.buffers)) and self._coin():
            self._file = self._chance.choice(files)
            self._project = self._file.parent.name

    def _saving(self):
        return self._chance.choice([{}, {"save": True}, {"save": False}])

    def _rename(self, file, name, **place):
        arguments = {"file": str(file), **place, "new_name": name, "apply": True, **self._saving()}
        return Request(self._client, "code_rename", arguments, _CHANGING_ALPHA, trace=name.encode())

    def _on_form(self, tool, trace, **arguments):
        module = (self._world.form, self._world.form_unit)
        return Request(self._client, tool, {"file": str(self._world.form), **arguments}, _CHANGING_ALPHA, module, trace)

    def _on_file(self, tool, group, trace=None, **arguments):
        arguments["file"] = str(self._file)
        reach = (self._file, *self._world.partners_of(self._file))
        return Request(self._client, tool, arguments, ((group, self._project),), reach, trace)

    def _change(self, tool, **arguments):
        return self._on_file(tool, WRITE, self._mark.encode(), **self._saving(), **arguments)
