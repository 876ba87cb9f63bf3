"""What happens around the agents: the user at the IDE, the owner's decisions, other programs, and mishaps.

Each act returns a few words on what it did, or None if it was not possible now.
"""

import json
import re
from contextlib import suppress

from domain.errors import DaiError
from domain.permissions.levels import Answer, Group, Level
from tests.simulation.permits import GROUPS
from tests.simulation.world import ANCHOR, LEVELS, PROJECTS, Prompt, form_text


class User:
    def __init__(self, world, chance, wholes):
        self._world, self._chance, self._ide, self._wholes = world, chance, world.ide, wholes
        self.focus = None
        """The file that the next act is about."""

    def types(self, step):
        file = self.focus or self._chance.choice(self._world.units)
        if file.parent.name in self._world.open_projects and self._world.disk.saved.get(file):
            self._world.user.type(file, ANCHOR, f"{ANCHOR}\r\n{{user-{file.parent.name}-{step}}}")
            return file.name
        return None

    def undoes(self, step):
        if (file := self._tab()) and self._ide.editor.tabs[file].undo_stack:
            self._world.user.undo(file)
            return file.name
        return None

    def saves(self, step):
        if file := self._tab():
            with suppress(DaiError):
                self._world.user.save(file)
                return file.name
        return None

    def closes_tab(self, step):
        if file := self._tab():
            self._world.drop_tabs(lambda tab: tab.stem == file.stem)
        return file and file.name

    def ends_program(self, step):
        process, self._ide.debuggee.process = self._ide.debuggee.process, None
        return process and process.executable

    def outside_change(self, step):
        file = self.focus or self._chance.choice(self._world.units)
        if old := self._world.disk.saved.get(file):
            mark = f"{ANCHOR}\r\n{{outside-{file.parent.name}-{step}}}"
            self._world.disk.replace(file, old, old.replace(ANCHOR.encode(), mark.encode()))
        return file.name if old else None

    def mends_rename(self, step):
        whole = self._wholes.rename
        texts = {file: whole.names.sub(b"Total%04d" % step, self._world.texts[file]) for file in whole.files}
        return self._mend(whole, texts)

    def mends_form(self, step):
        world, button = self._world, f"Button{step:04}"
        fields = f"    {button}: TButton;\r\n".encode()
        unit = re.sub(rb"(    \w+: TButton;\r\n)+", fields, world.texts[world.form_unit])
        return self._mend(self._wholes.form, {world.form_unit: unit, world.form: form_text(button).encode()})

    def _mend(self, whole, texts):
        """Gives the files one new name, on disk, and closes them."""
        world = self._world
        if not whole.is_excused or self._wholes.is_changing or len(world.open_projects) < len(PROJECTS):
            return None
        if world.is_headless and any(world.texts[file] != world.disk.saved[file] for file in texts):
            return None
        world.drop_tabs(texts.__contains__)
        for file, data in texts.items():
            world.disk.replace(file, world.disk.saved[file], data)
        whole.is_excused = False
        return " ".join(file.name for file in texts)

    def opens_projects(self, step):
        closed = [name for name in PROJECTS if name not in self._world.open_projects]
        for name in closed:
            self._ide.group.open(self._world.projects[name])
        self._ide.group.activate(self._world.projects[self._chance.choice(PROJECTS)])
        return " ".join(closed) or None

    def _tab(self):
        tabs = [file for file in self._ide.editor.tabs if file in ([self.focus] if self.focus else self._world.units)]
        return self._chance.choice(tabs) if tabs else None


