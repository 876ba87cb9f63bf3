"""Running a built test project, and placing its failures in the sources."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve, frozen

from application.building.launching import command_for
from application.building.places import Places, readable_texts
from application.building.plans import Plan
from application.building.programs import Program
from application.calls.call import Call
from application.editing.reading import current
from domain.builds import filters
from domain.builds.frameworks import LISTING_ARGUMENTS, Framework, Methods, runner_arguments, used_in
from domain.builds.verdicts import Failure, Verdict, read_console, read_nunit_report
from domain.errors import Code, DaiError
from domain.text.kinds import FileKind

_PROBED_UNITS = 50
_SEARCHED_SOURCES = 2000
_PLACED_FAILURES = 200
"""More than fit into a result."""
_NO_LIST = (
    "The program gave no list of its tests for --list, so it may not obey a filter. "
    "Use consoletestrunner's TTestRunner in it, or leave filter out."
)
_NO_REPORT = (
    "The program wrote no NUnit report, so it is not known whether each name in filter matched a test. Have it call "
    "TDUnitX.CheckCommandLine and add a TDUnitXXMLNUnitFileLogger, or give one name at a time."
)


@frozen
class Trial:
    exit_code: int | None
    timed_out: bool
    output: str
    verdict: Verdict | None = None
    filter_problem: str | None = None
    unmatched: tuple[str, ...] = ()
    """The filter's names that select no test."""


async def framework_of(call: Call, plan: Plan) -> Framework:
    """By the main source, else by the first units. Nothing of their text reaches the caller."""
    scope, project = await call.scope(), plan.project
    by_free_pascal = project.is_lazarus or bool(plan.recipe and plan.recipe.layout)
    for file in [member for member in project.members if FileKind.of(member).is_pascal][:_PROBED_UNITS]:
        with suppress(DaiError):
            document = (await current(call.services.editors, scope, file)).document
            if document and (found := await asyncio.to_thread(used_in, document.text, by_free_pascal)):
                return found
    files = [other.file for other in scope.workspace.projects if not other.is_folder]
    files += [family.file for family in scope.workspace.found.families]
    others = [file.stem for file in files if "test" in file.stem.lower() and file != project.file]
    hint = f"Is it {others[0]}?" if others else "Open the test project with project_open, and name it."
    raise DaiError(Code.INVALID_PROJECT, f"{project.name} uses neither DUnitX, DUnit nor FPCUnit. {hint}")


async def run_tests(call: Call, plan: Plan, framework: Framework, names: Sequence[str], seconds: float) -> Trial:
    """Runs the tests that `names` select, or all. No runner objects to a name that selects none, so this checks."""
    sources = await readable_texts(call, (file for file in plan.project.members if FileKind.of(file).is_pascal))
    methods = await asyncio.to_thread(Methods, sources)
    if not names:
        trial = await _run(call, plan, framework, (), seconds)
    elif framework is Framework.FPCUNIT:
        trial = await _run_listed(call, plan, names, seconds)
    else:
        trial = await _run(call, plan, framework, [*map(methods.qualified, names)], seconds)
        trial = await asyncio.to_thread(_checked_afterwards, trial, names, methods)
    if trial.verdict is None:
        return trial
    places = Places((await call.scope()).disk, plan.project)
    failures = await _all_placed(call, places, methods, trial.verdict.failures[:_PLACED_FAILURES])
    return evolve(trial, verdict=evolve(trial.verdict, failures=failures))


async def _run_listed(call: Call, plan: Plan, names: Sequence[str], seconds: float) -> Trial:
    """Asks FPCUnit's runner for its tests first, and runs none if a name is wrong."""
    listing = await _start(call, plan, LISTING_ARGUMENTS, seconds)
    tests = await asyncio.to_thread(filters.listed_by_fpcunit, listing.output)
    if tests is None:
        return evolve(listing, filter_problem=None if listing.timed_out else _NO_LIST)
    if unmatched := await asyncio.to_thread(filters.unmatched, names, tests):
        problem = await asyncio.to_thread(filters.explained, unmatched, tests)
        return Trial(None, False, "", Verdict(0), f"No test ran. {problem}", unmatched)
    return await _run(call, plan, Framework.FPCUNIT, await asyncio.to_thread(filters.selected, names, tests), seconds)


def _checked_afterwards(trial: Trial, names: Sequence[str], methods: Methods) -> Trial:
    """DUnitX cannot list its tests, but its XML report names those that ran."""
    if trial.verdict is None:
        return trial
    ran = trial.verdict.names
    if ran is None and names[1:]:
        return evolve(trial, filter_problem=_NO_REPORT)
    known = methods.names() if ran is None else ran
    unmatched = filters.unmatched(names, known if trial.verdict.total else ())
    if not unmatched:
        return trial
    problem = filters.explained(unmatched, [*known, *methods.names()])
    return evolve(trial, filter_problem=problem, unmatched=unmatched)


async def _run(call: Call, plan: Plan, framework: Framework, names: Sequence[str], seconds: float) -> Trial:
    workshop = call.services.workshop
    async with workshop.scratch() as scratch:
        report = scratch / "report.xml"
        trial = await _start(call, plan, runner_arguments(framework, names, report), seconds)
        xml = await asyncio.to_thread(workshop.files.read, report)
    verdict = await asyncio.to_thread(read_nunit_report, xml) if xml else None
    return evolve(trial, verdict=verdict or await asyncio.to_thread(read_console, trial.output))


async def _start(call: Call, plan: Plan, arguments: tuple[str, ...], seconds: float) -> Trial:
    """Runs the project's program to its end."""
    command = await command_for(call, plan.project, arguments)
    program = await call.services.workshop.programs.start(plan.project.file, command)
    timed_out = await _ended(program, seconds)
    output = await asyncio.to_thread(program.process.output)
    return Trial(None if program.stopped else program.process.exit_code, timed_out, output.text)


async def _all_placed(call: Call, places: Places, members: Methods, failures: Sequence[Failure]) -> tuple[Failure, ...]:
    """The other sources in the project's folders are read only for tests that no member holds."""
    placed = await asyncio.to_thread(lambda: tuple(_placed(one, places, members) for one in failures))
    if all(one.file for one in placed):
        return placed
    texts = await readable_texts(call, (await asyncio.to_thread(places.sources))[:_SEARCHED_SOURCES])
    nearby = await asyncio.to_thread(Methods, texts)
    return tuple(one if one.file else _placed(one, places, nearby) for one in placed)


async def _ended(program: Program, seconds: float) -> bool:
    """Whether its time ran out."""
    try:
        return not await program.process.wait(seconds)
    finally:
        await program.stop()


def _placed(failure: Failure, places: Places, methods: Methods) -> Failure:
    """The line that the runner names, if it is in the project; else the head of the test's method."""
    file = places.find(failure.file) if failure.file else None
    if file and places.disk.info(file):
        return evolve(failure, file=str(file))
    place = methods.place_of(failure.name)
    return evolve(failure, file=str(place[0]), line=place[1]) if place else evolve(failure, file=None, line=None)
