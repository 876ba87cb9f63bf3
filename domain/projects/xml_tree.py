"""Project XML as a tree that knows its line numbers and ignores namespaces and the case of names."""

from functools import cached_property
from xml.parsers import expat

from attrs import Factory, define, frozen

from domain.errors import DaiError
from domain.projects.faults import ProjectFault
from domain.text.encoding import has_undefined
from domain.text.xml_encoding import xml_encoding

# The IDEs nest about eight deep. The limit keeps every recursive walk safe.
MAX_DEPTH = 64
MAX_BYTES = 16 * 1024 * 1024
MAX_TAGS = 500_000
MAX_ATTRIBUTES = 64
MAX_VALUE_CHARACTERS = 1_000_000

_INVALID_TOKEN = expat.errors.codes[expat.errors.XML_ERROR_INVALID_TOKEN]


@frozen
class Element:
    name: str
    line: int
    attributes: tuple[tuple[str, str], ...] = ()
    text: str = ""
    children: tuple["Element", ...] = ()

    def is_named(self, name: str) -> bool:
        return self.name.lower() == name.lower()

    def attribute(self, name: str) -> str:
        return next((value for key, value in self.attributes if key.lower() == name.lower()), "")

    def child(self, *path: str) -> "Element":
        """The first element at that path, or an empty one: both IDEs leave out what has its default value."""
        found = self
        for name in path:
            found = found._first_children.get(name.lower()) or Element(name, found.line)
        return found

    @cached_property
    def _first_children(self) -> dict[str, "Element"]:
        return {child.name.lower(): child for child in reversed(self.children)}

    def descendants(self, name: str) -> list["Element"]:
        found = []
        for child in self.children:
            if child.is_named(name):
                found.append(child)
            found += child.descendants(name)
        return found


def parse(data: bytes, root_name: str) -> Element:
    if not data:
        raise ProjectFault("the file is empty. Restore it from version control.", 1)
    if len(data) > MAX_BYTES:
        raise ProjectFault(f"the file is larger than {MAX_BYTES // 2**20} MB, too large for a project file.")
    if data.count(b"<") > MAX_TAGS:
        raise ProjectFault(f"the file has more than {MAX_TAGS:,} tags, too many for a project file.")
    builder = _TreeBuilder()
    try:
        builder.parser.Parse(_decoded(data), True)
    except expat.ExpatError as error:
        raise ProjectFault(_explain(error), error.lineno) from None
    root = builder.open_elements[0].children[0]
    if not root.is_named(root_name):
        raise ProjectFault(
            f"the root element is <{root.name}>, but this kind of file starts with <{root_name}>.", root.line
        )
    return root


def _decoded(data: bytes) -> str:
    """Given text, expat ignores the encoding that the file declares."""
    try:
        encoding = xml_encoding(data)
        text = encoding.decode(data)
    except DaiError as error:
        raise ProjectFault(f"its declaration cannot be used. {error.message} Save it as UTF-8.", 1) from None
    except UnicodeDecodeError:
        raise ProjectFault("it is UTF-16 but ends in half a character. Restore it from version control.") from None
    if has_undefined(text):
        line = next(number for number, line in enumerate(text.split("\n"), 1) if has_undefined(line))
        cause = f"a character is not in the file's encoding, {encoding.codec}; it may have been saved as ANSI"
        raise ProjectFault(f"{cause}. Save it as UTF-8 with a BOM.", line)
    return text


def _explain(error: expat.ExpatError) -> str:
    cause = f"broken XML at column {error.offset + 1}: {expat.ErrorString(error.code)}."
    if error.code == _INVALID_TOKEN:
        return f"{cause} Look for a merge conflict marker, a bare & or <, a typographic quote or a control character."
    return f"{cause} Repair the file or restore it from version control."


@define
class _OpenElement:
    line: int = 0
    attributes: tuple[tuple[str, str], ...] = ()
    text: list[str] = Factory(list)
    children: list[Element] = Factory(list)


class _TreeBuilder:
    def __init__(self) -> None:
        self.open_elements = [_OpenElement()]
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.StartDoctypeDeclHandler = self._refuse_doctype

    def _start(self, _name: str, attributes: dict[str, str]) -> None:
        line = self.parser.CurrentLineNumber
        if len(self.open_elements) > MAX_DEPTH:
            raise ProjectFault(f"elements are nested more than {MAX_DEPTH} deep.", line)
        if len(attributes) > MAX_ATTRIBUTES:
            raise ProjectFault(f"an element has more than {MAX_ATTRIBUTES} attributes.", line)
        self.open_elements.append(_OpenElement(line, tuple(attributes.items())))

    def _text(self, text: str) -> None:
        self.open_elements[-1].text.append(text)

    def _end(self, name: str) -> None:
        done = self.open_elements.pop()
        text = "".join(done.text).strip()
        if len(text) + sum(len(value) for _, value in done.attributes) > MAX_VALUE_CHARACTERS:
            raise ProjectFault(f"an element's values have more than {MAX_VALUE_CHARACTERS:,} characters.", done.line)
        element = Element(name.rpartition(":")[2], done.line, done.attributes, text, tuple(done.children))
        self.open_elements[-1].children.append(element)

    def _refuse_doctype(self, *_: object) -> None:
        # Entities can only be declared in a DOCTYPE, so this shuts out entity bombs and external files.
        raise ProjectFault(
            "a project file may not have a DOCTYPE or entities. Remove them.", self.parser.CurrentLineNumber
        )
