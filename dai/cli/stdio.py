"""`dai stdio`. It parses its own arguments, as the other commands' parser takes longer to load than the bridge."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from adapters.home.folder import Home
from adapters.stdio.bridge import Bridge
from adapters.stdio.endpoint import Endpoint, Unreachable, workspace_header
from adapters.stdio.environment import STARTED_BY_CLIENT, environment_header
from dai.finding import SHARED_NAME, find_connection, recorded
from dai.version import VERSION

SUMMARY = "Serve MCP on standard input and output, through the user's server, which is started if need be."


def _formatter(prog: str) -> argparse.HelpFormatter:
    """Asking the terminal for its width would load three compression libraries."""
    return argparse.HelpFormatter(prog, width=100)


def main(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser("dai stdio", description=SUMMARY, formatter_class=_formatter)
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a group, project or folder (default: this folder)")
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--url", help="only forward to the server at this address")
    target.add_argument("--connection", metavar="NAME", default=SHARED_NAME, help="use an IDE profile's own connection")
    parser.add_argument("--core", action="store_true", help="list only the everyday tools, as /mcp/core does")
    arguments = parser.parse_args(argv)
    home = Home.of_user()
    for path in arguments.paths:
        if not os.path.exists(path):
            parser.error(f"{path} does not exist")
    if arguments.url and arguments.paths:
        parser.error("with --url the bridge only forwards, so it takes no PATH")
    try:
        fixed = Endpoint.at(arguments.url, "") if arguments.url else None
    except ValueError as error:
        parser.error(str(error))
    headers: dict[str, str] = {}
    if not fixed:
        headers |= workspace_header(arguments.paths or [os.getcwd()], bool(arguments.paths))
        headers |= environment_header(os.environ)
    os.environ[STARTED_BY_CLIENT] = "1"

    def find(may_start: bool) -> Endpoint:
        if fixed:
            endpoint = fixed._replace(token=home.token() or "")
        elif may_start:
            endpoint = find_connection(home, arguments.connection)
        elif known := recorded(home, arguments.connection):
            endpoint = known
        else:
            raise Unreachable("No DAI server is running.")
        return endpoint._replace(path="/mcp/core") if arguments.core else endpoint

    # Some clients end their servers with SIGINT.
    with suppress(KeyboardInterrupt):
        Bridge(find, headers, VERSION, sys.stdout.buffer, sys.stderr).run(sys.stdin.buffer)
    return 0
