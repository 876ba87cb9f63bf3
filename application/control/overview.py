"""The server, its IDEs and workspaces, and the requests that wait for an answer."""

from typing import Literal

from attrs import frozen

from application.calls.declaration import NoArguments
from application.calls.fields import argument
from application.control.actions import Panel, WorkspaceArguments, action, name_of
from application.permissions.dialog import answer_of
from application.ports.client import Json
from application.tools.status import ide_state
from domain.errors import DaiError
from domain.permissions.levels import Level


@frozen
class StateArguments:
    languages: tuple[str, ...] = argument("The browser's.", (), max_items=50)
    in_view: bool = argument("", False)


@action
async def state(panel: Panel, arguments: StateArguments) -> Json:
    """Asked for every second, so it reads no file."""
    services = panel.services
    wording = await services.languages.wording(*arguments.languages)
    return {
        "language": wording.language,
        "serving": services.service.is_on,
        "activity": services.accounting.activity,
        "workspaces": [*map(name_of, services.scopes.own_places)],
        "requests": [
            {
                "id": one.id,
                "text": one.question.worded(wording),
                "since": one.since,
                "for_project": one.question.can_apply_globally,
                "choices": one.question.choices,
            }
            for one in services.gate.desk.look(arguments.in_view)
        ],
    }


@action
async def overview(panel: Panel, arguments: WorkspaceArguments) -> Json:
    services = panel.services
    problems = [*services.service.problems, *services.catalog.problems]
    known: Json = {
        "version": services.version,
        "url": f"http://127.0.0.1:{services.service.port}/mcp",
        "serving": services.service.is_on,
        "has_workspaces": bool(services.scopes.own_places),
        "allowed": sorted(services.options.allowed),
        "ides": [{"name": ide.name, "process_id": ide.process_id} for ide in await panel.owner.ides()],
    }
    try:
        plain, scope = await panel.scope(), await panel.scope(arguments.workspace)
    except DaiError as error:
        return known | {"problems": [*problems, error.message], "ide_state": "none", "projects": [], "unsaved": []}
    projects = scope.workspace.guarded
    broken = [*scope.workspace.group_problems, *(project.problem for project in projects)]
    return known | {
        "problems": [*problems, *filter(None, [plain.survey.notice, *broken])],
        "ide_state": ide_state(plain),
        "projects": [{"file": one.file, "active": one is scope.workspace.active} for one in projects],
        "unsaved": [path for path, file in scope.open_files.items() if file.modified],
    }


@frozen
class AnswerArguments:
    id: str
    level: Literal["never", "deny", "once", "session", "always"]
    globally: bool = False


@action
async def answer(panel: Panel, arguments: AnswerArguments) -> None:
    await panel.services.gate.desk.answer(arguments.id, answer_of(Level(arguments.level), arguments.globally))


@frozen
class SwitchArguments:
    on: bool


@action
async def switch_service(panel: Panel, arguments: SwitchArguments) -> None:
    await panel.services.service.switch(arguments.on)


@frozen
class IdeArguments:
    process_id: int


@action
async def use_ide(panel: Panel, arguments: IdeArguments) -> None:
    await panel.owner.use_ide(arguments.process_id)


@action
async def reset_sessions(panel: Panel, arguments: NoArguments) -> None:
    panel.owner.reset_sessions()
