"""A project of Delphi 5 to 2006: a main source, with its options in the files beside it.

The `.cfg` wins over the `.dof` or `.bdsproj`, option by option, because dcc32 obeys it whatever it is told besides.
A `dcc32.cfg` in the project's folder adds to the lists, and gives what neither of the others does.
"""

import ntpath
import re
from collections.abc import Mapping
from itertools import takewhile

from attrs import frozen

from domain.builds import versions
from domain.pascal.lexer import Kind, tokens
from domain.projects.description import CompilerOptions, OutputType, ProjectDescription
from domain.projects.macros import REFERENCE, Macros
from domain.projects.old_options import LISTS, SEARCH_PATHS, OptionFile, entries
from domain.projects.written_for import needs_unit_scopes
from domain.projects.written_paths import distinct, joined, path_key, split_folder, stem

_PACKAGE_OUTPUTS = ("DCC_BplOutput", "DCC_DcpOutput")
_OUTPUTS = ("DCC_ExeOutput", "DCC_DcuOutput", "DCC_ObjOutput", "DCC_HppOutput", "DCC_BpiOutput", *_PACKAGE_OUTPUTS)
_PATHS = (*SEARCH_PATHS, *_OUTPUTS)
_LISTED_DISAGREEMENTS = 5
_LONGEST_OLD_PATH = 260
_OUTPUT_TYPES = {"library": OutputType.DLL, "package": OutputType.PACKAGE}
_ENDINGS = {OutputType.EXE: "exe", OutputType.DLL: "dll", OutputType.PACKAGE: "bpl"}
_NAMING_DIRECTIVE = re.compile(r"\{\$(E|EXTENSION|LIBPREFIX|LIBSUFFIX|LIBVERSION)\s+'?([^\s'}]*+)", re.IGNORECASE)
_VERSIONS_BY_SUFFIX = {"50": versions.DELPHI_5, "60": versions.DELPHI_6, "70": versions.DELPHI_7}


@frozen
class OptionFiles:
    ide: OptionFile | None = None
    """The `.bdsproj`, else the `.dof`."""
    config: OptionFile | None = None
    """`<project>.cfg`."""
    folder_config: OptionFile | None = None
    """`dcc32.cfg`."""

    @property
    def all(self) -> list[OptionFile]:
        return [file for file in (self.config, self.ide, self.folder_config) if file]


def describe(main_source: str, text: str, files: OptionFiles, variables: Mapping[str, str]) -> ProjectDescription:
    """`text` is that of the main source, which decides what is built and how that file is named."""
    output_type = _output_type(text)
    naming = _naming_directives(text)
    written, notes = _merged(files)
    if output_type is not OutputType.PACKAGE:
        # The IDE writes its own package folder into every .cfg, though only a package goes there.
        written = {option: value for option, value in written.items() if option not in _PACKAGE_OUTPUTS}
    options, unknown = _expanded(written, Macros(variables))

    def listed(option: str) -> tuple[str, ...]:
        return distinct(entries(options.get(option, "")))

    output_option = "DCC_BplOutput" if output_type is OutputType.PACKAGE else "DCC_ExeOutput"
    is_folder_known = output_option in options or output_option not in written
    file_name = _file_name(stem(main_source), output_type, naming, options.get("OutputExt"))
    return ProjectDescription(
        main_source=main_source,
        search_paths=distinct([*listed("DCC_UnitSearchPath"), *listed("DCC_IncludePath")]),
        code_page=int(options.get("DCC_CodePage", 0)) or None,
        platform="Win32" if files.ide else None,
        output_type=output_type,
        target=joined(options.get(output_option, ""), file_name) if file_name and is_folder_known else None,
        guid=files.ide.guid if files.ide else None,
        compiler=CompilerOptions(
            defines=listed("DCC_Define"),
            unit_search_path=listed("DCC_UnitSearchPath"),
            namespaces=listed("DCC_Namespace"),
            include_path=listed("DCC_IncludePath"),
            unit_aliases=listed("DCC_UnitAlias"),
            runtime_packages=listed("DCC_UsePackage"),
            exe_output=options.get("DCC_ExeOutput"),
            dcu_output=options.get("DCC_DcuOutput"),
            bpl_output=options.get("DCC_BplOutput"),
            dcp_output=options.get("DCC_DcpOutput"),
        ),
        outputs=distinct(options[option] for option in _OUTPUTS if option in options),
        properties=tuple(options.items()),
        compiler_version=_compiler_version(text, files, naming),
        unknown_variables=unknown,
        notes=(*notes, *(note for file in files.all for note in file.notes)),
    )


