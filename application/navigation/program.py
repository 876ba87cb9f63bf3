"""One project as its compiler sees it: its defines, the file of each name, and the files it uses. Methods block."""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from attrs import define, evolve, field

from application.navigation.contexts import defines_for, defines_of
from application.navigation.project_rules import folders_of, naming_rules
from application.navigation.sources import Sources
from application.workspace.written import located
from domain.pascal.conditions import Defines
from domain.pascal.preprocessor import Context, Preprocessor
from domain.pascal.source import SourceFile
from domain.programs.binding import SearchRules, UnitFinder, include_names, namespace_of
from domain.programs.guessing import Namesakes, likeliest
from domain.programs.mentions import Argument, Entry
from domain.projects.model import Project
from domain.projects.written_paths import MAX_PATH_CHARACTERS
from domain.text.kinds import FileKind

_UNIT_SUFFIXES = (".pas", ".pp")


class Binding(NamedTuple):
    """The file that a unit's name or an include means."""

    path: PurePath | None = None
    guesses: tuple[PurePath, ...] = ()
    """If `path` is a guess: every file that it might be."""
    package: "Program | None" = None
    """The Lazarus package that compiles the file."""


@define
class Contents:
    """What a unit mentions, with the includes of all its branches."""

    entries: list[tuple[PurePath, Entry]] = field(factory=list)
    unit_paths: list[tuple[PurePath, Argument]] = field(factory=list)
    includes: list[tuple[PurePath, Argument, Binding]] = field(factory=list)
    """Each of these three lists names the file in which the mention stands."""
    tested: set[str] = field(factory=set)


