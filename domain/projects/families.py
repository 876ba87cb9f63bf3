"""Libraries keep one project file for each Delphi version. Such a family counts as one project."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from domain.projects.versions_in_names import VersionInName, version_in

_LAZARUS_SUFFIXES = (".lpi", ".lpk", ".lpr")


class Family(NamedTuple):
    file: PurePath
    """The version that was taken."""
    other_versions: tuple[PurePath, ...] = ()
    """The newest first."""
    compiler_version: float | None = None
    """What the name of `file` says."""
    is_installed: bool = False

    @property
    def files(self) -> tuple[PurePath, ...]:
        return (self.file, *self.other_versions)


class _Member(NamedTuple):
    file: PurePath
    version: VersionInName


def families_of(files: Iterable[PurePath], root: PurePath, installed: Sequence[float] = ()) -> list[Family]:
    """Groups the project files that differ only in a version. `installed` has the preferred CompilerVersion first."""
    alike: dict[tuple[object, ...], list[_Member]] = {}
    families = []
    for file in files:
        below = file.relative_to(root) if file.is_relative_to(root) else file
        names = [*below.parts[:-1], file.stem]
        versions = [version_in(name, is_folder=True) for name in names[:-1]]
        versions.append(version_in(file.stem, is_folder=False))
        found = [version for version in reversed(versions) if version]
        if not found:
            families.append(Family(file))
            continue
        pattern = [version.rest if version else name.lower() for name, version in zip(names, versions, strict=True)]
        version = max(found, key=lambda version: version.is_sure)
        if "packages/*" in "/".join(pattern):
            version = version._replace(is_sure=True)
        alike.setdefault((is_for_lazarus(file), *pattern), []).append(_Member(file, version))
    for members in alike.values():
        families += _families_among(members, installed)
    return families


def is_for_lazarus(file: PurePath) -> bool:
    return file.suffix.lower() in _LAZARUS_SUFFIXES


def _families_among(members: list[_Member], installed: Sequence[float]) -> Iterator[Family]:
    if not any(member.version.is_sure for member in members):
        yield from (Family(member.file) for member in members)
        return
    # One `d29` or `280` shows that `d12` and `120` beside it are package numbers too.
    counts_packages = any(version.as_package_number and not version.as_release for _, version in members)
    versions = {file: _compiler_version(version, counts_packages) for file, version in members}
    files = sorted(versions, key=lambda file: (-(versions[file] or 0), len(file.stem), file))
    fitting = (file for version in installed for file in files if versions[file] == version)
    taken = next(fitting, files[0])
    yield Family(taken, tuple(file for file in files if file != taken), versions[taken], versions[taken] in installed)


def _compiler_version(version: VersionInName, counts_packages: bool) -> float | None:
    if counts_packages:
        return version.as_package_number or version.as_release
    return version.as_release or version.as_package_number
