"""The Delphi version that a folder or file is named after: `d29`, `D12`, `RAD Studio 10.4+`, `Kit280`, `App_D103R`."""

import re
from typing import NamedTuple

_RELEASES = {
    12.0: "4",
    13.0: "5",
    14.0: "6",
    15.0: "7",
    16.0: "8",
    17.0: "2005",
    18.0: "2006",
    18.5: "2007",
    20.0: "2009",
    21.0: "2010",
    22.0: "xe xe1",
    **{21.0 + number: f"xe{number}" for number in range(2, 9)},
    30.0: "10 100",
    31.0: "101",
    32.0: "102",
    33.0: "103",
    34.0: "104",
    35.0: "11 110 111 112 113",
    36.0: "12 120 121 122 123",
    37.0: "13 130 131",
}
"""By CompilerVersion, how its release is written once the dot is gone."""
_BY_RELEASE = {name: version for version, names in _RELEASES.items() for name in names.split()}
_NAMES_FROM_10 = ("seattle", "berlin", "tokyo", "rio", "sydney", "alexandria", "athens", "florence")
_BY_CODE_NAME = {name: 30.0 + index for index, name in enumerate(_NAMES_FROM_10)}
_BY_PACKAGE_NUMBER = {
    **{number: number + 8.0 for number in range(4, 11)},
    11: 18.5,
    12: 20.0,
    **{number: number + 7.0 for number in range(14, 30)},
    37: 37.0,
}
"""The count that Delphi's own packages go by, as in `rtl290.bpl`."""
_CODE_NAMES = "|".join(_BY_CODE_NAME)
_WORD_START = r"(?:(?<![A-Za-z0-9])|(?<=[a-z])(?=[A-Z]))"
_NAMED = re.compile(
    rf"{_WORD_START}(?i:(?:(?:delphi|rad[ _]?studio|rad|rs|dx|d)[ _-]?)"
    rf"(?P<number>xe\d?|\d{{1,4}}(?:[._]\d(?!\d))?)|(?P<xe>xe\d?)(?![a-z])"
    rf"|(?:delphi[ _-]?)?(?P<code>{_CODE_NAMES})(?![a-z]))"
)
_ENDING = re.compile(rf"(?i:[ _-]?(?P<code>{_CODE_NAMES})|(?P<initial>[sbtraf])(?![a-z]))?\d{{0,2}}\+?")
_BARE = re.compile(r"(?<![\d.])(?P<number>\d{1,4}(?:\.\d)?)\+?$")
_CPP_BUILDER = re.compile(r"(?i:c|cs|cb|bcb)\d{1,4}")


class VersionInName(NamedTuple):
    rest: str
    """The name in lower case, with `*` in place of the version."""
    as_release: float | None
    """The CompilerVersion if the number is a release's: `D12` is Delphi 12."""
    as_package_number: float | None
    """The CompilerVersion if it is a package number: `d12` is Delphi 2009, and `d29` is Delphi 12."""
    is_sure: bool
    """False for what may as well count lessons or years."""


def version_in(name: str, is_folder: bool) -> VersionInName | None:
    # A code name counts alone only where no number stands before it.
    for match in sorted(_NAMED.finditer(name), key=lambda match: (bool(match["code"]), -match.start())):
        if version := _named_version(name, match):
            return version
    if is_folder and _CPP_BUILDER.fullmatch(name):
        return VersionInName("*", None, None, is_sure=False)
    return _bare_version(name, is_folder)


def _named_version(name: str, match: re.Match[str]) -> VersionInName | None:
    number = re.sub("[._]", "", match["number"] or match["xe"] or "").lower()
    release = _BY_RELEASE.get(number) or _BY_CODE_NAME.get((match["code"] or "").lower())
    package = _package_version(number)
    if not (release or package):
        return None
    end = match.end()
    if ending := _ENDING.match(name, end):
        if ending["code"]:
            release, package = _BY_CODE_NAME[ending["code"].lower()], None
        # The R of `Kit_D7R` means run time, and that of `App_D103R` means Rio.
        initials = [code[0] for code, version in _BY_CODE_NAME.items() if version == release]
        if not ending["initial"] or ending["initial"].lower() in initials:
            end = ending.end()
    return VersionInName(_without(name, match.start(), end), release, package, is_sure=not match["code"])


def _bare_version(name: str, is_folder: bool) -> VersionInName | None:
    match = _BARE.search(name)
    if match is None or (is_folder and match.start() > 0):
        return None
    number = match["number"].replace(".", "")
    has_dot = "." in match["number"]
    package = _package_version(number) if number.endswith("0") and len(number) > 1 and not has_dot else None
    release = _BY_RELEASE.get(number) if is_folder or has_dot or len(number) == 4 else None
    if not (release or package):
        return None
    is_sure = (has_dot and is_folder) or (release is None and len(number) == 3 and int(number) >= 140)
    return VersionInName(_without(name, match.start(), len(name)), release, package, is_sure)


def _package_version(number: str) -> float | None:
    if not number.isdecimal():
        return None
    if int(number) >= 40 and int(number) % 10 == 0:
        return _BY_PACKAGE_NUMBER.get(int(number) // 10)
    return _BY_PACKAGE_NUMBER.get(int(number))


def _without(name: str, start: int, end: int) -> str:
    return f"{name[:start].rstrip(' _-.')}*{name[end:]}".lower()
