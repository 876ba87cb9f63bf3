"""What Lazarus's projects and packages have in common: macros, `<CompilerOptions>` and required packages."""

import re
from collections.abc import Iterable, Mapping

from attrs import frozen

from domain.projects import lazarus_script
from domain.projects.description import CompilerOptions
from domain.projects.macros import Macros, is_resolved, resolved_entries
from domain.projects.written_paths import distinct
from domain.projects.xml_tree import Element

WINDOWS = ("win32", "win64", "wince")
_ENVIRONMENT_MACRO = re.compile(r"\$Env\((\w+)\)|\$\(Env:(\w+)\)", re.IGNORECASE)
_OWN_MACRO = re.compile(r"\$(Pkg\w+|Proj\w+)\(\)", re.IGNORECASE)
_UNKNOWN_MACRO = re.compile(r"\$\((?!PkgOutDir)(\w+)\)|\$(?!PkgOutDir)(\w+\([^()]*\))", re.IGNORECASE)
"""But for the folder of a package's compiled units, which a reader of sources does not miss."""
_CODE_PAGE_OPTION = re.compile(r"-Fc(?i:(utf-?8)|cp([0-9]{3,5}))")
_OPTION = re.compile(r'(?:"[^"]*"|\S)+')
_UTF8 = 65001
_WIDGET_SETS = {"win32": "win32", "win64": "win32", "wince": "wince", "darwin": "cocoa"}
_SOURCE_SYSTEMS = {"win32": "win", "win64": "win", "wince": "win"}
_BSD = ("darwin", "freebsd", "netbsd", "openbsd", "dragonfly")
_SWITCHES = (
    (("Parsing", "SyntaxOptions", "CStyleMacros"), False, "-Sm"),
    (("Parsing", "SyntaxOptions", "UseAnsiStrings"), True, "-Sh"),
    (("Parsing", "SyntaxOptions", "IncludeAssertionCode"), False, "-Sa"),
    (("CodeGeneration", "Checks", "RangeChecks"), False, "-Cr"),
    (("CodeGeneration", "Checks", "OverflowChecks"), False, "-Co"),
    (("CodeGeneration", "Checks", "StackChecks"), False, "-Ct"),
    (("Linking", "Debugging", "GenerateDebugInfo"), True, "-g"),
    (("Linking", "Debugging", "UseHeaptrc"), False, "-gh"),
)
"""Each setting with its default, and the option that it stands for."""


@frozen
class Requirement:
    name: str
    file: str = ""
    """As written; empty if none is named."""
    prefers_file: bool = False
    """Otherwise a package of this name that Lazarus knows comes first."""


def value(parent: Element, *path: str) -> str:
    return parent.child(*path).attribute("Value").strip()


def is_on(parent: Element, *path: str, default: bool = False) -> bool:
    written = value(parent, *path).lower()
    return written == "true" if written else default


def expanded(text: str, macros: Macros, line: int) -> str:
    """Expands `$(Name)`, `$Env(Name)`, and functions of the file itself such as `$PkgDir()`."""
    plain = _OWN_MACRO.sub(r"$(\1)", _ENVIRONMENT_MACRO.sub(r"$(\1\2)", text))
    return macros.expand(plain, line)


def requirements(listing: Element, macros: Macros) -> tuple[Requirement, ...]:
    """Returns the required `.lpk` packages. An FPMake package comes with Free Pascal, and has no such file."""
    found = []
    for item in listing.children:
        name, file = value(item, "PackageName"), item.child("DefaultFilename")
        if name and value(item, "DependencyType").lower() != "fpmake":
            written = expanded(value(file), macros, file.line)
            found.append(Requirement(name, written, file.attribute("Prefer").lower() == "true"))
    return tuple(found)


def target_macros(variables: Mapping[str, str], options: Element, platform: str | None) -> Macros:
    """`platform` outranks the target that the options name, and that outranks the one in `variables`."""
    macros = Macros(variables)
    cpu, _, system = (platform or "").rpartition("-")
    for macro, chosen in (("TargetCPU", cpu), ("TargetOS", system)):
        if target := chosen or value(options, "CodeGeneration", macro):
            macros.define(macro, target.lower())
    if system := macros.get("TargetOS") or "":
        macros.define("SrcOS", _SOURCE_SYSTEMS.get(system, "unix"))
        macros.define("SrcOS2", "bsd" if system in _BSD else "")
    return macros


