"""The two files in which Delphi repeats its options for MSBuild: `EnvOptions.proj` and `environment.proj`."""

import re

from domain.projects import xml_tree
from domain.projects.environment import Library, Pairs
from domain.projects.faults import reported_for
from domain.projects.macros import unescaped

_PLATFORM = re.compile(r"'\$\(Platform\)'\s*==\s*'(\w+)'", re.IGNORECASE)
_LISTS = ("LibraryPath", "BrowsingPath", "NamespaceSearchPath")


def read_libraries(name: str, data: bytes) -> tuple[Library, ...]:
    """Reads `EnvOptions.proj`. Before Delphi XE2 it has no platforms, and says Win32 in place of Delphi."""
    with reported_for(name):
        root = xml_tree.parse(data, "Project")
    lists: dict[str, dict[str, str]] = {}
    for group in root.descendants("PropertyGroup"):
        condition = _PLATFORM.search(group.attribute("Condition"))
        own = lists.setdefault(condition[1] if condition else "Win32", {})
        for kind in _LISTS:
            if text := group.child(f"Delphi{kind}").text or group.child(f"Win32{kind}").text:
                own[kind] = unescaped(text).replace(f"$(Delphi{kind})", own.get(kind, ""))
    return tuple(Library(platform, *(own.get(kind, "") for kind in _LISTS)) for platform, own in lists.items() if own)


def read_variables(name: str, data: bytes) -> Pairs:
    """Reads `environment.proj`."""
    with reported_for(name):
        root = xml_tree.parse(data, "Project")
    elements = (element for group in root.descendants("PropertyGroup") for element in group.children)
    return tuple((element.name, unescaped(element.text)) for element in elements if element.text)
