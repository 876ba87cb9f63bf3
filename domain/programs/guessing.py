"""Choosing among files of one name, where no compiler's rule decides."""

from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple

_PLATFORM_FOLDERS = """
    aarch64 aix amicommon amiga android arm aros atari avr beos bsd carbon cocoa darwin dragonfly embedded emx freebsd
    gba go32v2 haiku i386 i8086 ios java jvm linux m68k macos mips mipsel morphos msdos nativent nds netbsd netware
    netwlibc openbsd os2 osx palmos posix powerpc powerpc64 solaris sparc sparc64 symbian unix watcom wii win win16
    win32 win64 wince x86_64
"""
_PLATFORMS = frozenset(_PLATFORM_FOLDERS.split())


class Namesakes(NamedTuple):
    paths: Sequence[PurePath] = ()
    is_guess: bool = False
    """Even if there is only one."""
    is_installed: bool = False
    """An installation has one for each platform, which is no guess."""


def likeliest(namesakes: Sequence[PurePath], user: PurePath, defines: Collection[str]) -> PurePath:
    """Returns the one beside the user, else the nearest of those that are not for another platform."""

    def likelihood(path: PurePath) -> tuple[bool, bool, int, int]:
        return (path.parent == user.parent, not _is_foreign(path, defines), shared_depth(path, user), -len(path.parts))

    return max(namesakes, key=likelihood)


def shared_depth(first: PurePath, second: PurePath) -> int:
    """Counts the leading folders that two paths have in common."""
    pairs = enumerate(zip(first.parts, second.parts, strict=False))
    return next((depth for depth, (left, right) in pairs if left != right), min(len(first.parts), len(second.parts)))


def _is_foreign(path: PurePath, defines: Collection[str]) -> bool:
    platforms = {part.lower() for part in path.parts[-4:-1]} & _PLATFORMS
    return any(not any(symbol in defines for symbol in (name, f"cpu{name}", f"ms{name}dows")) for name in platforms)
