"""Each client's environment counts for its own calls, whoever has started the server."""

import json
import os

from tests.e2e.test_bridge import HANDSHAKE, piped
from tests.support.http import request
from tests.support.installed_delphi import application
from tests.support.permissions import grant_globally
from tests.support.programs import require
from tests.support.projects import put, unit


def called(folder, tool, variables, **arguments):
    call = request("tools/call", name=tool, arguments=arguments)
    _, answer = piped(HANDSHAKE, call, cwd=folder, env=os.environ | variables)
    assert not answer["result"].get("isError"), answer
    return answer["result"]["structuredContent"]


def test_three_clients_share_a_server_and_not_their_variables(tmp_path, home):
    require("fpc")
    grant_globally(home, "project_read", "compile", "execute")
    for name in ("first", "second"):
        put(tmp_path / name / "src/Kit.pas", unit("Kit", f"const Name = '{name}';"))
    body = "Writeln(Name, GetEnvironmentVariable('MOOD'), GetEnvironmentVariable('ONLY_FIRST'), '.');"
    application(tmp_path, "SysUtils, Kit", body, DCC_UnitSearchPath=r"$(KIT)\src", DCC_Define="$(SHOP_TOKEN)")

    first = called(
        tmp_path, "project_context", {"KIT": str(tmp_path / "first"), "ONLY_FIRST": "x", "SHOP_TOKEN": "hush"}
    )
    assert first["environment"]["search_paths"] == [str(tmp_path / "first/src")]
    assert "hush" not in json.dumps(first)

    second = {"KIT": str(tmp_path / "second"), "MOOD": " glad"}
    assert called(tmp_path, "project_run", second, wait_ms=30_000)["output"].strip() == "second glad."

    third = called(tmp_path, "project_context", {})
    assert third["environment"]["search_paths"] == []
    assert "$(KIT)" in third["warning"]
    assert (home / "server.log").read_text().count("listens on") == 1
