"""What a rename refuses, and how its change reaches files and buffers."""

import stat
from contextlib import nullcontext

import pytest

from domain.forms import binary
from tests.navigation.cases import CASES, unit
from tests.support.calls import edit, read, refused
from tests.support.projects import LABELS, dproj, groupproj, put

HANDLER = CASES["an event handler"]
TWO_UNITS = {"A.pas": unit("var ¹Old: Integer;", name="A"), "B.pas": unit("uses A; const P = @¹oLD;", name="B")}
CLASHES = {
    "the same scope": unit("var ¹Old, Taken: Integer;"),
    "a parameter beside the local": unit("", "procedure P(Taken: Byte); var ¹Old: Byte; begin end;"),
    "a local would hide it": unit("var ¹Old: Integer;", "procedure P; var Taken: Byte; begin Taken := ¹Old end;"),
    "it would hide a global": unit("var Taken: Integer;", "procedure P; var ¹Old: Byte; begin ¹Old := Taken end;"),
    "it would hide a library's routine": unit("uses SysUtils;", "procedure P; var ¹Old: Byte; begin Taken(¹Old) end;"),
    "a with would take it": unit(
        "type R = record Taken: Byte end;", "procedure P(X: R); var ¹Old: Byte; begin with X do ¹Old := 1 end;"
    ),
    "an ancestor's member": unit("type A = class Taken: Byte; end; B = class(A) ¹Old: Byte; end;"),
    "a descendant's member": {
        "A.pas": unit("type TA = class procedure ¹Old; virtual; end;", name="A"),
        "B.pas": unit("uses A; type TB = class(TA) procedure Taken; end;", name="B"),
    },
    "a unit used later": {
        "A.pas": unit("const ¹Old = 1;", name="A"),
        "B.pas": unit("const Taken = 2;", name="B"),
        "C.pas": unit("uses A, B; const X = ¹Old;", name="C"),
    },
    "a used unit's name": unit("uses Taken; var ¹Old: Integer;"),
    "a field, in Free Pascal's own mode": unit(
        "{$mode objfpc} type T = class Taken: Byte; procedure P(¹Old: Byte); end;"
    ),
    "a component without a field": {
        "U.pas": unit("uses Forms; type TMain = class(TForm) ¹Old: TButton; end;"),
        "U.dfm": "object Main: TMain\n  object ¹Old: TButton\n  end\n  object Taken: TLabel\n  end\nend\n",
    },
}
FIXED = {
    "an override of TObject's": unit("type T = class destructor ¹Destroy; override; end;"),
    "an override without source": unit("uses Forms; type T = class(TForm) procedure ¹Paint; override; end;"),
    "an import": unit("procedure ¹Beep; stdcall; external 'user32.dll';"),
    "an enumerator": unit("type T = class function ¹GetEnumerator: TObject; end;"),
}


@pytest.mark.parametrize("files", CLASHES.values(), ids=CLASHES)
def test_a_clash_is_refused(marked, files):
    code = marked(files)
    with refused("name_clash"):
        code.rename("taken")
    assert code.texts() == code.unmarked()


@pytest.mark.parametrize("files", FIXED.values(), ids=FIXED)
def test_a_name_that_others_rely_on_stays(marked, files):
    with refused("read_only"):
        marked(files).rename("Fresh")


@pytest.mark.parametrize("name", ["begin", "A.B", "1st", "a b", "Result", "private", "x;"])
def test_a_new_name_must_be_a_plain_identifier(marked, name):
    with refused("invalid_argument"):
        marked(TWO_UNITS).rename(name)


def test_a_preview_changes_nothing_and_goes_stale(marked):
    code = marked(TWO_UNITS)
    preview = code.rename("Fresh", apply=False)
    assert (preview["applied"], preview["edit_count"], code.texts()) == (False, 2, code.unmarked())
    assert "+uses A; const P = @Fresh;" in preview["diff"]
    edit(code.server, "B.pas", "const P", "const Q")
    with refused("hash_conflict", "preview"):
        code.rename("Fresh", preview_id=preview["preview_id"])
    assert code.rename("Fresh", preview_id=code.rename("Fresh", apply=False)["preview_id"])["applied"] is True


def test_each_possible_hit_must_be_decided(marked):
    code = marked(unit("type T = class ¹Old: Byte end;", "procedure P(V: Variant); begin V.²Old;\nV.²Old end;"))
    first, second = (row["id"] for row in code.rename("Fresh", apply=False)["undecided"])
    with refused("ambiguous_match", second):
        code.rename("Fresh", include=[first])
    assert code.texts() == code.unmarked()
    code.rename("Fresh", include=[first], exclude=[second])
    assert "V.Fresh;\nV.Old" in code.texts()["U.pas"]


def test_open_files_change_in_their_buffers_and_one_undo_takes_all_back(marked):
    code = marked(TWO_UNITS)
    code.server.call("file_open", file="B.pas")
    edit(code.server, "B.pas", "const P", "const Q", save=False)
    assert code.rename("Fresh", save=False)["unsaved_files"] == [str(code.folder / name) for name in TWO_UNITS]
    assert "Q = @Fresh" in read(code.server, "B.pas")["content"]
    assert code.texts() == code.unmarked()
    code.server.call("edit_undo")
    assert code.texts() == code.unmarked()
    assert "Q = @oLD" in read(code.server, "B.pas")["content"]


