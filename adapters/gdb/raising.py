"""Exceptions, seen through breakpoints in Free Pascal's library, which has symbols but no debug information."""

import sys
from contextlib import suppress
from enum import IntEnum, StrEnum

from attrs import frozen

from adapters.gdb.channel import Record
from adapters.gdb.frames import GdbFrame, Image
from domain.debugging import faults
from domain.debugging.expressions import EvaluationError
from domain.debugging.places import class_name, number_at, string_at

_LONGEST_MESSAGE = 2000
_PARENT_SLOT, _MOST_ANCESTORS = 2, 64
_FAULT_CODE = "(unsigned)$_siginfo.ExceptionCode" if sys.platform == "win32" else "$_siginfo.si_code"
_ARGUMENTS = {
    "i386": ("$eax", "$edx"),
    "i386:x86-64": ("$rcx", "$rdx") if sys.platform == "win32" else ("$rdi", "$rsi"),
    "aarch64": ("$x0", "$x1"),
}


class Hook(StrEnum):
    RAISE = "FPC_RAISEEXCEPTION"
    ERROR = "FPC_BREAK_ERROR"
    RERAISE = "FPC_RERAISE"
    HANDLER = "FPC_POPADDRSTACK"
    """The first call of every `except` and `finally`, where exceptions are long jumps."""
    UNWIND = "__$dll$kernel32$RtlUnwindEx"
    """On Win64 they are not. There, this call is told the handler's address."""


class _Stage(IntEnum):
    """A signal becomes a run-time error, and that an exception. Only the first of them stops."""

    SIGNAL = 1
    ERROR = 2
    RAISE = 3


@frozen
class Raised:
    exception_class: str | None
    message: str | None


class Hooks:
    def __init__(self, image: Image) -> None:
        self._image = image
        self._numbers: dict[Hook, str] = {}
        self._enabled = {Hook.RAISE, Hook.ERROR}
        self._last: dict[int, tuple[_Stage, int]] = {}
        for hook in Hook:
            # By its name it is also found in each library, which has a run-time library of its own.
            self._place(hook, f"*'{hook}'" if hook is Hook.UNWIND else hook.value)

    def expect_handler(self, frame: GdbFrame) -> None:
        """At `UNWIND`: moves `HANDLER` to where the thread will go on."""
        if old := self._numbers.pop(Hook.HANDLER, None):
            self._image.channel.ask(f"-break-delete {old}")
        self._place(Hook.HANDLER, f"*{frame.number('$rdx')}")

    def _place(self, hook: Hook, location: str) -> None:
        command = f"-break-insert {'' if hook in self._enabled else '-d'} {{}}"
        if made := self._image.channel.attempt(command, location):
            self._numbers[hook] = made["bkpt"]["number"]

    def of(self, number: str | None) -> Hook | None:
        return next((hook for hook, own in self._numbers.items() if own == number), None)

    def switch(self, hook: Hook, on: bool) -> None:
        if hook in self._numbers and on != (hook in self._enabled):
            self._image.channel.ask(f"-break-{'enable' if on else 'disable'} {self._numbers[hook]}")
            self._enabled ^= {hook}

    def signalled(self, stop: Record, frame: GdbFrame) -> Raised:
        self._last[frame.thread] = (_Stage.SIGNAL, int(frame.code, 16))
        code = None
        with suppress(EvaluationError):
            code = frame.number(_FAULT_CODE)
        return Raised(*faults.of_signal(stop.get("signal-name", ""), stop.get("signal-meaning", ""), code))

    def raised(self, hook: Hook, stop: Record, frame: GdbFrame) -> Raised | None:
        """None for what does not stop the program."""
        default = "i386" if frame.pointer_size == 4 else "i386:x86-64"
        stage = _Stage.RAISE if hook is Hook.RAISE else _Stage.ERROR
        try:
            subject, address = map(frame.number, _ARGUMENTS.get(stop["frame"].get("arch"), _ARGUMENTS[default]))
            earlier = self._last.get(frame.thread)
            self._last[frame.thread] = (stage, address)
            if earlier and earlier[0] < stage and earlier[1] == address:
                return None
            return _exception(frame, subject) if hook is Hook.RAISE else Raised(*faults.of_error(subject % 2**32))
        except EvaluationError:
            return Raised(None, None)


def _exception(frame: GdbFrame, instance: int) -> Raised | None:
    # A class's parent slot points to a pointer to that class, as an instance does.
    lineage, holder = list[str](), instance
    with suppress(EvaluationError):
        while holder and len(lineage) < _MOST_ANCESTORS:
            lineage.append(class_name(frame, holder))
            holder = number_at(frame, number_at(frame, holder) + _PARENT_SLOT * frame.pointer_size)
    if "EAbort" in lineage:
        return None
    message = None
    if "Exception" in lineage:
        text = number_at(frame, instance + frame.pointer_size)
        message = string_at(frame, text, 1, _LONGEST_MESSAGE)[:_LONGEST_MESSAGE]
    return Raised(next(iter(lineage), None), message)
