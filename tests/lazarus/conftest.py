import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import CalledProcessError

import pytest

from tests.support.lazarus import serving
from tests.support.programs import eventually


class Desk:
    """The keyboard, mouse and screen of the IDE's display."""

    def __init__(self, ide):
        self._ide = ide

    def type(self, text):
        self._ide.run("xdotool", "type", text)

    def press(self, *keys):
        self._ide.run("xdotool", "key", *keys)

    def await_editor(self):
        eventually(lambda: self._ide.do("typing_in_editor") and self.active_title() == "Source Editor")

    def active_title(self):
        """Returns None while the focus passes from one window to the next."""
        with suppress(CalledProcessError):
            return self._ide.run("xdotool", "getwindowfocus", "getwindowname").stdout.strip()
        return None

    def await_title(self, title):
        """Returns the id of the window, once it is on the screen."""
        return self._ide.run("xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$").stdout.strip()

    def windows(self):
        """Those of the plug-in."""
        return self._ide.do("open_windows")

    def click(self, title, text):
        """On the part of a plug-in's window that shows `text`."""
        handle = self.await_title(title)

        def target():
            parts = [part for window in self.windows() if window["title"] == title for part in window["parts"]]
            return next((part["box"] for part in parts if part["text"] == text and part["enabled"]), None)

        x, y, width, height = eventually(target)
        self._ide.run("xdotool", "mousemove", "--window", handle, x + width // 2, y + height // 2, "click", 1)

    def photograph(self, name):
        """Only if DAI_SCREENSHOTS names a folder. That needs ImageMagick."""
        if folder := os.environ.get("DAI_SCREENSHOTS"):
            self._ide.run("import", "-pause", 1, "-window", "root", Path(folder).absolute() / f"{name}.png")


@pytest.fixture
def allow():
    return "all"


@pytest.fixture
def server(project, home, allow, request):
    with serving(project, home, allow, request) as running:
        yield running


@pytest.fixture
def user(server):
    return server.user


@pytest.fixture
def desk(user):
    return Desk(user.ide)


@pytest.fixture
def asking(server, user, desk):
    """Calls a tool that waits for the user, and gives its future once the dialog is up."""
    with ThreadPoolExecutor() as pool:

        def ask(tool, **arguments):
            call = pool.submit(server.call, tool, **arguments)
            eventually(desk.windows)
            return call

        yield ask
        if user.ide.process.poll() is None:
            user.ide.do("forget_windows")
