"""Search patterns from untrusted input: checked up front, and run against a time budget."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse, takewhile

import regex

from domain.errors import Code, DaiError
from domain.search import sketches
from domain.search.clues import Clues
from domain.search.prefilter import Prefilter
from domain.text.line_ends import flatten

MAXIMUM_PATTERN_LENGTH = 256
_SCAN_CONTROL = re.compile(r"(?<!\\)(?:\\\\)*(\\G|\(\*(?:SKIP|COMMIT|PRUNE|THEN)\b)")
_REPEAT_SYNTAX = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|[()]|\{[\s]*([0-9][0-9\s]*)[^{}]*\}|.", re.DOTALL)
_NAMES_A_CHARACTER = re.compile(r"\\(?:[pPNuU]|x[89a-fA-F])")
_MAXIMUM_UNROLLED = 20_000
_SHORT_TEXT = 300
"""Quicker to search whole, as a file's name is."""


class TextPattern:
    def __init__(self, query: str, use_regex: bool, case_sensitive: bool, whole_word: bool = False) -> None:
        self.query = query
        self.is_regex = use_regex
        self._whole_word = whole_word
        self.sees_carriage_returns = use_regex and "\\r" in query
        """Text is searched with LF line ends, so that `$` works, unless the pattern asks for CR."""
        self.seeks_non_ascii = not query.isascii() or (use_regex and bool(_NAMES_A_CHARACTER.search(query)))
        """Whether the code page of a file can decide if it matches."""
        flags = regex.VERSION0 if case_sensitive else regex.VERSION0 | regex.IGNORECASE
        source = query if use_regex else regex.escape(flatten(query))
        if use_regex:
            _check_regex(query)
        self._pattern = _compiled(query, source, flags)
        if whole_word:
            # In verbose mode a trailing comment would swallow the closing bracket.
            end = "\n" if self._pattern.flags & regex.VERBOSE else ""
            self._pattern = _compiled(query, rf"(?<!\w)(?:{source}{end})(?!\w)", flags)

    @cached_property
    def prefilter(self) -> Prefilter:
        return Prefilter((sketches.of_regex if self.is_regex else sketches.of_literal)(self.query), self._whole_word)

    @cached_property
    def _clues(self) -> Clues | None:
        is_by_line = self.is_regex and sketches.stays_in_line(self.query)
        return Clues.of(sketches.of_regex(self.query)) if is_by_line else None

    def spans(self, text: str, seconds: float | None = None) -> Iterator[tuple[int, int]]:
        """Raises `regex_timeout` if the scan outlasts `seconds`, which defaults to the text's budget."""
        limit = (budget(text) if seconds is None else seconds) if self.is_regex else None
        lines = self._clues.lines(text) if len(text) > _SHORT_TEXT and self._clues else None
        try:
            for found in self._pattern.finditer(lines.text if lines else text, concurrent=True, timeout=limit):
                yield lines.in_whole(*found.span()) if lines else found.span()
        except (TimeoutError, MemoryError):
            raise DaiError(
                Code.REGEX_TIMEOUT,
                f"The pattern {self.query!r} ran out of time. Avoid nested repeats such as (a+)+ and leading .*",
            ) from None

    def occurs_in(self, text: str) -> bool:
        if not self.is_regex:
            return self._pattern.search(text, concurrent=True) is not None
        return next(self.spans(text), None) is not None


def budget(text: str) -> float:
    """Seconds that a regex may spend on one text."""
    return 0.5 + len(text) / 1_000_000


class NameFilter:
    """Wildcards (`*` and `?`, case ignored) and an optional regex, both on the bare file name."""

    def __init__(self, wildcards: Sequence[str], name_regex: str | None, case_sensitive: bool) -> None:
        for wildcard in wildcards:
            if not wildcard or len(wildcard) > MAXIMUM_PATTERN_LENGTH or re.search(r"[\[\]/\\]", wildcard):
                raise DaiError(
                    Code.INVALID_ARGUMENT,
                    f"{wildcard[:80]!r} is no file pattern. Use * and ? on the file name alone, in at most "
                    f"{MAXIMUM_PATTERN_LENGTH} characters; filename_regex can do more.",
                )
        # As on Windows, *.* also means names without a dot.
        sources = [fnmatch.translate("*" if wildcard == "*.*" else wildcard) for wildcard in wildcards]
        self._wildcards = re.compile("|".join(sources), re.IGNORECASE)
        self._regex = TextPattern(name_regex, True, case_sensitive) if name_regex else None

    def accepts(self, name: str) -> bool:
        return bool(self._wildcards.match(name)) and (self._regex is None or self._regex.occurs_in(name))

    def unlike_wildcards(self, names: Iterable[str]) -> list[str]:
        return list(filterfalse(self._wildcards.match, names))

    def among(self, names: Iterable[str], proceed: Callable[[], bool]) -> Iterator[str]:
        """Only a regex can take long, so `proceed` is asked before each run of it."""
        fitting = filter(self._wildcards.match, names)
        return filter(self._regex.occurs_in, takewhile(lambda _: proceed(), fitting)) if self._regex else fitting


def _compiled(query: str, source: str, flags: int) -> regex.Pattern[str]:
    try:
        return regex.compile(source, flags)
    except (regex.error, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise DaiError(Code.INVALID_REGEX, f"{query!r} is not a valid pattern: {error}.") from None


def _check_regex(query: str) -> None:
    if control := _SCAN_CONTROL.search(query):
        raise DaiError(Code.INVALID_REGEX, f"{control[1]} steers the scan itself and is not supported.")
    if _unrolled_size(query) > _MAXIMUM_UNROLLED:
        raise DaiError(Code.INVALID_REGEX, f"The repeats in {query!r} are too large or too deeply nested.")


def _unrolled_size(query: str) -> int:
    """The engine writes out `{n}` and `+` when it compiles, where no time limit applies."""
    # Comments hide what a repeat applies to; counting all before it errs on the safe side.
    has_comments = re.search(r"\(\?[a-zA-Z0-9]*[x#]", query)
    groups = [[0]]
    for found in _REPEAT_SYNTAX.finditer(query):
        if found[0] == "(":
            groups.append([0])
        elif found[0] == ")" and len(groups) > 1:
            size = sum(groups.pop())
            groups[-1].append(size)
        elif found[1] or found[0] == "+":
            last = 0 if has_comments else -1
            copies = int("".join((found[1] or "1").split())) + 1
            groups[-1][last:] = [sum(groups[-1][last:]) * copies]
        else:
            groups[-1].append(1)
    return sum(map(sum, groups))
