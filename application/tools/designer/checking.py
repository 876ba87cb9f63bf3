"""Checking a form against its unit and its classes."""

from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.designer.checking import findings_of
from application.designer.choosing import form_of, read_form
from application.navigation import caveats
from application.navigation.reading import Reading, reading
from application.tools.arguments import OFFSET, FileArguments, warning
from domain.designer.findings import Problem

_BINARY = "The form is binary; lines count in its text form."


@frozen
class CheckArguments(FileArguments):
    maximum_results: int = argument("", 100, minimum=1, maximum=1000)
    offset: int = argument(OFFSET, 0, minimum=0)


@frozen(kw_only=True)
class CheckResult:
    file: PurePath
    problems: list[Problem]
    count: int
    truncated: bool
    next_offset: int | None
    unverified: list[str]
    warning: str | None


@tool(Area.DESIGNER, Effect.READS, read_form, core=True)
async def form_check(call: Call, arguments: CheckArguments) -> CheckResult:
    """Finds what keeps a form from loading or from matching its unit. Takes either file."""
    scope = await call.scope()
    form, end = await form_of(call, arguments), arguments.offset + arguments.maximum_results

    def work(code: Reading) -> CheckResult:
        found = findings_of(code, form)
        unit = code.codebase.form(form).unit
        units = [unit] if unit else []
        shown = [form, *(unit.expansion.file.path for unit in units if found.problems), *code.codebase.broken_files]
        return CheckResult(
            file=form,
            problems=found.problems[arguments.offset : end],
            count=len(found.problems),
            truncated=len(found.problems) > end,
            next_offset=end if len(found.problems) > end else None,
            unverified=found.unverified,
            warning=warning(
                caveats.of_code_pages(code.codebase, shown),
                _BINARY if code.codebase.file_text(form).is_binary_form else None,
                caveats.of_syntax(code.codebase, units),
                code.codebase.omissions.of_unread(scope),
                scope.blind_spot,
            ),
        )

    return await reading(call, work)
