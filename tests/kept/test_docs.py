"""The docs are as the product is."""

import re
from pathlib import Path

import pytest

from domain.errors import Code
from tests.kept import reference

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_reference_is_current(groups, request):
    file, text = ROOT / "docs" / "reference.md", reference.page(groups)
    if request.config.getoption("--update"):
        file.write_text(text, "utf-8", newline="\n")
    if file.read_text("utf-8") != text:
        pytest.fail("docs/reference.md is out of date. Run: uv run pytest tests/kept --update")


def test_every_link_leads_somewhere():
    known, broken = {page: anchors(page) for page in PAGES}, []
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
            target = (page.parent / file).resolve() if file else page
            if not target.exists() or (anchor and anchor not in known[target]):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert broken == []


def test_every_error_code_is_explained():
    text = (ROOT / "docs" / "tools.md").read_text("utf-8")
    assert [code for code in Code if f"`{code}`" not in text] == []
