"""`dai plugin`."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal

from attrs import frozen
from cyclopts import App

from adapters.catalogues.gettext_files import GettextFiles
from adapters.home.folder import Home
from adapters.machine.delphi import installations
from adapters.plugin_setup import delphi as delphi_setup
from adapters.plugin_setup.compiling import NoCompiler, SetupError
from adapters.plugin_setup.delphi import IdeStatus, State
from adapters.plugin_setup.folder import Binding, PluginFolder
from adapters.plugin_setup.ides import DelphiIde, supported_ides
from domain.errors import Code, DaiError
from domain.ide_button import SECTIONS, Command, serverless_button
from domain.wording import LANGUAGES

_START = (sys.executable, "-P", "-m", "dai", "start")
_BUTTON_COMMANDS = {Command.SWITCH_ON: (*_START, "--for-button")} | {
    command: (*_START, "--for-button", "--page", section or "overview") for command, section in SECTIONS.items()
}
_NO_DELPHI = (
    "No Delphi 11, 12 or 13 is installed."
    if sys.platform == "win32"
    else "Delphi runs on Windows alone, so none can be installed here."
)

DelphiVersion = Literal[11, 12, 13]


@frozen
class CopiedSources:
    binding: Binding
    project: Path
    """The package file to open in the IDE."""
    problem: str | None


@frozen
class PluginStatus:
    ides: tuple[IdeStatus, ...]
    shipped_sources: Path
    copies: tuple[CopiedSources, ...]
    start_command: tuple[str, ...]
    """Empty if the IDE does not start the server."""


def commands() -> App:
    app = App(name="plugin", help="Install the plug-in in Delphi or Lazarus, or remove it.")
    app.default(status)
    for command in (install, uninstall, status):
        app.command(command)
    return app


def plugin_status(home: Home) -> PluginStatus:
    folder = _folder(home)
    copies = tuple(
        CopiedSources(binding, folder.project(binding), _problem_of_copy(folder, binding))
        for binding in Binding
        if folder.project(binding).exists()
    )
    ides = tuple(delphi_setup.inspect(ide, folder) for ide in supported_ides(installations()))
    return PluginStatus(ides, _shipped_sources(), copies, folder.start_command())


def install(*, delphi: DelphiVersion | None = None, lazarus: bool = False) -> int:
    """Build the plug-in with each installed Delphi, and register it. Close the IDE first.

    Parameters
    ----------
    delphi
        Only this version.
    lazarus
        Copy the sources for Lazarus instead, and show the command that adds them to the IDE.
    """
    ides, home = _chosen(delphi, lazarus), Home.of_user()
    if not ides and not lazarus:
        raise DaiError(Code.NOT_FOUND, f"{_NO_DELPHI} For Lazarus, run `dai plugin install --lazarus`.")
    folder = _folder(home)
    home.create()
    folder.copy_sources(Binding.LAZARUS if lazarus else Binding.DELPHI)
    _set_up(folder)
    if lazarus:
        command = _lazbuild_command(folder)
        print(f"The sources are copied. Close Lazarus and run this, which rebuilds it with the plug-in:\n  {command}")
        return 0
    exit_code = _for_each(ides, partial(_install_in, folder))
    _warn_of_original([delphi_setup.inspect(ide, folder) for ide in ides])
    return exit_code


def uninstall(*, delphi: DelphiVersion | None = None, lazarus: bool = False) -> int:
    """Remove the plug-in from each installed Delphi. Close the IDE first.

    Parameters
    ----------
    delphi
        Only this version.
    lazarus
        Remove the sources for Lazarus instead.
    """
    ides, home = _chosen(delphi, lazarus), Home.of_user()
    folder = _folder(home)
    if lazarus:
        folder.remove(Binding.LAZARUS)
        print("The sources are removed. In Lazarus, take dai out under Package > Install/Uninstall Packages.")
        return 0
    if not ides:
        print(_NO_DELPHI)
    exit_code = _for_each(ides, lambda ide: "removed" if delphi_setup.uninstall(ide, folder) else State.NOT_INSTALLED)
    if not exit_code and all(found.state is State.NOT_INSTALLED for found in plugin_status(home).ides):
        folder.remove(Binding.DELPHI)
    return exit_code


def status() -> None:
    """Show which IDEs have the plug-in, and where its sources are."""
    found = plugin_status(Home.of_user())
    if not found.ides:
        print(_NO_DELPHI)
    for one in found.ides:
        print(f"{one.ide}: {one.state}{f', {one.package}' if one.package else ''}")
    print(f"Sources: {found.shipped_sources}")
    for copy in found.copies:
        problem = f" ({copy.problem})" if copy.problem else ""
        print(f"Copy for {copy.binding.title()}: {copy.project}{problem}")
    if found.start_command:
        print(f"The IDE starts the server with: {_typed(found.start_command)}")
    _warn_of_original(found.ides)


def tell_ides(home: Home, problem: str | None) -> None:
    """Renews what the button says without a server: this version's texts, and why the last start failed."""
    if (folder := _folder(home)).is_set_up():
        # On Windows this fails while an IDE reads the file, which then keeps its texts.
        with suppress(OSError):
            _set_up(folder, problem)


