"""The files that Delphi links in as resources: `RcItem` in the `.dproj`, `{$R *.dres}` in the main source."""

import re

from attrs import frozen

from domain.errors import Code, DaiError
from domain.pascal.lexer import Kind
from domain.projects import items
from domain.projects.faults import reported_for
from domain.projects.macros import unescaped
from domain.projects.option_reading import require_dproj
from domain.projects.source_edits import inserting_block
from domain.projects.source_layout import Layout, refusal
from domain.projects.written_paths import checked_path, path_key
from domain.projects.xml_edits import Tag, XmlEditor
from domain.projects.xml_lists import WrittenList
from domain.projects.xml_source import Node
from domain.text.document import Document
from domain.text.splicing import spliced

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,254}")
_NUMBER = re.compile(r"[0-9]{1,5}")
_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$(?:R|RESOURCE)\s+'?\*\.dres\b", re.IGNORECASE)
_DEFAULT_TYPE = "RCDATA"


@frozen
class Resource:
    file: str
    resource_type: str
    resource_id: str

    @property
    def identity(self) -> tuple[str, ...]:
        """Its type and id, in any letter case, tell it from every other."""
        names = (self.resource_type, self.resource_id)
        return tuple(str(int(name)) if _NUMBER.fullmatch(name) else name.lower() for name in names)


def read_resources(name: str, data: bytes) -> tuple[Resource, ...]:
    """With each file as it is written, macros included."""
    require_dproj(name)
    with reported_for(name):
        return tuple(map(_resource, XmlEditor(data).root.items("RcItem")))


def add_resource(name: str, data: bytes, resource: Resource) -> bytes:
    require_dproj(name)
    path = _checked(resource)
    with reported_for(name):
        editor = XmlEditor(data)
        _refuse_twin(name, editor, resource, None)
        tag = items.item("RcItem", path, *_metadata(resource))
        return editor.spliced(items.adding(editor, tag, follows=("RcItem", "DCCReference", "DelphiCompile")))


def update_resource(name: str, data: bytes, old: Resource, new: Resource) -> bytes:
    require_dproj(name)
    path = _checked(new)
    with reported_for(name):
        editor = XmlEditor(data)
        node = _found(name, editor, old)
        _refuse_twin(name, editor, new, node)
        splices = [] if path == _resource(node).file else WrittenList(editor, node, "Include").replacing(path)
        missing = []
        for tag in _metadata(new):
            if written := node.named(tag.name):
                splices += editor.with_text(written[0], tag.text)
            else:
                missing.append(tag)
        return editor.spliced(splices + (editor.append(node, *missing) if missing else []))


def remove_resource(name: str, data: bytes, resource: Resource) -> bytes:
    require_dproj(name)
    with reported_for(name):
        editor = XmlEditor(data)
        return editor.spliced(editor.without([_found(name, editor, resource)]))


def with_resource_directive(document: Document) -> Document:
    """Without the directive, Delphi compiles the resources but does not link them."""
    layout = Layout(document.text)
    if any(token.kind is Kind.DIRECTIVE and _DIRECTIVE.match(token.text) for token in layout.tokens):
        return document
    position = None
    if (heading := layout.heading_end()) >= 0:
        outside = next((part for part in layout.parts[heading:] if not part.depth), None)
        if outside is None:
            raise refusal("a conditional is never closed")
        position = outside.token.end
    return spliced(document, [inserting_block(layout, "{$R *.dres}", position)])


def _resource(node: Node) -> Resource:
    element = node.element
    kind = element.child("ResourceType").text or _DEFAULT_TYPE
    return Resource(unescaped(element.attribute("Include").strip()), kind, element.child("ResourceId").text)


def _metadata(resource: Resource) -> tuple[Tag, Tag]:
    return Tag("ResourceType", text=resource.resource_type), Tag("ResourceId", text=resource.resource_id)


def _twins(editor: XmlEditor, resource: Resource) -> list[Node]:
    return [node for node in editor.root.items("RcItem") if _resource(node).identity == resource.identity]


def _found(name: str, editor: XmlEditor, resource: Resource) -> Node:
    twins = _twins(editor, resource)
    if not twins:
        listed = [_resource(node) for node in editor.root.items("RcItem")]
        known = ", ".join(f"{each.resource_type} {each.resource_id}" for each in listed[:20]) or "none"
        raise DaiError(
            Code.NOT_FOUND, f"{name} has no resource {resource.resource_type} {resource.resource_id}. It has: {known}."
        )
    # A file that was edited by hand can have the same one twice.
    return next((node for node in twins if path_key(_resource(node).file) == path_key(resource.file)), twins[0])


def _refuse_twin(name: str, editor: XmlEditor, resource: Resource, itself: Node | None) -> None:
    if twin := next((node for node in _twins(editor, resource) if node is not itself), None):
        raise DaiError(
            Code.ALREADY_EXISTS,
            f"{name} already has the resource {resource.resource_type} {resource.resource_id}, from "
            f"{_resource(twin).file}. Choose another id, or update that one.",
        )


def _checked(resource: Resource) -> str:
    for what, text in (("type", resource.resource_type), ("id", resource.resource_id)):
        if not _NAME.fullmatch(text) and not (_NUMBER.fullmatch(text) and 0 < int(text) <= 0xFFFF):
            raise DaiError(
                Code.INVALID_ARGUMENT,
                f"The resource {what} {text[:80]!r} is neither a name of ASCII letters, digits and underscores "
                "that starts with a letter, nor a number from 1 to 65535.",
            )
    return checked_path(resource.file)
