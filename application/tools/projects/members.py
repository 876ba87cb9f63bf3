"""Creating a unit or form in a project, and taking a file out of one."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath, PureWindowsPath

from attrs import evolve, frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.editing.revisers import reviser_for
from application.ports.disk import Resolved
from application.projects.form_styles import form_style
from application.projects.keeper import keeper_of
from application.projects.needs import change_members, chosen
from application.projects.paths import written_from
from application.projects.revising import Revised
from application.tools.arguments import PROJECT, FileArguments, shortened_diff, warning
from application.workspace.scope import Scope
from application.workspace.written import located
from domain.errors import Code, DaiError
from domain.forms.files import read_file
from domain.forms.text import parse_form
from domain.permissions.levels import Need
from domain.projects import design_classes, templates
from domain.projects.members import Member
from domain.projects.model import Project
from domain.projects.written_for import check_name, source_version
from domain.text.document import MAXIMUM_FILE_BYTES, Document
from domain.text.kinds import FileKind

_UNSAVED = "The project has unsaved changes now. Call project_save."
_FORMS_IN_LAZARUS = (
    "This makes only Delphi's forms. For Lazarus, pass unit_create a source with the form's class and {$R *.lfm}, and "
    "write the .lfm beside it with file_write: `object Form2: TForm2`, and `end` on the next line. The form tools then "
    "work on it."
)
_FORM_HEAD = 512


@frozen
class MemberArguments(FileArguments):
    project: str | None = argument(PROJECT, None)


@frozen
class UnitArguments(MemberArguments):
    source: str | None = argument("The whole unit. Default: an empty one.", None)


@frozen
class FormArguments(MemberArguments):
    form_name: str = argument("Its class is this name with a T.", "Form1", max_length=63)
    ancestor_name: str = argument("TForm, TFrame, TDataModule, or a form class of the project.", "TForm", max_length=64)

    def __attrs_post_init__(self) -> None:
        templates.check_identifier("form_name", self.form_name)
        templates.check_identifier("ancestor_name", self.ancestor_name)


@frozen(kw_only=True)
class MemberResult:
    project: PurePath
    file: PurePath
    saved: bool
    entry_id: int | None
    warning: str | None


@frozen(kw_only=True)
class UnitResult(MemberResult):
    created: bool = True


@frozen(kw_only=True)
class FormResult(UnitResult):
    form_file: PurePath
    form_name: str
    ancestor: str


@frozen(kw_only=True)
class RemovedResult(MemberResult):
    removed: bool = True
    diff: str


async def _needs_to_create(call: Call, arguments: MemberArguments) -> list[Need]:
    project_needs, scope = await change_members(call, arguments), await call.scope()
    project = await chosen(call, arguments)
    if project.is_lazarus and isinstance(arguments, FormArguments):
        raise DaiError(Code.UNSUPPORTED, _FORMS_IN_LAZARUS)
    file = await _locate(scope, project, arguments)
    suffixes = (".pas", ".pp") if project.is_lazarus else (".pas",)
    if file.path.suffix.lower() not in suffixes:
        raise DaiError(Code.INVALID_ARGUMENT, f"file must end in {' or '.join(suffixes)}.")
    templates.check_identifier("The unit's name", file.path.stem, dotted=True)
    check_name(file.path.stem, source_version(project))
    return [*project_needs, *await needs.changing(call, [file])]


@tool(Area.PROJECTS, Effect.CHANGES, _needs_to_create, core=True)
async def unit_create(call: Call, arguments: UnitArguments) -> UnitResult:
    """Creates a unit and adds it to the project's main source and project file."""
    project, file = await _place(call, arguments)
    source = arguments.source or templates.new_unit(file.stem, project.is_lazarus)
    if (templates.declared_unit_name(source) or "").lower() != file.stem.lower():
        raise DaiError(Code.INVALID_ARGUMENT, f"source must begin with `unit {file.stem};`, after its file's name.")
    revised = await _add(call, project, Member(file.stem, written_from(project.directory, file)), {file: source})
    return UnitResult(
        project=project.file, file=file, saved=revised.saved, entry_id=revised.entry_id, warning=_hint(revised)
    )


