"""Every code block of the docs runs as it is written, and so does every block of a release's docs.

A new block fails until `CHECKS` or `NOT_RUN` names it. At a release, its runnable blocks go into `released/examples`.
"""

import json
import shutil
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest

import dai.testing
from adapters.home.folder import Home
from adapters.ota.records import announced
from application import tools
from dai.cli.plugin import plugin_status
from tests.kept import examples
from tests.kept.examples import ROOT, Terminal, commands_in
from tests.kept.recordings import RECORDED
from tests.support import programs
from tests.support.calls import read, refused
from tests.support.http import META, request
from tests.support.programs import require
from tests.support.projects import LABELS, dproj, put, unit

NOT_RUN = {
    "architecture.md: AI client": "a diagram",
    "CONTRIBUTING.md: # tests/contract/": "runs with the tool that it tests",
    "python -m pip install": "installs uv; .ci/run does",
    "uv tool install": "installs DAI; tests/clients/test_installed.py does",
    "pytest": "runs these tests",
    "ruff ": ".ci/run does",
    "mypy": ".ci/run does",
    "lint-imports": ".ci/run does",
    "bash .ci/run": "runs these tests",
    ".ci/": "builds a toolchain; .ci/install does",
    "benchmarks/": "takes minutes, and most need other repositories",
    "python -m benchmarks.": "takes minutes, and most need other repositories",
    "lazbuild --add-package": "rebuilds Lazarus; .ci/lazarus does",
    "dai plugin install$": "needs Delphi; tests/windows has a stand-in",
    "dai doctor --ide": "needs a running IDE; tests/contract/test_doctor.py has one",
    'dai launcher --ide "C:': "needs Delphi; tests/launcher has a stand-in",
}
"""How a block's title or a command starts, and why it does not run here. `$` ends a whole command."""
CHECKS = {}
"""How a block's title starts, and the function that runs it."""
TODAY = examples.todays_blocks()
BLOCKS = dict.fromkeys([*TODAY, *examples.released_blocks()])


def checks(*titles):
    def register(function):
        CHECKS.update(dict.fromkeys(titles, function))
        return function

    return register


def is_excused(text):
    return f"{text}$".startswith(tuple(NOT_RUN))


def run_commands(block, scene):
    """Returns what each command printed."""
    printed = []
    for command in commands_in(block):
        if not is_excused(command):
            printed.append(scene.terminal.run(command))
        elif command.startswith("dai ") and not command.startswith("dai launcher"):
            examples.check_arguments(command)
        elif command.startswith(("benchmarks/", ".ci/")):
            assert (ROOT / command.split()[0]).exists()
    return printed


@pytest.fixture
def scene(tmp_path, start, home, user_home, monkeypatch):
    """A user's terminal, in a folder with the examples."""
    folder = tmp_path.resolve()
    shutil.copytree(ROOT / "examples", folder / "examples")
    monkeypatch.chdir(folder)
    with ExitStack() as stack:
        yield SimpleNamespace(
            folder=folder,
            ledger=folder / "examples" / "ledger",
            terminal=Terminal(stack),
            start=start,
            home=home,
            user_home=user_home,
            monkeypatch=monkeypatch,
        )


@pytest.mark.parametrize(
    "block", BLOCKS, ids=lambda block: block.title[:60] + ("" if block in TODAY else " (released)")
)
def test_a_block_runs_as_written(block, scene):
    fitting = [title for title in CHECKS if block.title.startswith(title)]
    if fitting:
        CHECKS[max(fitting, key=len)](block, scene)
    elif not is_excused(block.title):
        assert all(map(is_excused, commands_in(block))), "Name this block in CHECKS, or its commands in NOT_RUN."
        run_commands(block, scene)


def test_the_tables_name_only_what_the_docs_have():
    titles = [block.title for block in BLOCKS]
    commands = [f"{command}$" for block in BLOCKS for command in commands_in(block)]
    assert [start for start in [*CHECKS, *NOT_RUN] if not any(t.startswith(start) for t in titles + commands)] == []


@checks("README.md: python -m pip install -qq --target .uv uv; ./.uv/bin/uv run dai serve")
def serving_the_example(block, scene):
    run_commands(block, scene)
    assert "Größe" in read(scene.terminal.server, LABELS)["content"]


