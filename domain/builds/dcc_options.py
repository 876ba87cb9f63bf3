"""A project's options on dcc32's command line, in the spelling of one version.

dcc32 reads `<project>.cfg` by itself, but no `.dof` or `.bdsproj`, and not the IDE's library path. All options are
passed, so that the build does not depend on which file held them.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from attrs import field, frozen

from domain.builds import versions
from domain.projects.description import OutputType, ProjectDescription
from domain.projects.old_options import SWITCHES, WARNINGS, entries
from domain.projects.unit_scopes import default_unit_scopes
from domain.projects.written_paths import distinct

_OFF = ("false", "0", "off")
_FLAGS = {
    "dcc_hints": ("-H+", "-H-"),
    "dcc_warnings": ("-W+", "-W-"),
    "dcc_consoletarget": ("-CC", "-CG"),
    "dcc_debuginfoinexe": ("-V", None),
    "dcc_remotedebug": ("-VR", None),
}
_CHOICES = {
    "dcc_mapfile": {"1": "-GS", "2": "-GP", "3": "-GD"},
    "dcc_symbolreferenceinfo": {"0": "-$Y-", "1": "-$YD", "2": "-$Y+"},
    "dcc_minimumenumsize": {"1": "-$Z1", "2": "-$Z2", "4": "-$Z4"},
}


@frozen
class Folders:
    """Real paths."""

    program: PurePath | None = None
    units: PurePath | None = None
    package: PurePath | None = None
    package_symbols: PurePath | None = None
    further: Sequence[PurePath] = field(factory=tuple)
    """To search after the project's own: those that a setting adds, then the IDE's library path."""


def for_version(facts: ProjectDescription, folders: Folders, code_page: int | None, version: float) -> tuple[str, ...]:
    """Returns only options that this CompilerVersion knows."""
    properties = {name.lower(): value.strip() for name, value in facts.properties}
    options = [*_switches(properties, version), *_lists(facts, properties, folders, version)]
    if code_page and version >= versions.DELPHI_2006:
        options.append(f"--codepage:{code_page}")
    outputs = {
        "-E": folders.program,
        "-N0" if version >= versions.DELPHI_2006 else "-N": folders.units,
        "-LE": folders.package,
        "-LN": folders.package_symbols,
    }
    options += [f"{option}{folder}" for option, folder in outputs.items() if folder]
    # dcc32 splits its command line itself, where a quote would let a value start another option.
    return tuple(option.replace('"', "") for option in options)


def _lists(facts: ProjectDescription, properties: Mapping[str, str], folders: Folders, version: float) -> Iterator[str]:
    compiler = facts.compiler
    further = [str(folder) for folder in folders.further]
    lists = {
        "-D": compiler.defines,
        "-A": compiler.unit_aliases,
        "-U": (*compiler.unit_search_path, *further),
        "-I": (*compiler.include_path, *further),
        "-R": (*entries(properties.get("dcc_resourcepath", "")), *further),
        "-O": (*entries(properties.get("dcc_objpath", "")), *further),
    }
    if version >= versions.DELPHI_2005:
        lists["-NS"] = compiler.namespaces or default_unit_scopes(version, "Win32", facts.framework_type)
    if facts.output_type != OutputType.PACKAGE:
        lists["-LU"] = compiler.runtime_packages
    return (option + ";".join(distinct(values)) for option, values in lists.items() if values)


def _switches(properties: Mapping[str, str], version: float) -> Iterator[str]:
    is_on = {name: value.lower() not in _OFF for name, value in properties.items()}
    for letter, name in SWITCHES.items():
        if name.lower() in is_on:
            yield f"-${letter}{'+' if is_on[name.lower()] else '-'}"
    if alignment := _alignment(properties.get("dcc_alignment", ""), version):
        yield alignment
    for name, (when_on, when_off) in _FLAGS.items():
        if name in is_on and (option := when_on if is_on[name] else when_off):
            yield option
    for name, choices in _CHOICES.items():
        if properties.get(name, "") in choices:
            yield choices[properties[name]]
    if version >= versions.DELPHI_7:
        yield from (f"-W-{name}" for name in WARNINGS if not is_on.get(f"dcc_{name.lower()}", True))
    least_stack, most_stack = properties.get("dcc_minstacksize", ""), properties.get("dcc_maxstacksize", "")
    if least_stack.isdecimal() and most_stack.isdecimal():
        yield f"-$M{least_stack},{most_stack}"
    if properties.get("dcc_imagebase", "").isalnum():
        yield f"-K${properties['dcc_imagebase']}"


def _alignment(size: str, version: float) -> str | None:
    if size not in ("1", "2", "4", "8"):
        return None
    if version >= versions.DELPHI_6:
        return f"-$A{size}"
    return "-$A-" if size == "1" else "-$A+"
