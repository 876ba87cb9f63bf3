"""Renaming a symbol in code and forms."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.calls.reach import cover_repository
from application.designer.withdrawal import Modules, in_the_way, refuse_unsaved, unsaved_among, withdrawn
from application.editing.overtaking import PlanBasis
from application.editing.revisions import as_they_are
from application.editing.writing import Change, saved_along_notice, write
from application.navigation import coverage, renaming
from application.navigation.decisions import decided
from application.navigation.reading import Reading, reading
from application.navigation.renaming import Plan
from application.permissions.further import admit_changes
from application.permissions.passing import pass_gate
from application.permissions.passing import withdrawn as question_withdrawn
from application.ports.ide import Ide, LoadedAs
from application.tools.arguments import shortened_diff, warning
from application.tools.navigation.references import HitRow, TargetArguments, gaps, read_everywhere
from domain.buffers import changed_meanwhile
from domain.errors import Code, DaiError
from domain.forms.linking import module_of
from domain.journal import Shift
from domain.navigation.handlers import left_with_name
from domain.navigation.references import Hit, Role
from domain.navigation.renaming import check_new_name, check_renamable, unseen_interfaces
from domain.pascal.syntax import Kind
from domain.pascal.wording import kind_name, local_name
from domain.permissions.levels import Need
from domain.text.diff import unified_diff
from domain.wording import some_names

_LISTED = 200
_QUOTED = 8
_ROUNDS = 4


@frozen
class RenameArguments(TargetArguments):
    new_name: str = argument("", min_length=1)
    apply: bool = argument("False shows the diff.", False)
    preview_id: str | None = argument("Refuses any change but the one shown.", None, max_length=64)
    include: tuple[str, ...] = argument("Ids of possible hits to rename; * for the rest.", (), max_items=5000)
    exclude: tuple[str, ...] = argument("Likewise, to leave.", (), max_items=5000)
    save: bool | None = argument("As in file_edit, for all its files.", None)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_new_name(self.new_name)
        if both := set(self.include) & set(self.exclude):
            raise DaiError(Code.INVALID_ARGUMENT, f"{min(both)[:100]} is in both include and exclude.")


@frozen
class Undecided:
    id: str
    text: str
    reason: str | None


@frozen(kw_only=True)
class Renamed:
    symbol: str
    kind: str
    new_name: str
    applied: bool = False
    preview_id: str
    files: list[PurePath]
    edit_count: int
    diff: str
    diff_truncated: bool
    undecided: list[Undecided]
    undecided_count: int
    handlers_with_old_name: list[str]
    """Of a component. Each is a `name` for a further rename."""
    unsaved_files: Sequence[PurePath] = ()
    entry_id: int | None = None
    warning: str | None


async def _needs(call: Call, arguments: RenameArguments) -> list[Need]:
    await cover_repository(call)
    scope, reading_needs = await call.scope(), await read_everywhere(call, arguments)
    if not arguments.apply:
        return reading_needs
    scope.survey.raise_fault()
    named = [await scope.locate(arguments.file)] if arguments.file else []
    return [*reading_needs, *await needs.changing(call, named)]


@tool(Area.INSIGHT, Effect.CHANGES, _needs, core=True)
async def code_rename(call: Call, arguments: RenameArguments) -> Renamed:
    """Renames a symbol in all code and forms, with its overrides: all files or none, one edit_undo."""
    result, plan = await _preview(call, arguments)
    if not arguments.apply:
        return result
    _check_decided(result, arguments)
    ide = (await call.scope()).ide
    if ide and (modules := await in_the_way(ide, plan.files)):
        return await _past_the_designer(call, ide, modules, arguments, result, plan)
    await admit_changes(call, plan.files)
    return await _applied(call, result, plan, arguments.save)


async def _applied(call: Call, result: Renamed, plan: Plan, save: bool | None) -> Renamed:
    scope = await call.scope()
    written = await renaming.commit(call, plan, save)
    saved_modules = set(map(module_of, written.on_disk))
    in_designer = (path for path, file in scope.loaded.items() if file.loaded_as is LoadedAs.DESIGNER)
    forms = [scope.short_name(form) for form in in_designer if module_of(form) in saved_modules]
    rewritten = f"The IDE saves a form with its unit, in its own layout: {_some(forms)}. edit_undo leaves that."
    return evolve(
        result,
        applied=True,
        entry_id=written.entry_id,
        unsaved_files=written.unsaved,
        warning=warning(saved_along_notice(scope, written), rewritten if forms else None, result.warning),
    )


async def _past_the_designer(
    call: Call, ide: Ide, modules: Modules, arguments: RenameArguments, shown: Renamed, plan: Plan
) -> Renamed:
    """A designer lays a form's text out anew, so the rename is planned again on the files."""
    scope, closed = await call.scope(), {*modules, *modules.values()}
    if loose := [path for path in closed & plan.files.keys() if scope.boundary.owner_of(path) is None]:
        raise DaiError(
            Code.NO_TEXT_BUFFER,
            f"{min(loose)} has to leave the designer, and is then out of reach, as it belongs to no open project. "
            "Nothing was changed. Ask the user to open its project, or to close the file.",
        )
    to_save = [unit for form, unit in modules.items() if arguments.save and form in plan.files]
    await admit_changes(call, [*plan.files, *to_save], closed=modules.values())
    await _require_unchanged(call, plan, closed & plan.files.keys())
    unsaved = (await unsaved_among(ide, modules)).values()
    refuse_unsaved([unit for unit in unsaved if unit not in to_save])
    await write(call, Change(as_they_are(unsaved), save=True))
    if await arguments.path(scope) in modules:
        file, line, character = plan.declared_at
        arguments = evolve(arguments, file=str(file), line=line, character=character)
    arguments = evolve(arguments, preview_id=None)
    async with withdrawn(ide, modules):
        call.look_again()
        result, again = await _preview(call, arguments)
        if again.declared_at[:2] != plan.declared_at[:2] or result.symbol != shown.symbol:
            raise changed_meanwhile(plan.declared_at[0])
        # What the designer held reads otherwise from the disk, but a unit that gained a use was edited meanwhile.
        gained = (again.files.keys() - plan.files.keys()) & set(modules.values())
        if others := (plan.differences(again) - closed) | gained:
            raise changed_meanwhile(min(others))
        _check_decided(result, arguments)
        await admit_changes(call, again.files)
        result = await _applied(call, result, again, arguments.save)
    names = _some([*map(scope.short_name, modules.values())])
    notice = (
        f"Forms in the designer change on disk, with their units. Closed, and opened again if the IDE could: {names}."
    )
    return evolve(result, preview_id=shown.preview_id, warning=warning(notice, result.warning))