def _merged(files: OptionFiles) -> tuple[dict[str, str], tuple[str, ...]]:
    """Returns the options that count, and a note if the files disagree."""
    options = dict(files.ide.options) if files.ide else {}
    differing = []
    for option, value in (files.config.options if files.config else {}).items():
        if option in options and option in _PATHS:
            value = _with_macros(value, options[option])  # noqa: PLW2901
        if option in options and _comparable(value) != _comparable(options[option]):
            differing.append(option)
        options[option] = value
    for option, value in (files.folder_config.options if files.folder_config else {}).items():
        if option in options and option in LISTS.values():
            options[option] += f";{value}"
        options.setdefault(option, value)
    if not (differing and files.config and files.ide):
        return options, ()
    config, ide = split_folder(files.config.name)[1], split_folder(files.ide.name)[1]
    differing.sort(key=lambda option: option not in (*_PATHS, "DCC_Define"))
    named = ", ".join(differing[:_LISTED_DISAGREEMENTS]) + (" and more" if differing[_LISTED_DISAGREEMENTS:] else "")
    note = f"{config} and {ide} disagree on {named}. DAI follows {config}, as dcc32 does; the IDE follows {ide}."
    return options, (note,)


def _with_macros(expanded: str, original: str) -> str:
    """Puts back a `$(DELPHI)` that the IDE expanded for the `.cfg`, perhaps on another machine."""
    by_ending = {}
    for entry in entries(original):
        if start := REFERENCE.match(entry):
            by_ending[path_key("\\" + entry[start.end() :].lstrip("\\/"))] = entry

    def restored(entry: str) -> str:
        key = path_key(entry) if len(entry) <= _LONGEST_OLD_PATH else ""
        endings = (key[separator.start() :] for separator in re.finditer(r"\\", key) if ntpath.splitdrive(key)[0])
        return next((by_ending[ending] for ending in endings if ending in by_ending), entry)

    return ";".join(restored(entry) for entry in entries(expanded))


def _comparable(value: str) -> tuple[str, ...]:
    return distinct(path_key(entry) for entry in entries(value))


def _expanded(written: Mapping[str, str], macros: Macros) -> tuple[dict[str, str], tuple[str, ...]]:
    """Returns the options without what depends on an unknown variable, and the names of those variables."""
    options = {}
    unknown: list[str] = []
    for option, value in written.items():
        expanded = macros.expand(value, 0)
        parts = entries(expanded) if option in (*LISTS.values(), *_PATHS) else [expanded]
        if known := [part for part in parts if not REFERENCE.search(part)]:
            options[option] = ";".join(distinct(known))
        unknown += REFERENCE.findall(expanded)
    return options, distinct(unknown)


def _output_type(text: str) -> OutputType:
    code = (token.text.lower() for token in tokens(text) if token.kind not in (Kind.COMMENT, Kind.DIRECTIVE))
    return _OUTPUT_TYPES.get(next(code, ""), OutputType.EXE)


def _naming_directives(text: str) -> dict[str, set[str]]:
    """Returns the values of `{$E}`, `{$LIBSUFFIX}` and their kin. Conditional branches may give several."""
    found: dict[str, set[str]] = {}
    last = max((match.start() for match in _NAMING_DIRECTIVE.finditer(text)), default=-1)
    for token in takewhile(lambda token: token.start <= last, tokens(text)):
        if token.kind is Kind.DIRECTIVE and (directive := _NAMING_DIRECTIVE.match(token.text)):
            name = directive[1].upper()
            found.setdefault("E" if name == "EXTENSION" else name, set()).add(directive[2])
    return found


def _file_name(name: str, output_type: OutputType, naming: Mapping[str, set[str]], ending: str | None) -> str | None:
    """None where the name depends on the compiler."""
    if any(len(values) > 1 or "AUTO" in values for values in naming.values()):
        return None
    parts = {directive: min(values) for directive, values in naming.items()}
    ending = parts.get("E", "").lstrip(".") or ending or _ENDINGS[output_type]
    if output_type is OutputType.EXE:
        return f"{name}.{ending}"
    whole_name = parts.get("LIBPREFIX", "") + name + parts.get("LIBSUFFIX", "")
    return ".".join(filter(None, [whole_name, parts.get("LIBVERSION"), ending]))


def _compiler_version(text: str, files: OptionFiles, naming: Mapping[str, set[str]]) -> float | None:
    if needs_unit_scopes(text):
        # The source has moved on to XE2 or later, and these files were left behind.
        return None
    for file in (files.ide, files.config):
        if file and file.compiler_version:
            return file.compiler_version
    if files.ide is None:
        return None
    # A .dof that a script wrote has no version. Delphi 7 is the last that reads one.
    suffix = ";".join(naming.get("LIBSUFFIX", ()))
    return _VERSIONS_BY_SUFFIX.get(suffix.lstrip("CD"), versions.DELPHI_7)
