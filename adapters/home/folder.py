"""Where the per-user files are, and the two that hold secrets."""

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from adapters.home.private import write_private

RECORD_VERSION = 1
TOKEN_VARIABLE = "DAI_MCP_TOKEN"


class Address(NamedTuple):
    port: int
    token: str


class ServerRecord(NamedTuple):
    """How to reach the user's running server."""

    process_id: int
    port: int
    dai_version: str
    token: str
    owner_key: str
    """New for each run. It opens the owner's routes, and lets the server prove who it is."""
    connections: Mapping[str, Address] = {}
    """Where the server names of IDE profiles lead at the moment."""


def _usual_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local", "DelphiAI", "DAI")
    return Path.home() / ".config" / "dai"


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = Path(os.path.abspath(folder))
        self.settings = self.folder / "settings.toml"
        self.trust = self.folder / "trust.json"
        self.code_pages = self.folder / "code_pages.json"
        self.project_settings = self.folder / "project_settings.json"
        self.active_projects = self.folder / "active_projects.json"
        self.journal = self.folder / "journal.sqlite"
        self.buffers = self.folder / "buffers.sqlite"
        self.ides = self.folder / "ides"
        self.indexes = self.folder / "Indexes"
        self.usage = self.folder / "usage.sqlite"
        self.access_log = self.folder / "access.log"
        self.log = self.folder / "server.log"
        self.server_lock = self.folder / "server.lock"
        self.start_lock = self.folder / "start.lock"
        self.token_file = self.folder / "token"
        self.connections = self.folder / "connections.json"
        self._record = self.folder / "server.json"

    @classmethod
    def of_user(cls) -> "Home":
        """XDG variables are ignored: clients strip them, and a bridge would then miss the user's server."""
        return cls(Path(os.environ.get("DAI_HOME") or _usual_folder()))

    @property
    def is_usual(self) -> bool:
        """Only this home deals with the rest of the machine. DAI_HOME does not tell: a started server always has it."""
        with suppress(RuntimeError):
            return self.folder == Path(os.path.abspath(_usual_folder()))
        return False

    def create(self) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)

    def token(self) -> str | None:
        if chosen := os.environ.get(TOKEN_VARIABLE, "").strip():
            return chosen
        try:
            return self.token_file.read_text("utf-8-sig", "replace").strip() or None
        except FileNotFoundError:
            return None

    @property
    def token_source(self) -> str:
        return TOKEN_VARIABLE if os.environ.get(TOKEN_VARIABLE, "").strip() else str(self.token_file)

    def record(self) -> ServerRecord | None:
        """A record may outlive a killed server. Later versions only add to it."""
        try:
            stored = json.loads(self._record.read_bytes())
            stored["connections"] = {name: Address(*pair) for name, pair in stored.get("connections", {}).items()}
            return ServerRecord(*(stored[name] for name in ServerRecord._fields))
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None

    def publish(self, record: ServerRecord) -> None:
        write_private(self._record, json.dumps({"version": RECORD_VERSION, **record._asdict()}).encode())

    def withdraw(self) -> None:
        """On Windows a client that is reading the record keeps it there, which does no harm."""
        with suppress(OSError):
            self._record.unlink()
