"""The check that no rename, and no unit and its form, stand half changed on disk.

It looks whenever no change is under way. A user can split them, by saving or undoing in one file. They then go
unchecked until the user has mended them.
"""

import re
from contextlib import contextmanager

from attrs import define

from domain.journal import EntryState

_ROUTINE = re.compile(rb"Total\d*")
_COMPONENT = re.compile(rb"(\w+): TButton")


@define(eq=False)
class Whole:
    """Files that have to agree on some names."""

    files: tuple
    names: re.Pattern
    is_excused: bool = False

    def names_in(self, texts):
        return [set(self.names.findall(texts[file])) for file in self.files]

    def is_split(self, texts):
        first, *others = self.names_in(texts)
        return any(names != first for names in others)


class Wholes:
    def __init__(self, world, guard):
        self._guard = guard
        self._without_beta = set()
        """Renames that may have begun while Beta was closed, and so cannot reach it."""
        self._world, self._journal = world, world.product.journal()
        self.rename = Whole(world.renamed_files, _ROUTINE)
        self.form = Whole((world.form_unit, world.form), _COMPONENT)
        self._interrupted = set()
        self._traces = {}
        self.verdicts = 0

    @contextmanager
    def user_acting(self):
        if "Beta" not in self._world.open_projects:
            self._without_beta.update(request for request in self._guard.live if request.tool == "code_rename")
        before, texts = self._names(), self._world.texts
        yield
        if self.is_changing and texts != self._world.texts:
            # The user's own undo, between an edit and its save, can bring back what an agent's undo took out.
            self._traces.clear()
        for whole, names in self._names().items():
            if names != before[whole] and (self.is_changing or self._is_split_anywhere(whole)):
                whole.is_excused = True
            # An undo in a stale buffer drops the user's typing, and the buffer then takes on the file's names.
            is_touched = any(texts[file] != self._world.texts[file] for file in whole.files)
            whole.is_excused |= is_touched and whole.is_split(texts) and not self.is_changing
        # A rename cannot reach a project that is closed.
        self.rename.is_excused |= "Beta" not in self._world.open_projects

    @property
    def is_changing(self):
        return bool(self._journal.in_state(EntryState.PENDING))

    def check(self):
        """False if the verdict has to wait."""
        if self.is_changing:
            return False
        # Someone changed a file before it could be rolled back, and the product says so.
        interrupted = set(self._journal.in_state(EntryState.INTERRUPTED)) - self._interrupted
        self._interrupted |= interrupted
        saved = self._world.disk.saved
        self.rename.is_excused |= self.rename.is_split(saved) and not self._without_beta.isdisjoint(self._guard.live)
        for whole in (self.rename, self.form):
            whole.is_excused |= any(file in entry.files for entry in interrupted for file in whole.files)
            if not whole.is_excused:
                self.verdicts += 1
                files = " and ".join(file.name for file in whole.files)
                assert not whole.is_split(saved), f"{files} stand half changed on disk: {whole.names_in(saved)}"
        return True

    def note_writes(self, file, earlier_text, requests):
        """An agent that has been sent a newer text, and writes its old one back without a hash, splits them itself."""
        writes = [request for request in requests if request.arguments.get("file") == str(file)]
        blind = [request for request in writes if request.tool == "file_write"]
        blind = [request for request in blind if "expected_sha256" not in request.arguments]
        for whole in (self.rename, self.form):
            for request in blind if file in whole.files else ():
                written = set(whole.names.findall(request.arguments["content"].encode()))
                whole.is_excused |= written != set(whole.names.findall(earlier_text))

    def check_success(self, request, result):
        """What an undo took back is in no file on disk any more, whoever saved it in between."""
        if request.trace and result.get("entry_id"):
            self._traces[result["entry_id"]] = request.trace
        if request.tool == "edit_undo" and (trace := self._traces.get(result["undone"])):
            entry = self._journal.entry(result["undone"])
            if entry.state is EntryState.UNDONE and not self.is_changing:
                left = [file.name for file in entry.files if trace in self._world.disk.saved[file]]
                assert not left, f"{trace.decode()} was undone, and stays on disk in {left}"

    def _is_split_anywhere(self, whole):
        return whole.is_split(self._world.disk.saved) or whole.is_split(self._world.texts)

    def _names(self):
        places = (self._world.disk.saved, self._world.texts)
        return {whole: [whole.names_in(texts) for texts in places] for whole in (self.rename, self.form)}
