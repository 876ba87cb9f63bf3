"""A build by a compiler of the machine. An exit code of 0 is never enough for a success."""

import asyncio
from pathlib import PurePath

from attrs import evolve, frozen

from application.building.lending import lent_resources
from application.building.plans import Plan
from application.building.recipes import Recipe, Route, build_environment, compiler_code_page
from application.building.records import Outcome
from application.building.wide_literals import misread_literals
from application.building.with_dcc32 import DccBuild
from application.building.workshop import Workshop
from application.ports.processes import Command, Process
from application.workspace.scope import Scope
from domain.builds import command_lines, free_pascal
from domain.builds.diagnostics import MAXIMUM_DIAGNOSTICS, Severity, count, errors_first
from domain.builds.messages import has_licence_notice, has_summary, read_lines

NOTHING_COMPILED = (
    "The compiler reported no error but compiled nothing, as in Delphi's Community and trial editions, whose command "
    "line does not compile. Build in the IDE: open the project in Delphi, with the DAI plug-in, and call again."
)
_NO_DELPHI_UNITS = "Free Pascal has no units such as System.SysUtils or the VCL's Forms. This project may need Delphi."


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

    async def run(self, full: bool) -> Outcome:
        async with self.workshop.scratch() as scratch:
            if studio := self.recipe.studio:
                return await self._with_delphi(studio.root, scratch, full)
            return await self._with_free_pascal(scratch, full)

    async def _with_delphi(self, studio: PurePath, scratch: PurePath, full: bool) -> Outcome:
        project, is_msbuild = self.plan.project, self.recipe.route is Route.MSBUILD
        before = await self._target_time()
        if self.recipe.dcc:
            arguments = await asyncio.to_thread(self._prepare_dcc, self.recipe.dcc, scratch, full)
        else:
            arguments = command_lines.for_msbuild(project, full, compiler_code_page(self.scope, project))
        outcome = await self._compile(arguments, project.directory)
        if not outcome.succeeded:
            return outcome
        after = await self._target_time()
        if after not in (None, before) or await asyncio.to_thread(has_summary, outcome.log):
            self.workshop.proven.add(studio)
            return outcome
        if is_msbuild and not full and after is not None:
            # Either all is up to date, or this edition does not compile. A full build tells which.
            return outcome if studio in self.workshop.proven else await self._with_delphi(studio, scratch, True)
        return evolve(outcome, succeeded=False, notes=(NOTHING_COMPILED,))

    async def _with_free_pascal(self, scratch: PurePath, full: bool) -> Outcome:
        project, layout = self.plan.project, self.recipe.layout
        if layout is None:
            arguments = command_lines.for_lazbuild(project, full, self.plan.order.platform)
            outcome = await self._compile(arguments, project.directory)
        else:
            await asyncio.to_thread(self._prepare, layout, scratch / "options.cfg")
            async with lent_resources(self.workshop, self.scope, project, layout.main_source):
                # Not in the project's folder, where it would obey an fpc.cfg.
                outcome = await self._compile(("@options.cfg", *["-B"] * full, str(layout.main_source)), scratch)
            if outcome.succeeded and (reason := await asyncio.to_thread(misread_literals, self.scope, project, layout)):
                return evolve(outcome, succeeded=False, notes=(reason,))
        if outcome.succeeded and self.recipe.target and await self._target_time() is None:
            return evolve(outcome, succeeded=False, notes=(f"The build left no {self.recipe.target}.",))
        if free_pascal.lacks_delphi_units(outcome.diagnostics, project.is_lazarus):
            return evolve(outcome, notes=(_NO_DELPHI_UNITS, *outcome.notes))
        return outcome

    async def _compile(self, arguments: tuple[str, ...], folder: PurePath) -> Outcome:
        environment = build_environment(self.plan.project, self.recipe.studio)
        command = Command(self.recipe.executable, arguments, folder, environment, self.scope.machine.console_code_page)
        process, timed_out = await self.workshop.run(command, self.plan.order.seconds)
        outcome, _ = await asyncio.to_thread(judged, process, timed_out)
        return outcome

    async def _target_time(self) -> int | None:
        times = await asyncio.to_thread(self.workshop.files.times, filter(None, [self.recipe.target]))
        return next(iter(times.values()), None)

    def _prepare_dcc(self, build: DccBuild, scratch: PurePath, full: bool) -> tuple[str, ...]:
        """Makes the output folders, and returns the compiler's arguments."""
        for folder in build.folders_to_make:
            self.workshop.files.make_folder(folder)
        arguments = command_lines.for_dcc(build.main_source, full, build.options)
        if build.takes_response_file and (content := command_lines.dcc_response_file(arguments)):
            self.workshop.files.create(scratch / "arguments.rsp", content)
            return (f"@{scratch / 'arguments.rsp'}",)
        return arguments

    def _prepare(self, layout: free_pascal.Layout, options_file: PurePath) -> None:
        files = self.workshop.files
        files.create(options_file, "".join(f"{option}\n" for option in self.recipe.options))
        files.make_folder(layout.units)
        files.make_folder(layout.target.parent)
