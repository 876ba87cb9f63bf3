"""The writer's one decision, as a table."""

from itertools import product
from pathlib import PurePath

import pytest
from attrs import evolve

from domain.destinations import Destination, FileState, Holder, OnDisk, Role, Unsaved, destinations
from domain.errors import DaiError

PATH = PurePath("A.pas")
BUFFER, DISK, BOTH = Destination.BUFFER, Destination.DISK, Destination.BOTH

CLOSED = FileState(PATH)
NEW = evolve(CLOSED, on_disk=OnDisk.NOT_YET)
OPEN = FileState(PATH, Holder.HEADLESS)
OWN = evolve(OPEN, unsaved=Unsaved.OWN)
OTHERS = evolve(OPEN, unsaved=Unsaved.OTHER_CHAT)
LEFT_OVER = evolve(OPEN, unsaved=Unsaved.LEFT_OVER)
STALE = evolve(OWN, on_disk=OnDisk.CHANGED)
MOVED = evolve(OWN, on_disk=OnDisk.FOLDER_GONE)
NEVER_SAVED = evolve(OWN, on_disk=OnDisk.NOT_YET)
IN_IDE = FileState(PATH, Holder.IDE)
EDITED_IN_IDE = evolve(IN_IDE, unsaved=Unsaved.OWN)
TYPED = evolve(IN_IDE, unsaved=Unsaved.USER)


def unchanged(file):
    return evolve(file, is_edited=False)


def its_form(file):
    return evolve(file, is_edited=False, role=Role.MODULE)


def related(file):
    return evolve(file, is_edited=False, role=Role.RELATED)


def decided(files, save, has_ide):
    files = [evolve(file, path=PurePath(f"{number}.pas")) for number, file in enumerate(files)]
    try:
        found = destinations(files, save, has_ide)
    except DaiError as error:
        return error.code
    return [found.get(file.path) for file in files]


# The files; then the outcome with `save` left out, true and false.
HEADLESS = [
    ([CLOSED], [DISK], [DISK], [BUFFER]),
    ([NEW], [DISK], [DISK], "file_not_open"),
    ([OPEN], [BOTH], [BOTH], [BUFFER]),
    ([OWN], [BOTH], [BOTH], [BUFFER]),
    ([OTHERS], "unsaved_changes", "unsaved_changes", "unsaved_changes"),
    ([LEFT_OVER], "unsaved_changes", [BOTH], [BUFFER]),
    ([STALE], "disk_changed", "disk_changed", [BUFFER]),
    ([MOVED], "disk_changed", "disk_changed", [BUFFER]),
    ([NEVER_SAVED], [BUFFER], [BOTH], [BUFFER]),
    ([NEW, NEVER_SAVED], [DISK, BUFFER], [DISK, BOTH], "file_not_open"),
    ([unchanged(CLOSED)], [None], [None], [None]),
    ([unchanged(OWN)], [BOTH], [BOTH], [None]),
    ([unchanged(OPEN), its_form(OWN)], [None, None], [None, BOTH], [None, None]),
    ([CLOSED, OPEN, OWN], [DISK, BOTH, BOTH], [DISK, BOTH, BOTH], [BUFFER, BUFFER, BUFFER]),
    ([CLOSED, OTHERS], "unsaved_changes", "unsaved_changes", "unsaved_changes"),
    ([CLOSED, STALE], "disk_changed", "disk_changed", [BUFFER, BUFFER]),
    ([CLOSED, its_form(OWN)], [DISK, BOTH], [DISK, BOTH], [BUFFER, None]),
    ([CLOSED, its_form(OTHERS)], "unsaved_changes", "unsaved_changes", [BUFFER, None]),
    ([OWN, related(OWN)], [BOTH, BOTH], [BOTH, BOTH], [BUFFER, None]),
    ([OWN, related(STALE)], "disk_changed", "disk_changed", [BUFFER, None]),
]
IN_AN_IDE = [
    ([CLOSED], [DISK], [DISK], "file_not_open"),
    ([IN_IDE], [BUFFER], [BOTH], [BUFFER]),
    ([TYPED], [BUFFER], [BOTH], [BUFFER]),
    ([unchanged(TYPED)], [None], [BOTH], [None]),
    ([evolve(TYPED, on_disk=OnDisk.CHANGED)], [BUFFER], "disk_changed", [BUFFER]),
    ([IN_IDE, TYPED], [BUFFER, BUFFER], [BOTH, BOTH], [BUFFER, BUFFER]),
    ([IN_IDE, unchanged(CLOSED)], [BUFFER, None], [BOTH, None], [BUFFER, None]),
    ([IN_IDE, CLOSED], [BOTH, DISK], [BOTH, DISK], "file_not_open"),
    ([TYPED, CLOSED], "unsaved_changes", [BOTH, DISK], "file_not_open"),
    ([EDITED_IN_IDE, CLOSED], "unsaved_changes", [BOTH, DISK], "file_not_open"),
    ([CLOSED, its_form(TYPED)], "unsaved_changes", [DISK, BOTH], "file_not_open"),
    ([IN_IDE, related(EDITED_IN_IDE)], [BUFFER, None], [BOTH, BOTH], [BUFFER, None]),
    ([IN_IDE, related(TYPED)], [BUFFER, None], "unsaved_changes", [BUFFER, None]),
]


@pytest.mark.parametrize(("has_ide", "row"), [*product([False], HEADLESS), *product([True], IN_AN_IDE)])
def test_the_table(has_ide, row):
    files, *outcomes = row
    assert [decided(files, save, has_ide) for save in (None, True, False)] == outcomes


def test_no_change_of_existing_files_reaches_the_disk_in_part():
    named = [CLOSED, OPEN, OWN, OTHERS, LEFT_OVER, STALE, MOVED, NEVER_SAVED, IN_IDE, EDITED_IN_IDE, TYPED]
    unsaved = [related(file) for file in named if file.unsaved is not Unsaved.NONE]
    for first, second, third, save, has_ide in product(named, named, unsaved, (None, True, False), (False, True)):
        outcome = decided([first, second, third], save, has_ide)
        if isinstance(outcome, list):
            assert len({destination in (DISK, BOTH) for destination in outcome}) == 1
