"""The option table of a `.dproj`."""

from collections import defaultdict
from collections.abc import Mapping

from attrs import evolve

from domain.errors import Code, DaiError
from domain.projects import dproj, xml_tree
from domain.projects.configurations import Configurations, Place, targeted_platforms
from domain.projects.faults import Budget, reported_for
from domain.projects.imports import Imports, Neighbours
from domain.projects.msbuild import Evaluation
from domain.projects.option_rules import inheriting, is_structural, split_inheritance
from domain.projects.option_table import OptionScope, OptionTable, OptionValue
from domain.projects.written_paths import extension
from domain.projects.xml_tree import Element

# An option set counts again for each scope that imports it, and a list for each time that it grows.
MAX_TABLE_CHARACTERS = 4_000_000

OPTIONS_WITHOUT_DPROJ = (
    "project_context shows its paths and defines. Its options are in the .cfg, .dof or .bdsproj of the same name: use "
    'file_read and file_edit, or write a .cfg with lines such as -U"..\\lib", -DTRIAL, -E"bin" or -$R+. Where there '
    "are two, change both: builds follow the .cfg, and the IDE follows the other. {$R file.res} links a resource."
)


def read_table(
    name: str,
    data: bytes,
    configuration: str | None = None,
    platform: str | None = None,
    variables: Mapping[str, str] | None = None,
    neighbours: Neighbours | None = None,
) -> OptionTable:
    """`configuration` and `platform` are the active ones, where those differ from the file's."""
    require_dproj(name)
    with reported_for(name):
        root = xml_tree.parse(data, "Project")
        imports = Imports(neighbours)
        project = dproj.evaluate(name, root, variables or {}, configuration, platform, imports)
        collector = _Collector(Configurations(root), project, imports)
        collector.collect(root, Place(), "")
    active = dproj.active_platform(project)
    platforms = targeted_platforms(root) or tuple(filter(None, [active]))
    return OptionTable(
        collector.scopes(), platforms, dproj.active_configuration(project), active or next(iter(platforms), None)
    )


def require_dproj(name: str) -> None:
    if extension(name) != ".dproj":
        raise DaiError(Code.UNSUPPORTED, f"{name} is no .dproj. Only a Delphi project file has these settings.")


def is_option(element: Element) -> bool:
    """A property with a condition of its own belongs to no scope."""
    return not is_structural(element.name) and not element.attribute("Condition").strip()


class _Collector:
    def __init__(self, configurations: Configurations, project: Evaluation, imports: Imports) -> None:
        self._configurations = configurations
        self._project = project
        self._imports = imports
        self._seen: set[tuple[int, Place]] = set()
        self._texts: dict[Place, dict[tuple[str, str], OptionValue]] = defaultdict(dict)
        self._size = Budget(MAX_TABLE_CHARACTERS, "the options of all configurations have more than {} characters.")

    def collect(self, parent: Element, within: Place, file: str) -> None:
        for child in parent.children:
            self._size.spend(_bulk(child), child.line)
            place = self._configurations.place(child, within)
            if place is None:
                continue
            if child.is_named("PropertyGroup"):
                for element in filter(is_option, child.children):
                    self._assign(place, element, file)
            elif child.is_named("ImportGroup"):
                self.collect(child, place, file)
            elif child.is_named("Import") and (path := self._project.imported_path(child, file)):
                with self._imports.entered(path, child.line) as root:
                    if root is not None and (id(root), place) not in self._seen:
                        self._seen.add((id(root), place))
                        self.collect(root, place, path)

    def scopes(self) -> tuple[OptionScope, ...]:
        scopes = []
        for key, name, parent in self._configurations.all:
            scopes.append(self._filled(OptionScope(key, name, None, parent), Place(key)))
            places = [place for place in self._texts if place.platform and place.configuration.lower() == key.lower()]
            scopes += [self._filled(OptionScope(place.key, name, place.platform, key), place) for place in places]
        return tuple(scopes)

    def _assign(self, place: Place, element: Element, file: str) -> None:
        values, key = self._texts[_folded(place)], (file, element.name.lower())
        earlier = values.get(key)
        text = inheriting(element.name, element.text, earlier.value) if earlier else element.text
        self._size.spend(len(text), element.line)
        values[key] = OptionValue(earlier.name if earlier else element.name, text, option_set=file or None)

    def _filled(self, scope: OptionScope, place: Place) -> OptionScope:
        values = []
        for written in self._texts.get(_folded(place), {}).values():
            value, merged = split_inheritance(written.name, written.value)
            values.append(evolve(written, value=value, merged=merged))
        return evolve(
            scope,
            values=tuple(value for value in values if not value.option_set),
            imported=tuple(value for value in values if value.option_set),
        )


def _bulk(group: Element) -> int:
    """About its characters as written, without the values."""
    elements = (group, *group.children) if group.is_named("PropertyGroup") else (group,)
    return sum(2 * len(each.name) + 5 + sum(len(value) for _, value in each.attributes) for each in elements)


def _folded(place: Place) -> Place:
    """A file may spell the key of the base configuration in any case."""
    return Place(platform=place.platform) if place.configuration.lower() == "base" else place