async def _preview(call: Call, arguments: RenameArguments) -> tuple[Renamed, Plan]:
    """Asks to read further projects, once it knows that they may use the symbol."""
    for _ in range(_ROUNDS):
        moment = call.services.transactions.moment
        scope, earlier = await call.scope(), await renaming.newest_rename(call)
        path = await arguments.path(scope)
        work = partial(_planned, path=path, arguments=arguments, earlier=earlier, moment=moment, granted=call.granted)
        outcome = await reading(call, work)
        if isinstance(outcome, tuple):
            return outcome
        await pass_gate(call, tuple(outcome))
    raise question_withdrawn()


def _planned(
    code: Reading,
    path: PurePath | None,
    arguments: RenameArguments,
    earlier: Mapping[PurePath, Shift[str]],
    moment: int,
    granted: Collection[Need],
) -> tuple[Renamed, Plan] | list[Need]:
    """Returns the plan, or the permissions that it takes to make one."""
    scope = code.codebase.scope
    found = arguments.references(code, path)
    target = found.family.target
    check_renamable(found)
    to_read = coverage.needs_to_read(code, coverage.unread_users(code, found))
    if lacking := [need for need in dict.fromkeys(to_read) if need not in granted]:
        return lacking
    coverage.require_all_uses(code, found)
    chosen, undecided = decided(code, found.hits, arguments.include, arguments.exclude)
    declared = (code.unit_of(one).place(one.position) for one in found.family.members)
    first_in_file = {place.file: place for place in reversed([*declared, *(hit.place for hit in chosen)])}
    for place in reversed(first_in_file.values()):
        if reason := scope.boundary.why_read_only(place.file.path):
            raise DaiError(
                Code.READ_ONLY, f"The rename reaches line {place.line} of {place.file.path}, which {reason}."
            )
    plan = renaming.plan(code, found, chosen, arguments.new_name, earlier)
    diffs = (unified_diff(scope.short_name(name), file.old_text, file.new_text) for name, file in plan.files.items())
    diff, cut = shortened_diff("".join(diffs))
    old_name = code.unit_of(target).spelling(target)
    listed = {hit.place.file.path for hit in found.hits if hit.in_string}
    literal = f"'{old_name.lower()}'"
    with_literal = (name for name, file in plan.files.items() if literal in file.new_text.lower())
    quoted = [scope.short_name(name) for name in with_literal if name not in listed]
    unseen = ", ".join(unseen_interfaces(found.family, code.resolver)[:3])
    is_component = target.kind in (Kind.FIELD, Kind.VARIABLE)
    forms = dict.fromkeys(hit.place.file.path for hit in chosen if is_component and _names_component(code, hit))
    handlers = left_with_name(old_name, arguments.new_name, map(code.codebase.form, forms), code.resolver)
    result = Renamed(
        symbol=local_name(code.unit_of(target), target),
        kind=kind_name(target),
        new_name=arguments.new_name,
        preview_id=plan.id,
        files=list(plan.files),
        edit_count=len(chosen),
        diff=diff,
        diff_truncated=cut,
        undecided=[Undecided(name, HitRow.of(hit).text, hit.doubt) for name, hit in undecided[:_LISTED]],
        undecided_count=len(undecided),
        handlers_with_old_name=handlers,
        warning=warning(
            handlers_note(handlers),
            f"The string '{old_name}' stays as it is in {', '.join(quoted[:3])}." if quoted else None,
            f"Its class implements {unseen}, whose source is absent and may ask for the old name." if unseen else None,
            gaps(code, found),
            scope.blind_spot,
        ),
    )
    behind = renaming.behind_on_disk(code, scope, found) if arguments.apply else ()
    return result, evolve(plan, behind=behind, basis=PlanBasis(moment, old_name))


