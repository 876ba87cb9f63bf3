"""The variables that a project sets for its program, and those of the IDE and its library in builds."""

import pytest

from tests.support.installed_delphi import application, install_delphi
from tests.support.programs import require
from tests.support.projects import put

SHOWING = "Write('|');".join(f"Write(GetEnvironmentVariable('{name}'));" for name in ("MODE", "API_TOKEN", "OUTER"))


@pytest.mark.parametrize(("inherits", "said"), [("true", "demo|mine|there"), ("false", "demo|mine|")])
def test_a_run_has_the_projects_variables(fpc, tmp_path, start, monkeypatch, inherits, said):
    for name, value in {"MODE": "live", "OUTER": "there", "API_TOKEN": "hush"}.items():
        monkeypatch.setenv(name, value)
    variables = "MODE=demo;API_TOKEN=mine;$(Debugger_EnvVars)"
    file = application(tmp_path, "SysUtils", SHOWING, Debugger_EnvVars=variables, Debugger_IncludeSystemVars=inherits)
    assert start(file).call("project_run", wait_ms=30_000)["output"].strip() == said


def test_so_has_a_run_under_gdb(fpc, tmp_path, start):
    require("gdb")
    server = start(application(tmp_path, "SysUtils", SHOWING, Debugger_EnvVars="MODE=demo;OUTER=$(Gone)"))
    result = server.call("project_run", debugger=True, wait_ms=30_000)
    assert (result["debugger"], result["output"].strip()) == (True, "demo||")
    assert "$(Gone)" in result["message"]


def test_msbuild_gets_the_ides_variables(msbuild, studio, tmp_path, start, monkeypatch):
    install_delphi(monkeypatch, studio.parent, Kit=r"$(BDS)\kit")
    msbuild.does("environment", "exit 1")
    result = start(application(tmp_path / "shop")).call("msbuild_execute")
    assert f"kit={studio}\\kit".lower() in result["output"].lower()


def test_dcc32_gets_the_library_path_but_not_the_browsing_path(dcc32, studio, tmp_path, start, monkeypatch):
    library = {"DelphiLibraryPath": tmp_path / "compiled", "DelphiBrowsingPath": tmp_path / "browsed"}
    for folder in library.values():
        folder.mkdir()
    install_delphi(monkeypatch, studio.parent, {"Win32": library})
    start(put(tmp_path / "shop/App.dpr", "program App; begin end.")).call("project_compile")
    line = " ".join(dcc32.calls[0])
    assert (str(tmp_path / "compiled") in line, str(tmp_path / "browsed") in line) == (True, False)
