"""Reading the headers that say where a message belongs, with those that DAI's bridge adds."""

import base64
import json
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from application.hooks import Refusal
from application.mcp.messages import Envelope
from application.ports.client import BridgePlace
from domain.projects.environment import ClientVariables

_MAXIMUM_PATHS = 64
_MAXIMUM_ENVIRONMENT_BYTES = 4 << 20


def envelope_of(headers: Mapping[str, str], port: int, core_only: bool) -> Envelope:
    workspace, bridge_id = headers.get("dai-workspace"), headers.get("dai-bridge")
    if bridge_id and not bridge_id.isascii():
        raise Refusal(400, "Dai-Bridge must be ASCII.")
    if workspace is None:
        return Envelope(headers, None, port, core_only)
    packed = headers.get("dai-environment")
    environment = None if packed is None else _environment(packed)
    return Envelope(headers, _place(workspace, bridge_id, environment), port, core_only)


@lru_cache(16)
def _environment(packed: str) -> ClientVariables:
    try:
        data = zlib.decompressobj().decompress(base64.b64decode(packed, validate=True), _MAXIMUM_ENVIRONMENT_BYTES)
        variables = json.loads(data)
        if isinstance(variables, dict) and all(isinstance(value, str | None) for value in variables.values()):
            # Windows keeps each drive's folder under a name such as `=C:`, which cannot be set.
            return tuple((name, value) for name, value in variables.items() if name and "=" not in name)
    except (ValueError, zlib.error, RecursionError):
        pass
    raise Refusal(400, "Dai-Environment must be a JSON object of texts, compressed with zlib, in base64.")


def _place(value: str, bridge_id: str | None, environment: ClientVariables | None) -> BridgePlace:
    try:
        given = json.loads(value)
        paths = tuple(Path(path) for path in given["paths"])
        if 0 < len(paths) <= _MAXIMUM_PATHS and all(path.is_absolute() and "\0" not in str(path) for path in paths):
            return BridgePlace(paths, bool(given["explicit"]), bridge_id, environment)
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    raise Refusal(400, 'Dai-Workspace must be JSON such as {"paths": ["/full/path"], "explicit": true}.')
