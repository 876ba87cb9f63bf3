"""The tests of files, paths, permissions and processes, run again on Windows Python.

A server takes a second to start there, and a process several, so only those tests run that meet code for Windows.
"""

from pathlib import Path

import pytest

from tests.support import wine

pytestmark = [pytest.mark.wine, pytest.mark.timeout(900)]

ACCEPTED_SKIPS = {
    # Wine's own gaps.
    "this system does not resolve links",
    "Wine does not store this attribute",
    "Wine does not say who holds a port",
    # Skipped on Windows itself, or for these back ends.
    "Windows has no mode bits",
    "the doctor reaches an IDE through the pipe",
}
BRIDGE, SERVER = "tests/e2e/test_bridge.py", "tests/e2e/test_server_process.py"


def _integration(*subjects):
    return [f"tests/integration/test_{subject}.py" for subject in subjects]


def passes(*arguments, at_least, **options):
    run = wine.run_pytest(*arguments, timeout=840, **options)
    assert (run.exit_code, run.failed) == (0, 0), run.output
    assert run.passed >= at_least, run.output
    assert run.skip_reasons <= ACCEPTED_SKIPS, run.output


def test_files_paths_and_permissions():
    text, permissions, transactions = _integration("text_rules", "permissions", "transactions")
    on_disk = (
        f"{transactions}::test_a_killed_process_leaves_no_trace_after_the_next_start",
        f"{transactions}::test_a_kill_at_any_step_of_an_undo",
        f"{transactions}::test_a_file_that_the_user_edits_before_the_restart_is_left_alone",
        f"{text}::test_an_ansi_unit_reads_right_and_one_digit_changes_one_byte",
        f"{text}::test_writing_back_what_was_read_touches_nothing",
        f"{text}::test_a_write_keeps_the_mode_and_leaves_no_other_file",
        f"{permissions}::test_a_cloned_permission_file_cannot_grant_but_can_forbid",
        f"{permissions}::test_answering_always_does_not_trust_the_rest_of_a_cloned_file",
        f"{permissions}::test_a_forbidden_project_inside_another_leaks_through_no_tool",
    )
    passes("tests/unit/permissions", *_integration("boundaries", "journal", "replacing_files"), *on_disk, at_least=100)


def test_file_times_and_index_workers():
    index = "tests/integration/test_index.py"
    cases = ("test_from_no_index_to_one_and_back", "test_a_file_that_ends_its_worker_spoils_nothing")
    passes(*_integration("search_cache"), *(f"{index}::{name}" for name in cases), at_least=10)


def test_the_contract_headless():
    """Options and forms reach the disk as buffers and projects do."""
    passes("tests/contract/test_buffers.py", "tests/contract/test_projects.py", "-k", "headless", at_least=25)


def test_starting_stopping_and_killing_the_server():
    passes(
        f"{BRIDGE}::test_two_bridges_started_at_once_share_one_server_and_keep_their_projects",
        f"{BRIDGE}::test_utf8_passes_under_a_legacy_locale_and_only_protocol_comes_out",
        f"{BRIDGE}::test_the_bridge_outlives_its_server[legacy]",
        f"{SERVER}::test_a_taken_port_is_reported_with_its_holder",
        f"{SERVER}::test_unsaved_buffers_survive_a_kill",
        at_least=4,
    )


def test_connections_and_reservations():
    store, reservations, service = (
        f"tests/connections/test_{name}.py" for name in ("store", "reservations", "service")
    )
    moves = ("test_a_running_call_outlasts_its_port", "test_a_profile_may_have_the_shared_port")
    passes(store, reservations, *(f"{service}::{name}" for name in moves), at_least=55)


def test_what_only_windows_has(tmp_path):
    standin = wine.compile_program(Path(__file__).with_name("standin.pas"), tmp_path)
    compiler = wine.compile_program(wine.ROOT / "tests" / "builds" / "compiler.pas", tmp_path)
    passes("tests/windows/native", at_least=30, env={"DAI_TEST_STANDIN": standin, "DAI_TEST_COMPILER": compiler})


def test_compilers_and_process_trees(tmp_path):
    compiler = wine.compile_program(wine.ROOT / "tests" / "builds" / "compiler.pas", tmp_path)
    files = ("tests/builds/test_delphi.py", "tests/builds/test_running.py")
    passes(*files, at_least=48, env={"DAI_TEST_COMPILER": compiler})
