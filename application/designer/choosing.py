"""Which form a call is about, and which designer serves it."""

import asyncio
from pathlib import PurePath

from application.calls import needs
from application.calls.call import Call
from application.calls.needs import NamesFile
from application.designer.from_text import TextDesigner
from application.navigation.reading import Reading, reading
from application.ports.designer import Designer
from application.ports.disk import Resolved
from application.ports.ide import Capability, LoadedAs
from application.workspace.scope import Scope
from domain.designer.classes import Framework
from domain.errors import Code, DaiError
from domain.forms.linking import main_form
from domain.permissions.levels import Need
from domain.text.kinds import FORM_SUFFIXES, FileKind


async def form_of(call: Call, arguments: NamesFile) -> PurePath:
    """A unit stands for its form."""
    scope = await call.scope()
    path = await scope.path(arguments.file)
    need = scope.boundary.need_to_read(path)
    if FileKind.of(path) not in (FileKind.UNIT, FileKind.FORM):
        raise DaiError(Code.INVALID_ARGUMENT, f"{path.name} is neither a form nor a unit.")
    forms = await asyncio.to_thread(_existing_forms, scope, path)
    if len(forms) == 1:
        return forms[0]
    # The form decides which permission is asked for, so it is chosen before that.
    return await reading(call, lambda code: _chosen(code, path, forms), also=need)


async def read_form(call: Call, arguments: NamesFile) -> list[Need]:
    return [(await call.scope()).boundary.need_to_read(await form_of(call, arguments))]


async def change_form(call: Call, arguments: NamesFile) -> list[Need]:
    scope, form = await call.scope(), await form_of(call, arguments)
    scope.survey.raise_fault()
    links = (await scope.locate(arguments.file)).links
    return [*await read_form(call, arguments), *await needs.changing(call, [Resolved(form, links)])]


async def designer_for(call: Call, form: PurePath, opens: bool = False) -> Designer:
    """The IDE's, if it has the form in its designer. With `opens`, a closed form is put there."""
    scope = await call.scope()
    loaded = scope.loaded.get(form)
    if scope.offers(Capability.DESIGNER) and (loaded.loaded_as is LoadedAs.DESIGNER if loaded else opens):
        ide = scope.ide_for(Capability.DESIGNER)
        if loaded is None:
            await ide.show_form(form, as_text=False)
            call.look_again()
        return ide
    return TextDesigner(call, Framework.of(form))


def _chosen(code: Reading, path: PurePath, forms: list[PurePath]) -> PurePath:
    scope = code.codebase.scope
    unit = code.codebase.file(path)
    project = scope.boundary.project_for(path)
    is_firemonkey = project is not None and project.description.framework_type == "FMX"
    is_free_pascal = "fpc" in code.codebase.program_of(path).defines(path)
    return main_form(code.codebase.with_includes(unit), forms, is_free_pascal, is_firemonkey)


def _existing_forms(scope: Scope, path: PurePath) -> list[PurePath]:
    named = [path] if FileKind.of(path) is FileKind.FORM else [path.with_suffix(suffix) for suffix in FORM_SUFFIXES]
    resolved = (scope.disk.resolve(one, any_case=True).path for one in named)
    if forms := [form for form in resolved if form in scope.loaded or scope.disk.info(form)]:
        return forms
    if path in named or scope.disk.info(path) is None:
        raise scope.missing(path)
    raise DaiError(
        Code.NOT_FOUND, f"{scope.short_name(path)} has no form beside it. form_unit_create makes a unit with one."
    )
