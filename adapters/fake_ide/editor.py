"""The fake IDE's editor: tabs with undo, over the domain's buffers."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from attrs import define, evolve, field

from application.ports.disk import Disk
from application.ports.ide import BufferContent, BufferEdit, LoadedAs, LoadedFile
from domain.buffers import Buffer, changed_meanwhile, disk_changed, not_open, unsaved_changes
from domain.errors import Code, DaiError
from domain.text.code_pages import CodePages
from domain.text.decoding import decode_file, reread
from domain.text.diff import minimal_splices
from domain.text.document import MAXIMUM_FILE_BYTES, Document
from domain.text.editing import Reviser, with_text
from domain.text.encoding import UTF8, Encoding
from domain.text.kinds import FORM_SUFFIXES, FileKind
from domain.text.line_ends import lines
from domain.text.positions import Position


@define
class Tab:
    buffer: Buffer
    encoding: Encoding
    """The file's encoding when it was loaded."""
    loaded_as: LoadedAs = LoadedAs.TEXT
    cursor: Position = field(factory=lambda: Position(1))
    selected: int = 0
    """How many bytes are selected, from the cursor on."""
    undo_stack: list[bytes] = field(factory=list)

    @property
    def document(self) -> Document:
        return reread(self.buffer.data, [self.encoding])

    def show(self, document: Document) -> None:
        """One undo step, with the cursor at the first change."""
        text = self.document.text
        for splice in minimal_splices(text, document.text)[:1]:
            *above, line = lines(text[: splice.start] + "|")
            self.cursor, self.selected = Position(len(above) + 1, len(line)), 0
            self.undo_stack.append(self.buffer.data)
            self.buffer = evolve(self.buffer, data=document.data)


class Editor:
    def __init__(self, disk: Disk, code_pages: Callable[[PurePath], CodePages]) -> None:
        self.disk = disk
        self._code_pages = code_pages
        self.tabs: dict[PurePath, Tab] = {}
        self.front: PurePath | None = None
        self.on_change: Callable[[PurePath], None] = lambda path: None

    def tab(self, path: PurePath) -> Tab:
        if path not in self.tabs:
            raise not_open(path)
        return self.tabs[path]

    def loaded(self) -> list[LoadedFile]:
        return [LoadedFile(path, tab.buffer.modified, tab.loaded_as) for path, tab in self.tabs.items()]

    def read(self, path: PurePath) -> BufferContent | None:
        if path not in self.tabs:
            return None
        tab, changed = self.tabs[path], self._reload(path)
        return BufferContent(tab.document.text.encode(), True, tab.buffer.modified, changed, tab.loaded_as)

    def apply(self, edits: Sequence[BufferEdit]) -> None:
        revised = []
        for edit in edits:
            tab = self.tabs.get(edit.path)
            if tab is None or tab.loaded_as is not LoadedAs.TEXT or tab.document.text != edit.before.text:
                raise changed_meanwhile(edit.path)
            revised.append((tab, with_text(tab.document, edit.after.text)))
        for tab, document in revised:
            tab.show(document)
            self.on_change(tab.buffer.path)

    def open(self, path: PurePath, position: Position | None, activate: bool) -> None:
        """A unit brings its form along, in the designer. A form opened by name shows as text."""
        tab = self.tabs.get(path) or self._load(path)
        tab.loaded_as = LoadedAs.TEXT
        tab.cursor, tab.selected = (position, 0) if position else (tab.cursor, tab.selected)
        self.front = path if activate or self.front is None else self.front
        for form in self._module(path)[1:] if FileKind.of(path) is FileKind.UNIT else ():
            if form not in self.tabs and self._is_text(form):
                self._load(form).loaded_as = LoadedAs.DESIGNER

    def save(self, path: PurePath) -> None:
        """A unit and the form in its designer are saved together."""
        module = [file for file in self._module(path) if file in self.tabs]
        is_designed = any(self.tabs[file].loaded_as is LoadedAs.DESIGNER for file in module)
        tabs = {file: self.tab(file) for file in (module if is_designed else [path])}
        for file in filter(self._reload, tabs):
            raise disk_changed(file)
        for file, tab in tabs.items():
            if file == path or tab.buffer.modified:
                self.disk.replace(file, self._on_disk(file), tab.buffer.data)
                tab.buffer = tab.buffer.saved()
                self.on_change(file)

    def close(self, path: PurePath, discard: Document | None) -> None:
        module = {file: self.tabs[file] for file in self._module(path) if file in self.tabs}
        for file, tab in module.items():
            if tab.buffer.modified and not (file == path and discard and discard.text == tab.document.text):
                raise unsaved_changes(file)
        self.tabs = {file: tab for file, tab in self.tabs.items() if file not in module}
        self.front = self.front if self.front in self.tabs else next(iter(self.tabs), None)
        self.on_change(path)

    def create(self, path: PurePath, utf8: bytes) -> None:
        """A tab for a file that is not on disk yet."""
        document = Reviser(path, self._code_pages(path)).create(utf8.decode()).document
        self.tabs[path] = Tab(Buffer(path, document.data, None), document.encoding)
        self.on_change(path)

    def close_all(self) -> None:
        self.tabs, self.front = {}, None

    def _module(self, path: PurePath) -> list[PurePath]:
        suffixes = {FileKind.UNIT: FORM_SUFFIXES, FileKind.FORM: (".pas",)}.get(FileKind.of(path), ())
        return [
            path,
            *(self.disk.resolve(path.with_suffix(suffix), any_case=True).path for suffix in suffixes),
        ]

    def _load(self, path: PurePath) -> Tab:
        data = self._on_disk(path)
        if data is None:
            raise DaiError(Code.NOT_FOUND, f"{path} does not exist.")
        document = decode_file(path, data, self._code_pages(path))
        # As real IDEs do, take a file whose bytes are valid UTF-8 for UTF-8.
        is_utf8 = document.encoding.is_ansi and not data.isascii() and not Document(data, UTF8).has_undefined_bytes
        self.tabs[path] = Tab(Buffer(path, data, data), UTF8 if is_utf8 else document.encoding)
        self.on_change(path)
        return self.tabs[path]

    def _is_text(self, path: PurePath) -> bool:
        data = self._on_disk(path)
        return data is not None and b"\0" not in data

    def _reload(self, path: PurePath) -> bool:
        """Follows the disk if nothing is lost by it. True if the two have parted."""
        tab, on_disk = self.tabs[path], self._on_disk(path)
        tab.buffer = tab.buffer.following(on_disk)
        return on_disk not in (None, tab.buffer.base)

    def _on_disk(self, path: PurePath) -> bytes | None:
        return self.disk.read(path, MAXIMUM_FILE_BYTES)
