"""Project XML as text, with the place of every element in it."""

import re
from collections.abc import Iterable, Iterator

from attrs import Factory, define

from domain.projects import xml_tree
from domain.projects.faults import ProjectFault
from domain.projects.xml_tree import Element
from domain.text.document import Splice, spliced_text
from domain.text.xml_encoding import xml_bytes, xml_encoding

# Enough for a text that expat has accepted: it is well-formed and has no DOCTYPE.
_MARKUP = re.compile(r"""<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|(<(?:[^'">]++|"[^"]*+"|'[^']*+')*+>)""", re.DOTALL)


@define(eq=False)
class Node:
    """`start`<Name>`inner_start` ... `inner_end`</Name>`end`. In `<Name/>` the last three are one."""

    element: Element
    parent: "Node | None"
    start: int
    inner_start: int
    inner_end: int
    end: int
    children: list["Node"] = Factory(list)

    @property
    def is_self_closed(self) -> bool:
        return self.inner_start == self.end

    @property
    def is_conditional(self) -> bool:
        return bool(self.element.attribute("Condition").strip())

    def named(self, name: str) -> list["Node"]:
        return [child for child in self.children if child.element.is_named(name)]

    def items(self, kind: str) -> list["Node"]:
        return [item for group in self.named("ItemGroup") for item in group.named(kind)]


class XmlSource:
    def __init__(self, data: bytes, root_name: str = "Project") -> None:
        tree = xml_tree.parse(data, root_name)
        self._encoding = xml_encoding(data)
        self.text = self._encoding.decode(data)
        if self._encoding.encode(self.text) != data:
            codec = self._encoding.codec
            raise ProjectFault(f"a change in {codec} would alter other bytes too. Save the file as UTF-8.")
        self.root = _located(tree, self.text)

    def spliced(self, splices: Iterable[Splice]) -> bytes:
        ordered = sorted(splices, key=lambda splice: splice[:2])
        data = xml_bytes(spliced_text(self.text, ordered), self._encoding)
        # A file that can no longer be read must never reach the disk.
        xml_tree.parse(data, self.root.element.name)
        return data


def _in_order(element: Element) -> Iterator[Element]:
    yield element
    for child in element.children:
        yield from _in_order(child)


def _located(tree: Element, text: str) -> Node:
    elements = _in_order(tree)
    opened: list[Node] = []
    for tag in _MARKUP.finditer(text):
        if not tag[1]:
            continue
        if tag[1].startswith("</"):
            node = opened.pop()
            node.inner_end, node.end = tag.span()
            continue
        node = Node(next(elements), opened[-1] if opened else None, tag.start(), tag.end(), tag.end(), tag.end())
        if node.parent:
            node.parent.children.append(node)
        if not tag[1].endswith("/>"):
            opened.append(node)
    return node
