"""Where a new unit lands when DAI is started above its project."""

import pytest

from tests.support.old_delphi import old_project
from tests.support.projects import put, unit


@pytest.mark.parametrize("tool", ["unit_create", "form_unit_create"])
@pytest.mark.parametrize(
    ("file", "project", "lands_at", "written"),
    [
        ("src/Stock.pas", None, "src/Stock.pas", "..\\src\\Stock.pas"),
        ("app\\Stock.pas", None, "app/Stock.pas", "Stock.pas"),
        ("new/Stock.pas", None, "new/Stock.pas", "..\\new\\Stock.pas"),
        ("Stock.pas", None, "app/Stock.pas", "Stock.pas"),
        ("app/Stock.pas", "App", "app/Stock.pas", "Stock.pas"),
        ("new/Stock.pas", "App", "app/new/Stock.pas", "new\\Stock.pas"),
    ],
)
def test_a_path_starts_at_the_root_and_a_bare_name_at_the_project(
    start, tmp_path, tool, file, project, lands_at, written
):
    root = tmp_path.resolve() / "repository"
    main_source = old_project(root / "app")
    put(root / "src/Util.pas", unit("Util"))
    created = start(root).call(tool, file=file, project=project)
    assert created["file"] == str(root / lands_at)
    assert f"Stock in '{written}'" in main_source.read_text()
