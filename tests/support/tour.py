"""One call of every tool, in an order in which each succeeds.

The tests of back ends, permissions and the pipe take this tour, and the reference page comes from it. A tool that is
not named here is called first, with the usual value for each argument that it requires.
"""

from application.calls.declaration import Tool
from application.calls.schema import input_schema
from application.offerings import built_in
from tests.support.calls import read
from tests.support.projects import INVOICES, LABELS, library_file, put, put_form, unit

TOOLS = {tool.name: tool for tool in built_in() if isinstance(tool, Tool)}
_USUAL = {"file": INVOICES, "line": 17, "character": 16, "column": 17, "directory": "src", "query": "TInvoice"}
_BUTTONS = {"ui_message_box": "OK", "ui_input_box": "OK", "project_remove": "Remove"}

STAGED = {
    "project_test": {"project": "LedgerTests"},
    "project_output": {},
    "msbuild_execute": {"arguments": ["Ledger.dproj"]},
    "dcc32_execute": {"arguments": ["Ledger.dpr"]},
    "debugger_evaluate": {"expression": "Quantity"},
    "debugger_evaluation_status": {"request_id": "to come"},
    "debugger_modify": {"expression": "Quantity", "value": "7"},
    "debugger_control": {"action": "detach"},
    "debugger_process_load": {"executable": "Ledger.exe"},
    "debugger_process_attach": {"process_id": 1},
    "project_tool_call": {"extension": "notes", "tool": "note", "arguments": {}},
    "job_status": {"job_id": "none"},
    "job_cancel": {"job_id": "none"},
}
"""These need a compiler, a stopped program, an extension or a job. Their areas' tests make them succeed."""


def usual_arguments(offering):
    required = input_schema(offering.arguments).get("required", ())
    assert {*required} <= _USUAL.keys(), f"{offering.name} needs a sample call in {__name__}."
    return {name: _USUAL[name] for name in required}


def tour(server, project, form_suffix=".dfm"):
    """Sets the scene, and yields each tool's name and arguments. The caller makes the call, after `attend`."""
    library = put(project.with_name("library") / "Lib.pas", unit("Lib")).parent
    settings = server.home / "settings.toml"
    put(settings, f"references = ['{library}']\n{settings.read_text()}")
    put_form(project, "Shelf", form_suffix)
    samples = _samples(server, library)
    server.call("file_open", file=INVOICES)
    for name, tool in TOOLS.items():
        if name not in samples and name not in STAGED:
            yield name, usual_arguments(tool)
    yield from samples.items()


def attend(server, name, arguments):
    """Does what the user has to do for this call, and returns its arguments."""
    if name in _BUTTONS:
        server.user.press(_BUTTONS[name])
    if "snapshot_token" in arguments:
        server.user.opens_modal("Note", "Done", "OK")
        return arguments | {"snapshot_token": server.call("ide_dialog_inspect")["snapshot_token"]}
    return arguments


