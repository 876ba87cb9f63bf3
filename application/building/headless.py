"""A build by a compiler of the machine. An exit code of 0 is never enough for a success."""

import asyncio
from pathlib import PurePath

from attrs import evolve, frozen

from application.building.freshness import Inputs, inputs_of
from application.building.lending import lent_resources
from application.building.plans import Plan
from application.building.recipes import Recipe, Route
from application.building.records import Outcome
from application.building.workshop import Workshop
from application.ports.processes import Command, Process
from application.workspace.scope import Scope
from application.workspace.written import located
from domain.builds import command_lines, free_pascal
from domain.builds.diagnostics import MAXIMUM_DIAGNOSTICS, Severity, count, errors_first
from domain.builds.messages import has_licence_notice, has_summary, packages_with_changed_forms, read_lines

NOTHING_COMPILED = (
    "The compiler reported no error but compiled nothing, as in Delphi's Community and trial editions, whose command "
    "line does not compile. Build in the IDE: open the project in Delphi, with the DAI plug-in, and call again."
)
_NO_DELPHI_UNITS = "Free Pascal has no units such as System.SysUtils or Vcl.Forms. This project may need Delphi."


def judged(process: Process, timed_out: bool) -> tuple[Outcome, int]:
    """Blocks. By exit code and messages alone; with the code page that the output was read in."""
    output = process.output()
    log = output.text
    diagnostics = errors_first(read_lines(log.split("\n")))
    is_refused = has_licence_notice(log)
    notes = [NOTHING_COMPILED] if is_refused else []
    if len(diagnostics) > MAXIMUM_DIAGNOSTICS:
        notes.append(f"Of {len(diagnostics):,} diagnostics, the first {MAXIMUM_DIAGNOSTICS:,} are kept and counted.")
    outcome = Outcome(
        succeeded=process.exit_code == 0 and not (timed_out or is_refused or count(diagnostics, Severity.ERROR)),
        diagnostics=diagnostics[:MAXIMUM_DIAGNOSTICS],
        log=log,
        exit_code=None if timed_out else process.exit_code,
        timed_out=timed_out,
        notes=tuple(notes),
    )
    return outcome, output.code_page


@frozen
class HeadlessBuild:
    workshop: Workshop
    scope: Scope
    plan: Plan
    recipe: Recipe

    async def run(self) -> Outcome:
        async with self.workshop.scratch() as scratch:
            if studio := self.recipe.studio:
                return await self._with_delphi(studio.root, self.plan.order.full)
            return await self._with_free_pascal(scratch)

    async def _with_delphi(self, studio: PurePath, full: bool) -> Outcome:
        project, is_msbuild = self.plan.project, self.recipe.route is Route.MSBUILD
        before = await self._target_time()
        arguments = (
            command_lines.for_msbuild(project, full) if is_msbuild else command_lines.for_dcc(project.file, full)
        )
        outcome = await self._compile(arguments, project.directory)
        if not outcome.succeeded:
            return outcome
        after = await self._target_time()
        if after not in (None, before) or await asyncio.to_thread(has_summary, outcome.log):
            self.workshop.proven.add(studio)
            return outcome
        if is_msbuild and not full and after is not None:
            # Either all is up to date, or this edition does not compile. A full build tells which.
            return outcome if studio in self.workshop.proven else await self._with_delphi(studio, True)
        return evolve(outcome, succeeded=False, notes=(NOTHING_COMPILED,))

    async def _with_free_pascal(self, scratch: PurePath) -> Outcome:
        project, order, layout = self.plan.project, self.plan.order, self.recipe.layout
        inputs = await asyncio.to_thread(self._inputs)
        full = self.workshop.freshness.must_rebuild(project.file, inputs) or order.full
        if layout is None:
            outcome = await self._with_lazbuild(full)
        else:
            await asyncio.to_thread(self._prepare, layout, scratch / "options.cfg")
            async with lent_resources(self.workshop, self.scope, project, layout.main_source) as notes:
                # Not in the project's folder, where it would obey an fpc.cfg.
                outcome = await self._compile(("@options.cfg", *["-B"] * full, str(layout.main_source)), scratch)
            outcome = evolve(outcome, notes=(*outcome.notes, *notes))
        if outcome.succeeded and self.recipe.target and await self._target_time() is None:
            return evolve(outcome, succeeded=False, notes=(f"The build left no {self.recipe.target}.",))
        # Of a source that changed during the build, either text may have been compiled.
        if (outcome.succeeded or not (full or outcome.timed_out)) and inputs == await asyncio.to_thread(self._inputs):
            self.workshop.freshness.note(project.file, inputs)
        return (
            evolve(outcome, notes=(_NO_DELPHI_UNITS, *outcome.notes))
            if free_pascal.lacks_delphi_units(outcome.diagnostics)
            else outcome
        )

    async def _with_lazbuild(self, full: bool) -> Outcome:
        """It notices a package's changed form, but Free Pascal then skips the form's unit."""
        project, platform = self.plan.project, self.plan.order.platform
        arguments = command_lines.for_lazbuild(project, full, platform)
        outcome = await self._compile(arguments, project.directory)
        stale = [] if outcome.timed_out else await asyncio.to_thread(self._stale_packages, outcome.log)
        for package in stale:
            outcome = await self._compile(command_lines.for_lazarus_file(package, True, platform), package.parent)
            if not outcome.succeeded:
                return outcome
        return await self._compile(arguments, project.directory) if stale else outcome

    def _stale_packages(self, log: str) -> list[PurePath]:
        disk, stale = self.scope.disk, []
        for name, written in packages_with_changed_forms(log).items():
            for form in located(disk, self.plan.project.directory, [written]):
                files = (file for folder in form.parents for file in located(disk, folder, [f"{name}.lpk"]))
                stale += [*filter(disk.info, files)][:1]
        return [package for package in stale if not self.scope.boundary.is_reference(package)]

    async def _compile(self, arguments: tuple[str, ...], folder: PurePath) -> Outcome:
        environment = self.recipe.studio.environment if self.recipe.studio else {}
        command = Command(self.recipe.executable, arguments, folder, environment, self.scope.machine.console_code_page)
        process, timed_out = await self.workshop.run(command, self.plan.order.seconds)
        outcome, _ = await asyncio.to_thread(judged, process, timed_out)
        return outcome

    async def _target_time(self) -> int | None:
        times = await asyncio.to_thread(self.workshop.files.times, filter(None, [self.recipe.target]))
        return next(iter(times.values()), None)

    def _inputs(self) -> Inputs:
        project = self.plan.project
        # lazbuild watches its own options, but each mode has compiled units of its own age.
        choice = (self.recipe.compiler, project.description.configuration, self.plan.order.platform)
        return inputs_of(self.scope.disk, self.workshop.files, project, (*choice, *self.recipe.options))

    def _prepare(self, layout: free_pascal.Layout, options_file: PurePath) -> None:
        files = self.workshop.files
        files.create(options_file, "".join(f"{option}\n" for option in self.recipe.options))
        files.make_folder(layout.units)
        files.make_folder(layout.target.parent)
