import subprocess
from textwrap import dedent

import dai.testing
from adapters.disk.local import LocalDisk
from adapters.settings.code_pages import FileCodePages
from adapters.settings.store import FileSettings
from application.ports.settings import Settings
from tests.support.calls import edit
from tests.support.programs import require
from tests.support.projects import EXAMPLE, INVOICES, put


def test_an_edited_example_compiles_and_shows_the_change(headless, project, tmp_path):
    edit(headless, INVOICES, "TaxPercent = 19", "TaxPercent = 0")
    compiler = [require("fpc"), "-Mdelphi", "-Fusrc", f"-FE{tmp_path}", "Ledger.dpr"]
    subprocess.run(compiler, cwd=project, check=True, capture_output=True)
    assert subprocess.check_output([tmp_path / "Ledger"], text=True).split()[-2:] == ["Total", "48.23"]


def test_the_testing_modules_own_example_runs(monkeypatch):
    monkeypatch.chdir(EXAMPLE.parents[1])
    names = {"dai": dai}
    exec(dedent(dai.testing.__doc__.split("\n\n")[1]), names)
    assert names["server"].url.startswith("http://127.0.0.1:")


def test_the_documented_settings_are_the_defaults(home):
    text = (EXAMPLE.parents[1] / "docs" / "commands.md").read_text("utf-8").split("```toml")[1].split("```")[0]
    pages = FileCodePages(LocalDisk(), home / "code_pages.json")
    store = FileSettings(LocalDisk(), put(home / "settings.toml", text), home / "trust.json", pages)
    assert store.settings() == Settings(permissions={"project_read": "ask"})
