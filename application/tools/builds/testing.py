"""Building and running a test project."""

from pathlib import PurePath

from attrs import evolve, frozen

from application.building.building import build_all
from application.building.launching import check_arguments, require_program
from application.building.plans import Order, Plan, needs_of, plan
from application.building.progress import reporting
from application.building.reports import RESULT_BYTES, BuildReport, report
from application.building.testing import Trial, framework_of, run_tests
from application.building.withholding import withheld_note, withheld_variables
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.fitting import fitting, size_of
from application.tools.arguments import warning
from application.tools.builds.arguments import HALF_AN_HOUR, PROJECT, Selection, check_single_lines
from domain.builds.diagnostics import clipped
from domain.builds.frameworks import Framework
from domain.builds.output import ending
from domain.builds.verdicts import Failure
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need

_LONGEST_MESSAGE, _OUTPUT_END = 600, 1000
_UNPLACED = (
    "Where file is null, the runner named no line, and no single method of that name is in the sources that you may "
    "read. source_search finds it."
)


@frozen
class SuiteArguments(Selection):
    project: str | None = argument(PROJECT, None)
    filter: str | None = argument("TFixture or TFixture.Test; several with commas.", None, max_length=2000)
    timeout_ms: int = argument("", 300_000, minimum=1000, maximum=HALF_AN_HOUR)

    def __attrs_post_init__(self) -> None:
        check_single_lines(self.names)
        if (self.filter or "").strip() and not self.names:
            raise DaiError(Code.INVALID_ARGUMENT, "filter names no test. Leave it out to run all.")

    @property
    def names(self) -> list[str]:
        return [name.strip() for name in (self.filter or "").split(",") if name.strip()]


@frozen(kw_only=True)
class SuiteReport:
    project: PurePath
    framework: Framework
    compiler: str
    succeeded: bool = False
    total: int | None = None
    passed: int | None = None
    failed: int | None = None
    errors: int | None = None
    ignored: int | None = None
    failures: tuple[Failure, ...] = ()
    unmatched_names: tuple[str, ...] = ()
    truncated: bool = False
    exit_code: int | None = None
    timed_out: bool = False
    output: str | None = None
    """Its end, if the failures do not explain the result."""
    saved_files: tuple[PurePath, ...] = ()
    withheld_variables: tuple[str, ...] = ()
    build: BuildReport | None = None
    """Only a failed one."""
    message: str | None = None


async def _plan(call: Call, arguments: SuiteArguments) -> Plan:
    project = (await call.scope()).workspace.project(arguments.project)
    require_program(project)
    call.services.workshop.programs.check_idle(project.file)
    return await plan(call, project, Order(arguments.configuration, arguments.platform))


async def _test(call: Call, arguments: SuiteArguments) -> list[Need]:
    planned = await _plan(call, arguments)
    if await framework_of(call, planned) is Framework.DUNIT and arguments.names:
        raise DaiError(Code.UNSUPPORTED, "DUnit's text runner takes no filter. Leave filter out to run every test.")
    await check_arguments(call, planned.project, tuple(arguments.names))
    return [*await needs_of(call, [planned]), Need(Group.EXECUTE, planned.project.file)]


@tool(Area.BUILD, Effect.CHANGES, _test, core=True)
async def project_test(call: Call, arguments: SuiteArguments) -> SuiteReport:
    """Builds and runs a DUnitX, DUnit or FPCUnit console project. Gives counts, and each failure with its place."""
    planned = await _plan(call, arguments)
    framework = await framework_of(call, planned)
    with reporting(call.caller.channel) as progress:
        (build,) = await build_all(call, [planned], progress)
        result = SuiteReport(project=build.project, framework=framework, compiler=build.compiler)
        if not build.outcome.succeeded:
            return evolve(result, build=await report(call, build), message="The build failed, so no test ran.")
        progress.now(f"Testing {planned.project.name}")
        trial = await run_tests(call, planned, framework, arguments.names, arguments.timeout_ms / 1000)
    withheld = await withheld_variables(call)
    notes = warning(*build.outcome.notes, withheld_note(withheld))
    return _judged(evolve(result, saved_files=build.saved_files, withheld_variables=withheld, message=notes), trial)


def _judged(result: SuiteReport, trial: Trial) -> SuiteReport:
    verdict, problem = trial.verdict, _problem(trial)
    result = evolve(
        result,
        exit_code=trial.exit_code,
        timed_out=trial.timed_out,
        unmatched_names=trial.unmatched,
        output=ending(trial.output.strip(), _OUTPUT_END) if problem else None,
        message=warning(problem, result.message),
    )
    if verdict is None:
        return result
    if not all(one.file for one in verdict.failures):
        result = evolve(result, message=warning(result.message, _UNPLACED))
    short = (evolve(one, message=clipped(one.message, _LONGEST_MESSAGE)) for one in verdict.failures)
    failures = fitting(short, RESULT_BYTES - size_of(result))
    truncated = len(failures) < len(verdict.failures)
    return evolve(
        result,
        succeeded=not (problem or verdict.failed or verdict.errors),
        total=verdict.total,
        passed=verdict.passed,
        failed=verdict.failed,
        errors=verdict.errors,
        ignored=verdict.ignored,
        failures=tuple(failures),
        truncated=truncated,
        message=warning("project_output has the other failures." if truncated else None, result.message),
    )


def _problem(trial: Trial) -> str | None:
    verdict = trial.verdict
    if trial.timed_out:
        return "The tests were stopped, as their time ran out. A runner that opens a window never ends by itself."
    if trial.filter_problem:
        return trial.filter_problem
    if verdict is None:
        return "The program ended without a console runner's report. project_output has all that it printed."
    if verdict.total == 0:
        return "No test ran. Check that the tests are registered."
    if verdict.ignored == verdict.total:
        return "No test ran: every one is marked as ignored."
    if trial.exit_code != 0 and not (verdict.failed or verdict.errors):
        return "No test failed, but the program did not end with exit code 0."
    return None
