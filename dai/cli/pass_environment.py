"""`dai pass-environment`. Passing a variable hands a secret to what agents run, so it needs a yes at a terminal."""

from cyclopts import App

from application.ports.settings import SettingsStore
from dai.cli.confirming import confirm
from dai.cli.connection import user_container
from domain.errors import Code, DaiError


def commands() -> App:
    app = App(name="pass-environment", help="Give builds and programs environment variables that look secret.")
    app.default(show)
    for command in (show, add, remove):
        app.command(command)
    return app


def show() -> None:
    """List the variables that are passed although they look secret."""
    print("\n".join(_store().settings().pass_environment) or "No variable that looks secret is passed.")


def add(name: str, /, *more: str) -> None:
    """Pass variables. This has to be confirmed at a terminal.

    Parameters
    ----------
    name
        A variable's whole name. Its value is the one in the server's environment.
    more
        Further names.
    """
    store, names = _store(), (name, *more)
    confirm(f"Builds and programs that agents start would get {', '.join(names)}, and could print it. Go on?")
    store.change({"pass_environment": list(dict.fromkeys((*store.settings().pass_environment, *names)))})
    show()


def remove(name: str, /, *more: str) -> None:
    """Withhold variables again.

    Parameters
    ----------
    name
        As it is listed, in any letter case.
    more
        Further names.
    """
    store = _store()
    passed = store.settings().pass_environment
    unwanted = {given.upper() for given in (name, *more)}
    if unknown := unwanted - {listed.upper() for listed in passed}:
        raise DaiError(Code.NOT_FOUND, f"{min(unknown)} is not in the list. Nothing was changed.")
    store.change({"pass_environment": [listed for listed in passed if listed.upper() not in unwanted]})
    show()


def _store() -> SettingsStore:
    container = user_container()
    container.home().create()
    store: SettingsStore = container.settings()
    return store