@checks("README.md: uv tool install")
def setting_up(block, scene):
    (scene.user_home / ".cursor").mkdir()
    run_commands(block, scene)
    assert "dai" in json.loads((scene.user_home / ".cursor/mcp.json").read_bytes())["mcpServers"]
    assert len(scene.terminal.links) == 1


@checks("CONTRIBUTING.md: # application/tools/")
def adding_a_tool(block, scene):
    """The block after it is the tool's test."""
    folder = put(scene.folder / "tools" / "counting.py", block.text).parent
    scene.monkeypatch.setattr(tools, "__path__", [*tools.__path__, str(folder)])
    exec(TODAY[TODAY.index(block) + 1].text, names := {})
    (its_test,) = [value for name, value in names.items() if name.startswith("test_")]
    its_test(scene.start(scene.ledger), scene.ledger)


@checks("architecture.md: import dai.testing")
def using_the_fake_ide(block, scene):
    exec(block.text, names := {})
    assert names["result"]["source"] == "editor_buffer"


@checks("builds.md: $ dai serve")
def building(block, scene):
    require("fpc")
    built, ran, tested = map(json.loads, run_commands(block, scene)[1:])
    assert (built["succeeded"], built["configuration"]) == (True, "Release")
    assert ran["started"]
    assert (tested["succeeded"], tested["passed"]) == (True, 2)


@checks('builds.md: {"severity"')
def a_diagnostic(block, scene):
    shown = json.loads(block.text)
    source = put(scene.ledger / "Stock.pas", "\r\n" * (shown["line"] - 1) + shown["source_line"])
    server = scene.start(scene.ledger, ide="fake")
    server.user.build_ends(False, f"[dcc32 Erreur] Stock.pas({shown['line']}): {shown['code']} {shown['message']}")
    (found,) = server.call("project_compile")["diagnostics"]
    assert found.items() >= (shown | {"file": str(source)}).items()


@checks("commands.md: version = ")
def the_settings(block, scene):
    put(scene.home / "settings.toml", block.text)
    status = scene.start(scene.ledger, allow="").call("ide_status")
    assert (status["configured_port"], status["permissions"]["project_read"], status["warning"]) == (7331, "ask", None)


@checks("commands.md: dai code-page set")
def setting_code_pages(block, scene):
    server = scene.start(dproj(scene.folder / "Shop.dproj"))
    put(scene.folder / "Hello.pas", unit("Hello", "const Hello = '你好';").encode("gbk"))
    pages = []
    for command in commands_in(block):
        scene.terminal.run(command)
        pages.append(read(server, "Hello.pas")["code_page"])
    assert pages == [936, 1252, 1252, 936]


@checks("connections.md: dai ports setup")
def reserving_a_port(block, scene):
    run_commands(block, scene)
    port = scene.start().call("ide_status")["configured_port"]
    assert 17331 <= port <= 17430
    assert str(port) in scene.terminal.run("dai ports")


@checks("debugger.md: dai serve")
def debugging(block, scene):
    require("fpc")
    require("gdb")
    _, _, stop, assignment, _, output = map(json.loads, run_commands(block, scene)[1:])
    assert (stop["reason"], stop["line"], assignment["modified"]) == ("breakpoint", 63, True)
    assert "129.90" in output["output"]


@checks("delphi.md: dai plugin install", "ide.md: dai plugin install", "launcher.md: dai launcher")
def succeeding(block, scene):
    run_commands(block, scene)


@checks("lazarus.md: dai plugin install")
def copying_the_plug_in(block, scene):
    (printed,) = run_commands(block, scene)
    (package,) = scene.home.rglob("dai.lpk")
    assert commands_in(block)[1].replace("PATH/dai.lpk", str(package)) in printed


@checks("extensions.md: import dai")
def an_extension(block, scene):
    exec(block.text, names := {"__name__": "adding"})
    with dai.testing.serve_alone(names["server"]) as server:
        assert server.call("math.add", a=2, b=3.5) == {"result": 5.5}


