"""Each project's last build, and which projects are being built."""

import asyncio
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePath

from attrs import frozen

from domain.builds.diagnostics import Diagnostic
from domain.errors import Code, DaiError
from domain.projects.model import Workspace

BUILD_URI = "dai://build"
_KEPT_BUILDS = 256
_KEPT_LOG_CHARACTERS = 16 * 2**20


@frozen(kw_only=True)
class Outcome:
    succeeded: bool
    diagnostics: tuple[Diagnostic, ...] = ()
    log: str = ""
    exit_code: int | None = None
    timed_out: bool = False
    notes: tuple[str, ...] = ()


@frozen(kw_only=True)
class Build:
    project: PurePath
    full: bool
    compiler: str
    configuration: str | None
    platform: str | None
    target: PurePath | None
    duration_ms: int
    saved_files: tuple[PurePath, ...]
    outcome: Outcome
    withheld_variables: tuple[str, ...] = ()
    foreign_count: int = 0
    """How many of the diagnostics, at their end, are warnings and hints about others' sources."""


class Builds:
    def __init__(self, changed: Callable[[str], None]) -> None:
        self._changed = changed
        self._last: dict[PurePath, Build] = {}
        self._under_way: dict[PurePath, asyncio.Event] = {}

    def last(self, projects: Collection[PurePath]) -> Build | None:
        return next((build for file, build in reversed(self._last.items()) if file in projects), None)

    def last_in(self, workspace: Workspace) -> Build | None:
        """Of any of its projects, open or only found."""
        return self.last({*(project.file for project in workspace.guarded), *workspace.found.family_of})

    def keep(self, build: Build) -> None:
        self._last.pop(build.project, None)
        self._last[build.project] = build
        while len(self._last) > _KEPT_BUILDS or (len(self._last) > 1 and self._log_size() > _KEPT_LOG_CHARACTERS):
            del self._last[next(iter(self._last))]
        self._changed(BUILD_URI)

    def check_idle(self, project: PurePath) -> None:
        if project in self._under_way:
            raise DaiError(
                Code.ALREADY_RUNNING,
                f"{project} is being built, and no second build was started. build_diagnostics waits for its result.",
            )

    @contextmanager
    def claimed(self, projects: Sequence[PurePath]) -> Iterator[None]:
        for project in projects:
            self.check_idle(project)
        ended = asyncio.Event()
        self._under_way |= dict.fromkeys(projects, ended)
        try:
            yield
        finally:
            self._under_way = {file: event for file, event in self._under_way.items() if event is not ended}
            ended.set()

    async def wait(self, project: PurePath) -> bool:
        """Whether there was a build to wait for."""
        ended = self._under_way.get(project)
        return ended is not None and await ended.wait()

    def _log_size(self) -> int:
        return sum(len(build.outcome.log) for build in self._last.values())
