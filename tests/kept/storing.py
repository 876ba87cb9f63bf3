"""Writes a folder for `stored`, and lays one out again.

It holds what this version of DAI leaves behind when it is killed in the middle of its work:

    uv run python -m tests.kept.storing RELEASE

A real server does the work in a scratch folder. `test_stored.py` and `test_stored_work.py` say what must come of it.
"""

import hashlib
import json
import os
import shutil
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import apsw
import pytest

import dai.testing
from adapters.home.folder import Home
from adapters.ota.records import announce
from adapters.reservations.folder import SharedFolder, reservation_folder
from dai.client import call_tool
from domain.errors import DaiError
from tests.kept.recordings import RECORDED
from tests.support.calls import edit
from tests.support.homes import move_home
from tests.support.programs import served
from tests.support.projects import dproj, put, unit

STORED = Path(__file__).with_name("stored")
PYTHON = "/opt/dai/bin/python"
_KILLED_AT_THE_SECOND_FILE = """
import os, sys
from dai.__main__ import main

replace, written = os.replace, []

def replace_or_die(source, target):
    if os.path.basename(target) in ("Shop.dpr", "Till.pas"):
        written.append(target)
        if len(written) == 2:
            os._exit(9)
    replace(source, target)

os.replace = replace_or_die
main()
"""


def digest(text, digits):
    return hashlib.sha256(text.lower().encode()).hexdigest()[:digits]


def placeholders(root, user_home):
    """What stands in a stored folder's names and texts for all that depends on its place or its user."""
    program = root / "shop" / "Shop.dpr"
    sources = root / "studio" / "source"
    return {
        "@USER_HOME@": str(user_home),
        "@ROOT@": str(root),
        "@root@": str(root).lower(),
        "@IDENTITY@": digest(f"{program}|", 24),
        "@DELPHI@": digest(f"{sources}|{sources / 'ToolsAPI'}|", 24),
    }


def reservation_file(folder):
    return folder / "_".join(SharedFolder(folder).user())


def run_sql(file, statements):
    file.parent.mkdir(parents=True, exist_ok=True)
    with closing(apsw.Connection(str(file))) as database:
        database.execute(statements).fetchall()


def lay_out(release, root, home, user_home):
    """Puts a stored folder's files where DAI would have left them."""
    ports = reservation_folder(home, is_usual=False)
    places = {"home": home, "user": user_home, "cursor": user_home / ".cursor", "ports": ports}
    for file in filter(Path.is_file, release.rglob("*")):
        name = file.relative_to(release).as_posix()
        data = file.read_bytes()
        for word, value in placeholders(root, user_home).items():
            name = name.replace(word, value)
            data = data.replace(word.encode(), value.encode())
        first, rest = name.split("/", 1)
        target = places.get(first, root / first) / rest
        if "projectindex" in name:
            owner = digest(str(target.with_name("Shop.dpr")), 16)
            run_sql(target.parent / ".dai" / f"{file.stem}.{owner}.sqlite", data.decode())
        elif file.suffix == ".sql":
            run_sql(target.with_suffix(".sqlite"), data.decode())
        elif file.name == "@USER@":
            put(reservation_file(ports), data)
        else:
            put(target, data)


def write(release):
    target = STORED / release
    if target.exists():
        sys.exit(f"{target} exists, and a stored folder never changes.")
    # The capital tells the index's keys, which are in lower case, from paths.
    with TemporaryDirectory(prefix="Stored") as scratch, pytest.MonkeyPatch.context() as variables:
        root = Path(scratch).resolve()
        move_home(variables, root / "user")
        variables.delenv("DAI_HOME", raising=False)
        variables.setenv("DAI_PORTS_FOLDER", str(root / "ports"))
        variables.setenv("BDS", str(root / "studio"))
        home = Home.of_user()
        _set_the_scene(root, home)
        _work_in_the_shop(root, home)
        _work_in_the_office(root, home)
        _grant_a_folder_outside(root, home)
        _choose_a_project(root, home)
        _run_the_owners_commands(root)
        _be_killed_in_a_rename(root)
        announce(home.ides, r"\\.\pipe\dai-4712-9f2c41d07be35a68", "Delphi 12")
        _copy_out(root, home, target)


def _set_the_scene(root, home):
    first = STORED / "0.1"
    shutil.copytree(RECORDED / "workspace" / "shop", root / "office")
    shutil.copytree(first / "library", root / "library")
    for name in ("Prices.pas", "Stock.pas", "Till.pas", "Shop.dpr"):
        source = (first / "shop" / name).read_bytes()
        source = source.replace(b"Tax = 19", b"Tax = 16").replace(b"Boxes", b"Drawers")
        put(root / "shop" / name, source.replace(b"begin\r\n", b"begin\r\n  Writeln(Drawers);\r\n"))
    settings = (first / "home" / "settings.toml").read_text().replace("@ROOT@", str(root))
    put(home.settings, settings.replace('"index"', '"index", "projects", "options", "insight", "designer"'))
    put(root / "russian" / "Hello.pas", unit("Hello", "const Hello = 'Привет';").encode("cp1251"))
    put(root / "studio" / "source" / "Rtl.pas", unit("Rtl", "type TRtl = class end;"))
    shutil.copy(first / "home" / "token", home.token_file)
    put(root / "user/.cursor/mcp.json", '{\n  "mcpServers": {\n    "other": {"command": "other"}\n  }\n}\n')
    put(root / "user/.codex/config.toml", '# Mine\nmodel = "mine"\n')
    put(root / "user/.hermes/config.yaml", "# Mine\nmodel: mine\n")