def platform_of(macros: Macros) -> str | None:
    cpu, system = macros.get("TargetCPU"), macros.get("TargetOS")
    return f"{cpu}-{system}" if cpu and system else system


class Options:
    """One `<CompilerOptions>`, after its script has run. It adds what the script sets to the macros."""

    def __init__(self, element: Element, macros: Macros, added: Iterable[str] = ()) -> None:
        """`added` are the project's "Additions and Overrides" for this project or package."""
        self.unknown_variables: dict[str, None] = {}
        self.notes: list[str] = []
        self._element = element
        self._macros = macros
        self.output_folder = next(iter(resolved_entries(self._text("SearchPaths", "UnitOutputDirectory"))), None)
        if (system := macros.get("TargetOS")) and not macros.get("LCLWidgetType"):
            macros.define("LCLWidgetType", _WIDGET_SETS.get(system, "gtk2"))
        self.scripted = self._run_script()
        self._custom = self.options_in(value(element, "Other", "CustomOptions"), self.scripted.get("customoptions", ""))
        self._custom += self.options_in(*added)

    def compiler(self, exe_output: str | None = None) -> CompilerOptions:
        return CompilerOptions(
            defines=distinct(self._arguments("-d")),
            unit_search_path=self._search_path("OtherUnitFiles", "unitpath", "-Fu"),
            include_path=self._search_path("IncludeFiles", "incpath", "-Fi"),
            library_path=self._search_path("Libraries", "librarypath", "-Fl"),
            exe_output=exe_output,
            dcu_output=self.output_folder,
        )

    def command_line(self) -> tuple[str, ...]:
        """Returns the options that decide how a source is read."""
        mode = value(self._element, "Parsing", "SyntaxOptions", "SyntaxMode") or "ObjFPC"
        switches = [option for path, default, option in _SWITCHES if is_on(self._element, *path, default=default)]
        return (f"-M{mode}", *switches, *self._custom)

    def code_page(self) -> int | None:
        settings = [found for option in self._custom if (found := _CODE_PAGE_OPTION.fullmatch(option))]
        if not settings:
            return None
        return _UTF8 if settings[-1][1] else int(settings[-1][2])

    def paths_in(self, *lists: str) -> tuple[str, ...]:
        """Returns the entries of `a;b` lists. One with an unknown macro is left out, and the macro is noted."""
        text = expanded(";".join(lists), self._macros, self._element.line)
        self._note_unknown(text)
        return distinct(resolved_entries(text))

    def path_of(self, item: Element) -> str | None:
        """Returns the item's `<Filename>`. If that has an unknown macro, the macro is noted instead."""
        path = expanded(value(item, "Filename"), self._macros, item.line)
        self._note_unknown(path)
        return path if path and is_resolved(path) else None

    def options_in(self, *lines: str) -> tuple[str, ...]:
        found = []
        for option in _OPTION.findall(expanded(" ".join(lines), self._macros, self._element.line)):
            if option.startswith(("-d", "-u")) and _UNKNOWN_MACRO.search(option):
                self._note_unknown(option)
            elif option.startswith("-"):
                found.append(option.replace('"', ""))
        return tuple(found)

    def _run_script(self) -> dict[str, str]:
        try:
            variables = lazarus_script.run(value(self._element, "Conditionals"), self._macros.get)
        except lazarus_script.UnreadableScriptError:
            line = self._element.child("Conditionals").line
            self.notes.append(f"DAI cannot follow the Conditionals in line {line}, so what they set is missing.")
            return {}
        for name, text in variables.items():
            self._macros.define(name, text)
        return variables

    def _search_path(self, kind: str, variable: str, option: str) -> tuple[str, ...]:
        written = value(self._element, "SearchPaths", kind)
        return self.paths_in(written, self.scripted.get(variable, ""), *self._arguments(option))

    def _arguments(self, option: str) -> list[str]:
        return [given.removeprefix(option) for given in self._custom if given.startswith(option) and given != option]

    def _text(self, *path: str) -> str:
        return expanded(value(self._element, *path), self._macros, self._element.child(*path).line)

    def _note_unknown(self, text: str) -> None:
        self.unknown_variables.update((name or call, None) for name, call in _UNKNOWN_MACRO.findall(text))
