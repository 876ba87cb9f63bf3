"""Finding every file that a build may read, wherever it lies. Calls block, and no text of these files leaves here."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import PurePath
from threading import Lock

from attrs import frozen

from application.building.targets import Target
from application.editing.reading import on_disk
from application.ports.compilers import BuildFiles
from application.ports.disk import Stamp
from application.workspace.scope import Scope
from application.workspace.written import located
from domain.builds import references
from domain.builds.references import References
from domain.builds.staleness import Inputs, Version
from domain.errors import DaiError
from domain.recent import remember
from domain.text.kinds import FORM_SUFFIXES, FileKind

_KEPT_FILES = 50_000
_SCRIPT_SUFFIXES = (".rc", ".rc2", ".rh", ".h", ".dlg")
_BESIDE_A_UNIT = (*FORM_SUFFIXES, ".res", ".rc")
"""An include may hold the unit's `{$R *.dfm}`."""


class _Reading(Enum):
    SOURCE = auto()
    INCLUDE = auto()
    SCRIPT = auto()
    BYTES = auto()


@frozen
class _Facts:
    version: Version
    references: References


@frozen
class Survey:
    """One target's files at one moment."""

    inputs: Inputs
    used_units: frozenset[str]
    folders: tuple[PurePath, ...]
    looked_in: frozenset[PurePath]
    """Every folder in which an input lies, or would lie if it were there."""


class InputFinder:
    """It reads a file again only when that has changed."""

    def __init__(self, files: BuildFiles) -> None:
        self._files = files
        self._known: dict[tuple[PurePath, _Reading], tuple[Stamp, _Facts]] = {}
        self._lock = Lock()

    def survey(self, scope: Scope, target: Target) -> Survey:
        with self._lock:
            return _Walk(self, scope, target).survey()

    def facts(self, scope: Scope, file: PurePath, reading: _Reading) -> _Facts | None:
        """None if there is no such file."""
        (stamp,) = scope.disk.stamps(file.parent, [file.name])
        known = self._known.get((file, reading))
        if known and known[0] == stamp:
            return known[1]
        version = self._files.version(file)
        if version is None:
            return None
        facts = _Facts(version, _references(scope, file, reading))
        if stamp:
            remember(self._known, (file, reading), (stamp, facts), _KEPT_FILES)
        return facts


def _references(scope: Scope, file: PurePath, reading: _Reading) -> References:
    if reading is not _Reading.BYTES:
        with suppress(DaiError):
            if document := on_disk(scope, file):
                if reading is _Reading.SCRIPT:
                    return references.of_script(document.text)
                return references.of_source(document.text, reading is _Reading.INCLUDE)
    return References()


