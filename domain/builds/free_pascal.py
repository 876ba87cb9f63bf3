"""A Delphi project's options as Free Pascal's.

They go into a configuration file, one a line. Every value from the project stands behind an option's own letters and
is checked first, so that none can become an option.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath

from attrs import frozen

from domain.builds.diagnostics import Diagnostic
from domain.errors import Code, DaiError
from domain.projects.description import OutputType, ProjectDescription

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*(?:\.[A-Za-z_][A-Za-z0-9_]*)*")
# Line ends, quotes, the list separator, wildcards, and the compiler's own macros.
_UNSAFE_IN_PATH = re.compile(r'[\x00-\x1f";*?`]|\$fpc|\$.*\$', re.IGNORECASE)
_OWN_RESOURCES = re.compile(r"\{\$R(?:ESOURCE)?\s+'?\*(\.d?res)'?\s*\}", re.IGNORECASE)
_DELPHI_UNIT = re.compile(r"\bunit (?:System|Winapi|Vcl|FMX|Data|Xml|Web|Soap|FireDAC|REST)\.", re.IGNORECASE)
_OLD_DELPHI_UNIT = re.compile(r"\bunit (?:Windows|Messages|Forms|Controls|Graphics|Dialogs|\w+Ctrls)\b", re.IGNORECASE)
_CODE_PAGES = {
    65001: "utf8",
    **{page: f"cp{page}" for page in (437, 850, 852, 856, 866, 874, *range(1250, 1259))},
    **{28590 + part: f"8859-{part}" for part in (1, 2, 5)},
}
# With Delphi's default for each.
_SWITCHES = {
    "dcc_rangechecking": ("-Cr", False),
    "dcc_integeroverflowcheck": ("-Co", False),
    "dcc_iochecking": ("-Ci", True),
    "dcc_assertionsatruntime": ("-Sa", True),
}
# Lazarus's default, on which many units without a {$mode} rely.
_MODES = dict.fromkeys((".lpr", ".pp", ".pas"), ("-Mobjfpc", "-Sh"))
_TARGETS = {"win32": "i386-win32", "win64": "x86_64-win64", "linux64": "x86_64-linux", "osx64": "x86_64-darwin"}


@frozen
class Layout:
    """Real paths."""

    main_source: PurePath
    search_paths: tuple[PurePath, ...]
    units: PurePath
    target: PurePath


@frozen
class Translation:
    options: tuple[str, ...]
    left_out: tuple[str, ...]


def file_name(stem: str, output_type: str | None, target: str) -> str:
    is_windows = "-win" in target
    if output_type != OutputType.DLL:
        return f"{stem}.exe" if is_windows else stem
    return f"{stem}.dll" if is_windows else f"lib{stem}{'.dylib' if target.endswith('darwin') else '.so'}"


def is_platform(target: str, platform: str) -> bool:
    return _TARGETS.get(platform.lower(), platform.lower()) == target


def has_code_page(page: int) -> bool:
    return page in _CODE_PAGES


def own_resources(main_source: str) -> set[str]:
    """The suffixes, as written, of the resource files that are named after it."""
    return set(_OWN_RESOURCES.findall(main_source))


def lacks_delphi_units(diagnostics: Iterable[Diagnostic], is_lazarus: bool) -> bool:
    """In a Lazarus project, a missing `Forms` is the LCL's."""
    missing = "\n".join(diagnostic.message for diagnostic in diagnostics if diagnostic.code == "10022")
    return bool(_DELPHI_UNIT.search(missing) or (not is_lazarus and _OLD_DELPHI_UNIT.search(missing)))


def translate(project: ProjectDescription, layout: Layout, code_page: int | None, target: str) -> Translation:
    for path in (layout.main_source, layout.units, layout.target):
        if _UNSAFE_IN_PATH.search(str(path)):
            raise DaiError(Code.INVALID_PROJECT, f"Free Pascal cannot be given the path {str(path)!r}. Rename it.")
    properties = {name.lower(): value.strip().lower() for name, value in project.properties}
    options = [*_MODES.get(layout.main_source.suffix.lower(), ("-Mdelphi",)), "-l-", "-vewnhbq", *_switches(properties)]
    left_out = []
    for prefixes, values, is_safe in (
        (("-d",), project.compiler.defines, _NAME.fullmatch),
        (("-FN",), project.compiler.namespaces, _NAME.fullmatch),
        (("-Fu", "-Fi", "-Fo"), map(str, layout.search_paths), lambda path: not _UNSAFE_IN_PATH.search(path)),
    ):
        for value in values:
            if is_safe(value):
                options += [prefix + value for prefix in prefixes]
            else:
                left_out.append(value)
    if code_page in _CODE_PAGES:
        options.append(f"-Fc{_CODE_PAGES[code_page]}")
    if project.output_type == OutputType.DLL and "-win" not in target:
        options.append("-Cg")
    options += [f"-FU{layout.units}", f"-FE{layout.target.parent}", f"-o{layout.target}"]
    return Translation(tuple(options), tuple(left_out))


def _switches(properties: Mapping[str, str]) -> Iterator[str]:
    def is_on(name: str, default: bool) -> bool:
        return properties[name] not in ("false", "0", "off") if properties.get(name) else default

    for name, (option, default) in _SWITCHES.items():
        yield option if is_on(name, default) else f"{option}-"
    debugging = is_on("dcc_debuginformation", True)
    # -gl lets a failing test name its line.
    yield from ("-g", "-gw2", "-gl", "-Xs-") if debugging else ("-g-", "-Xs")
    yield "-O2" if is_on("dcc_optimize", not debugging) else "-O-"
