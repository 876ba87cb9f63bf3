"""The code blocks of the docs, and a terminal that runs their commands."""

import io
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from textwrap import dedent
from unittest.mock import patch

from attrs import frozen

from dai.cli.app import command_table, main
from tests.support import programs

ROOT = Path(__file__).parents[2]
RELEASED = Path(__file__).with_name("released") / "examples"
_BLOCK = re.compile(r"^ *```\w*\n(?P<fenced>.*?)^ *```|(?<=\n\n)(?P<indented>(?: {4}[^\n]*\n)+)", re.M | re.S)


@frozen
class Block:
    page: str
    text: str

    @property
    def title(self):
        return f"{self.page}: {self.text.splitlines()[0]}"


def blocks_in(page, text):
    return [Block(page, dedent(found["fenced"] or found["indented"])) for found in _BLOCK.finditer(text)]


def todays_blocks():
    pages = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    return [block for page in pages for block in blocks_in(page.name, page.read_text("utf-8"))]


def released_blocks():
    """A release's file has each of its pages' blocks under that page's name."""
    blocks = []
    for file in sorted(RELEASED.iterdir()):
        _, *sections = re.split(r"^## ", file.read_text("utf-8"), flags=re.MULTILINE)
        for section in sections:
            page, _, text = section.partition("\n")
            blocks += blocks_in(page, text)
    return blocks


def commands_in(block):
    """Returns a shell block's commands without prompts, comments, `&` and `uv run`."""
    commands = []
    for line in block.text.splitlines():
        typed = re.sub(r"^\$ |(^|\s+)# .*", "", line)
        for command in filter(None, re.split(r"; | && | &$", typed)):
            commands.append(re.sub(r"^.*uv run ", "", command))
    return commands


def check_arguments(command):
    """Fails unless `dai` knows this command and its flags."""
    _, *words = shlex.split(command)
    command_table(words[0]).parse_args(words, exit_on_error=False)


class _Screen(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


class Terminal:
    """The owner sits here, and agrees to every question. Most commands run in this process, to be quick."""

    def __init__(self, stack):
        self._stack = stack
        self.server = None
        self.links = []
        """What the commands opened in a browser."""

    def run(self, command):
        """Returns what the command printed. It has to succeed."""
        command = re.sub(r"\$\((.*?)\)", lambda inner: self.run(inner[1]).strip(), command)
        program, *words = shlex.split(command)
        if program != "dai":
            return self._in_a_process([Path(sys.executable).with_name(program), *words])
        if words[0] in ("stdio", "launcher"):
            return self._in_a_process([*programs.DAI, *words])
        if words[0] == "serve":
            self.server = self._stack.enter_context(programs.served(*words[1:]))
            return ""
        with (
            redirect_stdout(_Screen()) as screen,
            patch("sys.stdin", _Screen("y\n")),
            patch("webbrowser.open", self._browse),
        ):
            exit_code = main(words)
        assert exit_code == 0, f"{command}\n{screen.getvalue()}"
        return screen.getvalue()

    def _in_a_process(self, words):
        done = subprocess.run(words, input="", capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def _browse(self, link):
        self.links.append(link)
        return True
