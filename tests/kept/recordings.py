"""Recorded calls: their files, how a result is written down, and what counts as a difference.

A scenario is a YAML file in `recorded/<release>`, which runs on a copy of `recorded/workspace`. Its `serve` has the
server's options. Its `steps` are named, and each has one action:

    TOOL: {arguments}         calls a tool. "$sha256" stands for that field of the last result that had it.
    resource: URI             reads a resource
    disk: FILE                looks at a file's bytes, one character for each
    cursor: FILE              looks where the fake IDE's cursor is
    put: [FILE, TEXT]         writes a file, as another program would; a third item names an encoding
    user: [METHOD, ...]       acts in the fake IDE, as `dai.testing.FakeUser` does
    chat: NAME                speaks in another chat from here on
    restart: {options}        starts the server anew

The first four have a result, under `gives`. `until` repeats a call until its result has these values. `ignore` names
fields, at any depth, that depend on the machine or on timing, or that another step has.
"""

import json
import re
from pathlib import Path

import yaml

RECORDED = Path(__file__).with_name("recorded")
ROOT = "<root>"
"""Stands for the folder of the workspace's copy."""
REFUSED = "refused"
"""A refusal is written down as a result with this one field, which holds the error's code."""
GONE = "<gone>"

_PROSE = {
    *("message", "warning", "reason", "error", "problem", "next_action", "unverified"),
    *("description", "context_note", "source_sync_note", "value_semantics", "vcl_reason"),
}
_DIFFERENT_EACH_TIME = {
    *("elapsed_ms", "duration_ms", "preparation_ms", "size_bytes", "port", "version", "database", "identity"),
    *("request_id", "job_id", "snapshot_token", "preview_id", "project_guid", "ide_process_id"),
}
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")
_CODE = re.compile(r"([a-z_]+)(: .*)?", re.DOTALL)


def load(file):
    return yaml.load(file.read_bytes(), yaml.CSafeLoader)


def written_down(value, root, ignored=()):
    """Returns a result without its free prose, and with stand-ins for what differs from run to run."""
    if isinstance(value, list):
        return [written_down(item, root, ignored) for item in value]
    if isinstance(value, str):
        return _portable(value, root)
    if not isinstance(value, dict):
        return value
    fields = {}
    for name, field in value.items():
        if name in ignored:
            continue
        is_from_a_compiler = name == "message" and "source_line" in value
        if name in _PROSE and not is_from_a_compiler:
            fields |= _code_in(name, field)
        elif name in _DIFFERENT_EACH_TIME and field is not None:
            fields[name] = f"<{type(field).__name__}>"
        else:
            fields[name] = written_down(field, root, ignored)
    return fields


def _code_in(name, prose):
    """Some of these fields hold a code, such as `breakpoint`, or start with one."""
    code = _CODE.fullmatch(prose) if isinstance(prose, str) else None
    return {name: code[1]} if code else {}


def _portable(text, root):
    if _TIME.fullmatch(text):
        return "<time>"
    for spelling in (str(root), root.as_posix()):
        text = re.sub(re.escape(spelling) + r"(\S*)", lambda path: ROOT + path[1].replace("\\", "/"), text)
    return text


def differences(recorded, found, place=""):
    """Returns what was found, by place, wherever it is not what was recorded. A new field is no difference."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        if (REFUSED in recorded) != (REFUSED in found):
            return {REFUSED: found.get(REFUSED, GONE)}
        parts = [(name, value, found.get(name, GONE)) for name, value in recorded.items()]
    elif isinstance(recorded, list) and isinstance(found, list) and len(recorded) == len(found):
        parts = zip(range(len(found)), recorded, found, strict=True)
    else:
        is_same = recorded == found and isinstance(recorded, bool) == isinstance(found, bool)
        return {} if is_same else {place: found}
    changed = {}
    for name, old, new in parts:
        changed |= differences(old, new, f"{place}.{name}" if place else str(name))
    return changed


def add_results(file, results):
    """Inserts each step's result below that step. No line of the file changes."""
    text = file.read_text("utf-8")
    lines = text.splitlines(keepends=True)
    (steps,) = [node for key, node in yaml.compose(text).value if key.value == "steps"]
    for name, step in reversed(steps.value):
        if name.value in results:
            _, last_value = step.value[-1]
            lines.insert(last_value.end_mark.line + 1, _as_yaml(results[name.value]))
    file.write_text("".join(lines), "utf-8", newline="\n")


def _as_yaml(result):
    """A field a line, and a row a line in a list of objects. JSON is YAML, and spells line ends out."""
    lines = ["    gives:"]
    for name, value in result.items():
        if isinstance(value, list) and any(isinstance(row, dict) for row in value):
            lines += [f"      {name}:", *(f"      - {as_json(row)}" for row in value)]
        else:
            lines.append(f"      {name}: {as_json(value)}")
    return "\n".join(lines) + "\n"


def as_json(value):
    text = json.dumps(value, ensure_ascii=False)
    return re.sub("[\x7f-\xa0\ufeff]", lambda unseen: f"\\u{ord(unseen[0]):04x}", text)
