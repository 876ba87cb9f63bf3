"""The text of new projects and units, with CRLF line ends."""

from domain.builds import versions
from domain.errors import Code, DaiError
from domain.projects.design_classes import FORM
from domain.projects.dproj_template import new_dproj
from domain.projects.form_templates import crlf, new_form_unit
from domain.projects.identifiers import check_identifier, declared_unit_name
from domain.projects.old_dproj_template import new_old_dproj
from domain.projects.old_templates import new_option_file
from domain.projects.written_for import check_name

__all__ = ["check_identifier", "declared_unit_name", "new_form_unit", "new_project", "new_unit"]

# SysUtils has no unit scope here, so that Free Pascal and Delphi before XE2 find it too.
_CONSOLE = """program {name};

{{$APPTYPE CONSOLE}}

uses
  SysUtils;

begin
  try
  except
    on E: Exception do
    begin
      Writeln(E.ClassName, ': ', E.Message);
      ExitCode := 1;
    end;
  end;
end.
"""

_VCL = """program {name};

uses
  {forms},
  Unit1 in 'Unit1.pas' {{Form1}};

{{$R *.res}}

begin
  Application.Initialize;
{taskbar}  Application.CreateForm(TForm1, Form1);
  Application.Run;
end.
"""

# A program may not be called like something that its own text refers to.
_NAMES_IN_USE = {
    "console": ("system", "sysinit", "sysutils", "exception", "writeln", "exitcode"),
    "vcl": ("system", "sysinit", "vcl", "vcl.forms", "forms", "unit1", "form1", "tform1", "application", "true"),
}


def new_project(name: str, kind: str, guid: str, version: float | None = None) -> dict[str, str]:
    """By file name. `kind` is console or vcl, and `version` a CompilerVersion; None is the newest."""
    check_identifier("project name", name, dotted=True)
    check_name(name, version)
    if kind not in _NAMES_IN_USE:
        raise DaiError(Code.INVALID_ARGUMENT, f"The kind of project is console or vcl, not {kind!r}.")
    if name.lower() in _NAMES_IN_USE[kind]:
        raise DaiError(Code.INVALID_ARGUMENT, f"A new {kind} program uses the name {name} itself. Choose another.")
    is_vcl = kind == "vcl"
    forms = "Forms" if versions.is_before(version, versions.DELPHI_XE2) else "Vcl.Forms"
    taskbar = "  Application.MainFormOnTaskbar := True;\n"
    if version and version < versions.DELPHI_2007:
        taskbar = ""
        model_name, model = new_option_file(name, guid, version)
    elif version and version < versions.DELPHI_XE2:
        model_name, model = f"{name}.dproj", new_old_dproj(name, guid, is_vcl, version)
    else:
        model_name, model = f"{name}.dproj", new_dproj(name, guid, is_vcl)
    main_source = (_VCL if is_vcl else _CONSOLE).format(name=name, forms=forms, taskbar=taskbar)
    files = {f"{name}.dpr": crlf(main_source), model_name: crlf(model)}
    if is_vcl:
        files["Unit1.pas"], files["Unit1.dfm"] = new_form_unit("Unit1", "Form1", FORM, "VCL", version=version)
    return files


def new_unit(unit_name: str, for_free_pascal: bool = False) -> str:
    check_identifier("unit name", unit_name, dotted=True)
    mode = "{$mode objfpc}{$H+}\n\n" if for_free_pascal else ""
    return crlf(f"unit {unit_name};\n\n{mode}interface\n\nimplementation\n\nend.\n")
