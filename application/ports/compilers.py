"""The compilers of this machine, and the files that a build needs besides the project's. Calls block."""

from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Protocol

from attrs import frozen

from domain.builds.staleness import Version


@frozen
class Studio:
    """An installation of Delphi. What it lacks is None."""

    root: PurePath
    environment: Mapping[str, str]
    """As its command prompt sets it. Before Delphi 2007 there is none, and no MSBuild."""
    msbuild: PurePath | None
    dcc32: PurePath | None


@frozen
class FreePascal:
    executable: PurePath
    version: str
    target: str
    """Such as x86_64-linux."""


class Compilers(Protocol):
    def studio(self, root: str | None) -> Studio | None: ...

    def msbuild(self, studio: Studio | None, named: str | None) -> PurePath:
        """The named one, if it lies where only installers write; else the Studio's or the system's. Or it raises."""

    def free_pascal(self) -> FreePascal | None: ...

    def lazbuild(self) -> PurePath | None: ...


class BuildFiles(Protocol):
    """On the real disk, where compilers look, and outside the journal."""

    def scratch_folder(self) -> PurePath:
        """New, and the user's alone."""

    def make_folder(self, folder: PurePath) -> None:
        """With its parents. A `.dai` among them ignores itself in git."""

    def create(self, file: PurePath, content: bytes | str) -> bool:
        """False if it exists. Text is written as the system spells file names."""

    def read(self, file: PurePath) -> bytes | None: ...

    def remove(self, path: PurePath) -> None:
        """A file, or a folder with its content. It never fails."""

    def delete(self, file: PurePath) -> None:
        """Raises `io_error` if the file stays."""

    def rename(self, file: PurePath, new_name: PurePath) -> None: ...

    def version(self, file: PurePath) -> Version | None:
        """None for what is no plain file, or cannot be read."""

    def times(self, files: Iterable[PurePath]) -> dict[PurePath, int]:
        """When those that exist were last written, in nanoseconds."""
