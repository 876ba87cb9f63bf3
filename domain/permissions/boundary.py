"""Where file tools may read and write, and whose permission that takes.

Every path here is real: absolute, links resolved, spelled as the file system spells it.

Safe by default: a file that takes more than its project's grant has a `Need` of its own, so a tool that compares
`reader_of` with what its call may read leaves the file out, and one that declares `need_to_read` has it asked for.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import PurePath

from attrs import evolve, field, frozen

from domain.errors import Code, DaiError
from domain.permissions import project_file
from domain.permissions.guarded import GuardedPaths
from domain.permissions.landmarks import Landmarks, spelling
from domain.permissions.levels import Group, Level, Need
from domain.permissions.restrictions import FILE_GROUPS, KnownRestrictions, Restrictions, restricting_project
from domain.permissions.withholding import Withheld
from domain.projects.found import Found
from domain.projects.model import Project, Workspace
from domain.text.kinds import GROUP_SUFFIX, MODEL_SUFFIXES, FileKind

_COMPANION_SUFFIXES = (".rc", ".sql")
_OF_VERSION_CONTROL = "belongs to version control, whose own files no tool reads or changes"


@frozen
class ReferenceRoot:
    directory: PurePath
    alias: str | None = None
    always_readable: bool = False


@frozen
class Boundary:
    workspace: Workspace
    references: tuple[ReferenceRoot, ...] = ()
    loaded: frozenset[PurePath] = frozenset()
    private: tuple[PurePath, ...] = ()
    """DAI's own folders."""
    client_configurations: tuple[PurePath, ...] = ()
    extensions: tuple[PurePath, ...] = ()
    closed_owners: Mapping[PurePath, PurePath] = field(factory=dict, hash=False)
    """For loaded files of no open project, the closed one whose permissions apply in place of the active one's."""
    repositories: Mapping[PurePath, PurePath] = field(factory=dict, hash=False)
    """By project file, the top folder of its repository. The default is the project's own folder."""
    absent_folders: frozenset[PurePath] = frozenset()
    """Outside folders that do not exist, and so are not worth a question."""
    restrictions: Restrictions = field(factory=KnownRestrictions, eq=False)
    own_groups: Mapping[PurePath, frozenset[Group]] = field(factory=dict, hash=False)
    """By the file of a project inside an open one, the groups on which its own permission file decides."""
    usual: "Boundary | None" = None
    """Set if this one covers the whole repository. A file that the usual one lets read takes the same need here."""

    def guarding(self, need: Need) -> Need:
        """Returns the need that stands for this one: a project inside an open one falls under that one's permission."""
        file = need.project
        if file is None or not (self.workspace.has(file) or file in self._reached_files):
            return need
        holder = self.workspace.holder_of(file)
        if holder is None or need.group in self.own_groups.get(file, ()):
            return need
        return self._restricted_project(need.group, file) or self.guarding(evolve(need, project=holder.file))

    def _restricted_project(self, group: Group, file: PurePath) -> Need | None:
        """Its permission file may be too new for `own_groups`."""
        for restriction in self.restrictions.concerning(file.parent):
            if restriction.is_of(Project(file)) and restriction.rules.levels.get(group) is Level.NEVER:
                return Need(group, file)
        return None

    def need_to_read(self, path: PurePath) -> Need:
        need = self.reader_of(path)
        if need is None:
            raise self.outside(path)
        return need

    def reader_of(self, path: PurePath) -> Need | None:
        """Returns what reading the file takes, or None if no tool may read it."""
        need = self._reader_by_owner(path)
        if self.usual and need and need.group is Group.PROJECT_READ and not self._restricted(need.group, path):
            return self.usual.reader_of(path) or need
        return need

    def _reader_by_owner(self, path: PurePath) -> Need | None:
        lineage = _lineage(path)
        if not lineage.isdisjoint(self.private) or self._guarded.is_version_control(path):
            return None
        roots = [root for root in self.references if root.directory in lineage]
        owner = self.owner_of(path)
        project = owner or self._searcher_of(path)
        is_ours = owner or roots or path in self._loose_files or (project and self._is_in_repository(path, project))
        if not is_ours and self._is_in_library(path):
            return self._restricted(Group.PROJECT_READ, path) or Need(Group.REFERENCE_READ)
        if not (project or is_ours):
            return None
        if self._guarded.is_secret(path):
            return evolve(self._need(Group.PROJECT_READ, path, project), secret=path)
        if any(root.always_readable and root.alias for root in roots):
            return Need(Group.REFERENCE_READ)
        if any(root.always_readable for root in roots):
            return self._restricted(Group.PROJECT_READ, path) or Need(Group.REFERENCE_READ)
        return self._need(Group.PROJECT_READ, path, project)

    def why_withheld(self, path: PurePath) -> Withheld | None:
        """For a file that a call may not read: why, or None if it is out of every call's reach."""
        need = self.reader_of(path)
        if need is None:
            return None
        if need.secret:
            return Withheld.SECRET
        return Withheld.OUTSIDE_FOLDER if need.outside_folder else Withheld.NOT_PERMITTED

    def needs_to_read_all(self, project: Project) -> list[Need]:
        """Returns what it takes to read all of a project's sources, those outside its repository too."""
        need = Need(Group.PROJECT_READ, project.file)
        return [self.guarding(need), *self.outside_needs.get(need, ())]

    @cached_property
    def readers(self) -> tuple[Need, ...]:
        """Every need that a standing grant can meet for reading in this workspace."""
        of_open = (need for project in self.workspace.guarded for need in self.needs_to_read_all(project))
        apart = (files[0] for files in self._found_folders.values() if self.workspace.holder_of(files[0]) is None)
        of_found = (Need(Group.PROJECT_READ, file) for file in apart)
        of_closed = (Need(Group.PROJECT_READ, project) for project in self.closed_owners.values())
        of_usual = self.usual.readers if self.usual else ()
        return tuple(dict.fromkeys((*of_open, *of_found, *of_closed, *of_usual)))

    @cached_property
    def outside_needs(self) -> Mapping[Need, list[Need]]:
        """For the need to read or change a project, those for the folders that it names outside its repository."""
        found = {}
        for project in self._by_priority:
            named = dict.fromkeys((*project.foreign_member_folders, *project.search_paths))
            outside = [folder for folder in named if self._takes_own_grant(folder, project)]
            present = [folder for folder in outside if folder not in self.absent_folders]
            of_members = [folder for folder in present if folder in project.foreign_member_folders]
            to_read = [folder for folder in present if folder in of_members or folder not in self._library_folders]
            for group, folders in ((Group.PROJECT_READ, to_read), (Group.PROJECT_WRITE, of_members)):
                if folders:
                    needs = (Need(group, project.file, folder) for folder in folders)
                    found[Need(group, project.file)] = list(map(self.guarding, needs))
        if self.usual:
            found |= {need: more for need, more in self.usual.outside_needs.items() if need.group is Group.PROJECT_READ}
        return found

    def need_to_list(self, directory: PurePath) -> Need:
        """A folder may be listed if a source file in it could be read."""
        need = self.reader_of(directory / "any.pas")
        if need is None:
            raise self.outside(directory)
        return need

    def need_to_write(self, path: PurePath, links: Iterable[PurePath] = (), models: bool = False) -> Need:
        """`links` are the links and junctions that the path as given passes through.

        `models` is for the tools that change a project file by its structure, or give it earlier bytes back.
        """
        if self._guarded.is_version_control(path):
            raise DaiError(Code.READ_ONLY, f"{path} {_OF_VERSION_CONTROL}.")
        if self.reader_of(path) is None:
            raise self.outside(path)
        if reason := self.why_read_only(path, models):
            raise DaiError(Code.READ_ONLY, f"{path} {reason}.")
        for link in links:
            if self._folder_owner(link.parent):
                raise DaiError(
                    Code.READ_ONLY,
                    f"{link} is a link, and DAI does not write through links. It leads to {path}.",
                )
        return self._need(Group.PROJECT_WRITE, path, self.owner_of(path))

    def restricting_needs(self, path: PurePath) -> list[Need]:
        """Returns the needs on those projects, open or not, that say `never` to reading or changing the file."""
        return [need for group in FILE_GROUPS if (need := self._restricted(group, path))]

    def check_quotable(self, path: PurePath) -> None:
        """For a file whose text can come back from a call that has not asked to read it, such as a response file."""
        need = self.need_to_read(path)
        if need.secret or need.outside_folder or self._restricted(Group.PROJECT_READ, path):
            raise DaiError(
                Code.PERMISSION_DENIED,
                f"{path} may hold secrets, or takes a permission of its own. Use another file in the project's folder.",
            )

    def check_model(self, path: PurePath) -> None:
        if reason := self.why_read_only(path, models=True):
            raise DaiError(Code.READ_ONLY, f"{path} {reason}.")

    def check_new_project(self, folder: PurePath, personal: Iterable[PurePath]) -> None:
        """A project opens its whole folder to tools, so some folders never get one."""
        near = self.workspace.base.directory.parts if self.workspace.active else ()
        is_hidden = any(name.startswith(".") and name not in near for name in folder.parts)
        is_guarded = not _lineage(folder).isdisjoint((*self.private, *self.client_configurations))
        if self.is_reference(folder):
            raise DaiError(Code.READ_ONLY, f"{folder} lies in a reference root, which is never changed.")
        if is_hidden or is_guarded or folder == folder.parent or any(one.is_relative_to(folder) for one in personal):
            raise DaiError(
                Code.OUTSIDE_WORKSPACE,
                f"{folder} is a home, system, hidden or settings folder. Give the project a folder of its own.",
            )

    def why_read_only(self, path: PurePath, models: bool = False) -> str | None:
        if self.is_reference(path):
            return "lies in a reference root, which is never changed. Copy the file into the project"
        owner = self.owner_of(path)
        if owner is None and path not in self._loose_files:
            return "lies in a search path, which is only read. Ask the user to open a project or folder that holds it"
        if path in self._sound_models and not models:
            return "is the model of an open project, which is never changed as text. Use the project and option tools"
        if path.name.lower().endswith(project_file.SUFFIX):
            return "holds permissions, which only the owner changes, with `dai permissions`"
        if path in self.extensions:
            return "is an extension, whose code DAI runs"
        if self._guarded.is_version_control(path) or self._guarded.is_dais(path):
            return "belongs to version control, or to DAI itself"
        return "is an AI client's configuration" if self._guarded.is_clients(path) else None

    def is_reference(self, path: PurePath) -> bool:
        return any(path.is_relative_to(root.directory) for root in self.references)

    def owner_of(self, path: PurePath) -> Project | None:
        """The project that lists the file, else the one with the closest folder. The active one wins ties."""
        return self._members.get(path) or self._folder_owner(path)

    def project_for(self, path: PurePath) -> Project | None:
        """The project whose compiler settings apply to the file. It may block, to load the found projects."""
        if lister := self._members.get(path):
            return lister
        owner = self._folder_owner(path)
        if self.is_reference(path):
            return owner
        return self.workspace.user_of(path) or owner or self.workspace.active

    def likenesses(self, folder: PurePath, names: Sequence[str], by_project: bool = False) -> list[Hashable]:
        """Files that are alike have the same `reader_of`, `owner_of` and `is_reference`.

        With `by_project` they also have the same `project_for`, which loads every project that was found.
        """
        if self._guarded.may_guard(folder) or self.restrictions.concerning(folder):
            place = spelling(folder)
            return [(place, name) for name in names]
        landmarks = self._project_landmarks if by_project else self._permission_landmarks
        return landmarks.likenesses(folder, names)

    def outside(self, path: PurePath | str) -> DaiError:
        if isinstance(path, PurePath) and self._guarded.is_version_control(path):
            return DaiError(Code.OUTSIDE_WORKSPACE, f"{path} {_OF_VERSION_CONTROL}.")
        active, others = self.workspace.active, len(self.workspace.projects) - 1
        where = f"Relative paths start at {self.workspace.base.directory}" if active else "No project is open"
        return DaiError(
            Code.OUTSIDE_WORKSPACE,
            f"{path} is neither among the open projects' files nor in a reference root. {where}"
            f"{f'; projects_list shows {others} more projects' if others > 0 else ''}. "
            "The owner can add a read-only root with `dai serve --reference DIR`.",
        )

    def _need(self, group: Group, path: PurePath, project: Project | None) -> Need:
        """`project` is the open one that owns the file or has it in a search path."""
        if restricted := self._restricted(group, path):
            return restricted
        if project is None:
            active = self.workspace.active
            return self.guarding(Need(group, self.closed_owners.get(path, active.file if active else None)))
        if self._takes_own_grant(path.parent, project):
            return self.guarding(Need(group, project.file, outside_folder=path.parent))
        if not self._is_in_repository(path, project):
            # To name the file of an open project in another repository does not bring it under one's own grant.
            project = self._folder_owner(path) or project
        return self.guarding(Need(group, project.file))

    def _restricted(self, group: Group, path: PurePath) -> Need | None:
        project = restricting_project(self.restrictions, group, path, self.owner_of(path))
        return Need(group, project.file) if project else None

    def _is_in_repository(self, path: PurePath, project: Project) -> bool:
        top = self.repositories.get(project.file, project.directory)
        return f"{spelling(path)}/".startswith(f"{spelling(top)}/")

    def _takes_own_grant(self, folder: PurePath, project: Project) -> bool:
        """Whether only the project's file brings this folder within reach, from outside its repository."""
        return not (self._is_in_repository(folder, project) or self._folder_owner(folder) or self.is_reference(folder))

    def _folder_owner(self, path: PurePath) -> Project | None:
        owner = next((self._folders[step] for step in (path, *path.parents) if step in self._folders), None)
        if owner is None and self._found_folders and self.workspace.is_below_root(path):
            return next(map(self.workspace.at, self.workspace.found.nearest(path)), None)
        return owner

    def _is_in_library(self, path: PurePath) -> bool:
        """Whether it is a source in one of the IDE's library paths, or an include below one."""
        if not (self._library_folders and _is_project_material(path)) or self._guarded.is_secret(path):
            return False
        folders = path.parents if path.suffix.lower() == ".inc" else [path.parent]
        return not self._library_folders.isdisjoint(folders)

    def _searcher_of(self, path: PurePath) -> Project | None:
        """A search path opens that folder alone. Within the repository, includes in its subfolders count too."""
        if not _is_project_material(path):
            return None
        searchers = [project for project in self._by_priority if path.parent in project.search_paths]
        if not searchers and path.suffix.lower() == ".inc":
            searchers = [project for project in self._by_priority if self._searches_above(path, project)]
        at_home = (project for project in searchers if self._is_in_repository(path, project))
        return next(at_home, searchers[0] if searchers else None)

    def _searches_above(self, path: PurePath, project: Project) -> bool:
        above = set(path.parents).intersection(project.search_paths)
        return any(self._is_in_repository(folder, project) for folder in above)

    @cached_property
    def _guarded(self) -> GuardedPaths:
        roots = (*self._folders, *self.repositories.values(), *(root.directory for root in self.references))
        return GuardedPaths.below(roots, self.client_configurations)

    @cached_property
    def _by_priority(self) -> list[Project]:
        present = (project for project in self.workspace.guarded if not project.is_missing)
        return sorted(present, key=lambda project: project is not self.workspace.active)

    @cached_property
    def _folders(self) -> dict[PurePath, Project]:
        return {project.directory: project for project in reversed(self._by_priority)}

    @cached_property
    def _members(self) -> dict[PurePath, Project]:
        return {
            member: project
            for project in reversed(self._by_priority)
            for member in (project.file, *project.members)
            if _is_project_material(member) or project.holds(member)
        }

    @cached_property
    def _reached_files(self) -> frozenset[PurePath]:
        return frozenset(project.file for project in self.workspace.reached)

    @cached_property
    def _found_folders(self) -> Mapping[PurePath, list[PurePath]]:
        """Those of the found projects, unless an open project holds the whole root."""
        return {} if self.workspace.root in self._open_folders else self.workspace.found.by_folder

    @cached_property
    def _open_folders(self) -> frozenset[PurePath]:
        return frozenset(project.directory for project in self.workspace.projects if not project.is_missing)

    @cached_property
    def _library_folders(self) -> frozenset[PurePath]:
        return frozenset(folder for project in self._by_priority for folder in project.library_paths)

    @cached_property
    def _sound_models(self) -> frozenset[PurePath]:
        """Those that the project tools can change. A broken one, or one of an old format, is changed as text."""
        workspace = self.workspace
        broken = [project.file for project in workspace.projects if project.problem]
        broken += [workspace.group_file] if workspace.group_file and workspace.group_problems else []
        sound = workspace.model_files.difference(broken)
        return frozenset(file for file in sound if file.suffix.lower() in (GROUP_SUFFIX, *MODEL_SUFFIXES))

    @cached_property
    def _loose_files(self) -> frozenset[PurePath]:
        return self.loaded | self.workspace.model_files

    @cached_property
    def _permission_landmarks(self) -> Landmarks:
        return self._landmarks(evolve(self.workspace, found=Found()))

    @cached_property
    def _project_landmarks(self) -> Landmarks:
        return self._landmarks(self.workspace) if self.workspace.found.families else self._permission_landmarks

    def _landmarks(self, workspace: Workspace) -> Landmarks:
        references = (root.directory for root in self.references)
        folders = (*self.private, *references, *self._folders, *self.repositories.values(), *self.client_configurations)
        found = workspace.found
        searched = (path for project in (*self._by_priority, *workspace.known) for path in project.search_paths)
        listers: dict[PurePath, Hashable] = {member: id(project) for member, project in self._members.items()}
        if found.families:
            listers = {member: tuple(map(id, projects)) for member, projects in workspace.listers.items()} | listers
        single_files = (*self._loose_files, *found.main_sources)
        return Landmarks((*folders, *found.by_folder), (*searched, *self._library_folders), listers, single_files)


def _lineage(path: PurePath) -> set[PurePath]:
    return {path, *path.parents}


def _is_project_material(path: PurePath) -> bool:
    """A project file can name any path. Outside the project's folder that opens sources alone."""
    return FileKind.of(path).is_source or path.suffix.lower() in _COMPANION_SUFFIXES
