"""Small projects to test on."""

import shutil
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "ledger"
LABELS = "src/Ledger.Labels.pas"
INVOICES = "src/Ledger.Invoices.pas"
MONEY = "src/Ledger.Money.pas"
FORM = "object Form1: TForm1\r\n  Caption = 'Stock'\r\nend\r\n"


def copy_example(folder):
    shutil.copytree(EXAMPLE, folder)
    return folder.resolve()


def unit(name="U", interface="", implementation=""):
    return f"unit {name};\r\ninterface\r\n{interface}\r\nimplementation\r\n{implementation}\r\nend.\r\n"


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def dproj(path, members=(), search_path="", code_page=""):
    references = "".join(f'<DCCReference Include="{member}"/>' for member in members)
    return put(
        path,
        "<Project><PropertyGroup><ProjectVersion>20.1</ProjectVersion>"
        f"<DCC_UnitSearchPath>{search_path}</DCC_UnitSearchPath>"
        f"<DCC_CodePage>{code_page}</DCC_CodePage></PropertyGroup><ItemGroup>{references}</ItemGroup></Project>",
    )


def put_form(folder, name, suffix=".dfm", fields="", body="", ancestor="TForm", uses="Classes, Controls, Forms"):
    """The unit `name` with the form `nameForm`."""
    head = f"uses\r\n  {uses};\r\n\r\ntype\r\n  T{name}Form = class({ancestor})\r\n{fields}  end;\r\n"
    variable = f"\r\nvar\r\n  {name}Form: T{name}Form;\r\n"
    put(folder / f"{name}.pas", unit(name, head + variable, f"\r\n{{$R *{suffix}}}\r\n"))
    keyword = "object" if ancestor in ("TForm", "TFrame", "TDataModule") else "inherited"
    return put(folder / f"{name}{suffix}", f"{keyword} {name}Form: T{name}Form\r\n{body}end\r\n")


def library_file(path, architecture):
    """The header of a Windows library, which is all that DAI reads of one."""
    machine = b"\x64\x86" if architecture == "Win64" else b"\x4c\x01"
    return put(path, b"MZ".ljust(0x3C, b"\0") + b"\x40\0\0\0PE\0\0" + machine)


def groupproj(path, projects):
    items = "".join(f'<Projects Include="{project}"/>' for project in projects)
    return put(path, f"<Project><ItemGroup>{items}</ItemGroup></Project>")
