"""A form that only tools have designed is built, shown and clicked, and lies as its sketch says."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.calls import edit
from tests.support.programs import eventually, missing, require
from tests.support.projects import put

pytestmark = pytest.mark.lazarus

LPI = """<CONFIG>
  <ProjectOptions>
    <Version Value="12"/>
    <General><MainUnit Value="0"/></General>
    <RequiredPackages><Item><PackageName Value="LCL"/></Item></RequiredPackages>
    <Units>
      <Unit><Filename Value="hello.lpr"/><IsPartOfProject Value="True"/></Unit>
      <Unit><Filename Value="main.pas"/><IsPartOfProject Value="True"/></Unit>
    </Units>
  </ProjectOptions>
  <CompilerOptions>
    <Version Value="11"/>
    <Linking><Debugging><GenerateDebugInfo Value="False"/></Debugging></Linking>
  </CompilerOptions>
</CONFIG>
"""
PROGRAM = """program hello;
{$mode objfpc}{$H+}
uses Interfaces, Classes, Controls, Forms, main;

procedure Report(Parent: TWinControl);
var
  Control: TControl;
  Corner: TPoint;
begin
  for Control in Parent.GetEnumeratorControls do
  begin
    Corner := MainForm.ScreenToClient(Parent.ClientToScreen(Control.BoundsRect.TopLeft));
    WriteLn(Control.Name, ' ', Corner.X, ' ', Corner.Y, ' ', Control.Width, ' ', Control.Height);
    if Control is TWinControl then
      Report(TWinControl(Control));
  end;
end;

begin
  Application.Initialize;
  Application.CreateForm(TMainForm, MainForm);
  Application.Run;
  Report(MainForm);
end.
"""
UNIT = """unit main;
{$mode objfpc}{$H+}

interface

uses
  Forms;

type
  TMainForm = class(TForm)
  end;

var
  MainForm: TMainForm;

implementation

{$R *.lfm}

end.
"""
FORM = "object MainForm: TMainForm\n  Height = 120\n  Width = 320\n  Caption = 'Greeter'\nend\n"
BODY = "begin\n  WriteLn('Hello, ', Edit1.Text);\n  Application.Terminate;\n"


def sources():
    lazarus = Path(require("lazbuild")).resolve().parent
    version = subprocess.check_output([require("fpc"), "-iV"], text=True).strip()
    folders = [lazarus / "lcl", Path("/usr/share/fpcsrc", version, "rtl")]
    return (
        folders
        if all(folder.is_dir() for folder in folders)
        else missing("Lazarus's or Free Pascal's sources are missing")
    )


@pytest.fixture
def display(tmp_path, monkeypatch):
    """With a window manager, since the LCL waits for one to frame a trial window before it shows a form."""

    def start(program, *arguments, **options):
        process = stack.enter_context(subprocess.Popen([require(program), *arguments], **options))
        stack.callback(process.terminate)

    monkeypatch.setenv("HOME", str(tmp_path))
    reader, writer = os.pipe()
    with ExitStack() as stack, open(reader) as number:
        with open(writer):
            screen = ("-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset")
            start("Xvfb", "-displayfd", str(writer), *screen, pass_fds=[writer])
        monkeypatch.setenv("DISPLAY", f":{int(number.readline())}")
        start("openbox", "--sm-disable", "--startup", f"touch {tmp_path / 'managed'}")
        eventually((tmp_path / "managed").exists)
        yield


def xdotool(*arguments):
    command = [require("xdotool"), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=30, check=False).stdout.split()


def design(server):
    def create(class_name, **arguments):
        server.call("form_component_create", file="main.pas", class_name=class_name, **arguments)

    def assign(component, values):
        for name, value in values.items():
            server.call("form_component_set_property", file="main.pas", component=component, property=name, value=value)

    create("TPanel", parent_mode="root", height=60)
    assign("Panel1", {"Align": "alBottom", "BorderSpacing.Around": 8, "Caption": ""})
    create("TButton", parent="Panel1", width=90)
    assign("Button1", {"Align": "alRight", "BorderSpacing.Around": 10, "Caption": "&Greet"})
    create("TEdit", parent="Panel1", x=12, y=16, width=170, height=28)
    assign("Edit1", {"AutoSize": False, "Text": "world"})
    server.call("form_event_handler_create", file="main.pas", component="Button1", event="OnClick")
    edit(server, "main.pas", "begin\n", BODY, save=False)
    assign("Edit1", {"Name": "NameEdit"})
    assign("Button1", {"Name": "GreetButton"})


def test_a_designed_form_builds_loads_and_answers_a_click(start, tmp_path, display):
    require("xdotool")
    folder = tmp_path / "hello"
    for name, text in {"hello.lpi": LPI, "hello.lpr": PROGRAM, "main.pas": UNIT, "main.lfm": FORM}.items():
        put(folder / name, text)
    server = start(folder / "hello.lpi", references=sources())

    design(server)
    assert server.call("form_check", file="main.pas")["problems"] == []
    built = server.call("project_compile")
    assert built["succeeded"], built["diagnostics"]
    sketch = server.call("form_sketch", file="main.pas")
    bounds = {row["name"]: row["bounds"] for row in sketch["controls"]}
    assert (bounds.keys(), sketch["overlaps"], sketch["clipped"]) == ({"Panel1", "NameEdit", "GreetButton"}, [], [])

    server.call("project_run", build_first=False, wait_ms=0)
    window = eventually(lambda: xdotool("search", "--onlyvisible", "--name", "^Greeter$"))[0]
    left, top, width, height = bounds["GreetButton"]

    def clicked():
        # Again if need be: the window can be there before its button is.
        xdotool("mousemove", "--window", window, left + width // 2, top + height // 2, "click", 1)
        ran = server.call("project_output", wait_ms=1000)
        return None if ran["running"] else ran["output"]

    greeting, _, report = eventually(clicked).partition("Hello, ")[2].partition("\n")
    assert greeting == "world"
    assert {name: [*map(int, numbers)] for name, *numbers in map(str.split, report.splitlines())} == bounds
