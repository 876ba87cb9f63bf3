"""Where gdb alone would run past a stop, or show the wrong variable."""

import sys

import pytest

from tests.support.calls import edit, refused
from tests.support.programs import require
from tests.support.projects import put

SHADOWS = """program P; {$MODE DELPHI}
type TSpot = record X: Integer end;
  TBase = class function GetCount: Integer; property Count: Integer read GetCount; end;
  TBox = class(TBase) procedure Show; end;
var X, Y, Count: Integer; Spots: array[1..2] of TSpot;
function TBase.GetCount: Integer; begin Result := 7 end;
procedure TBox.Show;
begin
  with Spots[Y] do
    WriteLn(X, Count);
  WriteLn(X);
end;
begin X := 1; Y := 2; Count := 3; Spots[2].X := 5; TBox.Create.Show end.
"""
INLINE = """unit U;
interface
type TBox = class function Twice(A: Integer): Integer; inline; end;
implementation
function TBox.Twice(A: Integer): Integer;
begin
  Result := 2 * A;
end;
function Twice(A: Integer): Integer;
begin
  Result := 2 * A;
end;
end.
"""


@pytest.fixture
def debugging(start, tmp_path):
    require("fpc")
    require("gdb")
    return lambda source: start(put(tmp_path / "P.dpr", source))


def stop(server, **arguments):
    server.call("project_run", project="P", wait_ms=30_000, **arguments)
    return server.call("debugger_wait")


def test_a_name_that_means_a_member_never_shows_the_global(debugging):
    def shown(expression):
        return server.call("debugger_evaluate", expression=expression)["result_text"]

    server = debugging(SHADOWS)
    server.call("breakpoint_set", file="P.dpr", line=10)
    server.call("breakpoint_set", file="P.dpr", line=11)
    stop(server)
    assert ("Write spots[y].X" in shown("X"), shown("spots[y].X"), shown("Y")) == (True, "5", "2")
    assert "Count is a property" in shown("Count")
    server.call("debugger_control", action="continue")
    assert (server.call("debugger_wait")["line"], shown("X")) == (11, "1")


def test_a_breakpoint_in_an_inline_routine_is_refused_with_a_way_out_that_works(debugging, tmp_path):
    put(tmp_path / "U.pas", INLINE)
    server = debugging("program P; uses U; begin WriteLn(TBox.Create.Twice(ParamCount)) end.")
    server.call("breakpoint_set", file="U.pas", line=11)
    with refused("unsupported", "INLINE OFF"):
        server.call("breakpoint_set", file="U.pas", line=7)
    edit(server, "U.pas", "interface", "interface {$INLINE OFF}")
    server.call("breakpoint_set", file="U.pas", line=7)
    assert stop(server)["line"] == 7


@pytest.mark.skipif(sys.platform != "linux", reason="It loads a .so.")
def test_an_exception_in_a_library_stops(debugging, tmp_path):
    raising = "procedure Go; begin try\nraise EConvertError.Create('in it')\nexcept end end;"
    put(tmp_path / "lib" / "plug.dpr", f"library plug; uses SysUtils; {raising} exports Go; end.")
    server = debugging(
        "uses DynLibs; var Go: procedure; begin @Go := GetProcAddress(LoadLibrary(ParamStr(1)), 'Go'); Go end."
    )
    server.call("project_open", file="lib/plug.dpr")
    halt = stop(server, debugger=True, arguments=[server.call("project_compile", project="plug")["target"]])
    assert (halt["reason"], halt["exception_class"], halt["line"]) == ("exception", "EConvertError", 2)


def test_a_step_out_of_a_stack_too_deep_to_count_is_refused(debugging):
    server = debugging(
        "procedure Down(N: Integer); begin if N > 0 then Down(N - 1) else\nWriteLn(N) end;\nbegin Down(10001) end."
    )
    server.call("breakpoint_set", file="P.dpr", line=2)
    stop(server)
    with refused("too_large", "set a breakpoint"):
        server.call("debugger_control", action="step_out")
    assert server.call("debugger_wait")["line"] == 2


def test_a_loaded_program_is_told_of_withheld_variables(debugging, monkeypatch):
    monkeypatch.setenv("TEST_DB_PASSWORD", "hush-hush")
    server = debugging("begin end.")
    loaded = server.call("debugger_process_load", executable=server.call("project_compile")["target"])
    assert ("TEST_DB_PASSWORD" in loaded["withheld_variables"], "pass-environment" in loaded["message"]) == (True, True)


def test_a_getter_that_another_unit_declares_never_shows_the_global(debugging, tmp_path):
    getter = "function Sum: Integer; property Total: Integer read Sum;"
    body = "function TBase.Sum: Integer; begin Result := 7 end;"
    base = f"type TBase = class(TStringList) {getter} end; implementation {body}"
    put(tmp_path / "Base.pas", f"unit Base; interface uses Classes; {base} end.")
    put(tmp_path / "Mid.pas", "unit Mid; interface uses Base; type TMid = class(TBase) end; implementation end.")
    server = debugging(
        "uses Mid; type TBox = class(TMid) procedure Show; end; var Box: TBox; Total, Count, Other: Integer;\n"
        "procedure TBox.Show; begin\nWriteLn(Total, Count, Other) end;\n"
        "begin Total := 1; Count := 2; Other := 3; Box := TBox.Create; Box.Show; with Box do\n"
        "WriteLn(Total, Count, Other) end."
    )

    def shown():
        names = ("Total", "Count", "Other")
        return [server.call("debugger_evaluate", expression=name)["result_text"] for name in names]

    for line in (3, 5):
        server.call("breakpoint_set", file="P.dpr", line=line)
    stop(server)
    total, count, other = shown()
    assert ("Total is a property" in total, "FCount" in count, other) == (True, True, "3")
    server.call("debugger_control", action="continue")
    assert server.call("debugger_wait")["line"] == 5
    total, count, other = shown()
    assert ("Write box.Total" in total, "Write box.Count" in count, other) == (True, True, "3")
