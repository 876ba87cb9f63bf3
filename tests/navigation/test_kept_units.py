"""Which parsed units are kept when a call needs more than fit."""

from application.navigation import codebase, memory
from tests.support.projects import put, unit


def test_a_repeated_call_parses_only_what_did_not_fit(start, tmp_path, monkeypatch):
    root = tmp_path / "units"
    put(root / "Base.pas", unit("Base", "const Rate = 1;"))
    for number in range(10):
        put(root / f"User{number}.pas", unit(f"User{number}", "uses Base; const Twice = Rate * 2;"))
    monkeypatch.setattr(memory, "_KEPT_CHARACTERS", 8 * len((root / "User0.pas").read_bytes()))
    server = start(root)
    first = server.call("code_references", name="Rate")

    parsed, parse = [], codebase.parse
    monkeypatch.setattr(codebase, "parse", lambda file, *rest: parsed.append(file.path) or parse(file, *rest))
    assert server.call("code_references", name="Rate") == first
    assert 0 < len(parsed) <= 4
