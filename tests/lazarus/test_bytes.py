"""Opened, edited and saved in Lazarus, a file differs by the edit alone."""

import random

import pytest

from tests.support.calls import edit, read, refused
from tests.support.projects import put

pytestmark = pytest.mark.lazarus
SOURCE = "unit U;\ninterface\nconst\n  A = 1; // Größe\n  B = 2;\nimplementation\nend.\n"
CRLF = SOURCE.replace("\n", "\r\n")
FILES = {
    "LF": SOURCE.encode(),
    "CRLF": CRLF.encode(),
    "CR": SOURCE.replace("\n", "\r").encode(),
    "BOM": CRLF.encode("utf-8-sig"),
    "Windows-1252": CRLF.replace("Größe", "Größe €").encode("cp1252") + b"// \x81\r\n",
    "tabs": CRLF.replace("  ", "\t").replace("; //", ";\t//").encode(),
    "trailing blanks": SOURCE.replace("\n", " \t \n").encode(),
    "no final LF": SOURCE.rstrip().encode(),
    "no final CRLF": CRLF.rstrip().encode(),
    "empty last lines": (CRLF + "\r\n\r\n").encode(),
    "LF, then CRLF": SOURCE.replace("2;\n", "2;\r\n").encode(),
}


def test_only_the_edit_changes_and_one_undo_restores_every_byte(server, user, project):
    for number, (name, before) in enumerate(FILES.items()):
        file = put(project / f"U{number}.pas", before)
        server.call("file_open", file=str(file))
        opened = read(server, file)
        edit(server, file, "A = 1", "A = 3", save=False)
        user.undo(file)
        undone = read(server, file)
        assert (undone["sha256"], undone["modified"]) == (opened["sha256"], False), name

        edit(server, file, "A = 1", "A = 3")
        assert file.read_bytes() == before.replace(b"A = 1", b"A = 3"), name


def test_blanks_at_the_end_of_new_lines_outlast_the_cursor_and_the_users_own_save(server, user, project):
    file = put(project / "U.pas", FILES["no final CRLF"])
    user.open(file)
    edit(server, file, "B = 2;", "B = 2;  \n  \n  C = 3; ", save=False)
    user.select(file, "unit")
    user.save(file)
    assert file.read_bytes() == FILES["no final CRLF"].replace(b"B = 2;", b"B = 2;  \r\n  \r\n  C = 3; ")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
def test_random_rewrites_show_in_the_editor_and_each_is_one_undo_step(server, user, project, line_end):
    chance = random.Random(3)
    pieces = ["a", "word", "ß", "😀", " ", "\t", line_end, line_end, line_end]
    file = put(project / "notes.txt", f"first{line_end}")
    user.open(file)
    text = read(server, file)["content"]
    for _ in range(40):
        shown, parts = user.text(file), text.replace(line_end, "\0")
        for _ in range(chance.randint(1, 3)):
            start = chance.choice([0, len(parts), chance.randint(0, len(parts))])
            parts = parts[:start] + "".join(chance.choices(pieces, k=3)) + parts[start + chance.randint(0, 4) :]
        wanted = parts.replace("\0", line_end)
        for undo in (True, False):
            server.call("file_write", file=str(file), content=wanted, expected_sha256=read(server, file)["sha256"])
            text = read(server, file)["content"]
            assert text.replace(line_end, "\n") == wanted.replace(line_end, "\n")
            assert user.text(file) == text.removesuffix(line_end) + line_end
            if undo and user.text(file) != shown:
                user.undo(file)
                assert user.text(file) == shown
    server.call("file_save", file=str(file))
    assert file.read_bytes() == text.encode()


def test_a_file_can_be_emptied_and_filled(server, project):
    file = put(project / "notes.txt", "one\ntwo\n")
    server.call("file_open", file=str(file))
    read(server, file)
    for content in ("", "three"):
        server.call("file_write", file=str(file), content=content, save=True)
        assert file.read_bytes() == content.encode()


@pytest.mark.parametrize(
    ("text", "encoding"), [(CRLF.replace("2;\r\n", "2;\n"), "utf-8-sig"), (CRLF, "utf-16")], ids=["mixed", "UTF-16"]
)
def test_a_file_that_lazarus_would_alter_is_refused_until_it_is_closed(server, project, text, encoding):
    before = text.encode(encoding)
    file = put(project / "U.pas", before)
    server.call("file_open", file=str(file))
    with refused("unsupported", "other bytes"):
        edit(server, file, "A = 1", "A = 3")
    server.call("file_save", file=str(file))
    assert file.read_bytes() == before

    server.call("file_close", file=str(file))
    edit(server, file, "A = 1", "A = 3")
    assert file.read_bytes() == text.replace("A = 1", "A = 3").encode(encoding)


def test_a_file_that_lazarus_reads_in_another_page_says_so_and_gains_no_character(server, project):
    file = put(project / "U.pas", FILES["Windows-1252"])
    server.call("file_open", file=str(file))
    assert "the IDE has loaded it in code page 28591, but the file is in 1252" in read(server, file)["warning"]
    with refused("ambiguous_encoding", "file_close"):
        edit(server, file, "Größe", "Đ")
    assert file.read_bytes() == FILES["Windows-1252"]
    assert "Größe" in read(server, file)["content"]
