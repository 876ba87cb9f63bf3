"""`dai code-page`. A running server reads the pages for each call, so it needs no word."""

from pathlib import Path, PurePath

from cyclopts import App

from application.code_pages import check_takes_effect, chosen_page, explained, page_in_force
from application.workspace.code_pages import page_settings
from dai.cli.connection import user_container
from dai.container import Container
from domain.errors import Code, DaiError
from domain.projects.model import Project


def commands() -> App:
    app = App(name="code-page", help="Show and set the code page of a project's files that have no BOM.")
    app.default(show)
    app.command(show)
    app.command(set_page, name="set")
    app.command(clear)
    return app


def show(project: Path = Path()) -> None:
    """Show which code page decides for a project, and all that are stored.

    Parameters
    ----------
    project
        A project, group or folder.
    """
    container = user_container()
    _print_in_force(container, _opened(container, project))
    stored = container.code_pages().all()
    print("\nStored:" if stored else "\nNo code page is stored.")
    for path, page in stored.items():
        print(f"{page:>7}  {path}")


def set_page(code_page: str, /, *, project: Path = Path()) -> None:
    """Store a code page, in DAI's folder. No file of the project changes.

    Parameters
    ----------
    code_page
        A number or a name, such as 936 or gbk.
    project
        A project; a group, for each of its projects; or a folder, for all that lies in it and has no page of its own.
    """
    container = user_container()
    page = chosen_page(code_page, container.machine().code_page)
    targets = _targets(container, project)
    for target in targets:
        check_takes_effect(target, page)
    _store(container, {target.file: page for target in targets})
    _print_in_force(container, _opened(container, project))


def clear(*, project: Path = Path()) -> None:
    """Remove a stored code page.

    Parameters
    ----------
    project
        As for set. It need not exist any more.
    """
    container = user_container()
    exists = project.exists()
    paths = [target.file for target in _targets(container, project)] if exists else [_real(container, project)]
    stored = container.code_pages().all()
    if not any(path in stored for path in paths):
        raise DaiError(Code.NOT_FOUND, f"No code page is stored for {project.absolute()}. `dai code-page` lists them.")
    _store(container, {path: None for path in paths if path in stored})
    if exists:
        _print_in_force(container, _opened(container, project))


def _real(container: Container, path: Path) -> PurePath:
    real: PurePath = container.local_disk().resolve(path.absolute()).path
    return real


def _opened(container: Container, path: Path) -> tuple[Project, ...]:
    loader = container.loader()
    projects: tuple[Project, ...] = loader.workspace(loader.opened([path.absolute()])).projects
    if not projects:
        raise DaiError(Code.NO_PROJECT, f"{path} names no project.")
    return projects


def _targets(container: Container, path: Path) -> tuple[Project, ...]:
    if path.is_dir():
        return (Project(_real(container, path), is_folder=True),)
    return _opened(container, path)


def _store(container: Container, pages: dict[PurePath, int | None]) -> None:
    container.home().create()
    container.code_pages().change(pages)
    for path, page in pages.items():
        print(f"Stored {page} for {path}." if page else f"Cleared the code page of {path}.")


def _print_in_force(container: Container, projects: tuple[Project, ...]) -> None:
    settings = page_settings(container.settings().settings(), container.options(), container.machine())
    for project in projects:
        print(f"{project.file}: {explained(page_in_force(settings, project))}")
        if project.problem:
            print(f"  Its project file may name another, but cannot be read: {project.problem}")