def handlers_note(handlers: Sequence[str]) -> str | None:
    note = f"These handlers keep the old name: {_some(handlers)}. code_rename takes each as `name`."
    return note if handlers else None


def _some(names: Sequence[str]) -> str:
    return some_names(names, _QUOTED)


def _names_component(code: Reading, hit: Hit) -> bool:
    """Rather than refers to it, as another form with a component of the same name may."""
    root = code.codebase.form(hit.place.file.path).form.root if hit.role is Role.FORM else None
    return root is not None and any(one.name and one.name.start == hit.place.offset for one in root.walk())


async def _require_unchanged(call: Call, plan: Plan, paths: Collection[PurePath]) -> None:
    """Raises if one of these files no longer has the text that the plan rests on."""
    call.look_again()
    texts = await reading(call, lambda code: {path: code.codebase.file(path).text for path in paths})
    for path, text in texts.items():
        if text != plan.files[path].old_text:
            raise changed_meanwhile(path)


def _check_decided(result: Renamed, arguments: RenameArguments) -> None:
    if result.undecided:
        quoted = "; ".join(f"{one.id} `{one.text[:80]}`" for one in result.undecided[:_QUOTED])
        raise DaiError(
            Code.AMBIGUOUS_MATCH,
            f"{result.undecided_count} possible hits may or may not be this symbol: {quoted}. Nothing was changed. "
            "The preview lists them with reasons; pass each id in include or exclude.",
        )
    if arguments.preview_id and arguments.preview_id != result.preview_id:
        raise DaiError(
            Code.HASH_CONFLICT,
            "The change is no longer the one of that preview: a file changed, or include did. Nothing was changed.",
        )
