"""A client's configuration as it was read. No changed text leaves here before it was parsed and compared."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import PurePath
from typing import Any

from attrs import evolve, field, frozen

from application.ports.clients import ConfigFormat
from domain.clients.entries import Entry, pair_of
from domain.clients.known import Client, Syntax
from domain.clients.ownership import Seal
from domain.clients.way_back import WayBack
from domain.errors import Code, DaiError
from domain.text.config_encoding import config_encoding
from domain.text.encoding import Encoding

_MOST_KIB = {Syntax.TOML: 1024, Syntax.YAML: 256, Syntax.JSON5: 256}
"""Their parsers are slow."""
_DEEPEST, _MOST_VALUES = 100, 500_000


@frozen
class Config:
    client: Client
    path: PurePath
    format: ConfigFormat
    data: bytes | None = field(repr=False)

    @cached_property
    def text(self) -> str:
        with self._reading():
            return self._encoding.decode((self.data or b"")[len(self._encoding.bom) :])

    @cached_property
    def servers(self) -> Mapping[str, Any]:
        with self._reading():
            found = _mapping(self._value, "its content")
            for key in self.client.parent:
                found = _mapping(found.get(key), key)
            _check_extent(found)
            return found

    @property
    def servers_by_folder(self) -> dict[str, Mapping[str, Any]]:
        """DAI never changes these, so an odd one is no fault."""
        with self._reading():
            folders = _mapping(self._value, "its content").get(self.client.folders_key or "")
        listed = folders.items() if self.client.folders_key and isinstance(folders, Mapping) else ()
        found = {folder: own.get(self.client.parent[0]) for folder, own in listed if isinstance(own, Mapping)}
        return {folder: servers for folder, servers in found.items() if isinstance(servers, Mapping)}

    def entries(self, server_name: str) -> dict[str, Any]:
        return {name: self.servers[name] for name in pair_of(server_name) if name in self.servers}

    def seal(self, name: str, with_text: bool = True) -> Seal:
        with self._reading():
            text = self.format.spelling(self.text, self.client.parent, name) if with_text else ""
            return Seal.of(self.client, self.servers[name], text)

    def seals(self, server_name: str) -> dict[str, Seal]:
        return {name: self.seal(name) for name in self.entries(server_name)}

    def marked(self, server_name: str) -> Collection[str]:
        with self._reading():
            return self.format.marked(self.text, self.client.parent, server_name)

    def with_entries(self, server_name: str, entries: Mapping[str, Entry]) -> "Config":
        with self._changing():
            return self._checked(self.format.put(self.text, self.client.parent, entries), server_name, entries)

    def without(self, server_name: str, way_back: WayBack | None = None) -> "Config":
        with self._changing():
            text = self.format.drop(self.text, self.client.parent, pair_of(server_name))
            return self._checked(way_back.taken(text) if way_back else text, server_name, {})

    def _checked(self, text: str | None, server_name: str, entries: Mapping[str, Entry]) -> "Config":
        changed = evolve(self, data=None if text is None else self._encoding.bom + self._encoding.encode(text))
        ours = pair_of(server_name)
        try:
            before, after = (_besides(config._value, self.client.parent, ours) for config in (self, changed))
            if changed.entries(server_name) == entries and before == after:
                return changed
        except DaiError as error:
            if error.code is Code.TOO_LARGE:
                raise
        except (ValueError, RecursionError):
            pass
        raise ValueError("the change would reach beyond DAI's entries")

    @cached_property
    def _encoding(self) -> Encoding:
        """Clients read UTF-8. Bytes that are none pass through as they are, and DAI adds ASCII alone."""
        return config_encoding(self.data or b"")

    @cached_property
    def _value(self) -> Any:
        if "\0" in self.text:
            raise ValueError("it holds null bytes. Save it as UTF-8")
        most = _MOST_KIB.get(self.client.syntax)
        if most and len(self.data or b"") > most * 1024:
            advice = f"`dai clients --manual {self.client.id}` shows what to enter by hand."
            raise DaiError(Code.TOO_LARGE, f"DAI edits {self.path} only up to {most:,} KiB. {advice}")
        value = self.format.parse(self.text)
        if most:
            _check_extent(value)
        return value

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, RecursionError) as error:
            reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
            problem = f"{self.path} cannot be read as {self.client.syntax.upper()}: {reason}."
            raise DaiError(Code.INVALID_SETTINGS, f"{problem} Repair it; DAI has not changed it.") from None

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            advice = f"Change it by hand; `dai clients --manual {self.client.id}` shows the entries."
            raise DaiError(Code.UNSUPPORTED, f"DAI has not changed {self.path}: {error}. {advice}") from None


def _mapping(value: Any, what: str) -> Mapping[str, Any]:
    if not isinstance(value, Mapping | None):
        raise ValueError(f"{what} must consist of names and values")
    return value or {}


def _check_extent(value: Any) -> None:
    """With YAML's aliases a few lines stand for billions of values, or for one that holds itself."""
    level, count = [value], 0
    for _ in range(_DEEPEST):
        holders = [one for one in level if isinstance(one, dict | list | tuple)]
        count += sum(map(len, holders))
        if count > _MOST_VALUES:
            raise ValueError(f"it stands for over {_MOST_VALUES:,} values")
        level = [inner for one in holders for inner in (one.values() if isinstance(one, dict) else one)]
    if level:
        raise ValueError("it is nested too deeply")


def _besides(value: Any, parent: Sequence[str], names: Sequence[str]) -> dict[Any, Any]:
    """All but the named entries. A key that leads to nothing else counts as absent."""
    rest = dict(_mapping(value, "a value"))
    if not parent:
        return {name: entry for name, entry in rest.items() if name not in names}
    if inner := _besides(rest.pop(parent[0], None), parent[1:], names):
        rest[parent[0]] = inner
    return rest
