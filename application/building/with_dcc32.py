"""What dcc32 needs to build a project without MSBuild. Calls block."""

import ntpath
from functools import partial
from pathlib import PurePath

from attrs import frozen

from application.building.project_paths import real_path, required_main_source
from application.workspace.scope import Scope
from application.workspace.written import located
from domain.builds import dcc_options, versions
from domain.errors import Code, DaiError
from domain.projects.description import OutputType
from domain.projects.model import Project

_LONGEST_WINDOWS_COMMAND = 31_000


@frozen
class DccBuild:
    main_source: PurePath
    target: PurePath | None
    options: tuple[str, ...]
    folders_to_make: tuple[PurePath, ...]
    """The IDE makes a missing output folder, and dcc32 does not."""
    takes_response_file: bool


def dcc_build(scope: Scope, project: Project, code_page: int | None, version: float) -> DccBuild:
    """`version` is the CompilerVersion of the dcc32."""
    facts = project.description
    real = partial(real_path, scope, project)
    main_source = required_main_source(scope, project)
    target = _target(project, main_source)
    is_package = facts.output_type == OutputType.PACKAGE
    further = (*project.environment.source_folders, *project.environment.library_search_paths)
    folders = dcc_options.Folders(
        # Always named, or the dcc32.cfg beside the compiler could send the program elsewhere.
        program=target.parent if target and not is_package else real(facts.compiler.exe_output),
        units=real(facts.compiler.dcu_output),
        package=real(facts.compiler.bpl_output),
        package_symbols=real(facts.compiler.dcp_output),
        further=tuple(filter(scope.disk.info, further)),
    )
    options = dcc_options.for_version(facts, folders, code_page, version)
    takes_response_file = version >= versions.DELPHI_XE2
    if not takes_response_file and sum(len(option) + 3 for option in options) > _LONGEST_WINDOWS_COMMAND:
        raise DaiError(
            Code.TOO_LARGE,
            f"The search and library paths of {project.name} do not fit on the command line of "
            f"{versions.name_of(version)}'s dcc32. Shorten them, or build with dcc32_execute.",
        )
    # An absolute folder that is missing is most likely another machine's.
    relative = [written for written in facts.outputs if not (ntpath.splitdrive(written)[0] or written[0] in "\\/")]
    return DccBuild(main_source, target, options, located(scope.disk, project.directory, relative), takes_response_file)


def _target(project: Project, main_source: PurePath) -> PurePath | None:
    facts = project.description
    if project.target or facts.output_type == OutputType.PACKAGE:
        return project.target
    if facts.output_type == OutputType.DLL:
        # With options, its name or folder is one that only the compiler knows.
        return None if facts.properties else main_source.with_suffix(".dll")
    if facts.unknown_variables:
        raise DaiError(
            Code.INVALID_PROJECT,
            f"The output folder of {project.name} depends on an unknown variable. Set "
            f"{', '.join(facts.unknown_variables[:5])} in the client's environment, or change the folder.",
        )
    return main_source.with_suffix(".exe")
