"""A compiler reads the disk, so a headless build saves its own chat's buffers first. It never saves anyone else's."""

from pathlib import PurePath

from application.calls.call import Call
from application.editing.revisions import as_they_are
from application.editing.writing import Change, write
from domain.permissions.levels import Need
from domain.wording import some_names


async def to_save(call: Call) -> dict[PurePath, Need]:
    """Returns the files that a build saves. That is a change like any other, and takes their projects' permission."""
    scope = await call.scope()
    boundary = scope.boundary
    found = {}
    for file in () if scope.ide else scope.survey.headless:
        owner = boundary.owner_of(file.path)
        is_own = file.modified and call.services.unsaved.is_own(file.path, call.author.identity)
        if owner and is_own and file.path not in scope.parked and file.path != scope.workspace.group_file:
            is_model = file.path == owner.file and not boundary.is_reference(file.path)
            if is_model or boundary.why_read_only(file.path) is None:
                found[file.path] = boundary.need_to_write(file.path, models=is_model)
    return found


async def save_buffers(call: Call) -> tuple[PurePath, ...]:
    """Saves all or none, so that a main source and its project file stay in step."""
    files = await to_save(call)
    return tuple((await write(call, Change(as_they_are(files), save=True))).on_disk) if files else ()


async def unseen_changes(call: Call, saved: tuple[PurePath, ...]) -> list[str]:
    """Returns a note on the unsaved text that this build goes without."""
    scope = await call.scope()
    headless = [file for file in scope.survey.headless if file.path not in saved]
    others = (*headless, *(() if scope.ide else scope.survey.in_ide))
    names = [file.path.name for file in others if file.modified and scope.boundary.reader_of(file.path)]
    if not names:
        return []
    return [f"Unsaved changes to {some_names(names)} are the user's or another chat's, and were not built."]
