"""Adds a project to a `.bpg` or a `.bdsgroup`, or takes it out. An edit changes only its own bytes."""

import re
from pathlib import PurePath

from domain.errors import Code, DaiError
from domain.projects import old_groups
from domain.projects.faults import ProjectFault, reported_for
from domain.projects.written_paths import extension, path_key, stem, with_extension
from domain.projects.xml_edits import Tag, XmlEditor
from domain.projects.xml_source import Node
from domain.text.code_pages import CodePages
from domain.text.decoding import decode_file
from domain.text.document import Document, Splice
from domain.text.splicing import spliced

SUFFIXES = (".bpg", ".bdsgroup")

_TARGET_LIST = re.compile(r"^[ \t]*PROJECTS[ \t]*=((?:\\[ \t]*\r?\n|[^\r\n])*+)", re.IGNORECASE | re.MULTILINE)
# With the commands below it, and the blank line that parts it from the next.
_RULE = re.compile(r"^([^\s#:=][^\r\n:=]*+):([^\r\n]++)(?:\r?\n[ \t][^\r\n]*+)*+(?:\r?\n){0,2}", re.MULTILINE)


def add_project(name: str, data: bytes, path: str) -> bytes:
    """`path` is that of a program's main source or project file."""
    with reported_for(name):
        if extension(name) == ".bpg":
            return _add_to_bpg(name, data, with_extension(path, ".dpr"))
        return _add_to_bdsgroup(name, data, with_extension(path, ".bdsproj"))


def remove_project(name: str, data: bytes, path: str) -> bytes:
    with reported_for(name):
        changed = _remove_from_bpg(name, data, path) if extension(name) == ".bpg" else _remove_from_bdsgroup(data, path)
    if changed == data:
        raise DaiError(Code.NOT_FOUND, f"DAI did not find {path} in {name}. Take it out with file_edit.")
    return changed


def _add_to_bpg(name: str, data: bytes, path: str) -> bytes:
    if not path.isascii():
        raise DaiError(Code.UNSUPPORTED, f"{name} does not say in which code page {path} is written. Use ASCII names.")
    document, targets = _read_bpg(name, data)
    target = _new_target(name, path, targets[1])
    line_end = "\r\n" if "\r\n" in document.text else "\n"
    gap = "" if document.text.endswith(2 * line_end) else line_end
    rule = f"{gap}{target}: {path}{line_end}  $(DCC){2 * line_end}"
    list_end = targets.start(1) + len(targets[1].rstrip())
    end = len(document.text)
    return spliced(document, [Splice(list_end, list_end, f" {target}"), Splice(end, end, rule)]).data


def _remove_from_bpg(name: str, data: bytes, path: str) -> bytes:
    document, targets = _read_bpg(name, data)
    rule = next((rule for rule in _RULE.finditer(document.text) if _is_same_project(rule[2], path)), None)
    if rule is None:
        return data
    splices = [Splice(rule.start(), rule.end(), "")]
    if listed := _target_pattern(rule[1]).search(document.text, *targets.span(1)):
        splices.append(Splice(listed.start(), listed.end(), ""))
    return spliced(document, sorted(splices)).data


def _read_bpg(name: str, data: bytes) -> tuple[Document, re.Match[str]]:
    """Returns it with its list of targets. The edits are ASCII, so any code page will do."""
    document = decode_file(PurePath(name), data, CodePages())
    old_groups.read_bpg(document.text)
    targets = _TARGET_LIST.search(document.text)
    if targets is None:
        raise ProjectFault("its line `PROJECTS = ...` cannot be changed. Use file_edit.")
    return document, targets


def _add_to_bdsgroup(name: str, data: bytes, path: str) -> bytes:
    editor = XmlEditor(data, "BorlandProject")
    targets = _targets_entry(editor)
    target = _new_target(name, path, targets.element.text)
    entry = editor.before(targets, Tag("Projects", (("Name", target),), text=path))
    return editor.spliced(entry + editor.with_text(targets, f"{targets.element.text} {target}".strip()))


def _remove_from_bdsgroup(data: bytes, path: str) -> bytes:
    editor = XmlEditor(data, "BorlandProject")
    targets = _targets_entry(editor)
    others = [entry for entry in _entries(editor) if entry is not targets]
    entry = next((entry for entry in others if _is_same_project(entry.element.text, path)), None)
    if entry is None:
        return data
    remaining = _target_pattern(entry.element.attribute("Name")).sub("", targets.element.text, 1).strip()
    return editor.spliced(editor.without([entry]) + editor.with_text(targets, remaining))


def _entries(editor: XmlEditor) -> list[Node]:
    lists = (node for personality in editor.root.named("Default.Personality") for node in personality.named("Projects"))
    return [entry for listed in lists for entry in listed.named("Projects")]


def _targets_entry(editor: XmlEditor) -> Node:
    for entry in _entries(editor):
        if entry.element.attribute("Name").lower() == "targets":
            return entry
    raise ProjectFault('it has no <Projects Name="Targets">. Change it with file_edit.', editor.root.element.line)


def _new_target(name: str, path: str, targets: str) -> str:
    target = f"{stem(path)}.exe"
    if _target_pattern(target).search(targets):
        raise DaiError(Code.ALREADY_EXISTS, f"{name} already has a project that makes {target}.")
    return target


def _target_pattern(target: str) -> re.Pattern[str]:
    """Matches it in a list of targets, with one blank before it."""
    return re.compile(rf" ?(?<![^\s=]){re.escape(target.strip())}(?![^\s\\])", re.IGNORECASE)


def _is_same_project(listed: str, path: str) -> bool:
    """A group names a project by its main source or its `.bdsproj`, whichever file DAI knows it by."""
    return path_key(with_extension(listed.strip().strip('"'), "")) == path_key(with_extension(path, ""))
