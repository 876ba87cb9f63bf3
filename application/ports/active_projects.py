"""The project that `project_activate` last chose, for each place in which DAI is started. Calls block."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import Protocol


class ActiveProjects(Protocol):
    def recall(self, started_in: Sequence[PurePath]) -> PurePath | None: ...

    def remember(self, started_in: Sequence[PurePath], project: PurePath) -> None: ...
