"""A step as a goal. gdb forgets its own step at any stop, even one that the user never sees."""

from attrs import define

from adapters.gdb.frames import COUNTED_FRAMES, Image
from application.ports.debugger import Motion
from domain.errors import Code, DaiError

CONTINUE = "-exec-continue"


@define
class Step:
    image: Image
    motion: Motion
    thread: int
    depth: int
    line: int | None
    is_unwinding: bool = False
    """An exception is on its way to a handler, by a jump that gdb would not follow."""

    @classmethod
    def begin(cls, image: Image, motion: Motion, thread: int, is_unwinding: bool) -> "Step":
        frame = image.innermost_source(thread)
        counted = image.depth(thread)
        if counted >= COUNTED_FRAMES and motion is not Motion.STEP_INTO:
            raise DaiError(
                Code.TOO_LARGE,
                f"The stack has {COUNTED_FRAMES:,} frames or more, too many to step over or out. "
                "Use step_into, or set a breakpoint and continue.",
            )
        depth = counted - (frame.level if frame else 0)
        return cls(image, motion, thread, depth, frame.line if frame else None, is_unwinding)

    def command(self) -> str | None:
        """What brings it nearer from where the thread stands. None if it is there."""
        depth = 0 if self.is_unwinding else self.image.depth(self.thread)
        deepest = {Motion.STEP_INTO: depth, Motion.STEP_OVER: self.depth}.get(self.motion, self.depth - 1)
        frame = self.image.innermost_source(self.thread, max(0, depth - deepest)) if depth else None
        if frame is None:
            return CONTINUE
        if frame.level:
            return f"-exec-finish --thread {self.thread} --frame {frame.level - 1}"
        if (depth, frame.line) != (self.depth, self.line):
            return None
        return f"-exec-{'step' if self.motion is Motion.STEP_INTO else 'next'} --thread {self.thread}"
