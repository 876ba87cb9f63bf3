"""`verified` says whether anything was taken on trust, whatever the notes say."""

from tests.support.projects import put, put_form, unit


def test_a_note_that_happens_to_hold_the_word_leaves_a_change_verified(headless, project):
    put_form(project, "Stock")
    created = headless.call("form_component_create", file="Stock.pas", class_name="TButton", name="Go")
    assert created["verified"] is False
    put(
        project / "unverified.pas",
        unit("unverified", "uses Stock;", "procedure P(F: TStockForm);\r\nbegin F.Go.Free; end;"),
    )
    renamed = headless.call(
        "form_component_set_property", file="Stock.pas", component="Go", property="Name", value="Run"
    )
    assert "unverified.pas" in renamed["source_sync_note"]
    assert renamed["verified"] is True
