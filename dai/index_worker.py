"""A process that reads sources for an index."""

import gc
from collections.abc import Callable
from itertools import count
from typing import Any

from attrs import evolve

from adapters.disk.local import LocalDisk
from application.indexing.reading import Reader
from application.workspace.folder_marks import FolderMarks
from application.workspace.neighbourhood import Neighbourhood
from domain.projects.model import Project

_BATCHES_BETWEEN_SWEEPS = 100
"""Includes outlive their batch, so only a full collection frees those that were dropped."""


def serve(receive: Callable[[], Any], send: Callable[[object], None]) -> None:
    disk, sources = LocalDisk(), receive()
    # An include may lie under the `never` of a project that the server has not come across. Its folder tells.
    neighbourhood = Neighbourhood(disk, FolderMarks(disk), Project, sources.boundary.restrictions.known)
    reader = Reader(disk, sources._replace(boundary=evolve(sources.boundary, restrictions=neighbourhood)))
    send("ready")
    gc.freeze()
    # A syntax tree is all cycles, and is of use until its file is done. One collection for each batch is enough.
    gc.disable()
    for number in count(1):
        send(reader.read(receive()))
        gc.collect(0 if number % _BATCHES_BETWEEN_SWEEPS else 2)