@checks("extensions.md: {")
def a_clients_entry(block, scene):
    """Only the address and the token are replaced, by those of the test's own server."""
    extension = dai.Server("math")
    extension.tool("math.answer")(lambda: 42)
    with dai.testing.serve_alone(extension) as server:
        entry = json.loads(block.text.replace("http://127.0.0.1:7332/mcp", server.url))
        assert (entry["command"], server.url in entry["args"]) == ("dai", True)
        for name, value in entry["env"].items():
            scene.monkeypatch.setenv(name, value.replace("TOKEN", server.token))
        meta = {f"{META}protocolVersion": "2026-07-28", f"{META}clientCapabilities": {}}
        call = request("tools/call", name="math.answer", arguments={}, _meta=meta)
        answer = programs.dai(*entry["args"], input=json.dumps(call) + "\n").stdout
    assert json.loads(answer)["result"]["structuredContent"] == {"result": 42}


@checks("index.md: dai index")
def indexing(block, scene):
    put(scene.folder / "studio" / "source" / "Rtl.pas", unit("Rtl", "type TRtl = class end;"))
    scene.monkeypatch.setenv("BDS", str(scene.folder / "studio"))
    scene.monkeypatch.chdir(scene.ledger)
    run_commands(block, scene)
    server = scene.start(scene.ledger)
    assert server.call("symbols_search", query="TInvoice")["count"]
    assert server.call("symbols_search", query="TRtl", scope="delphi")["count"]


def shop_server(scene):
    return scene.start(shutil.copytree(RECORDED / "workspace" / "shop", scene.folder / "shop"))


@checks("index.md: SELECT")
def a_query(block, scene):
    server = shop_server(scene)
    server.call("project_index_build", wait_ms=35_000)
    rows = server.call("symbols_query", sql=block.text, parameters={"name": "tax"})["rows"]
    assert rows == [{"qualified_name": "Shapes.TFreePrice", "start_line": 13}]


@checks('navigation.md: {"name"')
def a_rename(block, scene):
    shop_server(scene).call("code_rename", **json.loads(block.text))
    assert b"OnClick = FilePicked" in (scene.folder / "shop" / "Main.dfm").read_bytes()


@checks("page.md: dai ui")
def opening_the_page(block, scene):
    printed = run_commands(block, scene)
    assert len(scene.terminal.links) == 2
    assert "http://127.0.0.1:" in printed[-1]


@checks("page.md: uv run pybabel")
def listing_the_texts(block, scene):
    shutil.copy(ROOT / "pyproject.toml", scene.folder)
    for package in ("domain", "application", "adapters", "dai"):
        shutil.copytree(ROOT / package, scene.folder / package, ignore=shutil.ignore_patterns("__pycache__"))
    run_commands(block, scene)
    assert Path("dai.pot").read_text("utf-8").count("msgid") > 100


@checks("permissions.md: dai permissions")
def setting_permissions(block, scene):
    server = scene.start(dproj(scene.folder / "App.dproj"), allow="")
    levels = []
    for command in commands_in(block):
        scene.terminal.run(command)
        levels.append(server.call("ide_status")["permissions"])
    assert "never" in [level["execute"] for level in levels]
    assert (levels[-1]["compile"], levels[-1]["execute"]) == ("always", "ask")


@checks('permissions.md: {"version"')
def a_permission_file(block, scene):
    put(scene.ledger / "Ledger.dai.permissions.json", block.text)
    server = scene.start(scene.ledger, allow="execute")
    with refused("permission_denied"):
        server.call("project_run", build_first=False)
    scene.terminal.run("dai permissions trust examples/ledger")
    assert "Größe" in read(server, LABELS)["content"]


@checks('pipe.md: {"version": 1, "process_id"')
def an_ides_record(block, scene):
    folder = put(scene.folder / "ides" / "4711.json", block.text).parent
    assert [(ide.process_id, ide.name) for ide in announced(folder)] == [(4711, "Delphi 12")]


@checks('pipe.md: {"version": 1, "start_command"')
def the_plug_ins_file(block, scene):
    scene.terminal.run("dai plugin install --lazarus")
    _, *arguments = json.loads(block.text)["start_command"]
    assert plugin_status(Home(scene.home)).start_command == (sys.executable, *arguments)


@checks("projects.md: dai call project_create")
def making_a_project(block, scene):
    scene.start(scene.ledger)
    run_commands(block, scene)
    demo = scene.ledger.with_name("demo")
    assert (demo / "src" / "Stock.pas").exists()
    assert b"TRIAL" in (demo / "Demo.dproj").read_bytes()
