"""Where Free Pascal's run-time library keeps the sources for one target."""

from domain.projects.lazarus_options import WINDOWS

MARKER = "Makefile.fpc"
"""The library has no package file. This one in its folder stands for it."""
_BSD = ("darwin", "ios", "freebsd", "netbsd", "openbsd", "dragonfly")
_UNIX = ("linux", "android", "solaris", "aix", "haiku", "beos", *_BSD)
_BUILT_ON = {"android": "linux", "ios": "darwin"}
_OF_EVERY_TARGET = ("inc", "objpas", "objpas/sysutils", "objpas/classes")


def folders(processor: str, system: str) -> list[str]:
    """Returns them below `rtl`, in the order in which its makefiles search them. Not all of them exist."""
    families = [system]
    if system in _BUILT_ON:
        families.append(_BUILT_ON[system])
    if system in _BSD:
        families.append("bsd")
    if system in _UNIX:
        families.append("unix")
    found = [folder for family in families for folder in (family, f"{family}/{processor}")]
    if system in WINDOWS:
        found += [f"{system}/wininc", "win", "win/wininc"]
    return [*found, processor, *_OF_EVERY_TARGET]
