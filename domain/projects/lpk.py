"""Lazarus's `.lpk`."""

from collections.abc import Callable, Iterable, Mapping

from attrs import frozen

from domain.projects.description import OutputType, PackageDescription, PackageUsage, ProjectDescription
from domain.projects.faults import ProjectFault
from domain.projects.lazarus_options import Options, Requirement, platform_of, requirements, target_macros, value
from domain.projects.written_paths import distinct, extension, with_extension
from domain.projects.xml_tree import Element

_USAGES = {"designtime": PackageUsage.DESIGN_TIME, "runanddesigntime": PackageUsage.RUNTIME_AND_DESIGN}
_LCL = ("lcl", "lclbase")


@frozen
class Package:
    name: str
    description: ProjectDescription
    required: tuple[Requirement, ...]
    offered_options: tuple[str, ...]
    """Whatever requires the package, directly or not, is compiled with these."""
    offered_unit_paths: tuple[str, ...]
    offered_include_paths: tuple[str, ...]


def read(
    root: Element,
    variables: Mapping[str, str],
    platform: str | None,
    added_options: Callable[[str], Iterable[str]] = lambda name: (),
) -> Package:
    """`added_options` gives what a project adds to the options of the package with that name."""
    package = root.child("Package")
    name = value(package, "Name")
    if not name:
        raise ProjectFault("there is no <Package> with a <Name>, so this is not a Lazarus package.", root.line)
    element, usage = package.child("CompilerOptions"), package.child("UsageOptions")
    macros = target_macros(variables, element, platform)
    macros.define("PkgDir", ".")
    macros.define("PkgName", name)
    options = Options(element, macros, added_options(name))
    compiler = options.compiler()
    macros.define("PkgIncPath", ";".join(compiler.include_path))
    macros.define("PkgUnitPath", ";".join(compiler.unit_search_path))
    required = requirements(package.child("RequiredPkgs"), macros)
    members = _members(package, options)
    offered_options = options.options_in(value(usage, "CustomOptions"), options.scripted.get("usagecustomoptions", ""))
    offered_units = options.paths_in(value(usage, "UnitPath"), options.scripted.get("usageunitpath", ""))
    offered_includes = options.paths_in(value(usage, "IncludePath"), options.scripted.get("usageincpath", ""))
    target = platform_of(macros)
    description = ProjectDescription(
        members=members,
        search_paths=distinct([*compiler.unit_search_path, *compiler.include_path]),
        code_page=options.code_page(),
        platform=target,
        output_type=OutputType.PACKAGE,
        framework_type="LCL" if any(needed.name.lower() in _LCL for needed in required) else None,
        project_version=package.attribute("Version") or None,
        package=PackageDescription(
            value(package, "Description") or None, _USAGES.get(value(package, "Type").lower(), PackageUsage.RUNTIME)
        ),
        platforms=(target,) if target else (),
        compiler=compiler,
        outputs=distinct(filter(None, [compiler.dcu_output])),
        requires=distinct(needed.name for needed in required),
        unknown_variables=tuple(options.unknown_variables),
        notes=tuple(options.notes),
        free_pascal_options=options.command_line(),
    )
    return Package(name, description, required, offered_options, offered_units, offered_includes)


def _members(package: Element, options: Options) -> tuple[str, ...]:
    members: list[str] = []
    for item in package.child("Files").children:
        if path := options.path_of(item):
            members.append(path)
            if value(item, "ResourceBaseClass") and extension(path) in (".pas", ".pp"):
                members.append(with_extension(path, ".lfm"))
    return distinct(members)
