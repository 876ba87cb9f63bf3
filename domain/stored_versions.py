"""The `version` that each of DAI's own TOML and JSON files has."""

from pathlib import PurePath

from domain.errors import Code, DaiError


def check_version(place: PurePath | str, version: object, known: int) -> None:
    """Refuses any version but `known`. Only a higher number means that DAI has to be upgraded."""
    if version == known:
        return
    if isinstance(version, int | float) and version > known:
        raise DaiError(Code.NEWER_FORMAT, f"{place} has version {version}; this DAI reads {known}. Upgrade DAI.")
    cause = "is in quotes, which make it a text" if isinstance(version, str) else "is none that DAI has written"
    raise DaiError(Code.INVALID_SETTINGS, f"{place}: the version {cause}. Write the plain number {known}.")
