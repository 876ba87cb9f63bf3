"""Installing the plug-in in one Delphi IDE, removing it, and telling how it stands."""

import tempfile
from enum import StrEnum
from pathlib import Path

from attrs import frozen

from adapters.plugin_setup.compiling import SetupError, build
from adapters.plugin_setup.folder import Binding, PluginFolder
from adapters.plugin_setup.ides import DelphiIde
from adapters.plugin_setup.registry import PackageLists


class State(StrEnum):
    INSTALLED = "installed"
    OUTDATED = "outdated: its package was not built from this version's sources"
    OF_UNKNOWN_VERSION = "installed inside the IDE, in a version that DAI cannot tell"
    NOT_INSTALLED = "not installed"
    DISABLED = "disabled in the IDE"
    PACKAGE_MISSING = "registered, but its package is missing"


@frozen
class IdeStatus:
    ide: DelphiIde
    state: State
    package: str | None
    original_packages: tuple[str, ...]
    """Those of the original DAI that this IDE loads."""


def install(ide: DelphiIde, folder: PluginFolder) -> Path:
    """After a failure, an earlier installation is as it was."""
    lists, package = PackageLists(ide), folder.package(ide)
    if not lists.are_filled():
        raise SetupError("Start this IDE once, so that it lists its own packages. Then close it and try again.")
    _require_closed(ide)
    package.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.path, prefix="build-", ignore_cleanup_errors=True) as output:
        built = build(ide, folder.project(Binding.DELPHI), Path(output))
        try:
            # Copied first: a file keeps the temporary folder's narrow access list when it is moved.
            fresh = package.with_suffix(".new")
            fresh.write_bytes(built.read_bytes())
            fresh.replace(package)
        except PermissionError:
            fresh.unlink(missing_ok=True)
            raise _in_use(package) from None
    lists.register(package)
    return package


def uninstall(ide: DelphiIde, folder: PluginFolder) -> bool:
    """Whether it was registered. A package that the IDE built in a folder of its own stays there."""
    lists, package = PackageLists(ide), folder.package(ide)
    registered = bool(lists.ours())
    if registered:
        _require_closed(ide)
    try:
        package.unlink(missing_ok=True)
    except PermissionError:
        raise _in_use(package) from None
    lists.unregister()
    return registered


def inspect(ide: DelphiIde, folder: PluginFolder) -> IdeStatus:
    lists = PackageLists(ide)
    original = tuple(entry.path for entry in lists.original() if not entry.disabled)
    entry = min(lists.ours(), key=lambda entry: entry.disabled, default=None)
    if entry is None:
        return IdeStatus(ide, State.NOT_INSTALLED, None, original)
    return IdeStatus(ide, _state(entry.path, entry.disabled, folder), entry.path, original)


def _state(package: str, is_disabled: bool, folder: PluginFolder) -> State:
    # Only the IDE knows what its variables stand for.
    has_variable = "$(" in package
    if not has_variable and not Path(package).is_file():
        return State.PACKAGE_MISSING
    if is_disabled:
        return State.DISABLED
    if has_variable:
        return State.OF_UNKNOWN_VERSION
    return State.INSTALLED if folder.is_current(Binding.DELPHI, Path(package)) else State.OUTDATED


def _require_closed(ide: DelphiIde) -> None:
    if ide.is_running():
        raise SetupError("Close this IDE first, and try again: it writes its list of packages back when it ends.")


def _in_use(package: Path) -> SetupError:
    return SetupError(f"{package} is in use. Close the IDE that has loaded it, and try again.")
