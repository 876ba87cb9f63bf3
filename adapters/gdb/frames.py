"""The frames of a stopped program, and the domain's `Symbols` in each. Calls block."""

import re
from collections.abc import Callable
from pathlib import Path

from attrs import field, frozen

from adapters.gdb.channel import Channel, Record, RefusalError
from adapters.gdb.sources import Sources, pascal_file
from application.ports.debugger import SourceReader
from domain.debugging.evaluation import Evaluator, Scope
from domain.debugging.expressions import EvaluationError
from domain.debugging.names import routine_name

PARENT_FRAME = "parentfp"
SEARCHED_FRAMES = 64
"""How far to look for the innermost frame with source, or for the routine that another is nested in."""
COUNTED_FRAMES = 10_000
_INDEX = re.compile(r"\[-?\d+\]|\(\d+\)|\)\d+")
_MOST_REMEMBERED = 20_000


def _as_c(path: str) -> str:
    """gdb's own Pascal loses track of a named array type's elements."""
    return "(*" * path.count("^") + re.sub(r"^(\w+\*?)\((\d+)\)", r"((\1)\2)", path).replace("^", ")")


class Image:
    """The loaded program."""

    def __init__(self, channel: Channel, code_page: int, read_source: SourceReader) -> None:
        self.channel = channel
        self.code_page = code_page
        self.sources = Sources(channel, read_source)
        self.pointer_size = int(channel.ask("-data-evaluate-expression {}", "sizeof($pc)")["value"])
        self.strangers: set[int] = set()
        """The threads that Windows made for pauses. Each ends as the program goes on, maybe just at the next stop."""
        self._facts: dict[tuple[str, str], str] = {}

    def threads(self) -> list[Record]:
        """One by one: for its own list gdb reads the registers of all, which fails for one that is ending."""
        listed = self.channel.ask("-thread-list-ids")["thread-ids"]["thread-id"]
        numbers = {*map(int, listed if isinstance(listed, list) else [listed])} - self.strangers
        answers = (self.channel.attempt(f"-thread-info {number}") or {} for number in sorted(numbers))
        return [record for answer in answers for record in answer.get("threads", ())]

    def frames(self, thread: int, count: int, first: int = 0) -> list["GdbFrame"]:
        listed = self.channel.attempt(f"-stack-list-frames --thread {thread} {first} {first + count - 1}") or {}
        return [GdbFrame.of(self, thread, record) for record in listed.get("stack", ())]

    def depth(self, thread: int, limit: int = COUNTED_FRAMES) -> int:
        return int((self.channel.attempt(f"-stack-info-depth --thread {thread} {limit}") or {}).get("depth", 0))

    def innermost_source(self, thread: int, first: int = 0) -> "GdbFrame | None":
        for count in (1, SEARCHED_FRAMES):
            if found := next((frame for frame in self.frames(thread, count, first) if frame.file), None):
                return found
        return None

    def remembered(self, key: tuple[str, str], ask: Callable[[], str]) -> str:
        if key not in self._facts:
            if len(self._facts) > _MOST_REMEMBERED:
                self._facts.clear()
            self._facts[key] = ask()
        return self._facts[key]


