"""The text of a new form, frame or data module, with only the units and properties that its Delphi has."""

from typing import NamedTuple

from domain.builds import versions
from domain.errors import Code, DaiError
from domain.projects.design_classes import DATA_MODULE, FORM, FRAME, root_named
from domain.projects.identifiers import check_identifier

_FORM_UNIT = """unit {unit};

interface

uses
  {uses};

type
  T{form} = class({ancestor})
  end;
{variable}
implementation

{group}{{$R *.{ending}}}

end.
"""


_NEWEST = max(versions.VERSIONS)
_SIZE = ("Width = 640", "Height = 480")


class _Style(NamedTuple):
    ending: str
    class_group: str | None
    units: str
    module_units: str
    form: tuple[str, ...]
    frame: tuple[str, ...]


def new_form_unit(
    unit_name: str,
    form_name: str,
    ancestor: str,
    framework: str,
    ancestor_unit: str | None = None,
    *,
    design_class: str = FORM,
    version: float | None = None,
) -> tuple[str, str]:
    """Returns the unit and its form file. That of a data module is a `.dfm` in both frameworks.

    `design_class` says what an ancestor of the project is. `version` is a CompilerVersion; None is the newest.
    """
    check_identifier("unit name", unit_name, dotted=True)
    check_identifier("form name", form_name)
    check_identifier("ancestor", ancestor)
    if ancestor_unit:
        check_identifier("ancestor's unit", ancestor_unit, dotted=True)
    if framework.upper() not in ("VCL", "FMX"):
        raise DaiError(Code.INVALID_ARGUMENT, f"The framework is VCL or FMX, not {framework!r}.")
    _refuse_clashes(unit_name, form_name, ancestor, ancestor_unit)
    version = version or _NEWEST
    style = _vcl(version) if framework.upper() == "VCL" else _firemonkey(version)
    root = root_named(ancestor)
    is_module = (root or design_class) not in (FORM, FRAME)
    uses = style.module_units if is_module else style.units
    if ancestor_unit and ancestor_unit.lower() not in uses.lower().replace(",", " ").split():
        uses += f",\n  {ancestor_unit}"
    unit = _FORM_UNIT.format(
        unit=unit_name,
        uses=uses,
        form=form_name,
        ancestor=root or ancestor,
        variable="" if root == FRAME else f"\nvar\n  {form_name}: T{form_name};\n",
        group=f"{{%CLASSGROUP '{style.class_group}'}}\n\n" if is_module and style.class_group else "",
        ending="dfm" if is_module else style.ending,
    )
    return crlf(unit), crlf(_form(form_name, root, style, version))


def _vcl(version: float) -> _Style:
    form = ("ClientHeight = 441", "ClientWidth = 624", "Color = clBtnFace", *_creation_order(version))
    frame = ("Left = 0", "Top = 0", *_SIZE, "TabOrder = 0")
    if version >= versions.DELPHI_XE2:
        units = "Winapi.Windows, Winapi.Messages, System.SysUtils, System.Classes,\n"
        units += "  Vcl.Graphics, Vcl.Controls, Vcl.Forms, Vcl.Dialogs"
        return _Style("dfm", "Vcl.Controls.TControl", units, "System.SysUtils, System.Classes", form, frame)
    variants = "Variants, " if version >= versions.DELPHI_6 else ""
    units = f"Windows, Messages, SysUtils, {variants}Classes, Graphics, Controls, Forms,\n  Dialogs"
    # Delphi 5 has TDataModule in Forms.
    module_units = "SysUtils, Classes" if version >= versions.DELPHI_6 else "SysUtils, Classes, Forms"
    return _Style("dfm", None, units, module_units, (*form, "PixelsPerInch = 96", "TextHeight = 13"), frame)


def _firemonkey(version: float) -> _Style:
    graphics = "FMX.Graphics, " if version >= versions.DELPHI_XE5 else ""
    units = "System.SysUtils, System.Types, System.UITypes, System.Classes,\n"
    units += f"  FMX.Types, {graphics}FMX.Controls, FMX.Forms, FMX.Dialogs"
    frame = tuple(f"{size}.000000000000000000" for size in _SIZE)
    if version >= versions.DELPHI_XE7:
        frame = (*(f"Size.{size}" for size in frame), "Size.PlatformDefault = False")
    form = ("ClientHeight = 480", "ClientWidth = 640")
    return _Style("fmx", "FMX.Controls.TControl", units, "System.SysUtils, System.Classes", form, frame)


def _creation_order(version: float) -> tuple[str, ...]:
    """Before Delphi 11, a file without this line makes OnCreate run inside the inherited constructor."""
    return ("OldCreateOrder = False",) if version < versions.DELPHI_11 else ()


def _refuse_clashes(unit_name: str, form_name: str, ancestor: str, ancestor_unit: str | None) -> None:
    units = {name.lower() for name in (unit_name, ancestor_unit) if name}
    for name in (form_name, f"T{form_name}"):
        if name.lower() in (*units, ancestor.lower()):
            raise DaiError(
                Code.INVALID_ARGUMENT,
                f"The form {form_name} would declare {name}, which is the name of a unit or of its ancestor. "
                "Choose another form name.",
            )
    if ancestor_unit and len(units) == 1:
        raise DaiError(Code.INVALID_ARGUMENT, f"The new unit cannot be called {unit_name}, like its ancestor's.")


def _form(name: str, root: str | None, style: _Style, version: float) -> str:
    caption = "".join(part if part.isascii() else _code_points(part) for part in f"'{name}'").replace("''", "")
    properties = {
        FORM: ("Left = 0", "Top = 0", f"Caption = {caption}", *style.form),
        FRAME: style.frame,
        DATA_MODULE: (*_creation_order(version), "Height = 480", "Width = 640"),
    }
    lines = "".join(f"  {line}\n" for line in properties.get(root or "", ()))
    return f"{'object' if root else 'inherited'} {name}: T{name}\n{lines}end\n"


def _code_points(character: str) -> str:
    """A form file spells what is not ASCII outside the quotes, in UTF-16 units."""
    data = character.encode("utf-16-be")
    return "'" + "".join(f"#{int.from_bytes(data[at : at + 2])}" for at in range(0, len(data), 2)) + "'"


def crlf(text: str) -> str:
    return text.replace("\n", "\r\n")
