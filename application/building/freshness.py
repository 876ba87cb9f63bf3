"""Keeping a compiler from building with anything stale. `domain.builds.staleness` has the rules.

It remembers nothing across a restart, so a server's first build of a project compiles everything.
"""

import asyncio
import sys
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from pathlib import PurePath
from weakref import WeakValueDictionary

from attrs import define, evolve, field

from application.building.compiled_units import CompiledUnits
from application.building.inputs import InputFinder, Survey
from application.building.records import Outcome
from application.building.setting_aside import SetAside, to_the_end
from application.building.targets import Target
from application.ports.compilers import BuildFiles
from application.workspace.scope import Scope
from domain.builds.staleness import COARSEST_GRAIN_NS, Inputs, needs_full_build, outdated_resources
from domain.recent import remember
from domain.text.kinds import FileKind
from domain.wording import some_names

_SECOND_NS = 10**9
_FREE_PASCAL_GRAIN_NS = COARSEST_GRAIN_NS if sys.platform == "win32" else _SECOND_NS
_CLOCK_LAG_NS = 20 * 10**6
"""Files get their times from a clock that moves in ticks."""
_KEPT_TARGETS, _KEPT_UNITS = 256, 100_000


async def outlast(moment_ns: int) -> None:
    """Returns once no file can get the time of `moment_ns` any more, so that a quick edit needs no full build."""
    next_tick = (moment_ns // _FREE_PASCAL_GRAIN_NS + 1) * _FREE_PASCAL_GRAIN_NS
    await asyncio.sleep((next_tick + _CLOCK_LAG_NS - time.time_ns()) / _SECOND_NS)


@define
class _History:
    """What is known of a target's earlier builds."""

    inputs: Inputs | None = None
    is_sound: bool = False
    """Whether no compiled unit is older than `inputs`, unless the compiler will notice."""
    built_ns: int = 0
    compiled: dict[PurePath, int] = field(factory=dict)
    """When each compiled unit was written."""
    sources: set[PurePath] = field(factory=set)
    """Every unit that it has ever had."""
    found_elsewhere: set[PurePath] = field(factory=set)
    """Compiled units whose source the compiler has found where DAI does not look, as on Delphi's library path."""


@define
class _Part:
    """One target in one build."""

    units: CompiledUnits
    history: _History
    is_stale: bool
    leftovers: list[PurePath] = field(factory=list)
    outdated: list[PurePath] = field(factory=list)


class Freshness:
    def __init__(self, files: BuildFiles) -> None:
        self.aside = SetAside(files)
        self._files = files
        self._finder = InputFinder(files)
        self._histories: dict[tuple[PurePath, ...], _History] = {}
        self._made_with: dict[PurePath, tuple[int, tuple[object, ...]]] = {}
        """For the compiled units that DAI's builds wrote: when, and with which options."""
        self._locks: WeakValueDictionary[PurePath, asyncio.Lock] = WeakValueDictionary()

    async def build(
        self, scope: Scope, targets: Sequence[Target], full: bool, compile_it: Callable[[bool], Awaitable[Outcome]]
    ) -> Outcome:
        """Calls `compile_it`, with whether to compile everything, while nothing stale is in the compiler's reach."""
        holder = object()
        async with AsyncExitStack() as stack:
            # Builds that share an output folder take turns.
            for folder in sorted({folder for target in targets for folder in target.outputs or [target.file.parent]}):
                await stack.enter_async_context(self._locks.setdefault(folder, asyncio.Lock()))
            histories = [self._history(target) for target in targets]
            try:
                parts = await to_the_end(lambda: self._prepared(scope, targets, histories, full, holder))
                began_ns = time.time_ns()
                outcome = await compile_it(parts[0].is_stale)
            finally:
                made_anew = await to_the_end(lambda: self.aside.put_back(scope.disk, holder))
            await asyncio.to_thread(self._note, parts, outcome, began_ns, made_anew)
        notes = await asyncio.to_thread(_notes, parts, outcome, made_anew)
        return evolve(outcome, notes=(*notes, *outcome.notes))

    def _history(self, target: Target) -> _History:
        key = (target.file, *target.outputs)
        history = self._histories.get(key) or _History()
        remember(self._histories, key, history, _KEPT_TARGETS)
        return history

    def _prepared(
        self, scope: Scope, targets: Sequence[Target], histories: Sequence[_History], full: bool, holder: object
    ) -> list[_Part]:
        units = [self._examined(scope, target) for target in targets]
        # A package that was built for another program meanwhile has to be linked in anew.
        units[0] = evolve(units[0], survey=_joined([found.survey for found in units]))
        parts = [
            _Part(found, history, self._is_stale(found, history))
            for found, history in zip(units, histories, strict=True)
        ]
        parts[0].is_stale = full or any(part.is_stale for part in parts)
        for part in parts:
            self._clear_the_way(part, holder)
        return parts

    def _examined(self, scope: Scope, target: Target) -> CompiledUnits:
        units = CompiledUnits(scope, target, self._finder.survey(scope, target))
        folders = {*units.folders, *units.survey.looked_in}
        if self.aside.recover(scope.disk, (folder for folder in folders if not scope.boundary.is_reference(folder))):
            return CompiledUnits(scope, target, self._finder.survey(scope, target))
        return units

    def _is_stale(self, units: CompiledUnits, history: _History) -> bool:
        inputs, target = units.survey.inputs, units.target
        grain_ns = _FREE_PASCAL_GRAIN_NS if target.by_free_pascal else COARSEST_GRAIN_NS
        if history.inputs is None or not history.is_sound:
            return True
        if needs_full_build(history.inputs, history.built_ns, inputs, grain_ns):
            return True
        if not _saved_by_lazarus(units) <= inputs.plain_units:
            return True
        for file, written in self._files.times(units.built()).items():
            if written != history.compiled.get(file):
                made_ns, options = self._made_with.get(file, (None, ()))
                # In an IDE, a build that DAI did not see is the user's own of this project.
                is_alike = options == target.code_options if made_ns == written else units.scope.ide is not None
                if not is_alike:
                    return True
        return False

    def _clear_the_way(self, part: _Part, holder: object) -> None:
        units, history = part.units, part.history
        history.is_sound = False
        if part.is_stale:
            history.found_elsewhere.clear()
        if part.is_stale and units.target.by_free_pascal:
            # Even in a full build it keeps a unit whose source or include it does not find at once.
            for file in (*units.built(), *units.state_files()):
                self._files.delete(file)
        history.compiled = self._files.times(units.built())
        part.leftovers = [file for file in units.leftovers(history.sources) if file not in history.found_elsewhere]
        outdated = outdated_resources(history.inputs, units.survey.inputs)
        part.outdated = [file for file in outdated if not units.scope.boundary.is_reference(file)]
        history.sources |= {file for file in units.survey.inputs.versions if FileKind.of(file) is FileKind.UNIT}
        self.aside.take(dict.fromkeys((*part.leftovers, *part.outdated, *units.strays())), holder)

    def _note(self, parts: Sequence[_Part], outcome: Outcome, began_ns: int, made_anew: set[PurePath]) -> None:
        for part in parts:
            units, history = part.units, part.history
            compiled = self._files.times(units.built())
            for file, written in compiled.items():
                if written != history.compiled.get(file):
                    remember(self._made_with, file, (written, units.target.code_options), _KEPT_UNITS)
            history.compiled = compiled
            history.found_elsewhere |= made_anew.intersection(part.leftovers)
            # A package's stale units were deleted, so an error in the program does not call for that again.
            is_cleared = not part.is_stale or (part is not parts[0] and bool(units.target.outputs))
            history.is_sound = outcome.succeeded or (is_cleared and not outcome.timed_out and not part.outdated)
            if history.is_sound:
                history.inputs = self._as_compiled(units)
                # Lazarus compares the sources with a file that it writes last.
                history.built_ns = time.time_ns() if units.state_files() else began_ns

    def _as_compiled(self, units: CompiledUnits) -> Inputs:
        """The inputs from before the build, but for those that the build itself wrote."""
        inputs = units.survey.inputs
        own = {f"{units.target.name}{suffix}".lower() for suffix in (".res", ".dres")}
        written = {file for file in inputs.versions if file.name.lower() in own}
        written |= inputs.scripted.keys() | _saved_by_lazarus(units)
        now = {file: version for file in written if (version := self._files.version(file))}
        return evolve(inputs, versions={**inputs.versions, **now})


def _joined(surveys: Sequence[Survey]) -> Survey:
    """The first, which depends on the files of the others as on its options."""
    first, *others = surveys
    options = (first.inputs.options, [other.inputs.versions for other in others])
    return evolve(first, inputs=evolve(first.inputs, options=options))


def _saved_by_lazarus(units: CompiledUnits) -> set[PurePath]:
    """The inputs with unsaved changes, which an attached Lazarus saves as it builds."""
    if not (units.scope.ide and units.target.by_free_pascal):
        return set()
    modified = {path for path, file in units.scope.open_files.items() if file.modified}
    return modified & units.survey.inputs.versions.keys()


def _notes(parts: Sequence[_Part], outcome: Outcome, made_anew: set[PurePath]) -> list[str]:
    notes = []
    leftovers = [file for part in parts for file in part.leftovers if file not in made_anew]
    outdated = [file for part in parts for file in part.outdated if file not in made_anew]
    if leftovers and not outcome.succeeded:
        notes.append(
            f"No source was found for {_listed(leftovers)}, so the compiler did not get that compiled unit. Put the "
            "source on the search path. If it is a library's, move it to a folder of its own on the search path."
        )
    if outdated and not outcome.succeeded:
        notes.append(
            f"{_listed(outdated)} is older than its .rc or a file that this names, so the compiler did not get it. "
            "Compile the .rc, as with brcc32 or windres, and build again."
        )
    taken = [file for file in parts[0].units.without_source() if file not in parts[0].leftovers]
    if taken and outcome.succeeded:
        notes.append(f"{_listed(taken)} has no source, and was taken as a library's. Delete it if it is left over.")
    return notes


def _listed(files: Iterable[PurePath]) -> str:
    return some_names([str(file) for file in files])