def _problem_of_copy(folder: PluginFolder, binding: Binding) -> str | None:
    if not folder.has_current_sources(binding):
        return "from another version of DAI: install again"
    if binding is Binding.LAZARUS and not folder.is_built_for_lazarus():
        return f"not built since it was copied: run {_lazbuild_command(folder)}"
    return None


def _lazbuild_command(folder: PluginFolder) -> str:
    return _typed(["lazbuild", "--add-package", str(folder.project(Binding.LAZARUS)), "--build-ide="])


def _set_up(folder: PluginFolder, problem: str | None = None) -> None:
    catalogues = GettextFiles()
    buttons = {language: serverless_button(problem, catalogues.wording(language)) for language in LANGUAGES}
    folder.set_up((*_START, "--for-ide"), _BUTTON_COMMANDS, buttons)


def _install_in(folder: PluginFolder, ide: DelphiIde) -> str:
    try:
        return f"installed, {delphi_setup.install(ide, folder)}"
    except NoCompiler as error:
        raise SetupError(
            f"{error}\n  Install it inside the IDE:\n"
            f"  1. File > Open Project: {folder.project(Binding.DELPHI)}\n"
            f"  2. In the Projects window, make Windows {ide.architecture.bits}-bit the target platform.\n"
            f"  3. Right-click {ide.package_name} there, and choose Install."
        ) from None


def _for_each(ides: Sequence[DelphiIde], change: Callable[[DelphiIde], str]) -> int:
    exit_code = 0
    for ide in ides:
        try:
            print(f"{ide}: {change(ide)}")
        except (SetupError, OSError) as error:
            print(f"{ide}: {error}", file=sys.stderr)
            exit_code = 1
    return exit_code


def _warn_of_original(statuses: Sequence[IdeStatus]) -> None:
    for found in statuses:
        for package in found.original_packages:
            print(
                f"Warning: {found.ide} loads the original DAI, {package}. Both use port 7331. "
                "Remove it under Component > Install Packages, or set another port in settings.toml.",
                file=sys.stderr,
            )


def _chosen(version: int | None, lazarus: bool) -> list[DelphiIde]:
    if version and lazarus:
        raise DaiError(Code.INVALID_ARGUMENT, "Give either --delphi or --lazarus.")
    ides = supported_ides(installations())
    chosen = [ide for ide in ides if version in (None, ide.release.number)]
    if ides and not chosen:
        raise DaiError(Code.NOT_FOUND, f"Delphi {version} is not installed. Found: {', '.join(map(str, ides))}.")
    return chosen


def _folder(home: Home) -> PluginFolder:
    return PluginFolder(home.folder, _shipped_sources())


def _shipped_sources() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / "plugin" if (package / "plugin").is_dir() else package.parent / "plugin"


def _typed(command: Sequence[str]) -> str:
    return subprocess.list2cmdline(command) if sys.platform == "win32" else shlex.join(command)
