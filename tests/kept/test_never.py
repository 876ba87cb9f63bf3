"""Every tool, prompt and resource is refused where one of its groups is `never`, and then shows and changes nothing."""

import json
from contextlib import contextmanager

import pytest

from application.offerings import built_in
from domain.permissions.levels import SETTABLE_GROUPS
from tests.support.projects import put
from tests.support.whole_tour import SECRET, whole_tour

OPEN_TO_ALL = {
    *("ide_status", "ide_ai_status", "code_insight_status", "project_index_status", "package_is_installed"),
    *("projects_list", "open_files_list", "reference_roots_list", "projects", "buffers"),
    *("options_search", "form_palette_list", "ide_windows_list", "ide_dialog_inspect"),
    *("clients_registration_status", "codex_registration_status", "job_status", "job_cancel"),
}
"""Status and overviews. Whatever else takes no group fails here."""
CONTENT = (SECRET, "UnitPrice", "ShelfForm")


def test_only_overviews_take_no_group(groups):
    assert groups.keys() == {offering.name for offering in built_in()}
    assert {name for name, taken in groups.items() if not taken} == OPEN_TO_ALL


@contextmanager
def never(server, *groups):
    settings = server.home / "settings.toml"
    before = settings.read_text()
    put(settings, before + "[permissions]\n" + "".join(f'{group} = "never"\n' for group in groups))
    yield
    put(settings, before)


@contextmanager
def never_in_the_projects(folder):
    content = '{"version": 2, "permissions": {"project_read": "never"}}'
    files = [put(project.with_suffix(".dai.permissions.json"), content) for project in [*folder.rglob("Ledger*.dproj")]]
    yield
    for file in files:
        file.unlink()


def state(stop, folder):
    """All that a call could change, but for DAI's own folder."""
    server, user = stop.server, stop.server.user
    files = {
        path: path.is_file() and path.read_bytes() for path in folder.rglob("*") if server.home not in path.parents
    }
    # A modal dialog keeps the IDE from answering. That its token still works afterwards shows that it was left alone.
    lists = () if "snapshot_token" in stop.arguments else ("open_files_list", "projects_list")
    seen = user.front, user.program_running, user.builds, user.questions, user.hints
    return files, [server.call(tool) for tool in lists], seen


def leaks(response):
    return [word for word in CONTENT if word in json.dumps(response)]


@pytest.mark.timeout(300)
def test_each_is_refused_and_leaks_nothing(groups, tmp_path):
    folder, shown = tmp_path.resolve(), {}
    with whole_tour(folder) as (server, stops):
        for stop in stops:
            name, before = stop.offering.name, state(stop, folder)
            for group in groups[name]:
                with never(server, group):
                    response = stop.send()
                assert "permission_denied: " in json.dumps(response), (name, group, response)
                assert not leaks(response), (name, group)
            assert state(stop, folder) == before, name
            # A tool that does not take project_read, such as a build or an edit, must not quote the project either.
            with never(server, *(["project_read"] if groups[name] else SETTABLE_GROUPS)):
                assert not leaks(stop.send()), name
            if not stop.has_succeeded:
                with never_in_the_projects(folder / "ledger"):
                    assert not leaks(stop.send()), name
            shown[name] = [] if stop.has_succeeded else leaks(stop.send())
    # The search for leaks can find one.
    assert {word for words in shown.values() for word in words} == {*CONTENT}
    assert all(shown[name] for name in ("source_search", "file_edit", "explain_unit", "buffer"))
