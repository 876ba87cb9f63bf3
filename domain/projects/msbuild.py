"""Evaluates one MSBuild file as MSBuild does: all properties in document order, then the items.

The project's own imports are followed. Targets are not run.
"""

from collections.abc import Iterable, Iterator, Mapping

from attrs import frozen

from domain.projects.conditions import holds
from domain.projects.faults import Budget
from domain.projects.imports import Imports, is_followed
from domain.projects.macros import REFERENCE, Macros, is_resolved, resolved_entries, unescaped, unknown_names
from domain.projects.written_paths import MAX_PATHS, beside, split_folder, stem
from domain.projects.xml_tree import Element

MAX_CONDITION_CHARACTERS = 1_000_000


@frozen
class Item:
    kind: str
    """The element's name, in lower case."""
    include: str
    element: Element


class Evaluation:
    def __init__(
        self,
        name: str,
        project: Element,
        variables: Mapping[str, str],
        overrides: Mapping[str, str],
        imports: Imports | None = None,
    ) -> None:
        """`variables` are start values that the file may replace; `overrides` win, like `msbuild /p:`."""
        fixed = {
            "MSBuildProjectName": stem(name),
            "MSBuildProjectFile": split_folder(name)[1],
            "MSBuildProjectDirectory": ".",
            "MSBuildThisFileDirectory": ".\\",
            **overrides,
        }
        self._fixed = {key.lower() for key in fixed}
        self._macros = Macros({key: _escape(value) for key, value in [*variables.items(), *fixed.items()]})
        self._lines: dict[str, int] = {}
        self._spellings: dict[str, str] = {}
        self._imports = imports or Imports(None)
        self._imported: set[int] = set()
        self._item_groups: list[Element] = []
        self._unknown_in_files: list[str] = []
        self._conditions = Budget(MAX_CONDITION_CHARACTERS, "the conditions have more than {} characters in all.")
        self._item_count = Budget(2 * MAX_PATHS, "it has more than {} items.")
        self._read(project, "")
        self.items = tuple(item for group in self._item_groups for item in self._items(group))

    @property
    def names(self) -> list[str]:
        """Of the properties that were assigned, as first spelled."""
        return list(self._spellings.values())

    def imported_path(self, element: Element, file: str) -> str | None:
        """What an <Import> in `file` names, from the project's folder; None if that is not to be followed."""
        self._enter(file)
        written = element.attribute("Project")
        path = unescaped(self._macros.expand(written, element.line)).strip()
        if not is_followed(written, path):
            return None
        if not is_resolved(path):
            self._unknown_in_files += unknown_names(path)
            return None
        return path if _is_anchored(written) else beside(file, path)

    def value(self, name: str) -> str | None:
        """None if the property is unset, is empty or depends on an unknown macro."""
        value = self._macros.get(name)
        return unescaped(value) if value and is_resolved(value) else None

    def is_set(self, name: str) -> bool:
        return bool(self._macros.get(name))

    def expanded(self, name: str) -> str:
        """Returns the property's text with its escapes and its unknown macros."""
        return self._macros.get(name) or ""

    def entries(self, name: str) -> list[str]:
        return _entries(self._macros.get(name) or "")

    def unknown_variables(self, properties: Iterable[str]) -> list[str]:
        """The macros that nothing defines, in these properties, in items and in imports."""
        in_properties = (name for key in properties for name in unknown_names(self._macros.get(key) or ""))
        return [*in_properties, *self._unknown_in_files]

    def line(self, name: str) -> int | None:
        """Where the property was last assigned."""
        return self._lines.get(name.lower())

    def _read(self, root: Element, file: str) -> None:
        for group in self._groups(root):
            if group.is_named("ItemGroup"):
                self._item_groups.append(group)
            elif group.is_named("PropertyGroup"):
                for element in self._active_children(group):
                    self._assign(element)
            elif group.is_named("Import"):
                self._import(group, file)
            elif group.is_named("ImportGroup") and self._applies(group, file):
                for element in group.children:
                    self._import(element, file)

    def _import(self, element: Element, file: str) -> None:
        path = self.imported_path(element, file)
        if path is None or not self._applies(element, file):
            return
        with self._imports.entered(path, element.line) as root:
            # MSBuild reads a file once, however often it is imported.
            if root is not None and id(root) not in self._imported:
                self._imported.add(id(root))
                self._enter(path)
                self._read(root, path)
                self._enter(file)

    def _enter(self, file: str) -> None:
        self._macros.define("MSBuildThisFileDirectory", _escape(split_folder(file)[0] or ".\\"))

    def _applies(self, element: Element, file: str = "") -> bool:
        """Exists starts at the project's folder, but in the condition of an import at the importing `file`."""
        condition = element.attribute("Condition")
        self._conditions.spend(len(condition), element.line)
        folder = "" if _is_anchored(condition) else file

        def exists(path: str) -> bool:
            return self._imports.exists(beside(folder, unescaped(path)), element.line)

        return holds(condition, self._macros, element.line, exists)

    def _active_children(self, parent: Element) -> Iterator[Element]:
        # Lazy, like _groups: each condition must see the properties assigned before it.
        if self._applies(parent):
            yield from filter(self._applies, parent.children)

    def _groups(self, parent: Element) -> Iterator[Element]:
        for child in parent.children:
            if not child.is_named("Choose"):
                yield child
            elif branch := next(filter(self._applies, child.children), None):
                yield from self._groups(branch)

    def _assign(self, element: Element) -> None:
        name, text = element.name.lower(), element.text
        if name in self._fixed:
            return
        if text and self._macros.get(name) is None:
            # Delphi ends every list with the list itself, to inherit from the parent configuration.
            text = ";".join(entry for entry in text.split(";") if not _is_reference_to(name, entry))
            if not text:
                return
        self._macros.define(name, self._macros.expand(text, element.line))
        self._lines[name] = element.line
        self._spellings.setdefault(name, element.name)

    def _items(self, group: Element) -> Iterator[Item]:
        for element in self._active_children(group):
            includes = self._macros.expand(element.attribute("Include"), element.line)
            self._unknown_in_files += unknown_names(includes)
            for include in _entries(includes):
                self._item_count.spend(1, element.line)
                yield Item(element.name.lower(), include, element)


def _is_anchored(text: str) -> bool:
    """These two are absolute in MSBuild. Here they start at the project's folder, whichever file uses them."""
    return any(
        found.lower() in ("msbuildthisfiledirectory", "msbuildprojectdirectory") for found in REFERENCE.findall(text)
    )


def _is_reference_to(name: str, text: str) -> bool:
    reference = REFERENCE.fullmatch(text.strip())
    return reference is not None and reference[1].lower() == name


def _entries(text: str) -> list[str]:
    # Split first: %3B is a semicolon that belongs to the entry.
    return [unescaped(entry) for entry in resolved_entries(text)]


def _escape(text: str) -> str:
    return text.replace("%", "%25")
