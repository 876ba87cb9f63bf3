"""Reading diagnostics from the lines of Delphi's compilers, MSBuild, Free Pascal, lazbuild and the IDEs.

Delphi's codes say their severity in every language, so they come first. Words decide only where there is no such code.
"""

import re
from collections.abc import Iterable

from attrs import evolve

from domain.builds.diagnostics import Diagnostic, Severity

_LONGEST_LINE = 2000
_BY_LETTER = {"E": Severity.ERROR, "F": Severity.ERROR, "W": Severity.WARNING, "H": Severity.HINT}
_WORDS = {
    Severity.ERROR: "fatal error|fatal|error|panic|fataler fehler|schwerwiegender fehler|schwerwiegend|fehler"
    "|erreur fatale|fatale|erreur|致命的エラー|致命的|エラー",
    Severity.WARNING: "warning|warnung|avertissement|警告",
    Severity.HINT: "hint|note|hinweis|conseil|suggestion|ヒント",
}
_BY_WORD = {word: severity for severity, words in _WORDS.items() for word in words.split("|")}
_WORD = "|".join(_BY_WORD)

_COLON = r"\s?[:：]"
_POSITION = r"\((?P<line>\d{1,9})(?:,\s?(?P<column>\d{1,9}))?\)"
_PLACE = rf"(?P<file>\S.*?) ?{_POSITION}"
_CODE = r"(?P<code>[EFWH]\d{4})"
_LABEL = r"[^\W\d_]+(?: [^\W\d_]+){0,2}"
_MESSAGE = r"\s*(?P<message>.*)"


def _forms(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(pattern + _MESSAGE) for pattern in patterns)


_IDE_HEAD = re.compile(r"\[[\w.+-]+ (?P<word>[^\]\d]{2,30})\]\s*")
_AFTER_IDE_HEAD = _forms(rf"{_PLACE}{_COLON}\s*(?:{_CODE}\b)?", rf"(?:(?P<file>\S+\.\w+): )?{_CODE}\b", "")
_ON_THE_CONSOLE = _forms(
    # dcc: Unit.pas(41) Error: E2003 ...
    rf"(?:{_PLACE}:? )?{_LABEL}{_COLON} ?{_CODE}\b",
    # dcc through MSBuild: Unit.pas(41): Hint warning H2164: ...
    rf"(?:{_PLACE}|(?P<origin>\S.*?)) ?: {_LABEL} {_CODE}{_COLON}",
    # dcc before Delphi 2005 has no codes: Unit.pas(41) Erreur : ...
    rf"{_PLACE}:? (?P<word>(?i:{_WORD})){_COLON}(?! \(\d{{4,5}}\))",
    # Free Pascal, lazbuild and Lazarus: unit.pas(41,3) Error: (5000) ...
    rf"(?:{_PLACE} |(?P<origin>\S+\.\w+) )?(?P<word>(?i:{_WORD})): (?:\((?P<code>\d{{4,5}})\))?",
    # MSBuild and the tools that it starts: Project.dproj(3,5): error MSB4025: ...
    rf"(?:(?:{_PLACE}|(?P<origin>\S.*?)) ?: )?(?:\w+ )?(?P<word>(?i:{_WORD})) (?P<code>[A-Z]+\d+)?{_COLON}",
    # BRCC32: Error Icons.rc 3 14: ...
    r"(?P<word>Error|Warning) (?P<file>\S.*?) (?P<line>\d{1,9}) (?P<column>\d{1,9}):",
)
_LINKER = re.compile(r".*\bld(?:\.\w+)?: (?:cannot find|error).*|.*: undefined reference to .*")
_MSBUILD_NODE = re.compile(r"^\d+(?::\d+)?>")
_MSBUILD_PROJECT = re.compile(r" \[(?:[A-Za-z]:|[\\/]).*proj\]$")
_FILE_NAME = re.compile(r".*\.(?!exe$)\w+", re.IGNORECASE)

# Free Pascal's and lazbuild's remarks on themselves, and their echoes of an error that was already reported.
_CHATTER_CODES = frozenset({"1018", "2073", "10026", "11007", "11030", "11031"})
_CHATTER = re.compile(
    r"\S.* returned an error exitcode|\(lazarus\) .*stopped with exit code \d+|\(lazbuild\) failed compiling.*"
)

_SUMMARY = re.compile(r"^[ \t]*\d+ ?[^\d\s,、]+[,、] ?\d+[.,]\d+ ?[^\d\s,、]+[,、] ?\d+", re.MULTILINE)
_LICENCE_NOTICE = re.compile(r"does not support command.line compil", re.IGNORECASE)


def read_lines(lines: Iterable[str]) -> list[Diagnostic]:
    return [found for found in map(read_line, lines) if found and not is_chatter(found)]


def read_line(text: str) -> Diagnostic | None:
    line = _MSBUILD_NODE.sub("", text.strip())[:_LONGEST_LINE]
    if head := _IDE_HEAD.match(line):
        return _first(_AFTER_IDE_HEAD, line[head.end() :], head["word"])
    if ":" not in line and "：" not in line:
        return None
    found = _first(_ON_THE_CONSOLE, _MSBUILD_PROJECT.sub("", line), "")
    return found or (Diagnostic(Severity.ERROR, line) if _LINKER.fullmatch(line) else None)


def from_ide(
    text: str, severity: int | None, code: str | None, file: str | None, line: int | None, column: int | None
) -> Diagnostic | None:
    """What the IDE knows outranks what its text seems to say."""
    known = dict(enumerate(Severity, 1)).get(severity or 0)
    read = read_line(text) or (Diagnostic(known, text.strip()) if known else None)
    if read is None:
        return None
    found = evolve(
        read,
        severity=known or read.severity,
        code=code or read.code,
        file=file or read.file,
        line=line or read.line,
        column=column or read.column,
    )
    return None if is_chatter(found) else found


def is_chatter(found: Diagnostic) -> bool:
    is_lazbuilds = found.severity is Severity.HINT and found.message.startswith(("(lazarus)", "(lazbuild)"))
    return is_lazbuilds or found.code in _CHATTER_CODES or _CHATTER.fullmatch(found.message) is not None


def has_summary(output: str) -> bool:
    """Whether a Delphi compiler closed with its count of lines, seconds and bytes, in whichever language."""
    return _SUMMARY.search(output) is not None


def has_licence_notice(output: str) -> bool:
    """It knows the English one alone, so its absence proves nothing."""
    return _LICENCE_NOTICE.search(output) is not None


def _first(forms: Iterable[re.Pattern[str]], line: str, word: str) -> Diagnostic | None:
    match = next(filter(None, (form.fullmatch(line) for form in forms)), None)
    if match is None:
        return None
    parts = {name: value for name, value in match.groupdict().items() if value}
    code, origin = parts.get("code"), parts.get("origin", "")
    by_code = _BY_LETTER[code[0]] if code and re.fullmatch(_CODE, code) else None
    severity = by_code or _BY_WORD.get(parts.get("word", word).lower())
    if severity is None:
        return None
    file = parts.get("file") or (origin if _FILE_NAME.fullmatch(origin) else None)
    row, column = (int(parts.get(name, 0)) or None for name in ("line", "column"))
    return Diagnostic(severity, parts.get("message", ""), code, file, row, column)
