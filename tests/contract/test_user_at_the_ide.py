"""A person works in the IDE at the same time."""

from tests.support.calls import edit, read, refused
from tests.support.projects import FORM, INVOICES, LABELS, MONEY, put


def test_typed_text_is_read_guarded_and_survives_the_undo_of_an_edit(server, user, project):
    on_disk = (project / LABELS).read_bytes()
    older = read(server, LABELS)
    user.type(LABELS, "'Net'", "'Netto'")

    typed = read(server, LABELS)
    assert "'Netto'" in typed["content"]
    assert (typed["source"], typed["encoding"], typed["modified"]) == ("editor_buffer", "ide-buffer", True)

    with refused("hash_conflict"):
        edit(server, LABELS, "= 12", "= 13", sha256=older["sha256"])

    edits = [{"old_text": "= 12", "new_text": "= 13"}, {"old_text": "'não'", "new_text": "'sim'"}]
    server.call("file_edit", file=LABELS, expected_sha256=typed["sha256"], edits=edits)
    assert user.text(LABELS) == typed["content"].replace("= 12", "= 13").replace("'não'", "'sim'")
    assert tuple(user.cursor(LABELS)) == (9, 18)

    user.undo(LABELS)
    assert user.text(LABELS) == typed["content"]
    assert (project / LABELS).read_bytes() == on_disk


def test_a_write_without_a_hash_never_replaces_typing_that_was_not_read(server, user):
    older = read(server, LABELS)["content"]
    user.type(LABELS, "'Net'", "'Netto'")
    with refused("hash_conflict", "none of its present text"):
        server.call("file_write", file=LABELS, content=older.replace("12", "13"))

    current = read(server, LABELS)["content"]
    server.call("file_write", file=LABELS, content=current.replace("= 12", "= 13"))
    server.call("file_write", file=LABELS, content=current.replace("= 12", "= 14"))
    assert user.text(LABELS) == current.replace("= 12", "= 14")


def test_typing_that_only_another_chat_has_read_is_not_replaced(server, user):
    older = read(server, LABELS)["content"]
    user.type(LABELS, "'Net'", "'Netto'")
    read(server, LABELS)
    server.chat = "another"
    with refused("hash_conflict", "none of its present text"):
        server.call("file_write", file=LABELS, content=older.replace("12", "13"))


def test_undo_is_refused_after_the_user_typed(server, user):
    user.open(LABELS)
    edit(server, LABELS, "= 12", "= 13", save=False)
    user.type(LABELS, "'Net'", "'Netto'")
    with refused("undo_conflict"):
        server.call("edit_undo")
    assert "= 13" in user.text(LABELS)


def test_activating_shows_the_place(server, user, project):
    user.open(LABELS)
    result = server.call("file_activate", file=INVOICES, line=11, column=3)
    assert (result["activated"], result["line"], result["column"]) == (True, 11, 3)
    assert (user.front, tuple(user.cursor(INVOICES))) == (project / INVOICES, (11, 3))


def test_a_closed_file_gets_no_buffer_behind_the_ide(server, user, project):
    form = put(project / "Stock.dfm", FORM)
    with refused("file_not_open", "file_open"):
        edit(server, form, "'Stock'", "'Store'", save=False)
    assert form.read_bytes() == FORM.encode()


def test_a_hung_ide_is_busy_status_answers_and_the_edit_never_happens(server, user, project):
    user.type(LABELS, "'Net'", "'Netto'")
    typed = read(server, LABELS)
    closed = read(server, MONEY)
    with user.hanging():
        with refused("ide_busy"):
            edit(server, LABELS, "= 12", "= 13", sha256=typed["sha256"])
        with refused("ide_busy"):
            edit(server, MONEY, "interface", "interface // x", sha256=closed["sha256"])
        with refused("ide_busy"):
            read(server, LABELS)
        status = server.call("ide_status")
        assert (status["ide_state"], status["unsaved_files"]) == ("busy", [str(project / LABELS)])
        assert "last reported" in read(server, MONEY)["warning"]
    assert read(server, LABELS)["sha256"] == typed["sha256"]
    assert read(server, MONEY)["sha256"] == closed["sha256"]
    assert server.call("ide_status")["ide_state"] == "ready"
