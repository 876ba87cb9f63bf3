"""Starting compilers and the user's programs: no shell, no standard input, and none of DAI's secrets."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Protocol

from attrs import field, frozen

from domain.builds.output import Output


@frozen
class Command:
    executable: PurePath
    arguments: tuple[str, ...]
    directory: PurePath
    environment: Mapping[str, str] = field(factory=dict, repr=False)
    """Changes to the server's own. An empty value removes a variable."""
    output_page: int = 1252
    """The code page of output that is not UTF-8."""
    forced_output_page: int = 0
    """The code page of all output without a BOM, if the caller knows it."""
    parameter_line: str | None = None
    """What a Pascal program gets on Windows in place of `arguments`, which are quoted as C programs read them."""
    project_variables: Mapping[str, str] = field(factory=dict)
    """Those that a project file sets for its program. They come last, and none counts as a secret."""
    inherits_variables: bool = True
    """Without it, the process has `project_variables` alone."""


class Process(Protocol):
    """Whatever it started ends with it."""

    @property
    def process_id(self) -> int: ...

    @property
    def exit_code(self) -> int | None:
        """None while it runs. Negative for a signal."""

    def output(self) -> Output:
        """Blocks. Both streams, so far."""

    async def wait(self, seconds: float) -> bool:
        """Whether it has ended. Cancelling leaves it running."""

    async def stop(self) -> None: ...


class HeldProcess(Process, Protocol):
    """One that waits before its first instruction, so that a debugger can attach."""

    @property
    def is_stand_in(self) -> bool:
        """Whether another program holds its place, and executes it when released."""

    def release(self) -> None: ...

    def end(self) -> None:
        """`stop` for a worker thread. It does not wait."""


class Peer(Protocol):
    """A child that DAI talks to. Calls block. It is expected to end at the end of its input, and is ended if not."""

    def write(self, data: bytes) -> None:
        """Lost if it has ended."""

    def read_line(self) -> bytes:
        """From its standard output alone. Empty once it has ended."""

    def end(self) -> None:
        """At once."""


class Processes(Protocol):
    async def start(self, command: Command) -> Process:
        """Raises `io_error` if it cannot be started."""

    async def hold(self, command: Command) -> HeldProcess:
        """As `start`. It ends even if the server is killed."""

    async def converse(self, command: Command, dependant: int | None = None) -> Peer:
        """As `start`. It ends even if the server is killed, and off Windows so does the process `dependant` then."""

    def withheld(self, changes: Mapping[str, str] | None = None) -> tuple[str, ...]:
        """Blocks. The names of the variables, besides DAI's own, that a process with these changes does not get."""

    async def close(self) -> None:
        """Ends them all, and starts no more."""
