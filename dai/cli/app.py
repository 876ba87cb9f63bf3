"""The command table, and how failures end."""

import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from cyclopts import App, Parameter

from dai.cli import launcher, stdio
from dai.finding import EXIT_ALREADY_RUNNING
from dai.version import VERSION
from domain.errors import Code, DaiError

_COMMANDS = {
    **dict.fromkeys(("register", "unregister", "clients"), "clients"),
    **{name: name for name in ("serve", "start", "stop", "ui")},
    "mcp": "connection",
    **{name: name for name in ("call", "configure", "index", "undo", "usage", "doctor", "fake-ide")},
}
"""Each with the module that has its function."""
_GROUPS = ("connection", "ports", "permissions", "code-page", "pass-environment", "ide", "plugin")


def command_table(wanted: str = "") -> App:
    """A known command is loaded alone: some of the others load the whole server, which takes a second."""
    app = App(
        name="dai",
        help="Controlled access to Delphi projects and the Delphi IDE for AI clients.",
        version=VERSION,
        default_parameter=Parameter(negative=()),
        result_action="return_value",
    )
    names = [*_COMMANDS, *_GROUPS]
    for name in [wanted] if wanted in names else names:
        module = import_module(f"dai.cli.{_COMMANDS.get(name, name).replace('-', '_')}")
        app.command(module.commands() if name in _GROUPS else getattr(module, name.replace("-", "_")))
    # Only for the list of commands: these two never get this far.
    app.command(App(name="launcher", help=launcher.SUMMARY))
    app.command(App(name="stdio", help=stdio.SUMMARY))
    return app


def main(argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        return int(command_table(*argv[:1])(list(argv)) or 0)
    except DaiError as error:
        print(error, file=sys.stderr)
        return EXIT_ALREADY_RUNNING if error.code == Code.SERVER_RUNNING else 1
    except OSError as error:
        print(f"{Code.IO_ERROR}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
