"""What an agent has to know of one project before it changes code."""

from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.environment.report import EnvironmentReport, environment_report, environment_warning
from application.navigation.project_gaps import gaps_warning, missing_of
from application.projects.current import as_held
from application.projects.overview import ProjectChoice, project_choice
from application.tools.arguments import ProjectArguments, warning
from domain.projects.description import CompilerOptions
from domain.text.kinds import FileKind

_MOST_MISSING = 50


@frozen
class ContextArguments(ProjectArguments):
    include_files: bool = argument("", True)
    maximum_files: int = argument("project_files_list has the rest.", 5000, minimum=1, maximum=50_000)
    include_compiler_options: bool = argument("", True)


@frozen(kw_only=True)
class Context:
    project: PurePath
    name: str
    directory: PurePath
    main_source: PurePath | None
    personality: str | None
    project_type: str | None
    application_type: str | None
    framework_type: str | None
    configuration: str | None
    platform: str | None
    target_name: str | None
    target_file: PurePath | None
    project_guid: str | None
    configurations: tuple[str, ...]
    supported_platforms: tuple[str, ...]
    module_count: int
    active_build_configuration: str | None
    compiler_options: CompilerOptions | None
    files: tuple[PurePath, ...] | None
    file_count: int
    files_truncated: bool
    environment: EnvironmentReport | None
    missing_units: list[str]
    guessed_units: list[str]
    """The workspace has them, but no path of the project leads there."""
    missing_includes: list[str]
    project_choice: ProjectChoice | None
    warning: str | None


@tool(
    Area.PROJECTS, Effect.READS, needs.read_project, core=True, quiet=lambda given: not given.include_compiler_options
)
async def project_context(call: Call, arguments: ContextArguments) -> Context:
    """Gives a project's configuration, platform, target, files, and its defines, search paths and output folders."""
    scope = await call.scope()
    project = await as_held(call, scope.workspace.project(arguments.project))
    facts, members = project.description, project.members
    missing = await missing_of(call, project)
    return Context(
        project=project.file,
        name=project.name,
        directory=project.directory,
        main_source=project.main_source,
        personality=facts.personality,
        project_type=facts.project_type,
        application_type=facts.application_type,
        framework_type=facts.framework_type,
        configuration=facts.configuration,
        platform=facts.platform,
        target_name=project.target.name if project.target else None,
        target_file=project.target,
        project_guid=facts.guid,
        configurations=facts.configurations,
        supported_platforms=facts.platforms,
        module_count=sum(FileKind.of(member) is FileKind.UNIT for member in members),
        active_build_configuration=facts.configuration,
        compiler_options=facts.compiler if arguments.include_compiler_options else None,
        files=members[: arguments.maximum_files] if arguments.include_files else None,
        file_count=len(members),
        files_truncated=arguments.include_files and len(members) > arguments.maximum_files,
        environment=environment_report(project) if arguments.include_compiler_options else None,
        missing_units=missing.units[:_MOST_MISSING],
        guessed_units=missing.guessed_units[:_MOST_MISSING],
        missing_includes=missing.includes[:_MOST_MISSING],
        project_choice=None if arguments.project else await project_choice(call),
        warning=warning(
            project.problem, environment_warning(project), gaps_warning(missing, _MOST_MISSING), scope.blind_spot
        ),
    )
