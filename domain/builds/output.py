"""What a process prints, as text within bounds. A character keeps its offset, however much is printed after it."""

import re
from collections import deque

from attrs import frozen

from domain.text.console import ConsoleDecoder

MAXIMUM_OUTPUT_CHARACTERS = 8 * 2**20
_UNREAD_BYTES = 2**20
"""Output is decoded only when it is asked for or this much has come, so that its encoding is judged on much of it."""
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,64}m")
_UNFINISHED_COLOUR = re.compile(r"\x1b(?:\[[0-9;]{0,64})?\Z")
# The compilers rewrite their progress line with a bare CR.
_LINE_END = re.compile(r"\r+\n?")


@frozen
class Output:
    """Text with LF line ends."""

    head: str = ""
    dropped: int = 0
    """The characters between the two parts."""
    tail: str = ""
    code_page: int = 0

    @property
    def length(self) -> int:
        """With the dropped characters."""
        return len(self.head) + self.dropped + len(self.tail)

    @property
    def text(self) -> str:
        """All that is kept, with a line in the place of the rest."""
        gap = f"\n[{self.dropped} characters left out]\n" if self.dropped else ""
        return self.head + gap + self.tail

    def part(self, offset: int, limit: int) -> tuple[int, str]:
        """Where the first kept character from `offset` on is, and the text from there. It stops at the gap."""
        if not self.dropped:
            return min(offset, self.length), self.text[offset : offset + limit]
        if offset < len(self.head):
            return offset, self.head[offset : offset + limit]
        tail_start = len(self.head) + self.dropped
        start = min(max(0, offset - tail_start), len(self.tail))
        return tail_start + start, self.tail[start : start + limit]

    def end(self, limit: int) -> tuple[int, str]:
        """As `part`, for the last characters."""
        text = ending(self.tail if self.dropped else self.text, limit)
        return self.length - len(text), text


class Capture:
    """Keeps the beginning and the end: the error usually comes last."""

    def __init__(self, decoder: ConsoleDecoder, limit: int = MAXIMUM_OUTPUT_CHARACTERS) -> None:
        self._decoder = decoder
        self._half = limit // 2
        self._unread = bytearray()
        self._unfinished_colour = ""
        self._ends_in_cr = False
        self._head = ""
        self._tail: deque[str] = deque()
        self._tail_length = 0
        self._dropped = 0

    def add(self, data: bytes) -> None:
        self._unread += data
        if len(self._unread) >= _UNREAD_BYTES:
            self._read(is_last=False)

    def close(self) -> None:
        """Says that nothing more will come."""
        self._read(is_last=True)

    def output(self) -> Output:
        self._read(is_last=False)
        return Output(self._head, self._dropped, "".join(self._tail), self._decoder.code_page)

    def _read(self, is_last: bool) -> None:
        text = self._unfinished_colour + self._decoder.decode(bytes(self._unread), is_last)
        self._unread.clear()
        unfinished = None if is_last else _UNFINISHED_COLOUR.search(text)
        self._unfinished_colour = unfinished[0] if unfinished else ""
        text = _COLOURS.sub("", text.removesuffix(self._unfinished_colour))
        if not text:
            return
        # The line end of an earlier CR has been given out already.
        plain = _LINE_END.sub("\n", "\r" + text)[1:] if self._ends_in_cr else _LINE_END.sub("\n", text)
        self._ends_in_cr = text.endswith("\r")
        self._keep(plain)

    def _keep(self, text: str) -> None:
        room = self._half - len(self._head)
        self._head += text[:room]
        if rest := text[room:]:
            self._tail.append(rest)
            self._tail_length += len(rest)
        while (excess := self._tail_length - self._half) > 0:
            oldest = self._tail.popleft()
            if len(oldest) > excess:
                self._tail.appendleft(oldest[excess:])
            dropped = min(excess, len(oldest))
            self._tail_length -= dropped
            self._dropped += dropped


def ending(text: str, limit: int) -> str:
    """The last characters, from the start of a line if one is near."""
    if len(text) <= limit:
        return text
    end = text[-limit:]
    return end[end.find("\n", 0, limit // 2) + 1 :]