class Program:
    """Without a project, it stands for the files that none uses. One file of a name is then no guess."""

    def __init__(self, sources: Sources, project: Project | None, package_units: Sequence[PurePath] = ()) -> None:
        self.project = project
        self.packages: Sequence[Program] = ()
        self._sources = sources
        self._files = sources.files
        self._package_units = package_units
        self._units: dict[tuple[str, PurePath], Binding] = {}
        self._by_rule: dict[Hashable, Binding] = {}
        self._reached: set[PurePath] = set()
        self._owners: dict[PurePath, Project | None] = {}
        self._includes: dict[tuple[str, PurePath], Binding] = {}
        self._contents: dict[PurePath, Contents] = {}
        self._active: dict[PurePath, set[tuple[PurePath, int]]] = {}
        self._signatures: dict[PurePath, Hashable] = {}
        self._first_users: dict[str, PurePath] = {}

    def defines(self, path: PurePath) -> Defines:
        """Returns the symbols that a unit is read with."""
        return self._defines if self.project else defines_for(self._sources.scope, self._sources.file(path))

    def unit(self, name: str, user: PurePath) -> Binding:
        """Returns the file that `user` means by this name in lower case."""
        if self.project and self.project.is_lazarus and not self._files.is_library(user):
            # A program has one unit of each name, and the first to load it decides.
            return self._unit(name, self.first_user(name) or user)
        return self._unit(name, user)

    def first_user(self, name: str) -> PurePath | None:
        return self._first_users.get(name) if self.units else None

    def include(self, written: str, includer: PurePath) -> Binding:
        key = (written.lower(), includer)
        if key not in self._includes:
            self._includes[key] = self._include(written, includer)
        return self._includes[key]

    def is_compiled(self, name: str, user: PurePath) -> bool:
        """Whether a search path or library path has the unit without its source."""
        return self._finder.is_compiled(name, user.stem)

    @cached_property
    def units(self) -> dict[PurePath, None]:
        """The main source and the workspace's units that it compiles in any branch, in the compiler's order."""
        found: dict[PurePath, None] = {}
        waiting: list[PurePath | tuple[str, PurePath]] = [*reversed(self._roots)]
        while waiting:
            step = waiting.pop()
            path = step if isinstance(step, PurePath) else self._compiled_for(*step)
            if path is None or path in found or self._files.is_library(path):
                continue
            found[path] = None
            for file, entry in reversed(self.contents(path).entries):
                may_be_inactive = entry.is_conditional and self._has_rivals(entry)
                is_passed_over = may_be_inactive and not self.is_active(path, file, entry.offset)
                waiting.insert(0 if is_passed_over else len(waiting), (entry.name.lower(), path))
        return found

    def may_use(self, files: Set[PurePath]) -> bool:
        """Whether it may use any of the files, if only through a package or by a guess."""
        if not (files.isdisjoint(self.units) and files.isdisjoint(self._reached)):
            return True
        for path in self._reaching:
            self._reached.add(path)
            if path in files:
                return True
        return False

    @cached_property
    def _reaching(self) -> Iterator[PurePath]:
        """Goes on where the last question stopped."""
        return self.reach_from(self._roots)

    def reach_from(self, roots: Sequence[PurePath]) -> Iterator[PurePath]:
        """Yields every file that these may lead to, the nearest first."""
        seen = set(roots)
        waiting = [(self, path) for path in roots]
        yield from roots
        for program, path in waiting:
            contents = program.contents(path)
            for _, _, included in contents.includes:
                yield from _every_file(included)
            for _, entry in contents.entries:
                used = program.unit(entry.name.lower(), path)
                for file in _every_file(used):
                    if file not in seen and not self._files.is_library(file):
                        seen.add(file)
                        waiting.append((used.package or program, file))
                        yield file

    def contents(self, unit: PurePath) -> Contents:
        if unit not in self._contents:
            self._contents[unit] = self._gathered(unit)
        return self._contents[unit]

    def reading_key(self, unit: PurePath) -> Hashable:
        """Equal for two programs whose preprocessor makes the same of the unit."""
        contents, defines = self.contents(unit), self.defines(unit)
        is_free_pascal = "fpc" in defines
        relevant = (name for name in defines if is_free_pascal or name in contents.tested or not name.isidentifier())
        includes = tuple(binding for _, _, binding in contents.includes)
        return frozenset((name, defines[name]) for name in relevant), includes

    def signature(self, unit: PurePath) -> Hashable:
        """Equal for two programs that read the unit alike, and mean the same files by its `uses`."""
        if unit not in self._signatures:
            used = tuple(self.unit(entry.name.lower(), unit) for _, entry in self.contents(unit).entries)
            self._signatures[unit] = (self.reading_key(unit), used)
        return self._signatures[unit]

    def is_active(self, unit: PurePath, file: PurePath, offset: int) -> bool:
        """Whether the entry or directive that starts there stands in a branch that the compiler reads."""
        if unit not in self._active:
            self._active[unit] = self._active_places(unit)
        return (file, offset) in self._active[unit]

    @cached_property
    def named_folders(self) -> set[PurePath]:
        """Those of the project, its members and its paths, for which no source is read."""
        project = self.project
        if project is None:
            return set()
        of_members = (member.parent for member in project.members)
        return {project.directory, *project.search_paths, *project.library_paths, *of_members}

    @cached_property
    def naming(self) -> SearchRules:
        """Its aliases and unit scopes alone."""
        return naming_rules(self.project)

    @cached_property
    def rules(self) -> SearchRules:
        project = self.project
        if project is None:
            return self.naming
        in_paths, inactive = self._in_paths
        members = [member for member in project.members if member not in inactive]
        if project.file.suffix.lower() == ".lpk":
            in_paths = {member.stem.lower(): member for member in members if FileKind.of(member) is FileKind.UNIT}
        return evolve(self._folder_rules, in_paths=in_paths, members=members, package_units=self._package_units)

    @cached_property
    def _folder_rules(self) -> SearchRules:
        """Enough for includes, which may hold the `in` paths."""
        project = self.project
        if project is None:
            return self.naming
        for_units, for_includes = folders_of(self._sources.scope.disk, project)
        main_folder = project.main_source.parent if project.main_source else project.directory
        return evolve(
            self.naming,
            own_folders=tuple(dict.fromkeys((project.directory, main_folder))),
            search_paths=for_units,
            include_paths=for_includes,
            library_paths=project.library_paths,
        )

    @cached_property
    def _defines(self) -> Defines:
        return defines_of(self.project, self._sources.scope.machine)

    @cached_property
    def _finder(self) -> UnitFinder:
        return UnitFinder(self.rules, self._files.in_folder)

    @cached_property
    def _in_paths(self) -> tuple[dict[str, PurePath], set[PurePath]]:
        """The main source's active `in` paths by name, and the files that only inactive ones name."""
        main = self.project.main_source if self.project else None
        active: dict[str, PurePath] = {}
        inactive: set[PurePath] = set()
        for file, entry in self.contents(main).entries if main else ():
            assert main
            for path in self._located(main.parent, [entry.path or ""]):
                if (file == main and not entry.is_conditional) or self.is_active(main, file, entry.offset):
                    active.setdefault(entry.name.lower(), path)
                else:
                    inactive.add(path)
        return active, inactive - set(active.values())

    @cached_property
    def _roots(self) -> list[PurePath]:
        """The main source, and the members that no other file of their name hides."""
        if self.project is None:
            return []
        main = self.project.main_source
        members = (member for member in self.project.members if FileKind.of(member) is FileKind.UNIT)
        taken = [member for member in members if self._finder.find(member.stem.lower(), "") in (member, None)]
        return [main, *taken] if main else taken

    def _compiled_for(self, name: str, user: PurePath) -> PurePath | None:
        """Returns the file that the compiler certainly goes on with, when it comes to this entry."""
        if self.rules.is_free_pascal:
            user = self._first_users.setdefault(name, user)
        used = self._unit(name, user)
        return None if used.guesses or used.package else used.path

    def _has_rivals(self, entry: Entry) -> bool:
        """Whether it can matter which unit is the first to load this one."""
        file_names = (entry.name.lower() + suffix for suffix in _UNIT_SUFFIXES)
        return self.rules.is_free_pascal and sum(len(self._files.own_named(name)) for name in file_names) > 1

    def _unit(self, name: str, user: PurePath) -> Binding:
        if (name, user) not in self._units:
            self._units[name, user] = self._bound(name, user)
        return self._units[name, user]

    def _bound(self, name: str, user: PurePath) -> Binding:
        is_library = self._files.is_library(user)
        user_name = user.stem if is_library else self._sources.mentions(user).name or user.stem
        local_paths = () if is_library else self._unit_paths(user)
        if not is_library and (named := self._own_in_path(name, user)):
            return Binding(named)
        key = (name, namespace_of(user_name), local_paths)
        if key not in self._by_rule:
            self._by_rule[key] = self._by_compiler(name, user_name, local_paths)
        found = self._by_rule[key]
        if found.path and (not is_library or self._files.is_library(found.path)):
            return found
        owner = self._owner(user)
        naming = self._naming_key if self.project else owner and owner.file
        search = (name, namespace_of(user_name), is_library, naming)
        if search not in self._sources.searches:
            rules = self.naming if self.project else naming_rules(owner)
            names = dict.fromkeys([*rules.full_names(name, user_name), f"{namespace_of(user_name)}.{name}"])
            file_names = [[full_name + suffix for suffix in _UNIT_SUFFIXES] for full_name in names]
            self._sources.searches[search] = self._elsewhere(file_names, user)
        return self._chosen(self._sources.searches[search], user)

    @cached_property
    def _naming_key(self) -> Hashable:
        rules = self.naming
        return repr((rules.is_free_pascal, rules.aliases, rules.namespace, rules.scopes))

    def _by_compiler(self, name: str, user_name: str, local_paths: Sequence[PurePath]) -> Binding:
        if path := self._finder.find(name, user_name, local_paths):
            return Binding(path)
        for package in self.packages:
            if path := package._finder.find(name, user_name):
                return Binding(path, package=package)
        inactive = (path for path in self._in_paths[1] if path.stem.lower() == name)
        return Binding(min(inactive, default=None))

    def _own_in_path(self, name: str, user: PurePath) -> PurePath | None:
        """Free Pascal lets any unit give one, and so does a main source that is no project's."""
        if self.project and (not self.project.is_lazarus or user == self.project.main_source):
            return None
        folder = self.project.directory if self.project else user.parent
        for file, entry in self.contents(user).entries:
            if entry.path and entry.name.lower() == name and self.is_active(user, file, entry.offset):
                return next(map(self._finder.at_in_path, self._located(folder, [entry.path])), None)
        return None

    def _unit_paths(self, unit: PurePath) -> tuple[PurePath, ...]:
        directives = self.contents(unit).unit_paths
        if not directives:
            return ()
        active = [directive for file, directive in directives if self.is_active(unit, file, directive.start)]
        return self._located(unit.parent, [path for directive in active for path in directive.text.split(";")])

    def _include(self, written: str, includer: PurePath) -> Binding:
        names = include_names(written, includer)
        is_library = self._files.is_library(includer)
        directives = () if is_library else self._sources.mentions(includer).include_paths
        local_paths = self._located(includer.parent, [path for found in directives for path in found.text.split(";")])
        folders = self._folder_rules.include_folders(includer, local_paths)
        for name in names:
            for folder in folders:
                path = self._files.at(folder, name)
                if path and path != includer:
                    return Binding(path)
        file_names = [[name.rpartition("/")[2].lower()] for name in names]
        return self._chosen(self._elsewhere(file_names, includer), includer)

    def _elsewhere(self, file_names: Sequence[Sequence[str]], user: PurePath) -> Namesakes:
        """Looks where no rule leads: in the installation, in the workspace, and in the owner's reference roots."""
        is_library, owner = self._files.is_library(user), self._owner(user)
        for_delphi = owner is not None and not owner.is_lazarus and not is_library
        in_installation = (self._files.in_references(names, for_delphi, installed=True) for names in file_names)
        installed = Namesakes(next(filter(None, in_installation), ()), is_installed=True)
        if self.project and installed.paths:
            return installed
        # A later name counts only if no file has an earlier one.
        in_workspace = ([path for name in names for path in self._files.own_named(name)] for names in file_names)
        if not is_library and (own := next(filter(None, in_workspace), None)):
            return Namesakes(own, is_guess=self.project is not None)
        if installed.paths:
            return installed
        in_roots = (self._files.in_references(names, for_delphi, installed=False) for names in file_names)
        return Namesakes(next(filter(None, in_roots), ()), is_installed=is_library)

    def _chosen(self, namesakes: Namesakes, user: PurePath) -> Binding:
        paths = tuple(path for path in namesakes.paths if path != user)
        if len(paths) < 2:
            return Binding(paths[0], paths if namesakes.is_guess else ()) if paths else Binding()
        return Binding(likeliest(paths, user, self.defines(user)), () if namesakes.is_installed else paths)

    def _owner(self, user: PurePath) -> Project | None:
        """Returns the project whose options count for the file."""
        if self.project is None and user not in self._owners:
            self._owners[user] = self._sources.scope.boundary.project_for(user)
        return self.project or self._owners[user]

    def _located(self, folder: PurePath, written: Sequence[str]) -> tuple[PurePath, ...]:
        paths = [path.strip() for path in written if 0 < len(path.strip()) <= MAX_PATH_CHARACTERS]
        return located(self._sources.scope.disk, folder, paths) if paths else ()

    def _gathered(self, unit: PurePath) -> Contents:
        contents = Contents()
        files = [(unit, False)]
        seen = set(files)
        for file, in_clause in files:
            mentions = self._sources.mentions(file, in_clause)
            contents.entries += [(file, entry) for entry in mentions.entries]
            contents.unit_paths += [(file, directive) for directive in mentions.unit_paths]
            contents.tested |= mentions.tested
            for directive in mentions.includes:
                binding = self.include(directive.text, file)
                contents.includes.append((file, directive, binding))
                if binding.path and (binding.path, directive.in_clause) not in seen:
                    seen.add((binding.path, directive.in_clause))
                    files.append((binding.path, directive.in_clause))
        return contents

    def _active_places(self, unit: PurePath) -> set[tuple[PurePath, int]]:
        """Runs the preprocessor, with a word in place of each directive that is asked about, as it drops directives."""
        contents = self.contents(unit)
        lost = [(file, directive) for file, directive, binding in contents.includes if binding.path is None]
        directives = [*contents.unit_paths, *lost]

        def marked(path: PurePath | None) -> SourceFile | None:
            file = self._sources.file_if_readable(path) if path else None
            spans = sorted({(directive.start, directive.end) for owner, directive in directives if owner == path})
            return SourceFile(file.path, _with_words(file.text, spans)) if file and spans else file

        source = marked(unit)
        if source is None:
            return set()
        defines = self.defines(unit)
        context = Context(defines, lambda name, file: marked(self.include(name, file.path).path), "fpc" in defines)
        preprocessor = Preprocessor(source, context)
        preprocessor.run(interface_only=False)
        wanted = [(file, entry.offset) for file, entry in contents.entries]
        wanted += [(file, directive.start) for file, directive in directives]
        starts, expansion = set(preprocessor.stream.starts), preprocessor.expansion
        return {place for place in wanted if not starts.isdisjoint(expansion.positions(*place))}


def _every_file(binding: Binding) -> Iterator[PurePath]:
    yield from binding.guesses or filter(None, [binding.path])


def _with_words(text: str, spans: Sequence[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "_".ljust(end - start)]
        done = end
    return "".join([*pieces, text[done:]])
