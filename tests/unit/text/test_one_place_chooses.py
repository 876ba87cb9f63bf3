"""Only `domain/text` chooses the encoding of a user's file. This finds code elsewhere that turns bytes into text."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
FIXED_FORMATS = {
    "DAI's own files, and the protocols that it speaks": """
        adapters/home/folder.py adapters/ota/wire.py adapters/sqlite/journal.py adapters/stdio/endpoint.py
        adapters/stdio/environment.py
        application/calls/content.py application/clients/skill.py application/mcp/headers.py
        application/mcp/listing.py application/mcp/messages.py application/mcp/request_state.py
        dai/cli/call.py dai/finding.py domain/connections.py domain/reservations.py""",
    "what the system, gdb and installed compilers say about themselves": """
        adapters/compilers/installed.py adapters/desktop/lazarus.py adapters/desktop/x11.py adapters/gdb/channel.py
        adapters/plugin_setup/compiling.py domain/builds/parameters.py domain/debugging/types.py""",
    "parts of a binary form whose encoding the format fixes": """
        domain/forms/binary.py domain/forms/files.py domain/forms/literals.py domain/forms/packing.py
        domain/forms/transcript.py""",
    "an IDE's buffer, which the pipe carries as UTF-8": """
        adapters/fake_ide/editor.py adapters/fake_ide/group.py domain/debugging/cursor.py""",
    "text that DAI has encoded itself a moment before": """
        application/indexing/inventory.py domain/search/sketches.py""",
}
ALLOWED = {name for names in FIXED_FORMATS.values() for name in names.split()}


def choices(source):
    """Returns the lines that decode bytes, or name a code page, without asking `domain/text`."""
    return [node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and is_choice(node)]


def is_choice(call):
    function = call.func
    if isinstance(function, ast.Name):
        names_encoding = any(keyword.arg == "encoding" for keyword in call.keywords)
        is_text_io = function.id in ("open", "str", "TextIOWrapper") and names_encoding
        return is_text_io or function.id == "Encoding" or (function.id == "str" and len(call.args) > 1)
    if not isinstance(function, ast.Attribute):
        return False
    if function.attr == "decode":
        return not ast.unparse(function.value).endswith(("encoding", "decoder"))
    return function.attr == "read_text" or ast.unparse(function.value) == "codecs"


def test_no_other_place_chooses_an_encoding():
    sources = (
        file for package in ("domain", "application", "adapters", "dai") for file in (ROOT / package).rglob("*.py")
    )
    found = {file.relative_to(ROOT).as_posix() for file in sources if choices(file.read_bytes())}
    assert {name for name in found if not name.startswith("domain/text/")} == ALLOWED


@pytest.mark.parametrize(
    "code",
    [
        "data.decode()",
        "read(path)[:9].decode('latin-1')",
        "path.read_text()",
        "str(data, 'cp1252')",
        "open(path, encoding='utf-8')",
        "codecs.decode(data)",
        "reread(data, [Encoding(1252)])",
    ],
)
def test_the_check_knows_each_way(code):
    assert choices(code) == [1]
