"""Ruling a text out by its summary. It may let too much through, but never loses a match."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import regex

from domain.search.folding import folded
from domain.search.joints import joint_parts, joints
from domain.search.sketches import EDGE, GAP, Mark, Sketch
from domain.search.vocabulary import vocabulary

_WORD = re.compile(rf"({EDGE}?[^{EDGE}{GAP}]+)(?=({EDGE}?))")
"""With its edges, of which two words may share one."""
_SET = re.compile(r"\[.*?\]")
_MAXIMUM_PARTS = 6
_MAXIMUM_SHAPES = 2


class Summary(NamedTuple):
    vocabulary: bytes
    joints: bytes

    @classmethod
    def of(cls, text: str) -> "Summary":
        characters = folded(text)
        return cls(vocabulary(characters), joints(characters))


_VOCABULARY, _JOINTS = range(len(Summary._fields))


class _Demand(NamedTuple):
    literals: list[tuple[int, bytes]]
    """Each with the field of a summary that has to hold it."""
    shapes: list[regex.Pattern[bytes]]
    """They have no repeats, so they take linear time and need no budget."""


class Prefilter:
    """Serves one thread, as it learns which of its questions to ask first."""

    def __init__(self, sketches: Iterable[Sketch], whole_word: bool = False) -> None:
        edge = Mark(EDGE)
        self._demands = [_demand((edge, *sketch, edge) if whole_word else sketch) for sketch in sketches]

    def admits(self, summary: Summary) -> bool:
        # Plain loops, as this runs once for every file.
        for literals, shapes in self._demands:
            for literal in literals:
                if literal[1] not in summary[literal[0]]:
                    if literal is not literals[0]:
                        # What one file lacks, the next is likely to lack too.
                        literals.remove(literal)
                        literals.insert(0, literal)
                    break
            else:
                if not shapes or all(shape.search(summary.vocabulary, concurrent=True) for shape in shapes):
                    return True
        return False


def may_hold_word(data: bytes, word: str) -> bool:
    """Tells by a file's bytes whether it may hold a word, which is in lower case. It never says no wrongly."""
    # ASCII has the same bytes in every encoding but UTF-16, which has NULs.
    return not word.isascii() or b"\0" in data or word.encode() in data.lower()


def _demand(sketch: Sketch) -> _Demand:
    words = [word + edge for word, edge in _WORD.findall("".join(mark.in_words for mark in sketch))]
    in_words = _longest(part.encode() for word in words for part in _SET.split(word) if part.strip(EDGE))
    in_joints = _longest(joint_parts("".join(mark.in_joints for mark in sketch).encode()))
    shapes = _longest(word.encode() for word in words if "[" in word)[:_MAXIMUM_SHAPES]
    return _Demand(
        [(_VOCABULARY, part) for part in in_words] + [(_JOINTS, part) for part in in_joints],
        [regex.compile(shape, regex.VERSION0) for shape in shapes],
    )


def _longest(parts: Iterable[bytes]) -> list[bytes]:
    """The longest part is likely the rarest, and the quickest to look for."""
    return sorted(dict.fromkeys(parts), key=len, reverse=True)[:_MAXIMUM_PARTS]
