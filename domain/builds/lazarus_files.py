"""What a build needs to know from Lazarus's `.lpi`, `.lpk` and `packagefiles.xml`. Paths are as written."""

import re
from collections.abc import Mapping

from attrs import frozen

from domain.projects import xml_tree
from domain.projects.macros import Macros
from domain.projects.xml_tree import Element

_OWN_FOLDER = re.compile(r"\$(?:\((?:PkgDir|ProjPath)\)|(?:PkgDir|ProjPath)\(\))", re.IGNORECASE)


@frozen
class LazarusFile:
    """A project or a package."""

    resources: tuple[str, ...]
    unit_output: str
    """It may hold macros that are not known."""
    is_compiled_on_need: bool


def read(data: bytes, variables: Mapping[str, str]) -> LazarusFile:
    root = xml_tree.parse(data, "CONFIG")
    macros = Macros(variables)

    def value(parent: Element, *path: str) -> str:
        element = parent.child(*path)
        return macros.expand(_OWN_FOLDER.sub("./", element.attribute("Value").strip()), element.line)

    project, package = root.child("ProjectOptions"), root.child("Package")
    resources = (resource.attribute("FileName") for resource in project.child("General", "Resources").children)
    paths = package.child("CompilerOptions", "SearchPaths")
    return LazarusFile(
        resources=tuple(filter(None, resources)),
        unit_output=value(paths, "UnitOutputDirectory"),
        is_compiled_on_need=value(package, "AutoUpdate").lower() in ("", "asneeded"),
    )


def package_links(data: bytes) -> list[tuple[str, str]]:
    """The name and file of each package that the user's Lazarus has opened."""
    links = xml_tree.parse(data, "CONFIG").child("UserPkgLinks").children
    return [(link.child("Name").attribute("Value"), link.child("Filename").attribute("Value")) for link in links]