class Owner:
    """Every act goes to the product and to the model."""

    def __init__(self, world, chance, permits, clients, loop):
        self._world, self._chance, self._permits, self._clients, self._loop = world, chance, permits, clients, loop
        self._unheard = []

    def catch_up(self):
        """Grants end once the product can have heard that their project closed."""
        if self._unheard and self._world.is_heard:
            self._permits.forget(self._unheard)
            self._unheard = []

    def begins(self, allows_all):
        """Some owners allow much, so that more changes meet one another."""
        count = len(GROUPS) if allows_all else self._chance.randrange(len(GROUPS) + 1)
        for group in self._chance.sample([*GROUPS.values()], count):
            self._store(group, None, "always")

    def answers(self, step):
        self.catch_up()
        prompts = [*self._world.prompts, *map(self._on_the_page, self._world.product.gate().desk.look(True))]
        if not prompts:
            return None
        prompt = self._chance.choice(prompts[-3:] if self._chance.random() < 0.8 else prompts)
        (level,), globally = self._chance.choices(LEVELS, (1, 3, 10, 6, 1)), self._chance.random() < 0.2
        with suppress(ValueError):
            self._world.prompts.remove(prompt)
        prompt.answer(level, globally and level not in ("deny", "once"))
        name, meant = re.search(r"\w+(?=\W* asks )", prompt.text)[0], (level, globally)
        if prompt.through == "client":
            meant = {"always": "session", "never": "deny"}.get(level, level), False
        has_chat = all(client.has_chat for client in self._clients if client.name == name)
        self._permits.answer(prompt.text, name, has_chat, *meant, self._loop.now)
        return f"{level}{' for all projects' * meant[1]} through the {prompt.through}: {prompt.text}"

    def sets_level(self, step):
        needs = [(group, project) for group in GROUPS.values() for project in (*PROJECTS, None)]
        barred = [need for need in needs if self._permits.level(*need) == "never"]
        group, project = self._chance.choice(barred if barred and self._chance.random() < 0.7 else needs)
        (level,) = self._chance.choices(("never", "ask", "always", None), (1, 3, 3, 3))
        self._store(group, project, level)
        return f"{group} {level} in {project}"

    def pulls_permission_file(self, step):
        """Somebody else wrote it."""
        project, groups = self._chance.choice(PROJECTS), self._chance.sample([*GROUPS.values()], 2)
        levels = dict(zip(groups, self._chance.choices(("never", "ask", "always"), (1, 2, 6), k=2), strict=True))
        file = self._world.projects[project].with_suffix(".dai.permissions.json")
        content = json.dumps({"version": 2, "permissions": levels}).encode()
        self._world.disk.replace(file, self._world.disk.saved.get(file), content)
        self._permits.files = self._permits.files | {project: levels}
        return f"{project} {levels}"

    def resets_sessions(self, step):
        self._world.product.owner().reset_sessions()
        self._permits.forget([*PROJECTS, None])
        return "all"

    def closes_project(self, step):
        if "Beta" not in self._world.open_projects:
            return None
        self._world.ide.group.save(self._world.projects["Beta"])
        self._world.drop_tabs(lambda file: file.parent.name == "Beta")
        self._world.ide.group.remove(self._world.projects["Beta"])
        self._unheard.append("Beta")
        self.catch_up()
        return "Beta"

    def closes_group(self, step):
        for name in self._world.open_projects:
            self._world.ide.group.save(self._world.projects[name])
        self._world.ide.group.close(save=False)
        self._unheard += [*PROJECTS, None]
        self.catch_up()
        return "all"

    def _store(self, group, project, level):
        file = self._world.projects.get(project)
        self._world.product.records().set_levels(file, {Group(group): level and Level(level)})
        self._permits.store(group, project, level)

    def _on_the_page(self, waiting):
        def answer(level, globally):
            self._loop.create_task(self._world.product.gate().desk.answer(waiting.id, Answer(Level(level), globally)))

        return Prompt(waiting.question.worded(), "page", answer)


class Mishaps:
    def __init__(self, world, chance, loop):
        self._world, self._chance, self._loop, self._main = world, chance, loop, world.ide.main

    def hangs(self, step):
        was_hanging, self._main.hanging = self._main.hanging, True
        return None if was_hanging else "the IDE"

    def breaks_pipe(self, step):
        if not self._world.is_plugged:
            return None
        self._loop.create_task(self._world.unplug())
        return "the IDE"

    def recovers(self, step):
        was_hanging, self._main.hanging = self._main.hanging, False
        if is_cut_off := self._world.is_piped and not self._world.is_plugged:
            self._loop.create_task(self._world.plug())
        return "the IDE" if was_hanging or is_cut_off else None

    def waits(self, step):
        """Past the patience with a silent IDE, with a prompt, and with a late answer."""
        (seconds,) = self._chance.choices((1, 4, 50, 700), (3, 3, 3, 1))
        self._loop.now += seconds
        return f"{seconds} s"
