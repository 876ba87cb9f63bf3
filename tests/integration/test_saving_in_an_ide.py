"""What file_save says when the IDE writes other bytes than those it was given."""

import codecs

import pytest

from adapters.fake_ide.editor import Editor
from tests.support.calls import edit
from tests.support.projects import put

SOURCE = b"unit Plain;\r\ninterface\r\nimplementation\r\nend.\r\n"


@pytest.mark.parametrize(
    ("altered", "warning"),
    [
        (
            lambda data: data.replace(b"interface", b"interface uses Forms;"),
            "What is on disk differs from the text that was to be saved. The IDE may have changed it; read it again.",
        ),
        (lambda data: codecs.BOM_UTF8 + data, "The file was in code page 1252, and is now utf-8-bom."),
    ],
)
def test_plain_text_is_never_blamed_on_the_code_page(start, project, monkeypatch, altered, warning):
    file, save = put(project / "Plain.pas", SOURCE), Editor.save

    def saving(self, path):
        save(self, path)
        file.write_bytes(altered(file.read_bytes()))

    server = start(project, ide="fake")
    server.user.open("Plain.pas")
    edit(server, "Plain.pas", "end.", "{ x } end.", save=False)
    monkeypatch.setattr(Editor, "save", saving)
    assert server.call("file_save", file="Plain.pas")["warning"] == warning


def test_an_emptied_file_is_saved_without_a_warning(start, project):
    file, server = put(project / "Plain.inc", SOURCE), start(project, ide="fake")
    server.user.open("Plain.inc")
    server.call("file_read", file="Plain.inc")
    assert server.call("file_write", file="Plain.inc", content="", save=True)["warning"] is None
    assert file.read_bytes() == b""