def test_no_file_changes_if_one_cannot(marked):
    code = marked(TWO_UNITS)
    (code.folder / "B.pas").chmod(stat.S_IREAD)
    with refused("read_only"):
        code.rename("Fresh")
    assert code.texts() == code.unmarked()


def test_renaming_back_restores_each_spelling(marked):
    code = marked(TWO_UNITS)
    code.rename("Fresh")
    code.rename("Old")
    assert code.texts() == code.unmarked()


def test_a_change_of_case_alone_is_a_rename(marked):
    code = marked(TWO_UNITS)
    code.rename("OLD")
    assert code.texts() == code.renamed("OLD")


def test_no_other_byte_of_an_ansi_unit_changes(headless, project):
    before = (project / LABELS).read_bytes()
    row = next(row for row in headless.call("code_outline", file=LABELS)["declarations"] if row["name"] == "NetLabel")
    headless.call("code_rename", file=LABELS, line=row["line"], character=3, new_name="Netto", apply=True)
    assert (project / LABELS).read_bytes() == before.replace(b"NetLabel", b"Netto") != before


def test_a_binary_form_stays_binary_and_is_undone_to_the_byte(marked):
    code = marked(HANDLER)
    form = put(code.folder / "U.dfm", binary.from_text(code.unmarked()["U.dfm"], b""))
    before = form.read_bytes()
    code.rename("Fresh")
    assert form.read_bytes() == before.replace(b"\x07GoClick", b"\x05Fresh").replace(b"\x07goclick", b"\x05Fresh")
    code.server.call("edit_undo")
    assert form.read_bytes() == before


@pytest.mark.parametrize(
    ("other", "depends"),
    [
        ("object V: TV\nend", False),
        ("inherited V: TV\nend", True),
        ("object V: TV\ninline Part: TMain\nend\nend", True),
        ("object V: TV\nMenu = Main.Go\nend", True),
    ],
)
def test_an_unsaved_form_that_builds_on_a_designed_one_stops_the_rename(marked, other, depends):
    code = marked({**HANDLER, "V.pas": unit(name="V"), "V.dfm": other}, ide="fake")
    code.server.user.open("U.pas")
    code.server.user.type("V.pas", "implementation", "{ mine } implementation")
    with refused("no_text_buffer", "V.pas", "file_save") if depends else nullcontext():
        code.rename("Fresh", save=True)
    assert ("Fresh" in code.texts()["U.dfm"]) is not depends
    assert "mine" in code.server.user.text("V.pas")
    assert "mine" not in code.texts()["V.pas"]


def test_a_rename_needs_the_permission_of_each_project_that_it_reaches(start, tmp_path):
    folder = tmp_path.resolve()
    put(folder / "a" / "A.pas", unit("var Old: Integer;", name="A"))
    other = put(folder / "b" / "B.pas", unit("uses A; const P = @Old;", name="B"))
    dproj(folder / "a" / "A.dproj"), dproj(folder / "b" / "B.dproj")
    put(folder / "b" / "B.dai.permissions.json", '{"version": 2, "permissions": {"project_write": "never"}}')
    server = start(groupproj(folder / "All.groupproj", ["a\\A.dproj", "b\\B.dproj"]))
    with refused("permission_denied", "B.dproj"):
        server.call("code_rename", file="A.pas", line=3, character=4, new_name="Fresh", apply=True)
    assert b"Old" in other.read_bytes()
    assert b"Old" in (folder / "a" / "A.pas").read_bytes()


def test_a_name_that_a_library_exports_stays(marked):
    text = "library L; procedure ¹Go; begin end; procedure Stop; begin end; exports Stop name 'S', ¹Go; begin end."
    code = marked({"L.dpr": text})
    with refused("read_only", "exports it by this name"):
        code.rename("Run")
    code = marked({"L.dpr": text.replace("¹Go; begin end.", "¹Go name 'Go'; begin end.")})
    code.rename("Run")
    assert code.texts() == code.renamed("Run")


def test_an_interface_without_source_is_warned_of(marked):
    code = marked(unit("type T = class(TInterfacedObject, IDataObject) procedure ¹GetData; end;"))
    assert "IDataObject" in code.rename("Fetch", apply=False)["warning"]


def test_a_comparer_keeps_its_name(marked):
    code = marked(unit("type T = class(TInterfacedObject, IComparer<Byte>) function ¹Compare(A, B: Byte): Byte; end;"))
    with refused("read_only", "run-time library"):
        code.rename("Order")


def test_a_field_may_not_take_a_name_that_a_with_hides(marked):
    code = marked(
        unit("type T = class ¹FGap: Byte; procedure P; end;", "procedure T.P; begin with Canvas do ¹FGap := 1 end;")
    )
    with refused("name_clash", "might mean something else"):
        code.rename("Brush")