def _work_in_the_shop(root, home):
    program = root / "shop" / "Shop.dpr"
    with dai.testing.serve(program, allow="", on_disk=True, home=home.folder) as server:
        server.user.answer("always")
        server.call("project_files_list")
    with dai.testing.serve(program, ide="headless", allow="", on_disk=True, home=home.folder) as server:
        edit(server, "Prices.pas", "Tax = 16", "Tax = 19")
        server.call("project_index_build", scope="project", wait_ms=30_000)
        server.call("file_open", file="Stock.pas")
        edit(server, "Stock.pas", "Shelves = 3", "Shelves = 4", save=False)


def _work_in_the_office(root, home):
    with dai.testing.serve(root / "office", ide="headless", on_disk=True, home=home.folder) as server:
        server.call("project_index_build", scope="delphi", wait_ms=30_000)
        edit(server, "src/Limits.inc", "= 99", "= 98")
        edit(server, "data/notes.txt", "three", "four")
        server.call("edit_undo")
        server.call("file_write", file="new/deep/List.txt", content="ä\n", save=True)
        server.call("code_rename", name="Half", new_name="Halved", apply=True)
        server.call("file_read", file="src/Shapes.pas", start_line=1, end_line=2)
        server.call("project_option_set", configuration="Debug", platform="", name="DCC_Define", value="TRIAL")
        edit(server, "src/Prices.pas", "= 19", "= 7", save=False)
        edit(server, "src/Labels.pas", "'Net'", "'Maß €'", save=False)
        edit(server, "Main.pas", "    Note: TLabel;", "    Note: TLabel;\n    Extra: TButton;", save=False)
        edit(server, "Main.dfm", "  object Note:", "  object Extra: TButton\n  end\n  object Note:", save=False)
        server.call("project_create", name="Draft", directory="../draft", save=False)


def _grant_a_folder_outside(root, home):
    shared = put(root / "common" / "Shared.pas", unit("Shared"))
    annex = dproj(root / "annex" / "Annex.dproj", search_path=r"..\common")
    with dai.testing.serve(annex, allow="", on_disk=True, home=home.folder) as server:
        server.user.answer("always")
        server.call("file_read", file=str(shared))


def _choose_a_project(root, home):
    for name in ("First", "Second"):
        dproj(root / "twins" / name / f"{name}.dproj")
    with dai.testing.serve(root / "twins", ide="headless", on_disk=True, home=home.folder) as server:
        server.call("project_activate", project="Second")


def _run_the_owners_commands(root):
    commands = [
        ["connection", "own", r"Work\37.0", "--port", "17345"],
        ["code-page", "set", "1251", "--project", str(root / "russian")],
        ["configure", "--project", str(root / "russian"), "--delphi-version", "7"],
        ["ports", "reserve", "17346"],
        ["plugin", "install", "--lazarus"],
        ["register", "cursor", "codex", "hermes"],
    ]
    with patch.object(sys, "executable", PYTHON):
        from dai.cli.app import main  # It notes the path of Python as it loads.

        for command in commands:
            assert main(command) == 0


def _be_killed_in_a_rename(root):
    command = [sys.executable, "-c", _KILLED_AT_THE_SECOND_FILE]
    with served(root / "shop" / "Shop.dpr", command=command) as server:
        with suppress(DaiError):
            call_tool(server.endpoint, "code_rename", {"name": "Drawers", "new_name": "Boxes", "apply": True})
        assert server.process.wait(30) == 9


def _copy_out(root, home, target):
    home.publish(home.record()._replace(process_id=4711, port=7331))
    ide = home.ides / f"{os.getpid()}.json"
    put(home.ides / "4712.json", json.dumps(json.loads(ide.read_text()) | {"process_id": 4712}))
    ide.unlink()
    shutil.rmtree(home.folder / "plugin")
    reservation_file(root / "ports").rename(root / "ports" / "@USER@")
    home.folder.rename(root / "home")
    for file in sorted(filter(Path.is_file, root.rglob("*"))):
        name = file.relative_to(root)
        if file.name.endswith(("-wal", "-shm", ".lock", ".gitignore")):
            continue
        if "projectindex" in file.name:
            name = Path("shop", "Shop.projectindex.sqlite")
        if file.suffix == ".sqlite":
            name, data = name.with_suffix(".sql"), _as_sql(file).encode()
        else:
            data = file.read_bytes()
        for word, value in placeholders(root, root / "user").items():
            name = Path(str(name).replace(value, word))
            data = data.replace(value.encode(), word.encode())
        put(target / name, data)


def _as_sql(file):
    statements = []
    with closing(apsw.Connection(str(file))) as database:
        parts = database.execute("SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_%'").fetchall()
        for kind, name, definition in parts:
            statements.append(definition)
            rows = database.execute(f"SELECT * FROM {name}") if kind == "table" else ()
            statements += [f"INSERT INTO {name} VALUES ({', '.join(map(apsw.format_sql_value, row))})" for row in rows]
        statements.append(f"PRAGMA user_version={database.pragma('user_version')}")
    return "".join(f"{statement};\n" for statement in statements)


if __name__ == "__main__":
    write(*sys.argv[1:])
