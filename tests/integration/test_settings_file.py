"""DAI's own files as people type them and as Windows saves them."""

import codecs
import io
import os
from pathlib import Path

import pytest

from dai.cli.app import main
from dai.cli.connection import user_container
from domain.errors import DaiError
from tests.support.page import Visitor
from tests.support.projects import put

FOLDER = os.path.abspath("/Größe")
CLEAN = f"# Für mich\nversion = 1\nport = 0\nreferences = ['{FOLDER}']\n\n[permissions]\ncompile = 'never'\n"
SAVED = {
    "BOM": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "Notepad's Unicode": codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "big endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "a comment in ANSI": CLEAN.encode().replace("ü".encode(), b"\xfc"),
}


@pytest.fixture
def store():
    return user_container().settings()


@pytest.mark.parametrize("name", SAVED)
def test_it_reads_as_a_clean_file_does_and_can_be_changed(store, home, name):
    file = put(home / "settings.toml", SAVED[name])
    settings = store.settings()
    assert (settings.port, settings.references, settings.permissions) == (0, (FOLDER,), {"compile": "never"})
    store.change({"access_log": True})
    assert (store.settings().access_log, store.settings().references) == (True, (FOLDER,))
    store.change({"access_log": None})
    assert file.read_bytes().startswith(SAVED[name][:10])
    assert (b"\r" in file.read_bytes()) == (name in ("CRLF", "Notepad's Unicode"))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('version = "1"', "in quotes"),
        ("version = 0", "plain number 1"),
        (r'references = ["C:\Users\me"]', r"Use single quotes: 'C:\Users\me'"),
        (r'references = ["C:\temp\new"]', r"Use single quotes: 'C:\temp\new'"),
        (r'references = ["/lib/a\tools"]', "single quotes"),
        (r'extensions = ["\\server\backup\a.py"]', "single quotes"),
        (r'references = ["C:\lib\"]', "single quotes"),
        (r"references = [C:\lib]", r"needs quotes: 'C:\lib'"),
        (r"references = 'C:\lib'", r"references = ['C:\lib']"),
        ('port = "7331"', "port = 7331, without quotes"),
        ("code_page = '936'", "code_page = 936, without quotes"),
        ('access_log = "False"', "access_log = false, without quotes"),
        ("access_log = True", "small letters"),
        ("access_log = yes", "true or false"),
        ("references = [\u201c/lib\u201d]", "typographic quote"),
        ("permissions.compile = \u201enever\u201c", "typographic quote"),
        ("permissions.compile = never", "needs quotes: 'never'"),
        ("port\u00a0= 0", "no-break space"),
        ("; port = 0", "begins with #"),
        ("codepage = 936", "Is it code_page?"),
        ("pass_environment = ['DB_PASSWORD=hunter2']", "Look at 'DB_PASSWORD'."),
        ("references = ['/Größe']".encode("cp1252"), "not UTF-8"),
        ("port = 0\r\n".encode("utf-16"), "UTF-16"),
    ],
)
def test_a_mistake_is_named_with_its_line(store, home, typed, cause):
    data = b'# It\'s "C:\\mine"\r\n\r\n' + (typed if isinstance(typed, bytes) else typed.encode())
    file = put(home / "settings.toml", data)
    for use in (store.settings, lambda: store.change({"access_log": True})):
        with pytest.raises(DaiError) as caught:
            use()
        assert str(caught.value).startswith(f"invalid_settings: {file}, line 3: ")
        assert cause in caught.value.message
    assert file.read_bytes() == data


def test_a_setting_that_was_added_at_the_end_is_sent_above_the_permissions(store, home):
    put(home / "settings.toml", CLEAN + "code_page = 936\n")
    with pytest.raises(DaiError, match=r"line 8: code_page stands below \[permissions\]"):
        store.settings()


def test_the_json_files_take_any_unicode_and_name_quotes(store, home):
    put(home / "trust.json", '{"version": 1, "files": {}}'.encode("utf-16"))
    assert store.trust(Path("any")) is None
    for name in ("trust.json", "connections.json"):
        put(home / name, '{"version": "1"}')
    for use in (lambda: store.trust(Path("any")), user_container().connections().all):
        with pytest.raises(DaiError, match=r"invalid_settings: .*in quotes"):
            use()
    put(home / "connections.json", '{"version": 1, "manually_registered": "false"}')
    with pytest.raises(DaiError, match="manually_registered"):
        user_container().connections().all()


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_only_a_yes_at_a_terminal_passes_a_variable(store, monkeypatch, capsys):
    for answer, exit_code in ((io.StringIO("y\n"), 1), (Terminal("n\n"), 1), (Terminal("y\n"), 0)):
        assert store.settings().pass_environment == ()
        monkeypatch.setattr("sys.stdin", answer)
        assert main(["pass-environment", "add", "DB_PASSWORD", "API_KEY"]) == exit_code
    assert [main(["pass-environment", "remove", "api_key"]) for _ in range(2)] == [0, 1]
    capsys.readouterr()
    assert (main(["pass-environment"]), capsys.readouterr().out) == (0, "DB_PASSWORD\n")


def test_the_page_passes_variables_unless_the_list_has_changed_meanwhile(headless, store):
    owner = Visitor()
    owner.ask("save_preferences", pass_environment=[" DB_PASSWORD ", ""], former_pass_environment=[])
    stale = owner.answer("save_preferences", pass_environment=["OTHER"], former_pass_environment=[])
    assert (stale["code"], store.settings().pass_environment) == ("hash_conflict", ("DB_PASSWORD",))
