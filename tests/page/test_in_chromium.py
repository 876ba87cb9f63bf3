"""The owner at the control page, in a real browser."""

import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dai.testing import ToolError
from tests.support.calls import edit, read, refused
from tests.support.page import SECTIONS
from tests.support.projects import INVOICES, LABELS, put

MARKUP = "<img src=x onerror=document.title=1><b>"
# What is wider than its box, or reaches past the window. A list's own text and a diff may scroll.
CLIPPED = """() => [...document.querySelectorAll("body *:not(option, select, textarea, input, pre, pre *)")]
    .filter((one) => !one.closest("details dl") && one.clientWidth)
    .filter((one) => one.scrollWidth > one.clientWidth + 1 || one.getBoundingClientRect().right > innerWidth)
    .map((one) => one.tagName + " " + one.textContent.slice(0, 60))"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_waiting_request_is_granted(start, project, visit):
    server, page = start(project, allow="", patience=30), visit("overview")
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(read, server, LABELS)
        expect(page.locator("#requests")).to_contain_text("asks to read files in")
        assert page.title() == "(1) DAI"
        press(page, "This chat")
        assert "Größe" in reading.result()["content"]
    expect(page.locator("#requests")).to_be_empty()
    press(page, "Reset session grants")
    expect(page.get_by_role("status")).to_contain_text("No chat holds")
    assert server.call("ide_status")["permissions"]["project_read"] == "ask"


def test_a_request_for_a_secret_can_be_granted_only_once(start, project, visit):
    put(project / ".env", "KEY=1")
    server, page = start(project, patience=30), visit("overview")
    with ThreadPoolExecutor() as threads:
        reading = threads.submit(read, server, ".env")
        expect(page.locator("#requests button")).to_have_text(["Once", "Deny"])
        expect(page.get_by_label("Apply to all projects")).to_have_count(0)
        press(page, "Once")
        assert reading.result()["content"] == "KEY=1"


def test_a_permission_is_a_draft_until_it_is_saved_all_by_keyboard(start, project, visit):
    server, page = start(project, allow=""), visit("permissions")
    page.get_by_label("Compile: Global").select_option("never")
    page.get_by_label("Read project files: This project").focus()
    page.keyboard.press("End")
    expect(page.get_by_label("Read project files: This project")).to_be_focused()
    page.get_by_role("link", name="Usage").press("Enter")
    page.get_by_role("link", name="Permissions •").press("Enter")
    expect(page.get_by_label("Read project files: This project")).to_have_value("always")
    assert server.call("ide_status")["permissions"]["compile"] == "ask"

    page.get_by_role("button", name="Save").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    levels = server.call("ide_status")["permissions"]
    assert (levels["compile"], levels["project_read"], levels["project_write"]) == ("never", "always", "ask")
    page.get_by_label("Compile: Global").select_option("always")
    press(page, "Discard")
    expect(page.get_by_label("Compile: Global")).to_have_value("never")


def test_a_projects_code_page_and_a_variable_to_pass_are_saved(start, tmp_path, home, visit):
    file = put(tmp_path / "sources" / "Hello.pas", "// 你好".encode("gbk"))
    headless, page = start(file.parent), visit("settings")
    page.get_by_label("Code page: ").fill("klingon")
    page.get_by_label("Pass these").fill("DB_PASSWORD")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("is no code page")
    page.get_by_label("Code page: ").fill("gbk")
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("Set for this project")
    expect(page.get_by_label("Code page: ")).to_have_value("936")
    assert read(headless, file)["content"] == "// 你好"
    assert 'pass_environment = ["DB_PASSWORD"]' in (home / "settings.toml").read_text()


def test_an_index_is_built_reported_on_and_deleted(headless, project, visit):
    put(project / "Broken.pas", b"\0\1binary")
    page = visit("indexes")
    press(page, "Build index")
    expect(page.locator("main")).to_contain_text("Errors: 1.")
    assert headless.call("symbols_search", scope="project", query="TInvoice")["matches"]
    press(page, "Error report")
    expect(page.locator("pre").first).to_contain_text("Broken.pas")
    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator("main")).not_to_contain_text("Errors:")


def test_an_edit_appears_with_its_diff_as_text_and_is_undone(headless, project, visit):
    before, page = (project / INVOICES).read_bytes(), visit("activity")
    edit(headless, INVOICES, "What the customer pays", MARKUP)
    with refused("not_found"):
        read(headless, "b.pas")
    press(page, "Diff")
    expect(page.locator(".added")).to_contain_text(MARKUP)
    assert page.locator("main img, main b").count() == 0
    expect(page.locator("main")).to_contain_text("not_found")
    press(page, "Undo")
    expect(page.locator("main")).to_contain_text("Undone")
    assert (project / INVOICES).read_bytes() == before


def test_the_service_is_stopped_and_moved_while_the_page_stays(headless, visit):
    page = visit("overview")
    press(page, "Stop MCP service")
    expect(page.locator("header")).to_contain_text("Stopped")
    with pytest.raises(Exception, match="switched"):
        headless.call("ide_status")
    press(page, "Start MCP service")
    expect(page.locator("header")).not_to_contain_text("Stopped")

    page.get_by_role("link", name="Connection").click()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        page.get_by_label("Port", exact=True).fill(str(port))
        press(page, "Save")
        expect(page.get_by_role("status")).to_contain_text("is taken")
    press(page, "Save")
    page.wait_for_url(f"http://127.0.0.1:{port}/ui/#connection")
    press(page, "Show")
    expect(page.locator("main")).to_contain_text(headless.token)
    press(page, "New token")
    press(page, "Replace")
    expect(page.get_by_role("status")).to_contain_text("new token")
    expect(page.locator("main")).not_to_contain_text(headless.token)


def test_a_client_is_registered_and_a_reference_folder_added(headless, visit, tmp_path):
    config = put(Path.home() / ".cursor" / "mcp.json", "{}\n")
    page = visit("clients")
    page.get_by_label("Over HTTP").check()
    press(page, "Register: Cursor")
    page.get_by_label("Over HTTP").uncheck()
    with page.expect_response("**/register"):
        press(page, "Refresh: Cursor")
    expect(page.get_by_role("row", name="Cursor")).to_contain_text("Registered")
    assert json.loads(config.read_text())["mcpServers"]["dai"]["url"] == f"{headless.url}/core"
    press(page, "Switch to the bridge: Cursor")
    expect(page.get_by_role("button", name="Switch to the bridge")).to_have_count(0)
    assert headless.token not in config.read_text()
    page.get_by_label("Show instructions").select_option("other")
    expect(page.locator("#http-example")).to_contain_text(headless.token)
    press(page, "Search")
    press(page, "Remove")
    page.get_by_role("dialog").get_by_role("button", name="Remove").click()
    expect(page.locator("main")).to_contain_text("None was found")
    assert config.read_text() == "{}\n"

    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Your own").fill("relative")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("no full path")
    page.get_by_label("Your own").fill(f'"{tmp_path.resolve()}"\n')
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    assert [root["directory"] for root in headless.call("reference_roots_list")["roots"]] == [str(tmp_path.resolve())]


def test_without_a_ticket_the_page_is_locked(headless, browser):
    with browser.new_context(locale="de-AT") as context:
        page = context.new_page()
        page.goto(headless.url.replace("/mcp", "/ui"))
        expect(page.locator("main")).to_contain_text("gesperrt")
        assert page.locator("nav").count() == 0


@pytest.mark.parametrize(
    ("locale", "scheme", "heading"),
    [
        ("en-US", "light", "Usage"),
        ("de-DE", "dark", "Nutzung"),
        ("fr-FR", "light", "Utilisation"),
        ("ja-JP", "dark", "使用状況"),
    ],
)
def test_no_text_is_clipped(start, project, visit, locale, scheme, heading):
    """DAI_SCREENSHOTS names a folder for a picture of each section."""
    put(Path.home() / ".codex" / "config.toml", "")
    server = start(project, ide="headless", allow="project_read,project_write")
    edit(server, INVOICES, "TaxPercent = 19", "TaxPercent = 7")
    server.call("project_index_build", scope="project", wait_ms=20_000)
    with pytest.raises(ToolError):
        server.call("project_compile")
    page = visit("overview", locale=locale, color_scheme=scheme)
    for section in SECTIONS:
        page.set_viewport_size({"width": 1100, "height": 760})
        title = page.locator(f"#go-{section}").inner_text()
        page.locator(f"#go-{section}").click()
        expect(page.locator("h1")).to_have_text(title)
        if section == "activity":
            page.locator("#show-1").click()
            page.locator("pre").wait_for()
        if folder := os.environ.get("DAI_SCREENSHOTS"):
            page.screenshot(
                path=f"{folder}/{locale[:2]}-{section}.png", animations="disabled", full_page=section != "tools"
            )
        assert page.evaluate(CLIPPED) == [], section
        page.set_viewport_size({"width": 560, "height": 760})
        assert page.evaluate(CLIPPED) == [], f"{section}, narrow"
    assert title == heading
