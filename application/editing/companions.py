"""The unsaved files that reach the disk together with others, or not at all."""

from collections.abc import Collection
from pathlib import PurePath

from application.editing.editors import Survey
from application.editing.unsaved import UnsavedChanges
from application.ports.ide import LoadedAs
from domain.destinations import Role
from domain.forms.linking import module_of
from domain.text.kinds import FileKind

_OTHER_HALF = {FileKind.UNIT: FileKind.FORM, FileKind.FORM: FileKind.UNIT}


def companions(
    survey: Survey, changes: UnsavedChanges, named: Collection[PurePath], builds_on: Collection[PurePath] = ()
) -> dict[PurePath, Role]:
    """Returns each unit's form and each form's unit, the rest of each unsaved change, and their companions in turn."""
    # Where both hold a file, the IDE's buffer counts.
    buffers = {file.path: file for file in (*survey.headless, *survey.in_ide)}
    unsaved = {path for path, file in buffers.items() if file.modified and file.loaded_as is not LoadedAs.MODEL}
    by_module: dict[tuple[object, FileKind], list[PurePath]] = {}
    for path in sorted(unsaved):
        by_module.setdefault((module_of(path), FileKind.of(path)), []).append(path)

    def other_half(path: PurePath) -> list[PurePath]:
        kind = _OTHER_HALF.get(FileKind.of(path))
        return by_module.get((module_of(path), kind), []) if kind else []

    roles = {half: Role.MODULE for path in named for half in other_half(path) if half not in named}
    reached = {*builds_on, *changes.related({*named, *roles})}
    while newcomers := sorted((reached & unsaved).difference(named, roles)):
        roles |= dict.fromkeys(newcomers, Role.RELATED)
        reached = {half for path in newcomers for half in other_half(path)}
        reached.update(changes.related(set(newcomers)))
    return roles