@tool(Area.PROJECTS, Effect.CHANGES, _needs_to_create)
async def form_unit_create(call: Call, arguments: FormArguments) -> FormResult:
    """Creates a form, frame or data module with its unit, and adds it to the project."""
    (project, file), name, ancestor = await _place(call, arguments), arguments.form_name, arguments.ancestor_name
    forms = await asyncio.to_thread(_forms, await call.scope(), project)
    if name.lower() in forms or name.lower() in (file.stem.lower(), project.name.lower()):
        raise DaiError(
            Code.ALREADY_EXISTS, f"{name} already names a form, this unit or the project. Pass another form_name."
        )
    parent = next((unit for _, kind, unit in forms.values() if kind.lower() == ancestor.lower()), None)
    if parent is None and not design_classes.root_named(ancestor):
        known = ", ".join(["TForm", "TFrame", "TDataModule", *(kind for _, kind, _ in list(forms.values())[:30])])
        raise DaiError(
            Code.INVALID_ARGUMENT, f"No saved form of the project has the class {ancestor}. Use one of: {known}."
        )
    style = await form_style(call, project, ancestor, {kind.lower(): name for name, kind, _ in forms.values()})
    check_name(name, source_version(project))
    unit, form = templates.new_form_unit(
        file.stem, name, ancestor, style.framework, parent, design_class=style.design_class, version=style.version
    )
    form_file = file.with_suffix(".fmx" if "{$R *.fmx}" in unit else ".dfm")
    noted = None if style.design_class == design_classes.FORM else style.design_class
    member = Member(file.stem, written_from(project.directory, file), name, noted, form_file.suffix[1:])
    revised = await _add(call, project, member, {file: unit, form_file: form})
    return FormResult(
        project=project.file,
        file=file,
        form_file=form_file,
        form_name=name,
        ancestor=ancestor,
        saved=revised.saved,
        entry_id=revised.entry_id,
        warning=_hint(revised),
    )


@tool(Area.PROJECTS, Effect.CHANGES, change_members)
async def project_file_remove(call: Call, arguments: MemberArguments) -> RemovedResult:
    """Takes a unit with its form, or another member, out of the project. The file stays on disk."""
    project, given = await _place(call, arguments)
    is_form = FileKind.of(given) is FileKind.FORM
    wanted = [str(one).lower() for one in (map(given.with_suffix, (".pas", ".pp")) if is_form else [given])]
    file = next((member for member in project.members if str(member).lower() in wanted), None)
    if file is None or file == project.main_source:
        what = "is the main source, and cannot be removed" if file else "is no member; see project_files_list"
        raise DaiError(Code.INVALID_ARGUMENT if file else Code.NOT_FOUND, f"{given} {what}.")
    await asyncio.to_thread(_refuse_if_in_include, await call.scope(), project, file)
    member = Member(file.stem, written_from(project.directory, file))
    forms = await asyncio.to_thread(_forms, await call.scope(), project)
    form_name = next((name for name, _, unit in forms.values() if unit.lower() == file.stem.lower()), None)
    revised = await (await keeper_of(call)).remove_member(project, evolve(member, form_name=form_name), file)
    return RemovedResult(
        project=project.file,
        file=file,
        saved=revised.saved,
        entry_id=revised.entry_id,
        warning=_hint(revised),
        diff=shortened_diff(revised.diff)[0],
    )


def _refuse_if_in_include(scope: Scope, project: Project, file: PurePath) -> None:
    if file in located(scope.disk, project.directory, project.description.members_in_includes):
        raise DaiError(
            Code.UNSUPPORTED,
            f"An include of the main source lists {file.name}, and other projects may share it. Nothing was changed. "
            "Take the unit out of that include with file_edit.",
        )


async def _place(call: Call, arguments: MemberArguments) -> tuple[Project, PurePath]:
    project = await chosen(call, arguments)
    return project, (await _locate(await call.scope(), project, arguments)).path


async def _locate(scope: Scope, project: Project, arguments: MemberArguments) -> Resolved:
    """A bare name, or a path beside `project`, starts at the project's folder. Other paths start where all do."""
    is_bare = PureWindowsPath(arguments.file).name == arguments.file
    is_named = bool((arguments.project or "").strip())
    return await scope.locate(arguments.file, project if is_bare or is_named else None)


async def _add(call: Call, project: Project, member: Member, texts: Mapping[PurePath, str]) -> Revised:
    files = await asyncio.to_thread(_documents, await call.scope(), project, member, texts)
    return await (await keeper_of(call)).add_member(project, member, files)


def _documents(
    scope: Scope, project: Project, member: Member, texts: Mapping[PurePath, str]
) -> dict[PurePath, Document]:
    for path in texts:
        scope.require_absent(path)
    for other in project.members:
        if (
            FileKind.of(other).is_pascal
            and other.suffix.lower() != ".inc"
            and other.stem.lower() == member.unit_name.lower()
        ):
            raise DaiError(Code.ALREADY_EXISTS, f"The name {member.unit_name} is taken by {other}.")
    return {path: reviser_for(scope, path).create(text).document for path, text in texts.items()}


def _forms(scope: Scope, project: Project) -> dict[str, tuple[str, str, str]]:
    """Returns the name, class and unit of each saved form, by its name in lower case."""
    forms = {}
    for file in (member for member in project.members if FileKind.of(member) is FileKind.FORM):
        with suppress(DaiError):
            data = scope.disk.read(file, 4 * MAXIMUM_FILE_BYTES) or b""
            root = parse_form(read_file(file, data, scope.code_pages(file)).text[:_FORM_HEAD]).root
            if root and root.name:
                forms[root.name.text.lower()] = (root.name.text, root.class_name.text, file.stem)
    return forms


def _hint(revised: Revised) -> str | None:
    return warning(revised.note, None if revised.saved else _UNSAVED)
