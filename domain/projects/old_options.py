"""What a `.cfg`, a `.dof` and a `.bdsproj` have in common. Their options get the names that a `.dproj` has for them."""

import re
from collections.abc import Iterator, Mapping

from attrs import field, frozen

from domain.projects.faults import ProjectFault
from domain.text.line_ends import lines

MAX_CHARACTERS = 1_000_000

SWITCHES = {
    "B": "DCC_FullBooleanEvaluations",
    "C": "DCC_AssertionsAtRuntime",
    "D": "DCC_DebugInformation",
    "G": "DCC_ImportedDataReferences",
    "H": "DCC_LongStrings",
    "I": "DCC_IOChecking",
    "J": "DCC_WriteableConstants",
    "L": "DCC_LocalDebugSymbols",
    "M": "DCC_RunTimeTypeInfo",
    "O": "DCC_Optimize",
    "P": "DCC_OpenStringParams",
    "Q": "DCC_IntegerOverflowCheck",
    "R": "DCC_RangeChecking",
    "T": "DCC_TypedAtParameter",
    "U": "DCC_PentiumSafeDivide",
    "V": "DCC_StrictVarStrings",
    "W": "DCC_GenerateStackFrames",
    "X": "DCC_ExtendedSyntax",
}
"""By their letter, as in `{$R+}`: those that are either on or off."""

LISTS = {
    "U": "DCC_UnitSearchPath",
    "I": "DCC_IncludePath",
    "R": "DCC_ResourcePath",
    "O": "DCC_ObjPath",
    "D": "DCC_Define",
    "A": "DCC_UnitAlias",
    "LU": "DCC_UsePackage",
    "NS": "DCC_Namespace",
}
"""By dcc32's option."""

SEARCH_PATHS = ("DCC_UnitSearchPath", "DCC_IncludePath", "DCC_ResourcePath", "DCC_ObjPath")

WARNINGS = """
SYMBOL_DEPRECATED SYMBOL_LIBRARY SYMBOL_PLATFORM UNIT_LIBRARY UNIT_PLATFORM UNIT_DEPRECATED HRESULT_COMPAT HIDING_MEMBER
HIDDEN_VIRTUAL GARBAGE BOUNDS_ERROR ZERO_NIL_COMPAT FOR_LOOP_VAR_VARPAR TYPED_CONST_VARPAR ASG_TO_TYPED_CONST
CASE_LABEL_RANGE FOR_VARIABLE CONSTRUCTING_ABSTRACT COMPARISON_FALSE COMPARISON_TRUE COMPARING_SIGNED_UNSIGNED
COMBINING_SIGNED_UNSIGNED UNSUPPORTED_CONSTRUCT FILE_OPEN FILE_OPEN_UNITSRC BAD_GLOBAL_SYMBOL INVALID_DIRECTIVE
PACKAGE_NO_LINK IMPLICIT_IMPORT HPPEMIT_IGNORED NO_RETVAL USE_BEFORE_DEF FOR_LOOP_VAR_UNDEF UNIT_NAME_MISMATCH
NO_CFG_FILE_FOUND MESSAGE_DIRECTIVE IMPLICIT_VARIANTS UNICODE_TO_LOCALE LOCALE_TO_UNICODE IMAGEBASE_MULTIPLE
SUSPICIOUS_TYPECAST PRIVATE_PROPACCESSOR UNSAFE_TYPE UNSAFE_CODE UNSAFE_CAST
""".split()  # noqa: SIM905
"""Those that Delphi 7 and all later versions can switch off by name. The option of each is `DCC_` and its name."""

_CONFLICT_MARKER = re.compile(r"(?:<{7}|={7}|>{7})(?:\s|$)")


@frozen
class OptionFile:
    """What one file says. Values are as written, with their macros. An empty one is left out."""

    name: str
    options: Mapping[str, str] = field(factory=dict, hash=False)
    compiler_version: float | None = None
    """The version that wrote it, where the file betrays that."""
    main_source: str | None = None
    guid: str | None = None
    notes: tuple[str, ...] = ()
    """What was passed over."""


def flag(is_on: bool) -> str:
    return "true" if is_on else "false"


def entries(text: str) -> list[str]:
    """Splits an `a;b;c` list. People put quotes around a path with blanks."""
    stripped = (entry.strip().strip('"') for entry in text.split(";"))
    return [entry for entry in stripped if entry]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line that is not blank, without blanks at its ends. Raises at a merge conflict."""
    if len(text) > MAX_CHARACTERS:
        raise ProjectFault(f"the file has more than {MAX_CHARACTERS:,} characters, too many for a project file.")
    # DOS editors end a file with Ctrl+Z.
    for number, line in enumerate(lines(text.rstrip("\x1a")), 1):
        if _CONFLICT_MARKER.match(line):
            raise ProjectFault("this is a merge conflict marker. Resolve the conflict.", number)
        if line.strip():
            yield number, line.strip()


def number_in(text: str) -> int | None:
    """Reads a decimal number, or a hexadecimal one that starts with `$`."""
    if re.fullmatch(r"-?[0-9]{1,10}", text):
        # The IDE writes a high image base as a negative number.
        return int(text) % 2**32
    return int(text[1:], 16) if re.fullmatch(r"\$[0-9A-Fa-f]{1,8}", text) else None


def checked_page(text: str, line: int) -> str:
    if not re.fullmatch(r"[0-9]{0,5}", text):
        raise ProjectFault(f"the code page is '{text[:40]}'. Write a number, such as 1252.", line)
    return text
