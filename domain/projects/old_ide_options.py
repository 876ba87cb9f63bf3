"""The IDE's own option files: the `.dof` of Delphi 5 to 7, and the `.bdsproj` of Delphi 2005 and 2006.

Both have the same sections and keys. The first is an INI file, and the second is XML.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from attrs import Factory, frozen

from domain.builds import versions
from domain.projects import xml_tree
from domain.projects.faults import ProjectFault
from domain.projects.old_options import (
    SEARCH_PATHS,
    SWITCHES,
    WARNINGS,
    OptionFile,
    checked_page,
    flag,
    number_in,
    numbered_lines,
)
from domain.projects.xml_tree import Element

DELPHI_PERSONALITY = "Delphi.Personality"

_TEXTS = {
    ("Compiler", "UnitAliases"): "DCC_UnitAlias",
    ("Compiler", "NamespacePrefix"): "DCC_Namespace",
    ("Linker", "ExeDescription"): "DCC_Description",
    ("Directories", "OutputDir"): "DCC_ExeOutput",
    ("Directories", "UnitOutputDir"): "DCC_DcuOutput",
    ("Directories", "PackageDLLOutputDir"): "DCC_BplOutput",
    ("Directories", "PackageDCPOutputDir"): "DCC_DcpOutput",
    ("Directories", "Conditionals"): "DCC_Define",
    ("Directories", "DebugSourceDirs"): "Debugger_DebugSourcePath",
    ("Parameters", "RunParams"): "Debugger_RunParams",
    ("Parameters", "HostApplication"): "Debugger_HostApplication",
    ("Parameters", "DebugCWD"): "Debugger_CWD",
}
_FLAGS = {
    **{("Compiler", letter): option for letter, option in SWITCHES.items()},
    **{("Compiler", warning.replace("_", "")): f"DCC_{warning}" for warning in WARNINGS},
    ("Compiler", "ShowHints"): "DCC_Hints",
    ("Compiler", "ShowWarnings"): "DCC_Warnings",
    ("Linker", "DebugInfo"): "DCC_DebugInfoInExe",
    ("Linker", "RemoteSymbols"): "DCC_RemoteDebug",
}
_NUMBERS = {
    ("Compiler", "Y"): "DCC_SymbolReferenceInfo",
    ("Compiler", "Z"): "DCC_MinimumEnumSize",
    ("Linker", "MapFile"): "DCC_MapFile",
    ("Linker", "MinStackSize"): "DCC_MinStackSize",
    ("Linker", "MaxStackSize"): "DCC_MaxStackSize",
}
_DOF_VERSIONS = {"6.0": versions.DELPHI_6, "7.0": versions.DELPHI_7}


class _Value(NamedTuple):
    text: str
    line: int


@frozen
class _Sections:
    name: str
    values: Mapping[tuple[str, str], _Value]
    """By section and key, in lower case."""
    notes: list[str] = Factory(list)

    def has(self, section: str, key: str) -> bool:
        return (section.lower(), key.lower()) in self.values

    def value(self, section: str, key: str) -> _Value:
        return self.values.get((section.lower(), key.lower()), _Value("", 0))

    def text(self, section: str, key: str) -> str:
        return self.value(section, key).text

    def number(self, section: str, key: str) -> int | None:
        """Passes over what is no number, as the IDE does."""
        text, line = self.value(section, key)
        number = number_in(text)
        if text and number is None:
            self.notes.append(f"{self.name}, line {line}: {key} is '{text[:40]}', which is no number. It is left out.")
        return number

    def is_on(self, section: str, key: str) -> bool | None:
        text = self.text(section, key).lower()
        if text in ("true", "false"):
            return text == "true"
        number = self.number(section, key)
        return None if number is None else number != 0


def read_dof(name: str, text: str) -> OptionFile:
    sections = _Sections(name, _ini_values(text))
    version = _DOF_VERSIONS.get(sections.text("FileVersion", "Version"))
    # Delphi 5 wrote no version, and knew alignment only as on or off.
    if version is None and sections.text("Compiler", "A") in ("0", "1"):
        version = versions.DELPHI_5
    options = _options(sections, version)
    return OptionFile(name, options, version, notes=tuple(sections.notes))


def read_bdsproj(name: str, data: bytes) -> OptionFile:
    root = xml_tree.parse(data, "BorlandProject")
    if not is_for_delphi(root):
        raise ProjectFault("it is no project of Delphi for Win32.", root.line)
    values = {
        (section.name.lower(), entry.attribute("Name").lower()): _Value(entry.text, entry.line)
        for section in root.child(DELPHI_PERSONALITY).children
        for entry in section.children
    }
    sections = _Sections(name, values)
    # Both releases give the file's version as 7.0.
    is_2006 = sections.has("Compiler", "CodePage") or sections.has("Linker", "GenerateHpps")
    version = versions.DELPHI_2006 if is_2006 else versions.DELPHI_2005
    guids = (option.text for option in root.descendants("Option") if option.attribute("Name") == "GUID")
    main_source = sections.text("Source", "MainSource") or None
    options = _options(sections, version)
    return OptionFile(name, options, version, main_source, next(guids, None), tuple(sections.notes))


def is_for_delphi(root: Element) -> bool:
    """C++Builder, C#Builder and Delphi for .NET use the `.bdsproj` too."""
    return any(child.is_named(DELPHI_PERSONALITY) for child in root.children)


def _ini_values(text: str) -> dict[tuple[str, str], _Value]:
    """As Windows reads an INI file: the first of two equal keys counts, and a line without `=` does not."""
    values: dict[tuple[str, str], _Value] = {}
    section = None
    for number, line in numbered_lines(text):
        key, equals, value = line.partition("=")
        if line.startswith("["):
            if "]" not in line:
                raise ProjectFault("a section's name lacks its closing ].", number)
            section = line[1 : line.index("]")].strip().lower()
        elif equals and not line.startswith((";", "#")):
            if section is None:
                raise ProjectFault("this option stands before any section, such as [Directories].", number)
            values.setdefault((section, key.strip().lower()), _Value(value.strip(), number))
    return values


def _options(sections: _Sections, version: float | None) -> dict[str, str]:
    options = {option: sections.text(*place) for place, option in _TEXTS.items()}
    options |= dict.fromkeys(SEARCH_PATHS, sections.text("Directories", "SearchPath"))
    for place, option in _FLAGS.items():
        if (is_on := sections.is_on(*place)) is not None:
            options[option] = flag(is_on)
    for place, option in _NUMBERS.items():
        if (number := sections.number(*place)) is not None:
            options[option] = str(number)
    options.update(_special_options(sections, version))
    return {option: value for option, value in options.items() if value}


def _special_options(sections: _Sections, version: float | None) -> Iterator[tuple[str, str]]:
    yield "DCC_CodePage", checked_page(*sections.value("Compiler", "CodePage"))
    alignment = sections.number("Compiler", "A")
    if alignment is not None and version == versions.DELPHI_5:
        yield "DCC_Alignment", "8" if alignment else "1"
    elif alignment:
        yield "DCC_Alignment", str(alignment)
    # Despite its name, this key is 0 for a console program.
    if (is_graphical := sections.is_on("Linker", "ConsoleApp")) is not None:
        yield "DCC_ConsoleTarget", flag(not is_graphical)
    if image_base := sections.number("Linker", "ImageBase"):
        yield "DCC_ImageBase", f"{image_base:X}"
    # The list holds every installed package, whether the project uses packages or not.
    if sections.is_on("Directories", "UsePackages"):
        yield "DCC_UsePackage", sections.text("Directories", "Packages")
