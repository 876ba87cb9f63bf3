"""Prompts for the jobs that Delphi developers hand to an agent most often."""

import asyncio
from collections.abc import Mapping
from itertools import islice
from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.content import Embedded
from application.calls.declaration import prompt
from application.calls.fields import argument
from application.editing.reading import existing
from application.tools.arguments import PROJECT, FileArguments
from application.workspace.walking import walk
from domain.text.kinds import FileKind
from domain.text.view import interface_of

_EMBEDDED_CHARACTERS = 60_000
_COMPLETED_UNITS = 5000
_FRAMEWORKS = ("DUnitX", "DUnit", "FPCUnit")


async def _units(call: Call, typed: str, others: Mapping[str, str]) -> list[str]:
    scope, readable = await call.scope(), await call.readable()

    def find() -> list[str]:
        found = [member for project in scope.workspace.projects for member in project.members]
        for project in scope.workspace.projects:
            if project.is_folder:
                found += islice(walk(scope.disk, project.directory, _is_unit), _COMPLETED_UNITS)
        units = (path for path in found if _is_unit(path.name) and scope.boundary.reader_of(path) in readable)
        return [scope.short_name(path) for path in units]

    return await asyncio.to_thread(find)


def _is_unit(name: str) -> bool:
    return FileKind.of(PurePath(name)) is FileKind.UNIT


async def _projects(call: Call, typed: str, others: Mapping[str, str]) -> list[str]:
    return [project.name for project in (await call.scope()).workspace.projects]


async def _frameworks(call: Call, typed: str, others: Mapping[str, str]) -> tuple[str, ...]:
    return _FRAMEWORKS


async def _embedded(call: Call, file: str) -> tuple[Embedded, str]:
    """The unit, or as much of it as a prompt should hold, and sentences on what is missing or in doubt."""
    scope = await call.scope()
    path = await scope.path(file)
    _, document = await existing(call.services.editors, scope, path, None)
    text, rest = document.text, ""
    if len(text) > _EMBEDDED_CHARACTERS:
        text = (await asyncio.to_thread(interface_of, text, FileKind.of(path)))[:_EMBEDDED_CHARACTERS]
        rest = " Only its beginning is attached; read the rest with file_read and start_line."
    if doubt := await asyncio.to_thread(lambda: document.shown_doubt):
        rest += f" {doubt.explained(path.name)}"
    return Embedded(path.as_uri(), text, "text/x-pascal"), rest


@prompt("Explain a unit", needs.read_file, file=_units)
async def explain_unit(call: Call, arguments: FileArguments) -> list[object]:
    """Explains what a unit is for, how it works, who uses it, and where its traps are."""
    unit, rest = await _embedded(call, arguments.file)
    return [
        unit,
        f"Explain the attached unit to a Delphi developer who is new to this code base.{rest} Say what it is for, then "
        "go through its main types and routines, who owns and frees which objects, and any global state or "
        "initialization code. Find its callers with source_search. End with what could "
        "surprise someone who changes it. Give file and line for each claim, and change nothing.",
    ]


@frozen
class TestArguments(FileArguments):
    framework: str | None = argument(f"{', '.join(_FRAMEWORKS)}. Default: the one in use.", None, max_length=40)


@prompt("Write tests", needs.read_file, file=_units, framework=_frameworks)
async def write_tests(call: Call, arguments: TestArguments) -> list[object]:
    """Writes unit tests for a unit, in the style of the project's existing ones."""
    unit, rest = await _embedded(call, arguments.file)
    framework = arguments.framework or "the framework that the project already uses, else DUnitX"
    return [
        unit,
        f"Write tests for the attached unit with {framework}.{rest} First look for existing tests with source_search "
        "and follow their layout and naming. Test behaviour through the interface: usual cases, edges, and the "
        "exceptions it raises. Free what each test creates. Create the test unit with file_write, and leave the unit "
        "under test as it is; if you find a fault in it, tell me. Run them with project_test, and say plainly "
        "whether they ran.",
    ]


@frozen
class BuildArguments:
    project: str | None = argument(PROJECT, None)
    errors: str | None = argument("The compiler's messages, pasted.", None, max_length=20_000)


@prompt("Fix the build", needs.read_project, project=_projects)
async def fix_build(call: Call, arguments: BuildArguments) -> list[object]:
    """Works through a project's compiler errors, first error first, with the smallest changes."""
    project = (await call.scope()).workspace.project(arguments.project)
    facts = ", ".join(filter(None, [project.description.configuration, project.description.platform]))
    source = "The compiler's messages follow." if arguments.errors else "Call project_compile for the diagnostics."
    task = (
        f"{project.file}{f' ({facts})' if facts else ''} does not build. {source} Start with the first error, as later "
        "ones often follow from it. Read around it with file_read (start_line, end_line), find declarations with "
        "source_search, and fix the cause with the smallest file_edit. Do not silence it with a cast or a directive, "
        "and do not save my unsaved work. Repeat project_compile after each fix until it succeeds; "
        "build_diagnostics pages through a long list. If there is a test project, run project_test. Then tell me what "
        "was wrong, and which compiler built it."
    )
    return [task, *filter(None, [arguments.errors])]
