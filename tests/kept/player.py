"""Plays the steps of a recorded scenario. `recordings` describes them."""

import asyncio
import json
from pathlib import Path

import dai
from dai.testing import ToolError
from tests.kept.recordings import REFUSED, ROOT, differences, written_down
from tests.support.http import stateless
from tests.support.programs import eventually
from tests.support.projects import put

_NOT_ACTIONS = {"gives", "until", "ignore"}


class Player:
    def __init__(self, start, root, options):
        self._start = start
        self._root = root
        self._latest = {}
        self._restart(options)

    def play(self, step, added_arguments):
        """Returns the step's result as it is written down, or None if it has none."""
        (action,) = step.keys() - _NOT_ACTIONS
        given = self._filled_in(step[action])
        own_actions = {
            "resource": self._resource,
            "disk": self._disk,
            "cursor": self._cursor,
            "put": self._put,
            "user": self._user,
            "chat": self._chat,
            "restart": self._restart,
        }
        if action in own_actions:
            result = own_actions[action](given)
        else:
            result = self._call_until(action, given | self._filled_in(added_arguments), step.get("until", {}))
        if result is None:
            return None
        return written_down(result, self._root, step.get("ignore", ()))

    def _filled_in(self, value):
        if isinstance(value, dict):
            return {name: self._filled_in(item) for name, item in value.items()}
        if isinstance(value, list):
            return [self._filled_in(item) for item in value]
        if not isinstance(value, str):
            return value
        if value.startswith("$") and value[1:].isidentifier():
            return self._latest[value[1:]]
        return value.replace(ROOT, self._root.as_posix())

    def _call_until(self, tool, arguments, awaited):
        def attempt():
            result = self._call(tool, arguments)
            is_final = REFUSED in result or not differences(awaited, result)
            return [result] if is_final else None

        return eventually(attempt)[0]

    def _call(self, tool, arguments):
        try:
            result = self._server.call(tool, **arguments)
        except ToolError as error:
            return {REFUSED: str(error.code)}
        self._latest |= {name: value for name, value in result.items() if value is not None}
        return result

    def _resource(self, uri):
        _, response, _ = stateless(self._server, "resources/read", {"Mcp-Name": uri}, uri=uri)
        (content,) = response["result"]["contents"]
        if content["mimeType"] == "application/json":
            return json.loads(content["text"])
        return {"text": content["text"]}

    def _disk(self, file):
        path = self._root / file
        return {"bytes": path.read_bytes().decode("latin-1") if path.exists() else None}

    def _put(self, file_and_text):
        file, text, *encoding = file_and_text
        put(self._root / Path(file).expanduser(), text.encode(*encoding))

    def _user(self, deed):
        method, *arguments = deed
        named = arguments.pop() if arguments and isinstance(arguments[-1], dict) else {}
        getattr(self._server.user, method)(*arguments, **named)

    def _cursor(self, file):
        return self._server.user.cursor(file)._asdict()

    def _chat(self, name):
        self._server.chat = name

    def _restart(self, options):
        options = self._filled_in(options)
        paths = [self._root / path for path in options.pop("paths")]
        self._server = self._start(*paths, extensions=[_extension()], **options)


def _extension():
    """Tools of a user's own. One lasts long enough to become a job."""
    server = dai.Server("own", title="Own tools", version="1.0")

    @server.tool("own.add", read_only=True)
    def add(a: int, b: int = 1) -> int:
        """Adds two numbers."""
        return a + b

    @server.tool("own.wait")
    async def wait(context: dai.Context, file: str, fails: bool = False) -> dict[str, bool]:
        """Waits until a file exists."""
        context.progress(1, 4, "Waiting")
        await asyncio.to_thread(eventually, Path(file).exists)
        if fails:
            raise dai.ToolError("It broke.", code="own_code")
        return {"done": True}

    return server
