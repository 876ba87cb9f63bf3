"""How the program spells its sources, and they its names. Calls block."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePath

from attrs import evolve

from adapters.gdb.channel import Channel
from application.ports.debugger import SourceReader
from domain.debugging.names import KNOWN_SPELLINGS, respelled, spellings
from domain.debugging.source_facts import SourceFacts, Surroundings
from domain.recent import remember

_SUFFIXES = (".pas", ".pp", ".dpr", ".lpr", ".inc", ".p")
_PARSED_FILES = 8
_Properties = tuple[frozenset[str], frozenset[str]]
"""The names of properties, and those of the classes whose source was not found."""
_MOST_BYTES = 2 * 2**20
"""What is read in search of a name, besides the files that the program has stopped in."""


def pascal_file(name: str | None) -> Path | None:
    """As the workspace names it: behind its links. A `..` goes first, as it may start from a folder that is gone."""
    return Path(os.path.realpath(os.path.normpath(name))) if name and name.lower().endswith(_SUFFIXES) else None


def _findable(recorded: str, full: str) -> str:
    """gdb knows only the compiler's name if that leads by `..` from a folder that is gone, or is a link's own."""
    return recorded if recorded.startswith("..") or Path(recorded).name != Path(full).name else full


class Sources:
    def __init__(self, channel: Channel, read_source: SourceReader) -> None:
        self._read_source = read_source
        self._facts: dict[Path, SourceFacts] = {}
        self._inherited: dict[tuple[Path, frozenset[str]], _Properties] = {}
        self._channel = channel
        self._words: dict[PurePath, dict[str, str]] = {}
        self._unread: list[Path] | None = None
        self._room = _MOST_BYTES

    def recorded_name(self, file: PurePath) -> str | None:
        """What gdb finds this file by. None for one that the program does not have, though a library may."""
        return self._recorded.get(Path(file))

    @cached_property
    def _recorded(self) -> dict[Path, str]:
        listed = (self._channel.attempt("-file-list-exec-source-files") or {}).get("files", ())
        return {
            path: _findable(one["file"], one["fullname"])
            for one in listed
            if (path := pascal_file(one.get("fullname")))
        }

    def surroundings(self, file: Path | None, line: int | None) -> Surroundings:
        if file is None or line is None:
            return Surroundings()
        facts = self._facts.get(file) or SourceFacts(file, self._text(file))
        remember(self._facts, file, facts, _PARSED_FILES)
        own = facts.surroundings(line)
        inherited, unknown = self._inherited_properties(file, facts, own.unknown_classes)

        def properties_of(class_name: str) -> frozenset[str]:
            declared, elsewhere = facts.properties([class_name])
            return declared | self._inherited_properties(file, facts, elsewhere)[0]

        properties = own.own_properties | inherited
        return evolve(own, own_properties=properties, unknown_classes=unknown, properties_of=properties_of)

    def _inherited_properties(self, file: Path, facts: SourceFacts, classes: frozenset[str]) -> _Properties:
        """Looks for the classes in the units that the file uses, and for their ancestors in those that these use."""
        if (file, classes) in self._inherited:
            return self._inherited[file, classes]
        # Set first, as units may use one another.
        self._inherited[file, classes] = frozenset(), classes
        found: set[str] = set()
        missing = set(classes)
        unknown: set[str] = set()
        for used in self._recorded if classes else ():
            if missing and used.stem.lower().rpartition(".")[2] in facts.used_units:
                other = SourceFacts(used, self._text(used))
                declared = set(filter(other.may_declare, missing))
                if declared:
                    properties, ancestors = other.properties(declared)
                    inherited, ancestors = self._inherited_properties(used, other, ancestors)
                    found |= properties | inherited
                    unknown |= ancestors
                    missing -= declared
        self._inherited[file, classes] = frozenset(found), frozenset(unknown | missing)
        return self._inherited[file, classes]

    def spelled(self, text: str, near: Path | None) -> str:
        return respelled(text, lambda name: KNOWN_SPELLINGS.get(name) or self._spelling(name, near))

    def _spelling(self, name: str, near: Path | None) -> str | None:
        if near is None:
            return None
        if found := self._of(near).get(name) or next((w[name] for w in self._words.values() if name in w), None):
            return found
        if self._unread is None:
            self._unread = sorted(self._recorded, key=lambda file: (len({*file.parents} & {*near.parents}), file))
        while self._unread and self._room > 0 and not found:
            file = self._unread.pop()
            with suppress(OSError):
                self._room -= file.stat().st_size
                found = self._of(file).get(name)
        return found

    def _of(self, file: Path) -> dict[str, str]:
        if file not in self._words:
            self._words[file] = spellings(self._text(file))
        return self._words[file]

    def _text(self, file: Path) -> str:
        with suppress(OSError):
            if file.is_file() and file.stat().st_size <= _MOST_BYTES:
                return self._read_source(file)
        return ""
