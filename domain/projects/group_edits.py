"""Adds a project to a `.groupproj`, or takes it out, with the targets by which MSBuild builds it."""

import re
from itertools import count, filterfalse

from domain.errors import Code, DaiError
from domain.projects import items, old_group_edits
from domain.projects.faults import reported_for
from domain.projects.macros import escaped
from domain.projects.written_paths import checked_path, extension, path_key, stem, with_extension
from domain.projects.xml_edits import Former, Tag, XmlEditor
from domain.projects.xml_lists import WrittenList
from domain.projects.xml_source import Node
from domain.text.document import Splice

# The group's own targets, and the ending of each project's target that they call.
_ACTIONS = {"build": "", "clean": ":Clean", "make": ":Make"}


def add_project(name: str, data: bytes, path: str) -> bytes:
    path = checked_path(path)
    if extension(name) in old_group_edits.SUFFIXES:
        return old_group_edits.add_project(name, data, path)
    with reported_for(name):
        editor = XmlEditor(data)
        if _listed_as(editor, path):
            raise DaiError(Code.ALREADY_EXISTS, f"{name} already lists {path}.")
        listed = editor.root.items("Projects")
        splices = []
        # In a group that names its projects only in targets, one item would hide all the others.
        if listed or not _calls(editor):
            is_modern = not listed or any(node.named("Dependencies") for node in listed)
            tag = items.item("Projects", path, *([Tag("Dependencies")] if is_modern else []))
            splices += items.adding(editor, tag, follows=("Projects",))
        return editor.spliced(splices + _adding_targets(editor, path))


def remove_project(name: str, data: bytes, path: str) -> bytes:
    if extension(name) in old_group_edits.SUFFIXES:
        return old_group_edits.remove_project(name, data, path)
    with reported_for(name):
        editor = XmlEditor(data)
        written = _listed_as(editor, path)
        if written is None:
            raise DaiError(Code.NOT_FOUND, f"{name} does not list {path}.")
        listed = editor.root.items("Projects") + editor.root.items("BuildGroupProject")
        editor = XmlEditor(editor.spliced(items.removing(editor, listed, written)))
        return editor.spliced(_removing_dependencies(editor, written) + _removing_targets(editor, written))


def _calls(editor: XmlEditor) -> list[Node]:
    return [call for target in editor.root.named("Target") for call in target.named("MSBuild")]


def _listed_as(editor: XmlEditor, path: str) -> str | None:
    """A group may name a project by its main source."""
    sources = [with_extension(path, ending) for ending in (".dpr", ".dpk")] if extension(path) == ".dproj" else []
    lists = [WrittenList(editor, node, "Include") for node in editor.root.items("Projects")]
    lists = lists or [WrittenList(editor, call, "Projects") for call in _calls(editor)]
    keys = {path_key(entry) for each in lists for entry in each.entries}
    return next((each for each in (path, *sources) if path_key(each) in keys), None)


def _name(target: Node) -> str:
    return target.element.attribute("Name").strip().lower()


def _adding_targets(editor: XmlEditor, path: str) -> list[Splice]:
    targets = editor.root.named("Target")
    if not targets:
        return []
    taken = {*_ACTIONS, *(_name(target).partition(":")[0] for target in targets)}
    plain = re.sub(r"[^\w-]", "_", stem(path))
    name = next(each for each in (f"{plain}{number or ''}" for number in count()) if each.lower() not in taken)
    tags = []
    for ending in _ACTIONS.values():
        action = (("Targets", ending[1:]),) if ending else ()
        build = Tag("MSBuild", (("Projects", escaped(path)), *action))
        tags.append(Tag("Target", (("Name", name + ending),), children=(build,)))
    shared = [target for target in targets if _name(target) in _ACTIONS]
    splices = editor.before(shared[0], *tags) if shared else editor.after(targets[-1], *tags)
    for target in shared:
        for call in target.named("CallTarget")[-1:]:
            splices += WrittenList(editor, call, "Targets").appending(name + _ACTIONS[_name(target)])
    return splices


def _removing_dependencies(editor: XmlEditor, path: str) -> list[Splice]:
    splices = []
    for node in (each for project in editor.root.items("Projects") for each in project.named("Dependencies")):
        listed = WrittenList(editor, node)
        if {path_key(entry) for entry in listed.entries} == {path_key(path)}:
            splices += editor.with_text(node, "")
        else:
            splices += listed.without(lambda entry: path_key(entry) == path_key(path))
    return splices


def _removing_targets(editor: XmlEditor, path: str) -> list[Splice]:
    def builds_it(node: Node) -> bool:
        return [path_key(entry) for entry in WrittenList(editor, node, "Projects").entries] == [path_key(path)]

    targets = editor.root.named("Target")
    own = [
        each for each in targets if each.children and all(map(builds_it, each.children)) and _name(each) not in _ACTIONS
    ]
    names = {_name(target) for target in own}
    splices = editor.without(own)
    for target in filterfalse(set(own).__contains__, targets):
        splices += editor.without(list(filter(builds_it, target.named("MSBuild"))), Former.SELF_CLOSED)
        lists = [WrittenList(editor, call, "Targets") for call in target.named("CallTarget")]
        for listed in (WrittenList(editor, target, "DependsOnTargets"), *lists):
            splices += listed.without(lambda entry: entry.lower() in names)
    return splices