@frozen
class GdbFrame:
    image: Image = field(repr=False)
    thread: int
    level: int
    code: str
    """The address in it."""
    label: str
    file: Path | None
    line: int | None
    module: str | None

    @classmethod
    def of(cls, image: Image, thread: int, record: Record) -> "GdbFrame":
        file = pascal_file(record.get("fullname"))
        line = int(record["line"]) if file else None
        level, label = int(record.get("level", 0)), record.get("func", "??")
        return cls(image, thread, level, record.get("addr", "0x0"), label, file, line, record.get("from"))

    @property
    def pointer_size(self) -> int:
        return self.image.pointer_size

    @property
    def code_page(self) -> int:
        return self.image.code_page

    def function(self) -> str | None:
        if not self.file:
            return None if self.label == "??" else routine_name(self.label) or self.label
        if self.label in ("main", "PASCALMAIN"):
            return self.file.stem
        # A return address may lie behind its routine's end.
        symbol = self._fact(f"info symbol {int(self.code, 16) - bool(self.level)}").partition(" ")[0]
        # On Windows a nested routine has no symbol, and gdb names the one before it.
        is_own = self.label.upper() in symbol.upper()
        return self.spelled((is_own and routine_name(symbol)) or self.label)

    def names(self) -> list[tuple[str, bool]]:
        """Each variable, and whether it is an argument."""

        def ask() -> str:
            listed = self.image.channel.attempt(f"-stack-list-variables {self._options} 0") or {}
            return " ".join(f"{one['name']}={one.get('arg', '')}" for one in listed.get("variables", ()))

        entries = self.image.remembered((self.code, ""), ask).split()
        return [(entry.partition("=")[0], not entry.endswith("=")) for entry in entries]

    def evaluator(self) -> Evaluator:
        scopes = []
        frame: GdbFrame | None = self
        while frame:
            scopes.append(Scope(frame, tuple(name for name, _ in frame.names())))
            frame = frame._parent() if PARENT_FRAME in scopes[-1].names else None
        return Evaluator(scopes, self.image.sources.surroundings(self.file, self.line))

    def number(self, path: str) -> int:
        if found := re.search(r"0x[0-9a-f]+|^-?\d+", self.printed(path, exact=True)):
            return int(found[0], 0) % (1 << 8 * self.pointer_size)
        raise EvaluationError("It is not in memory.")

    def type_name(self, path: str) -> str:
        return self._fact(f"whatis/m {_as_c(path)}")

    def definition(self, path: str) -> str:
        return self._fact(f"ptype/m {_as_c(path)}")

    def pascal_definition(self, path: str) -> str:
        def ask() -> str:
            if path.isidentifier() and self.is_type(path):
                return self._console(f"ptype {path}", "pascal")
            self._console(f"set $shown = {_as_c(path)}")
            return self._console("ptype $shown", "pascal")

        return self.image.remembered((self.code, _INDEX.sub("[]", path)), ask)

    def converted(self, path: str, number: float) -> str:
        return self._fact(f"output (typeof({_as_c(path)})) {number}")

    def size(self, path: str) -> int:
        size = self._fact(f"output sizeof({_as_c(path)})")
        return int(size) if size.isdigit() else 0

    def is_type(self, name: str) -> bool:
        try:
            return " is a typedef" in self._fact(f"info address {name}")
        except EvaluationError:
            return False

    def is_code(self, name: str) -> bool:
        return " is a function " in self._fact(f"info address {name}")

    def address(self, path: str) -> int | None:
        try:
            found = re.search(r"0x[0-9a-f]+", self.printed(f"&{_as_c(path)}", exact=True))
        except EvaluationError as error:
            if "Cannot access memory" in str(error):
                raise
            return None
        return int(found[0], 16) if found else None

    def printed(self, path: str, exact: bool = False) -> str:
        if not exact:
            return self._console(f"output/d {_as_c(path)}")
        try:
            command = f"-data-evaluate-expression {self._options} --language c {{}}"
            return str(self.image.channel.ask(command, _as_c(path))["value"])
        except RefusalError as refusal:
            raise EvaluationError(refusal.reason) from None

    def read(self, address: int, count: int) -> bytes:
        if count <= 0:
            return b""
        answer = self.image.channel.attempt(f"-data-read-memory-bytes {address % 2**64} {count}") or {}
        data = bytes.fromhex("".join(block["contents"] for block in answer.get("memory", ())))
        if len(data) != count:
            raise EvaluationError(f"The memory at ${address % 2**64:X} cannot be read.")
        return data

    def byte_of(self, path: str, index: int) -> int:
        return int(self._console(f"output/u ((unsigned char[{self.size(path)}]) {_as_c(path)})[{index}]"))

    def spelled(self, name: str) -> str:
        return self.image.sources.spelled(name, self.file)

    @property
    def _options(self) -> str:
        return f"--thread {self.thread} --frame {self.level}"

    def _fact(self, command: str) -> str:
        """What is the same each time that the program is here."""
        return self.image.remembered((self.code, _INDEX.sub("[]", command)), lambda: self._console(command))

    def _console(self, command: str, language: str = "c") -> str:
        try:
            printed = self.image.channel.console(command, f"{self._options} --language {language}")
        except RefusalError as refusal:
            raise EvaluationError(refusal.reason) from None
        return printed.strip().removeprefix("type = ")

    def _parent(self) -> "GdbFrame | None":
        try:
            wanted, register = self.number(PARENT_FRAME), "$rbp" if self.pointer_size == 8 else "$ebp"
            callers = self.image.frames(self.thread, SEARCHED_FRAMES, self.level + 1)
            return next((frame for frame in callers if frame.file and frame.number(register) == wanted), None)
        except EvaluationError:
            return None