def _samples(server, library):
    change = [{"old_text": "= 12", "new_text": "= 13"}]
    form = {"file": "Shelf.pas"}
    button = {"component": "Button1", **form}
    resource = {"resource_type": "RCDATA", "resource_id": "LABELS"}
    option = {"configuration": "Debug", "platform": "Win32", "name": "DCC_Define"}
    package = {"file": str(library_file(library / "Tools.bpl", server.call("ide_status")["ide_architecture"]))}
    return {
        "ide_status": {},
        "projects_list": {},
        "project_files_list": {},
        "project_directory_files_list": {},
        "directory_files_list": {"directory": "src"},
        "reference_roots_list": {},
        "reference_files_list": {"directory": str(library)},
        "reference_file_read": {"file": str(library / "Lib.pas")},
        "source_search": {"query": "TInvoice"},
        "file_open": {"file": LABELS, "line": 3},
        "file_activate": {"file": LABELS},
        "debugger_cursor_expression": {},
        "debugger_expression_ui": {"action": "add_watch"},
        "open_files_list": {},
        "file_read": {"file": LABELS},
        "file_edit": {"file": LABELS, "expected_sha256": read(server, LABELS)["sha256"], "edits": change},
        "file_save": {"file": LABELS},
        "file_close": {"file": LABELS},
        "file_write": {"file": "New.pas", "content": unit("New"), "save": True},
        "edit_history": {},
        "edit_undo": {},
        "project_configure": {"code_page": 1252},
        "ide_ai_status": {},
        "project_tools_list": {},
        "clients_register": {"client": "cursor"},
        "clients_registration_status": {},
        "clients_unregister": {},
        "codex_register": {},
        "codex_registration_status": {},
        "codex_unregister": {},
        "code_insight_status": {"file": INVOICES},
        "code_definition": {"file": INVOICES, "line": 17, "character": 16},
        "code_hover": {"file": INVOICES, "line": 17, "column": 17},
        "file_diagnostics": {"file": INVOICES},
        "code_outline": {"file": INVOICES},
        "symbol_read": {"name": "TInvoice.Total"},
        "code_references": {"file": INVOICES, "line": 17, "character": 16},
        "code_rename": {"file": INVOICES, "line": 17, "character": 16, "new_name": "Renamed"},
        "project_index_status": {},
        "project_index_delete": {"scope": "project"},
        "project_index_build": {"scope": "project", "wait_ms": 30_000},
        "symbols_search": {"scope": "project", "query": "TInvoice"},
        "symbols_query": {"scope": "project", "sql": "SELECT count(*) FROM symbols"},
        "form_palette_list": {"query": "Button"},
        "form_show_designer": form,
        "form_component_create": {"class_name": "TButton", **form},
        "form_components_select": {"components": ["Button1"], **form},
        "form_component_set_property": {"property": "Caption", "value": "Go", **button},
        "form_component_move": {"x": 20, **button},
        "form_event_handler_create": {"event": "OnClick", **button},
        "form_component_properties": button,
        "form_designer_inspect": form,
        "form_components_search": form,
        "form_check": form,
        "form_sketch": form,
        "form_component_delete": button,
        "ui_balloon_hint": {"message": "Done", "timeout_ms": 1000},
        "ui_message_box": {"message": "Go on?"},
        "ui_input_box": {"prompt": "Name"},
        "project_compile": {},
        "project_group_compile": {},
        "build_diagnostics": {},
        "ide_logs_read": {},
        "project_run": {},
        "project_stop": {},
        "debugger_status": {},
        "debugger_processes_list": {},
        "debugger_threads_list": {},
        "debugger_stacktrace": {},
        "debugger_wait": {"timeout_ms": 0},
        "breakpoint_set": {"file": INVOICES, "line": 46},
        "breakpoints_list": {},
        "breakpoint_remove": {"file": INVOICES, "line": 46},
        "ide_windows_list": {},
        "debugger_windows_list": {},
        "ide_window_control": {"action": "restore"},
        "ide_dialog_inspect": {},
        "ide_dialog_click": {"snapshot_token": "to come", "button_name": "OK"},
        "ide_dialog_close": {"snapshot_token": "to come", "modal_result": 2},
        "project_context": {},
        "project_resources_list": {},
        "project_resource_add": {"file": LABELS, **resource},
        "project_resource_update": {"new_file": INVOICES, **resource},
        "project_resource_remove": resource,
        "project_options_configurations": {},
        "project_options_read": {},
        "project_option_set": {"value": "TRIAL", **option},
        "project_option_remove": option,
        "options_search": {"query": "defines"},
        "unit_create": {"file": "Extra.pas"},
        "form_unit_create": {"file": "Stock.pas"},
        "project_file_remove": {"file": "Stock.pas"},
        "project_save": {},
        "form_show_as_text": form,
        "package_install": package,
        "package_is_installed": package,
        "package_uninstall": package,
        "project_open": {"file": "Ledger.dpr"},
        "project_create": {"name": "Demo", "directory": "demo"},
        "project_activate": {"project": "Ledger"},
        "project_remove": {"project": "Demo"},
        "options_open": {},
    }
