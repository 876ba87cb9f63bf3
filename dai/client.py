"""Single calls to a running server, for the command line and for tests."""

import json
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPException
from typing import Any

from adapters.home.folder import Home
from adapters.stdio.endpoint import Endpoint, Json, Unreachable, messages_in
from application.mcp.messages import MAXIMUM_MESSAGE_BYTES, META, STATELESS_VERSION, TOO_LONG, RpcCode
from dai.finding import running_server
from dai.version import VERSION
from domain.errors import Code, DaiError, ToolError


def required_server(home: Home) -> Endpoint:
    endpoint = running_server(home)
    if endpoint is None:
        raise DaiError(Code.SERVER_UNREACHABLE, "No DAI server is running. Start one with `dai serve PATH`.")
    return endpoint


def call_tool(
    endpoint: Endpoint,
    name: str,
    arguments: Json,
    chat: str | None = None,
    headers: Mapping[str, str] | None = None,
) -> Json:
    meta = {
        f"{META}protocolVersion": STATELESS_VERSION,
        f"{META}clientCapabilities": {},
        f"{META}clientInfo": {"name": "dai call", "version": VERSION},
        **({"threadId": chat} if chat else {}),
    }
    params = {"name": name, "arguments": arguments, "_meta": meta}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    _, answer = _post(endpoint, endpoint.path, request, endpoint.headers(request) | dict(headers or {}))
    if "error" in answer:
        if answer["error"]["code"] == RpcCode.TOO_BUSY:
            raise tool_error(answer["error"]["message"])
        code = Code.INVALID_ARGUMENT if answer["error"]["code"] == RpcCode.PARSE_ERROR else Code.SERVER_UNREACHABLE
        raise DaiError(code, f"The server refused the call: {answer['error']['message']}")
    if answer["result"].get("isError"):
        raise tool_error(answer["result"]["content"][0]["text"])
    return dict(answer["result"].get("structuredContent") or {"content": answer["result"]["content"]})


def tool_error(text: str) -> ToolError:
    code, _, message = text.partition(": ")
    return ToolError(message, code)


def ask_as_owner(endpoint: Endpoint, action: str, headers: Mapping[str, str] | None = None) -> Json:
    headers = {**(headers or {}), "Authorization": f"Bearer {endpoint.owner_key}"}
    status, answer = _post(endpoint, f"/owner/{action}", {}, headers)
    if status == 409:
        raise ToolError(answer["message"], answer["code"])
    if status == 404:
        raise DaiError(
            Code.SERVER_UNREACHABLE,
            "The running server does not know this command. If it ran before an upgrade, end it with `dai stop`.",
        )
    if status != 200:
        raise DaiError(Code.SERVER_UNREACHABLE, f"The server refused: {answer['error']['message']}")
    return answer


def _post(endpoint: Endpoint, path: str, content: Json, headers: Mapping[str, str]) -> tuple[int, dict[str, Any]]:
    body = json.dumps(content, ensure_ascii=False).encode(errors="backslashreplace")
    if len(body) > MAXIMUM_MESSAGE_BYTES:
        # The server would hang up before this is sent, which reads as an unknown outcome.
        raise ToolError(TOO_LONG, Code.TOO_LARGE)
    try:
        with closing(endpoint.connect()) as connection:
            connection.request("POST", path, body, headers)
            response = connection.getresponse()
            *_, last = messages_in(response)
            answer = json.loads(last)
            if "method" in answer:
                raise ValueError("the stream ended before the answer")
            return response.status, answer
    except Unreachable as error:
        raise DaiError(Code.SERVER_UNREACHABLE, str(error)) from None
    except (OSError, HTTPException, ValueError) as error:
        raise DaiError(Code.OUTCOME_UNKNOWN, f"The connection to the server broke ({error!r}).") from None
