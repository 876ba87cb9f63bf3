"""Tokens of Delphi and Free Pascal source.

The rules that this file keeps:

- Any text can be read, in linear time. What is left open becomes a token of an unterminated kind.
- No conditional is evaluated, so the text of every branch is read as code.
- Everything but blanks belongs to exactly one token. Control characters, Ctrl-Z included, are blanks.
- Keywords are words like any other. `&End` keeps its `&`, so it never compares equal to one.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import accumulate, islice
from typing import NamedTuple


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    STRING = auto()
    """One quoted literal or one `#13`: `'a'#13'b'` is three tokens."""
    SYMBOL = auto()
    """An operator, or any stray character. `>=` is one symbol, even in `TList<T>=class`."""
    COMMENT = auto()
    DIRECTIVE = auto()
    UNTERMINATED_STRING = auto()
    """Runs to the end of its line or the next directive; a multi-line one to the end of the text."""
    UNTERMINATED_COMMENT = auto()
    """Runs to the end of the text. A directive left open is one too."""


class Token(NamedTuple):
    kind: Kind
    start: int
    end: int
    text: str


BLANKS = "".join(map(chr, range(33))) + "\xa0\u3000\ufeff"
"""With the no-break space of code that was pasted from a web page, which would else become part of the next name."""

# Every other non-ASCII character is a letter, so a name stays whole in whichever code page it was read.
_NEVER_IN_NAME = rf"{BLANKS}!-/:-@\[-^`{{-\x7f"
_NAME_START = rf"[^{_NEVER_IN_NAME}0-9]"
_NAME_PART = rf"[^{_NEVER_IN_NAME}]"

_INTEGER = r"[0-9][0-9_]*|\$[0-9a-f_]+|%[01_]+|&[0-7]+"
# Free Pascal's octal numbers start with `&`, and Delphi passes over it.
_NUMBER = rf"&{{0,8}}[0-9][0-9_]*+(?:\.[0-9][0-9_]*+)?(?:e[+-]?[0-9]+)?|{_INTEGER}"
_CHARACTER = rf"\#(?:{_INTEGER}|_[0-9_]*)"
_OLD_BRACKETS = {"(.": "[", ".)": "]"}
_MULTILINE_OPENER = r"'(?:'')+(?=[ \t]*[\r\n])"

# Comments and strings: the tokens inside which nothing is code. A group is named after its kind.
# Double quotes belong to assembler, but mean nothing else outside it, so they need no state.
# An InstantFPC script starts with a `#!` line.
_OPAQUE = rf"""
    (?P<COMMENT> (?://|\A\#!)[^\r\n]* )
  | (?P<block> \{{[^}}]*+\}} | \(\*.*?\*\) )
  | (?P<UNTERMINATED_COMMENT> \{{.* | \(\*.* )
  | (?P<multiline> {_MULTILINE_OPENER} )
  | (?P<STRING> '[^'\r\n]*+(?:''[^'\r\n]*+)*'(?!') | "[^"\r\n]*+" )
  | (?P<UNTERMINATED_STRING> '[^\r\n]*?(?=[\r\n]|\{{\$|\(\*\$|\Z) )
"""
_KINDS = {**Kind.__members__, "character": Kind.STRING}


def _compile(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.VERBOSE | re.DOTALL | re.IGNORECASE | re.ASCII)


def _grammar(switch: str, word: str) -> re.Pattern[str]:
    # Without the last choice, blanks at the end would be searched again from each one of them.
    return _compile(rf"""
        [{BLANKS}]*+
        (?: (?P<switch> {switch}(?<!\.{switch})(?!{_NAME_PART}) )
          | (?P<WORD> {word} )
          | (?= [{{('"/\#] ) (?: {_OPAQUE} )
          | (?P<NUMBER> {_NUMBER} )
          | (?P<character> {_CHARACTER} )
          | (?P<SYMBOL> [:<>+*/-]= | <> | >< | \.\. | \*\* | \(\. | \.\) | . )
          | (?P<finish> \Z )
        )""")


_WORD = rf"{_NAME_START}{_NAME_PART}*+|&&?{_NAME_START}{_NAME_PART}*+"
_PASCAL = _grammar(switch="asm", word=_WORD)
# A label takes its `@`, or `@end` would close the block.
_ASSEMBLER = _grammar(switch="end", word=rf"(?:{_WORD}|@@?{_NAME_PART}++)(?:@{_NAME_PART}*+)*")

_MODE_WORDS = r"(?: mode\s+(\w+) | modeswitch\s+nestedcomments\s*(-|off)? )"
_MODE = _compile(rf"(?:\{{|\(\*)\$ {_MODE_WORDS}")
_ANY_MODE = _compile(rf"\$ (?<=[{{*]\$) {_MODE_WORDS}")
_NESTING_MODES = frozenset({"fpc", "objfpc", "default"})
# Each form nests only in itself, and Free Pascal reads an inner `(*)` as a closer.
_BRACKETS = {"{": re.compile(r"(\{)|\}"), "(": re.compile(r"(\(\*(?!\)))|\*\)")}
_MULTILINE_CLOSER = re.compile(r"[\r\n][ \t]*+('''+)")


def tokens(text: str, *, nested_comments: bool | None = None) -> Iterator[Token]:
    """Every token of `text`, in order.

    Comments nest once a `{$MODE}` or `{$MODESWITCH}` in the text says so. A caller that knows better,
    as from a project's options, settles it for the whole text with `nested_comments`.
    """
    return _scan(text, _PASCAL, nested_comments)


class Sieve:
    """Finds comments, directives, quoted strings and a few words, much faster than `tokens`."""

    def __init__(self, *words: str) -> None:
        """Each word is a regular expression that starts with a plain letter."""
        initials = "".join(word[0] for word in words)
        choices = "|".join(words) or "(?!)"
        self._pattern = _compile(rf"""
            (?= [{{('"/\#{initials}] )
            (?: (?<!{_NAME_PART})(?<![&@]) (?P<WORD> {choices} ) (?!{_NAME_PART}) | {_OPAQUE} )""")

    def tokens(self, text: str, *, nested_comments: bool | None = None) -> Iterator[Token]:
        return _scan(text, self._pattern, nested_comments)


def _scan(text: str, grammar: re.Pattern[str], nested_comments: bool | None) -> Iterator[Token]:
    new = tuple.__new__  # Token() would cost a Python call for each token.
    nesting = bool(nested_comments)
    end = 0
    while match := grammar.search(text, end):
        group = match.lastgroup or ""
        start, end = match.span(group)
        if group in _KINDS:
            kind = _KINDS[group]
        elif group == "block":
            kind, end = _block(text, start, end, nesting)
            if nested_comments is None and (mode := _MODE.match(text, start, end)):
                nesting = mode[1].lower() in _NESTING_MODES if mode[1] else not mode[2]
        elif group == "multiline":
            kind, end = _multiline_string(text, start, end)
        elif group == "switch":
            kind, grammar = Kind.WORD, _ASSEMBLER if grammar is _PASCAL else _PASCAL
        else:
            return
        yield new(Token, (kind, start, end, text[start:end]))


def _block(text: str, start: int, first_close: int, nesting: bool) -> tuple[Kind, int]:
    """The kind and end of the `{ }` or `(* *)` that opens at `start`."""
    body = start + (1 if text[start] == "{" else 2)
    kind = Kind.DIRECTIVE if text[body] == "$" else Kind.COMMENT
    if not nesting:
        return kind, first_close
    depth = 1
    for bracket in _BRACKETS[text[start]].finditer(text, body):
        depth += 1 if bracket[1] else -1
        if depth == 0:
            return kind, bracket.end()
    return Kind.UNTERMINATED_COMMENT, len(text)


def _multiline_string(text: str, start: int, body: int) -> tuple[Kind, int]:
    """The literal closes with as many quotes as opened it, first on their line."""
    for closer in _MULTILINE_CLOSER.finditer(text, body):
        if len(closer[1]) == body - start:
            return Kind.STRING, closer.end()
    return Kind.UNTERMINATED_STRING, len(text)


def _nested(opener: str, other: str, closer: str, depth: int) -> str:
    inner = f"|{_nested(opener, other, closer, depth - 1)}" if depth else ""
    return f"{opener}(?:{other}{inner})*+{closer}"


# Parameters, which follow a name or keyword where a record's variant follows a colon, with a plain result and the
# commonest directives; and a table's numbers.
_COARSE = r"""
    \( (?:(?<=[\w>]\()|(?<=\w[ ]\()) [^(){}'"/*:]++ : [^(){}'"/*]*+ \)
    (?: :[ ]*+[a-z]\w*+(?=;) )?+ (?: ;[ ]*+(?:override|overload|virtual|abstract|cdecl|stdcall|safecall|inline)(?=;) )*+
  | [0-9$]\w*+ (?:,\s*+[0-9$]\w*+(?![.+-]))++ |"""


@cache
def _in_bulk(nested_comments: bool, coarse: bool) -> re.Pattern[str]:
    """What lies before a token, and the token. It is for text in lower case."""
    braces, stars = r"[^}]*+\}", r"[^*]*+(?:\*(?!\))[^*]*+)*+\*\)"
    if nested_comments:
        braces = _nested(r"\{", "[^{}]++", r"\}", 8).removeprefix(r"\{")
        stars = _nested(r"\(\*", r"[^(*]++|\((?!\*(?!\)))|\*(?!\))", r"\*\)", 8).removeprefix(r"\(\*")
    multiline = "|".join(rf"'{{{n}}}(?=[ \t]*[\r\n])(?:.*?[\r\n][ \t]*+'{{{n}}}(?!')|.*)" for n in range(3, 32, 2))
    return re.compile(
        rf"""
        ( [{BLANKS}]*+ (?: (?=[{{/(\#])
            (?: (?: \{{(?!\$){braces} | //[^\r\n]*+ | \(\*(?!\$){stars} | \A\#![^\r\n]*+ ) [{BLANKS}]*+ )*+ | ) )
        ( [a-z_]{_NAME_PART}*+ | [;,)=\[\]] | :=? | {_COARSE if coarse else ""}
          \{{{braces} | \(\*{stars} | \{{.* | \(\*.* | {_WORD}
        | (?='{{3}})(?:{multiline})
        | '[^'\r\n]*+(?:''[^'\r\n]*+)*'(?!') | "[^"\r\n]*+" | '[^\r\n]*?(?=[\r\n]|\{{\$|\(\*\$|\Z)
        | {_NUMBER} | {_CHARACTER}
        | [<+*/-]= | <> | >< | \.\. | \*\* | \(\. | \.\) | . | \Z )""",
        re.VERBOSE | re.DOTALL | re.ASCII,
    )


def lowered(text: str) -> str:
    """Of the same length: only this one letter has a longer lower case."""
    return text.replace("\u0130", "\u0131").lower()


def nests_comments(text: str, by_default: bool = False) -> bool:
    mode = _ANY_MODE.search(text)
    if mode is None:
        return by_default
    return mode[1].lower() in _NESTING_MODES if mode[1] else not mode[2]


def code_keys(text: str, nested_comments: bool, coarse: bool = False, most: int = 0) -> tuple[list[str], list[int]]:
    """The tokens other than comments, in lower case, and their starts. Several times as fast as `tokens`.

    It differs in these ways: `>=` is two keys, `(.` and `.)` are square brackets, assembler has no rules of its own,
    comments nest nine deep, and a multi-line string opens with at most 31 quotes.
    `coarse` makes one key of a heading's plain rest, and of a run of numbers. That halves an interface's keys.
    With `most`, it stops after so many.
    """
    parts = _in_bulk(nested_comments, coarse).split(lowered(text), most)
    del parts[::3]  # What lies between two matches: nothing.
    keys, starts = parts[1::2], list(islice(accumulate(map(len, parts)), 0, None, 2))
    while keys and not keys[-1]:
        del keys[-1], starts[-1]
    if ".)" in keys or "(." in keys:
        keys = [_OLD_BRACKETS.get(key, key) for key in keys]
    return keys, starts
