"""Reads project files. A file that cannot be read raises `DaiError` with `Code.INVALID_PROJECT`."""

from collections.abc import Mapping
from pathlib import PurePath

from domain.projects import dproj, lpi, lpk, main_source, old_groups, xml_tree
from domain.projects.description import ProjectDescription
from domain.projects.faults import ProjectFault, reported_for
from domain.projects.imports import Neighbours
from domain.projects.macros import resolved_entries, unescaped
from domain.projects.msbuild import Evaluation
from domain.projects.written_paths import check_amount, distinct, extension
from domain.text.code_pages import CodePages
from domain.text.decoding import decode_file

MAX_GROUP_PROJECTS = 2000


def read_project(
    name: str,
    data: bytes,
    variables: Mapping[str, str],
    configuration: str | None = None,
    platform: str | None = None,
    neighbours: Neighbours | None = None,
) -> ProjectDescription:
    """Reads a `.dproj`, an `.lpi` or an `.lpk`, as `name` says.

    `variables` are macros from outside the file, such as BDS. The file can copy any of them into the result.
    An unknown configuration or platform raises `Code.INVALID_ARGUMENT`. Without `neighbours` nothing is imported.

    For Lazarus, `configuration` is a build mode and `platform` is like `x86_64-win64` or `linux`. Where
    neither that nor the project names a system, the variables TargetCPU and TargetOS stand for the host.
    """
    with reported_for(name):
        match extension(name):
            case ".dproj":
                root = xml_tree.parse(data, "Project")
                found = dproj.describe(name, root, variables, configuration, platform, neighbours)
            case ".lpi":
                root = xml_tree.parse(data, "CONFIG")
                found = lpi.describe(name, root, variables, configuration, platform)
            case ".lpk":
                found = lpk.read(xml_tree.parse(data, "CONFIG"), variables, platform).description
            case _:
                raise ProjectFault("the name of a project file ends in .dproj, .lpi or .lpk.")
        check_amount([*found.members, *found.search_paths, *found.outputs, *filter(None, [found.target])])
        return found


def read_main_source(text: str) -> ProjectDescription:
    """Reads a `.dpr`, `.dpk` or `.lpr`, in all its conditional branches. It fails only for its size."""
    with reported_for("The main source"):
        found = main_source.describe(text)
        check_amount(found.members)
        return found


def read_group(name: str, data: bytes, pages: CodePages | None = None) -> tuple[str, ...]:
    """The projects of a `.groupproj`, `.bdsgroup` or `.bpg`, as it lists them. They may include C++Builder's.

    `pages` decide the encoding of a `.bpg`, which does not name its own.
    """
    with reported_for(name):
        match extension(name):
            case ".bpg":
                found = old_groups.read_bpg(decode_file(PurePath(name), data, pages or CodePages()).text)
            case ".bdsgroup":
                found = old_groups.read_bdsgroup(data)
            case _:
                found = _read_groupproj(name, data)
        if len(found) > MAX_GROUP_PROJECTS:
            raise ProjectFault(f"it lists more than {MAX_GROUP_PROJECTS:,} projects.")
        check_amount(found)
        return found


def _read_groupproj(name: str, data: bytes) -> tuple[str, ...]:
    root = xml_tree.parse(data, "Project")
    paths = [item.include for item in Evaluation(name, root, {}, {}).items if item.kind == "projects"]
    # An old group may have no items, and name its projects only in the targets that build them.
    calls = (call.attribute("Projects") for call in root.descendants("MSBuild"))
    return distinct(paths or (path for call in calls for path in resolved_entries(call)))


def read_dependencies(name: str, data: bytes) -> dict[str, tuple[str, ...]]:
    """For each project file of a `.groupproj`, those that must be built before it."""
    with reported_for(name):
        items = Evaluation(name, xml_tree.parse(data, "Project"), {}, {}).items
        written = {item.include: item.element.child("Dependencies").text for item in items if item.kind == "projects"}
        check_amount(path for text in written.values() for path in text.split(";"))
    return {project: tuple(map(unescaped, resolved_entries(text))) for project, text in written.items()}
