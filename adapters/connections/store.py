"""The shared port is in `settings.toml` and its token in `token`. All the rest is in `connections.json`."""

import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import cattrs
from attrs import asdict, define, evolve, field, frozen
from filelock import FileLock

from application.ports.settings import Settings, SettingsStore
from domain.connections import SHARED_NAME, Connection, Inheritance, checked_port, checked_token, server_name
from domain.errors import Code, DaiError
from domain.stored_versions import check_version

VERSION = 1
_converter = cattrs.Converter()


class Folder(Protocol):
    connections: Path
    token_file: Path

    @property
    def token_source(self) -> str: ...

    def create(self) -> None: ...

    def token(self) -> str | None: ...


@frozen
class _Profile:
    connection: Connection
    in_use: bool


@define
class _Stored:
    manually_registered: bool = False
    profiles: list[_Profile] = field(factory=list)

    def find(self, name: str) -> _Profile | None:
        return next((profile for profile in self.profiles if profile.connection.server_name == name), None)

    def put(self, profile: _Profile) -> None:
        others = [other for other in self.profiles if other.connection.server_name != profile.connection.server_name]
        self.profiles = sorted([*others, profile], key=lambda each: each.connection.server_name)


class FileConnections:
    def __init__(
        self,
        home: Folder,
        settings: SettingsStore,
        write_private: Callable[[Path, bytes], None],
        original: Callable[[], Inheritance] | None = None,
    ) -> None:
        """`original` is asked once, before the first token is stored."""
        self._home = home
        self._settings = settings
        self._write = write_private
        self._original = original

    def all(self) -> Sequence[Connection]:
        token, stored = self._token(), self._read()
        shared = Connection(self._settings.settings().port, token, manually_registered=stored.manually_registered)
        return [shared, *(profile.connection for profile in stored.profiles if profile.in_use)]

    def named(self, server_name: str) -> Connection:
        known = {connection.server_name: connection for connection in self.all()}
        if server_name not in known:
            raise DaiError(Code.NOT_FOUND, f"No connection is named {server_name}. There are: {', '.join(known)}.")
        return known[server_name]

    def of_profile(self, registry_key: str | None) -> Connection:
        known = {connection.server_name: connection for connection in self.all()}
        return known.get(server_name(registry_key or ""), known[SHARED_NAME])

    def kept(self, registry_key: str) -> Connection | None:
        profile = self._read().find(server_name(registry_key))
        return profile.connection if profile else None

    def new_token(self) -> str:
        return secrets.token_hex(32)

    def check(self, connection: Connection) -> None:
        checked_port(connection.port)
        if connection.registry_key:
            if connection.server_name == SHARED_NAME or not connection.registry_key.isprintable():
                raise DaiError(Code.INVALID_ARGUMENT, f"{connection.registry_key!r} is no registry key.")
            checked_token(connection.token)
        elif connection.token != self._token():
            checked_token(connection.token)
            if (source := self._home.token_source) != str(self._home.token_file):
                raise DaiError(Code.INVALID_ARGUMENT, f"{source} sets the token. Remove that variable to change it.")

    def store(self, connection: Connection) -> None:
        token = self._token()
        self.check(connection)
        with self._revised() as stored:
            if connection.registry_key:
                stored.put(_Profile(connection, in_use=True))
                return
            stored.manually_registered = connection.manually_registered
            if connection.port != self._settings.settings().port:
                self._settings.change({"port": connection.port})
            if connection.token != token:
                self._write(self._home.token_file, connection.token.encode())

    def share(self, registry_key: str) -> None:
        self._token()
        with self._revised() as stored:
            if profile := stored.find(server_name(registry_key)):
                stored.put(evolve(profile, in_use=False))

    def _token(self) -> str:
        if not self._is_due_to_adopt() and (token := self._home.token()):
            return token
        with self._lock():
            if self._original and self._is_due_to_adopt():
                self._adopt(self._original())
            if not (token := self._home.token()):
                token = self.new_token()
                self._write(self._home.token_file, token.encode())
            return token

    def _is_due_to_adopt(self) -> bool:
        """Adoption leaves `connections.json`, so that deleting the token later does not bring back an old one."""
        return bool(self._original) and not (self._home.token_file.exists() or self._home.connections.exists())

    def _adopt(self, found: Inheritance) -> None:
        changes: dict[str, object] = {} if found.allow_start_stop else {"allow_start_stop": False}
        if found.port and self._settings.settings().port == Settings().port:
            changes["port"] = found.port
        if changes:
            self._settings.change(changes)
        stored = _Stored(found.manually_registered)
        for connections, in_use in ((found.own, True), (found.kept, False)):
            for connection in connections:
                stored.put(_Profile(connection, in_use))
        if found.token:
            self._write(self._home.token_file, found.token.encode())
        self._save(stored)

    def _lock(self) -> FileLock:
        """The server and the command line both write here."""
        self._home.create()
        return FileLock(self._home.connections.with_suffix(".lock"))

    @contextmanager
    def _revised(self) -> Iterator[_Stored]:
        with self._lock():
            stored = self._read()
            before = evolve(stored)
            yield stored
            if stored != before:
                self._save(stored)

    def _save(self, stored: _Stored) -> None:
        self._write(self._home.connections, json.dumps({"version": VERSION, **asdict(stored)}, indent=2).encode())

    def _read(self) -> _Stored:
        file = self._home.connections
        try:
            table = json.loads(file.read_bytes())
            version = table["version"]
        except FileNotFoundError:
            return _Stored()
        except UnicodeDecodeError:
            raise _damaged(file, "it is not UTF-8") from None
        except (ValueError, RecursionError) as error:
            raise _damaged(file, str(error)) from None
        except (TypeError, KeyError):
            raise _damaged(file, "it has no version") from None
        check_version(file, version, VERSION)
        try:
            stored = _converter.structure(table, _Stored)
            for profile in stored.profiles:
                checked_port(profile.connection.port)
                checked_token(profile.connection.token)
        except cattrs.BaseValidationError as error:
            raise _damaged(file, cattrs.transform_error(error)[0]) from None
        except DaiError as error:
            raise _damaged(file, error.message.removesuffix(".")) from None
        return stored


def _damaged(file: Path, cause: str) -> DaiError:
    advice = "Mend it, or delete it and give the IDE profiles their connections anew."
    return DaiError(Code.INVALID_SETTINGS, f"{file} is damaged: {cause}. {advice}")


@_converter.register_structure_hook
def _flag(value: object, _: object) -> bool:
    """Left to itself, cattrs takes the text "false" for true."""
    if not isinstance(value, bool):
        raise ValueError("no flag")
    return value
