"""What a short include gave one outline, for the next one that includes it with the same symbols.

A file of settings has hundreds of directives, is in every unit, and has a few words to stop a wrong compiler with.
"""

from typing import NamedTuple

from domain.pascal.source import Expansion, Stream
from domain.pascal.switches import State

MOST_TOKENS = 200


class Replay(NamedTuple):
    """Positions count from the include's start."""

    defines: State
    expansion: Expansion
    stream: Stream
    length: int
    tokens: int


def shifted(stream: Stream, shift: int, first: int = 0, earlier_asides: int = 0) -> Stream:
    """A copy from the token `first` on, without the first few branches before that token, or any empty one."""
    copy = Stream(stream.keys[first:], [start + shift for start in stream.starts[first:]], inactive=stream.inactive)
    for index in range(first, len(stream.keys) + 1):
        for aside in stream.asides.get(index, [])[earlier_asides if index == first else 0 :]:
            branch = shifted(aside, shift)
            if branch.keys or branch.asides:
                copy.asides.setdefault(index - first, []).append(branch)
    return copy


def append(stream: Stream, more: Stream) -> None:
    for index, asides in more.asides.items():
        stream.asides.setdefault(len(stream.keys) + index, []).extend(asides)
    stream.keys += more.keys
    stream.starts += more.starts