class _Walk:
    """Starts from all sources in the target's folders, used or not, and follows what they name."""

    def __init__(self, finder: InputFinder, scope: Scope, target: Target) -> None:
        self._finder = finder
        self._scope = scope
        self._target = target
        self._folders: dict[PurePath, None] = {}
        self._looked_in: set[PurePath] = set()
        self._listings: dict[PurePath, dict[str, list[PurePath]]] = {}
        self._found: dict[tuple[str, PurePath], list[PurePath]] = {}
        self._pending: deque[tuple[PurePath, _Reading]] = deque()
        self._facts: dict[tuple[PurePath, _Reading], _Facts | None] = {}
        self._named: dict[PurePath, list[PurePath]] = defaultdict(list)
        """The includes of each source, and the files of each script."""
        self._scripts: dict[PurePath, PurePath] = {}

    def survey(self) -> Survey:
        target = self._target
        self._pending += [(file, _reading_of(file)) for file in target.files]
        for script in (file for file in target.files if file.suffix.lower() == ".rc"):
            self._note_script(f"{script.stem}.res", script.name, script)
        self._add_folders(target.folders)
        while self._pending:
            entry = self._pending.popleft()
            if entry not in self._facts:
                facts = self._facts[entry] = self._finder.facts(self._scope, *entry)
                if facts:
                    self._follow(*entry, facts.references)
        found = {entry: facts for entry, facts in self._facts.items() if facts}
        versions = {file: facts.version for (file, _), facts in found.items()}
        copied = {file for (file, _), facts in found.items() if facts.references.has_copied_code}
        included = {file for file, reading in found if reading is _Reading.INCLUDE}
        sources = {file for file, reading in found if reading is _Reading.SOURCE} - included
        plain = (file for file in sources if target.finds(file) and not self._misleads(file, copied))
        scripted = {
            resource: frozenset(self._closure(script) & versions.keys())
            for resource, script in self._scripts.items()
            if resource in versions
        }
        used = frozenset().union(*(facts.references.used_units for facts in found.values()))
        inputs = Inputs(target.options, versions, frozenset(plain), scripted)
        looked_in = self._looked_in.union(self._listings, (file.parent for file, _ in self._facts))
        return Survey(inputs, used, tuple(self._folders), frozenset(looked_in))

    def _misleads(self, source: PurePath, copied: set[PurePath]) -> bool:
        """Whether Free Pascal would keep its old code in the units that use it."""
        is_used = FileKind.of(source) is FileKind.UNIT
        return self._target.by_free_pascal and is_used and not copied.isdisjoint(self._closure(source))

    def _closure(self, file: PurePath) -> set[PurePath]:
        found, pending = {file}, [file]
        while pending:
            further = set(self._named.get(pending.pop(), ())) - found
            found |= further
            pending += further
        return found

    def _follow(self, file: PurePath, reading: _Reading, named: References) -> None:
        for written in named.folders:
            self._add_folders(self._folders_meant(written, file.parent))
        units = self._files(named.unit_files, file)
        self._add_folders(unit.parent for unit in units)
        self._pending += [(unit, _Reading.SOURCE) for unit in units]
        includes = self._files(named.includes, file)
        self._pending += [(include, _Reading.INCLUDE) for include in includes]
        linked = self._files(named.linked, file)
        self._named[file] += linked if reading is _Reading.SCRIPT else includes
        if reading is _Reading.SOURCE and FileKind.of(file) is FileKind.UNIT:
            linked += [own for suffix in _BESIDE_A_UNIT for own in self._in_folder(file.stem + suffix, file.parent)]
        self._pending += [(other, _Reading.SCRIPT if _is_script(other) else _Reading.BYTES) for other in linked]
        for resource, script in named.scripted:
            self._note_script(resource, script, file)

    def _note_script(self, resource: str, script: str, naming_file: PurePath) -> None:
        scripts = [file for file in self._files([script], naming_file) if _is_script(file)]
        if scripts:
            self._scripts |= dict.fromkeys(self._files([resource], naming_file), scripts[0])

    def _add_folders(self, folders: Iterable[PurePath]) -> None:
        for folder in folders:
            if folder not in self._folders:
                self._folders[folder] = None
                self._found.clear()
                files = (file for named in self._listing(folder).values() for file in named)
                self._pending += [(file, _reading_of(file)) for file in files if _is_unit_or_include(file)]

    def _folders_meant(self, written: str, start: PurePath) -> list[PurePath]:
        """`lib/*` means each folder in `lib`."""
        with suppress(DaiError):
            folders = located(self._scope.disk, start, [written.rstrip("*")])
            if not written.endswith("*"):
                return list(folders)
            return [folder / name for folder in folders for name in self._scope.disk.listing(folder).folders]
        return []

    def _files(self, names: Sequence[str], naming_file: PurePath) -> list[PurePath]:
        """Compilers differ in where they look first, so each file that a name could mean counts."""
        files = []
        for written in names:
            name = naming_file.stem + written[1:] if written.startswith("*") else written
            if (name, naming_file.parent) not in self._found:
                beside = self._in_folder(name, naming_file.parent)
                folders = [self._target.file.parent] if beside else self._folders
                elsewhere = (file for folder in folders for file in self._in_folder(name, folder))
                self._found[name, naming_file.parent] = [*beside, *elsewhere]
            files += self._found[name, naming_file.parent]
        return files

    def _in_folder(self, name: str, folder: PurePath) -> list[PurePath]:
        if "/" not in name and "\\" not in name:
            return self._listing(folder).get(name.lower(), [])
        with suppress(DaiError):
            files = located(self._scope.disk, folder, [name])
            self._looked_in.update(file.parent for file in files)
            return [file for file in files if self._scope.disk.info(file)]
        return []

    def _listing(self, folder: PurePath) -> dict[str, list[PurePath]]:
        if folder not in self._listings:
            by_name = self._listings[folder] = {}
            with suppress(DaiError):
                listing = self._scope.disk.listing(folder)
                for name in (*listing.files, *listing.links):
                    by_name.setdefault(name.lower(), []).append(folder / name)
        return self._listings[folder]


def _reading_of(file: PurePath) -> _Reading:
    if file.suffix.lower() == ".inc":
        return _Reading.INCLUDE
    if FileKind.of(file).is_pascal:
        return _Reading.SOURCE
    return _Reading.SCRIPT if _is_script(file) else _Reading.BYTES


def _is_script(file: PurePath) -> bool:
    return file.suffix.lower() in _SCRIPT_SUFFIXES


def _is_unit_or_include(file: PurePath) -> bool:
    """Another program's main source in the same folder is no input."""
    return FileKind.of(file) is FileKind.UNIT or file.suffix.lower() == ".inc"
