"""Navigation sees the IDE's unsaved text, and a rename reaches its buffers."""

from tests.support.calls import read, refused
from tests.support.projects import INVOICES, MONEY, put


def test_a_rename_covers_unsaved_typing_and_closed_files_in_one_undo_step(server, user, project):
    saved = {name: (project / name).read_bytes() for name in (INVOICES, MONEY)}
    user.type(INVOICES, "implementation", "var Spare: TCents; implementation")
    (declared,) = server.call("symbol_read", name="TCents")["declarations"]
    place = {"file": MONEY, "line": declared["end_line"], "character": 2}
    with refused("unsaved_changes", "Ledger.Invoices.pas", "save: true"):
        server.call("code_rename", **place, new_name="TMoney", apply=True)
    assert {name: (project / name).read_bytes() for name in saved} == saved
    assert server.call("code_rename", **place, new_name="TMoney", apply=True, save=True)["unsaved_files"] == []
    assert "var Spare: TMoney;" in user.text(INVOICES)
    assert "TCents" not in read(server, MONEY)["content"]
    server.call("edit_undo")
    assert "var Spare: TCents;" in user.text(INVOICES)
    assert {name: (project / name).read_bytes() for name in saved} == saved


UNIT = """unit stock;
interface
uses Forms, StdCtrls;
type
  TStockForm = class(TForm)
    Order: TButton;
    procedure OrderClick(Sender: TObject);
  end;
implementation
{$R *.dfm}
procedure TStockForm.OrderClick(Sender: TObject);
begin
  Order.Hide;
end;
end.
"""
FORM = "object StockForm: TStockForm\n  object Order: TButton\n    OnClick = OrderClick\n  end\nend\n"


def test_a_rename_and_its_undo_reach_a_form_in_the_designer(server, user, project, backend):
    unit = put(project / "stock.pas", UNIT.replace(".dfm", backend.form_suffix).replace("\n", "\r\n"))
    form = put(unit.with_suffix(backend.form_suffix), FORM.replace("\n", "\r\n"))
    design = user.design if backend.name == "lazarus" else user.open
    before = unit.read_bytes(), form.read_bytes()
    design("stock.pas")
    lines = read(server, form)["content"].splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "OnClick" in text)
    handler = {"file": form.name, "line": line, "character": 16, "new_name": "Placed"}
    preview = server.call("code_rename", **handler)
    server.call("code_rename", **handler, preview_id=preview["preview_id"], apply=True)
    assert (unit.read_bytes(), form.read_bytes()) == tuple(one.replace(b"OrderClick", b"Placed") for one in before)
    assert str(unit) in server.call("open_files_list")["files"]
    design("stock.pas")
    assert "OnClick = Placed" in read(server, form)["content"]
    server.call("edit_undo")
    assert (unit.read_bytes(), form.read_bytes()) == before

    design("stock.pas")
    user.type("stock.pas", "Order.Hide", "Order.Show")
    component = {"file": "stock.pas", "line": 6, "character": 4, "new_name": "Buy", "apply": True}
    with refused("no_text_buffer", "file_save"):
        server.call("code_rename", **component)
    server.call("code_rename", **component, save=True)
    assert "Buy.Show" in user.text("stock.pas")
    assert b"object Buy: TButton" in form.read_bytes()
