"""`<project>.cfg` and `dcc32.cfg`: options for dcc32, as on its command line."""

import re
from collections.abc import Iterator, Mapping, Sequence

from domain.builds import versions
from domain.projects.faults import ProjectFault
from domain.projects.old_options import (
    LISTS,
    SWITCHES,
    OptionFile,
    checked_page,
    entries,
    flag,
    number_in,
    numbered_lines,
)

_WORD = re.compile(r'(?:[^\s"]|"[^"]*")++')
_COMMENT_STARTS = ("//", "#", ";")
_OPTION_LINE = re.compile(r'"?(?:--?|/)[A-Za-z$]')
_FOLDERS = {
    "E": "DCC_ExeOutput",
    "LE": "DCC_BplOutput",
    "LN": "DCC_DcpOutput",
    "N": "DCC_DcuOutput",
    "N0": "DCC_DcuOutput",
    "NU": "DCC_DcuOutput",
    "NH": "DCC_HppOutput",
    "NO": "DCC_ObjOutput",
    "NB": "DCC_BpiOutput",
}
# The two-letter forms of -N are taken in capitals only, as `-Nobj` and `-Nbin` name a folder for units.
_WITH_VALUE = re.compile(r"(N[0UHOBS]|n0|(?i:LE|LN|LU|[UIRODAEN]))(.*)")
_FIXED = {
    "CC": ("DCC_ConsoleTarget", "true"),
    "CG": ("DCC_ConsoleTarget", "false"),
    "GS": ("DCC_MapFile", "1"),
    "GP": ("DCC_MapFile", "2"),
    "GD": ("DCC_MapFile", "3"),
    "H": ("DCC_Hints", "true"),
    "H+": ("DCC_Hints", "true"),
    "H-": ("DCC_Hints", "false"),
    "W": ("DCC_Warnings", "true"),
    "W+": ("DCC_Warnings", "true"),
    "W-": ("DCC_Warnings", "false"),
    "V": ("DCC_DebugInfoInExe", "true"),
    "VN": ("DCC_DebugInfoInExe", "true"),
    "VR": ("DCC_RemoteDebug", "true"),
}
_SYMBOL_INFORMATION = {"-": "0", "D": "1", "+": "2"}
_SIGNED_ALIGNMENT = {"+": "8", "-": "1"}
_SIGNED_ENUM_SIZE = {"+": "4", "-": "1"}


def read(name: str, text: str) -> OptionFile:
    lines = list(numbered_lines(text))
    if lines and not any(_OPTION_LINE.match(line) for _, line in lines):
        # A program may keep its own settings in a file of this name.
        return OptionFile(name, notes=(f"{name} holds no option for dcc32, and is passed over.",))
    words = [(number, word) for number, line in lines for word in _options_on(line, number)]
    options: dict[str, str] = {}
    lists: dict[str, list[str]] = {}
    for number, word in words:
        for option, value in _meaning(word, number).items():
            if option in LISTS.values():
                lists.setdefault(option, []).extend(entries(value))
            else:
                options[option] = value
    options |= {option: ";".join(values) for option, values in lists.items()}
    options = {option: value for option, value in options.items() if value}
    return OptionFile(name, options, _version([word.upper() for _, word in words], options))


def _options_on(line: str, number: int) -> Iterator[str]:
    """Yields them without their quotes and their leading `-` or `/`."""
    # The IDE leaves a lone full stop where it has cut an overlong line.
    if line.startswith(_COMMENT_STARTS) or line == ".":
        return
    if line.count('"') % 2:
        raise ProjectFault("a quote is not closed.", number)
    for quoted in _WORD.findall(line):
        word = quoted.replace('"', "")
        if word.startswith(_COMMENT_STARTS):
            return
        if not word.startswith(("-", "/")):
            raise ProjectFault(
                "dcc32 would take some of this line for a file to compile. Start each option with -, "
                'and put a path with blanks in quotes: -U"..\\My Units".',
                number,
            )
        yield word[1:]


def _meaning(word: str, line: int) -> dict[str, str]:
    """Returns nothing for an option that says nothing about the project, such as -Q."""
    upper = word.upper()
    if upper in _FIXED:
        return dict([_FIXED[upper]])
    if stack := re.fullmatch(r"\$M([$0-9]\w*)(?:,(.+))?", upper):
        sizes = {"DCC_MinStackSize": stack[1], "DCC_MaxStackSize": stack[2]}
        return {option: str(number) for option, size in sizes.items() if (number := number_in(size or ""))}
    if upper.startswith("$"):
        return dict(_switches(upper[1:]))
    if warning := re.fullmatch(r"W([-+])(\w+)", upper):
        return {f"DCC_{warning[2]}": flag(warning[1] == "+")}
    if base := re.fullmatch(r"K\$?([0-9A-F]{1,8})", upper):
        return {"DCC_ImageBase": f"{int(base[1], 16):X}"}
    if upper.startswith("-CODEPAGE:"):
        return {"DCC_CodePage": checked_page(word.partition(":")[2], line)}
    if extension := re.fullmatch(r"(?i:TX)\.?(\w+)", word):
        return {"OutputExt": extension[1]}
    if found := _WITH_VALUE.fullmatch(word):
        return {(LISTS | _FOLDERS)[found[1].upper()]: found[2]}
    return {}


def _switches(text: str) -> Iterator[tuple[str, str]]:
    """Reads `R+`, or a list such as `R+,Q-`."""
    for switch in text.split(","):
        letter, state = switch[:1], switch[1:]
        if letter in SWITCHES and state in ("+", "-"):
            yield SWITCHES[letter], flag(state == "+")
        elif letter == "A":
            yield "DCC_Alignment", _SIGNED_ALIGNMENT.get(state, state)
        elif letter == "Z":
            yield "DCC_MinimumEnumSize", _SIGNED_ENUM_SIZE.get(state, state)
        elif letter == "Y" and state in _SYMBOL_INFORMATION:
            yield "DCC_SymbolReferenceInfo", _SYMBOL_INFORMATION[state]


def _version(words: Sequence[str], options: Mapping[str, str]) -> float | None:
    """Tells the IDE by the way it spells the file. One that a person wrote betrays nothing."""
    if not {"DCC_ImageBase", "DCC_MinStackSize", "DCC_Alignment"} <= options.keys():
        return None
    default_output = options.get("DCC_BplOutput", "").lower()
    if any(word.startswith("N0") for word in words) or "DCC_CodePage" in options:
        return versions.DELPHI_2006
    if "borland studio projects" in default_output or "DCC_SYMBOL_EXPERIMENTAL" in options:
        return versions.DELPHI_2005
    if "$A+" in words or "$A-" in words:
        return versions.DELPHI_5
    if "delphi6" in default_output and not any(re.match(r"W-\w", word) for word in words):
        return versions.DELPHI_6
    return versions.DELPHI_7
