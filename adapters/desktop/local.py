"""The `Desktop` port."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePath

from attrs import evolve, frozen
from filelock import FileLock, Timeout

from adapters.desktop import go_between, lazarus, programs
from application.ports.desktop import HeldProcess, Identity, Program, SeenProcess, Started
from domain.builds.environment import for_child, withheld
from domain.errors import Code, DaiError
from domain.executables import architecture_of

if sys.platform == "win32":
    from adapters.desktop import win32 as system
else:
    from adapters.desktop import posix as system

_LOCK_SECONDS = 15


@frozen
class LocalDesktop:
    _home: Path
    _token: Callable[[], str | None]
    _delphis: Callable[[], Mapping[Path, Program]]
    """The versions of the installed ones."""
    _passed: Callable[[], Sequence[str]] = tuple
    """The names of the variables that the owner lets an IDE, and so its programs, have."""

    def processes(self, is_wanted: Callable[[PurePath], bool]) -> Sequence[SeenProcess]:
        try:
            return system.processes(is_wanted)
        except OSError as error:
            raise DaiError(Code.IO_ERROR, f"The processes could not be listed: {error}.") from error

    def program(self, executable: PurePath) -> Program | None:
        # A relative path would start in the client's working directory, where an agent can write.
        if not (executable.is_absolute() and os.path.isfile(executable)):
            return None
        return evolve(
            self._delphis().get(Path(executable)) or Program(ide_version=lazarus.version(Path(executable))),
            architecture=architecture_of(programs.header(executable)),
            file_version=system.file_version(executable),
        )

    def hold(self, identity: Identity) -> HeldProcess | None:
        held = system.hold(identity.process_id)
        return held if held and held.identity == identity and not held.has_ended() else None

    def start(self, executable: PurePath, arguments: Sequence[str]) -> Started:
        programs.refuse_script(executable)
        inherited = system.session_variables() | dict(os.environ)
        token = self._token()
        passed = tuple(self._passed())
        environment = for_child(inherited, {}, token, passed)
        order = {
            "args": [str(executable), *arguments],
            "executable": str(executable),
            "cwd": str(executable.parent),
            "env": environment | {"DAI_HOME": str(self._home)},
        }
        with go_between.ordered(order) as (_, answer):
            held = system.hold(answer["process_id"]) if "process_id" in answer else None
        if held is None:
            raise DaiError(Code.IO_ERROR, f"Could not start {executable}: {answer.get('error', 'it is gone')}.")
        lacks_display = sys.platform == "linux" and not environment.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
        return Started(held, lacks_display, withheld(inherited, token, passed))

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        try:
            with FileLock(self._home / "launcher.lock", timeout=_LOCK_SECONDS):
                yield
        except Timeout:
            raise DaiError(Code.IDE_BUSY, "Another launcher is starting the IDE. Call again.") from None
