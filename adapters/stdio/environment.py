"""Telling the server the client's environment, since another client may have started it."""

import base64
import json
import zlib
from collections.abc import Mapping

STARTED_BY_CLIENT = "DAI_STARTED_BY_CLIENT"
"""Set for a server that a bridge starts. Its environment is then that client's, and no other's."""
_MOST_CHARACTERS = 10_000
"""The server takes 16 KiB of headers in all."""


def environment_header(environment: Mapping[str, str]) -> dict[str, str]:
    """Returns the variables as compressed JSON. If they do not fit, the longest values are sent as null."""
    sent: dict[str, str | None] = {
        name: value for name, value in environment.items() if not name.upper().startswith("DAI_")
    }
    longest_last = sorted(sent, key=lambda name: len(environment[name]))
    while len(packed := _packed(sent)) > _MOST_CHARACTERS:
        if not longest_last:
            return {}
        # Several at a time where there are very many, so that the start stays quick.
        for _ in range(1 + len(longest_last) // 100):
            sent[longest_last.pop()] = None
    return {"Dai-Environment": packed}


def _packed(variables: Mapping[str, str | None]) -> str:
    return base64.b64encode(zlib.compress(json.dumps(variables, separators=(",", ":")).encode())).decode()
