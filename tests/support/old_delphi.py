"""Projects as Delphi 5 to 2006 save them."""

from tests.support.projects import put

CONSOLE = "program App;\r\n{$APPTYPE CONSOLE}\r\nuses Util;\r\nbegin\r\n  Writeln(Name);\r\nend.\r\n"
VCL = "program App;\r\n\r\nuses\r\n  Forms;\r\n\r\n{$R *.res}\r\n\r\nbegin\r\n  Application.Run;\r\nend.\r\n"
BPG = """#-----
VERSION = BWS.01
!ifndef ROOT
ROOT = $(MAKEDIR)\\..
!endif
DCC = $(ROOT)\\bin\\dcc32.exe $**
PROJECTS = Kit70.bpl \\
  App.exe
default: $(PROJECTS)

App.exe: app\\App.dpr
  $(DCC)

Kit70.bpl: my kit\\Kit.dpk
  $(DCC)

""".replace("\n", "\r\n")
BDSGROUP = """<BorlandProject>
  <Default.Personality>
    <Projects>
      <Projects Name="App.exe">app\\App.bdsproj</Projects>
      <Projects Name="Kit70.bpl">my kit\\Kit.bdsproj</Projects>
      <Projects Name="Targets">Kit70.bpl App.exe</Projects>
    </Projects>
  </Default.Personality>
</BorlandProject>
""".replace("\n", "\r\n")


def dof(version="7.0", **sections):
    sections = {"FileVersion": {"Version": version}} | sections if version else sections
    lines = []
    for name, values in sections.items():
        lines += [f"[{name}]", *(f"{key}={value}" for key, value in values.items())]
    return "\r\n".join(lines) + "\r\n"


def bdsproj(main_source="App.dpr", **sections):
    parts = []
    for name, values in ({"Source": {"MainSource": main_source}} | sections).items():
        parts += [
            f"<{name}>",
            *(f'<{name} Name="{key}">{value}</{name}>' for key, value in values.items()),
            f"</{name}>",
        ]
    return "\r\n".join(["<BorlandProject>", "<Delphi.Personality>", *parts, "</Delphi.Personality></BorlandProject>"])


def old_project(folder, source=VCL, **option_files):
    """Writes App.dpr, and beside it a file for each suffix. Returns the main source."""
    for suffix, content in option_files.items():
        put(folder / f"App.{suffix}", content)
    return put(folder / "App.dpr", source).resolve()
