"""`dai serve`."""

from pathlib import Path
from typing import Annotated

from attrs import evolve
from cyclopts import Parameter, validators

from adapters.home.folder import Home, ServerRecord
from application.ports.settings import RunOptions
from application.workspace.discovery import Origin
from dai import server
from dai.container import Container, IdeChoice, assemble
from domain.errors import Code, DaiError
from domain.permissions.levels import groups_named
from domain.projects.model import Workspace
from domain.text.encoding import checked_code_page


def serve(
    *path: Path,
    ide: IdeChoice = IdeChoice.AUTO,
    port: Annotated[int | None, Parameter(validator=validators.Number(gte=0, lte=65535))] = None,
    codepage: int | None = None,
    reference: list[Path] | None = None,
    allow: list[str] | None = None,
    background: Annotated[bool, Parameter(show=False)] = False,
) -> None:
    """Serve MCP over HTTP on 127.0.0.1.

    Parameters
    ----------
    path
        A .groupproj, .dproj, .dpr, .dpk or .lpi, or a folder.
    ide
        auto: an IDE while one is attached, else headless. pipe: only with an IDE.
        fake: an IDE in memory; no file changes.
    port
        For this run; 0 takes any free one. Default: 7331, or the setting.
    codepage
        For sources without a BOM whose project names none.
    reference
        A further read-only folder. May repeat.
    allow
        Grant groups for this run, as GROUP,GROUP or all. A stored "never" still wins.
    """
    for folder in reference or ():
        if not folder.is_dir():
            raise DaiError(Code.NOT_FOUND, f"--reference {folder} is not a folder.")
    options = RunOptions(
        paths=tuple(given.absolute() for given in path),
        allowed=groups_named(",".join(allow or ())),
        code_page=None if codepage is None else checked_code_page(codepage),
        references=tuple(folder.absolute() for folder in reference or ()),
    )
    container = assemble(Home.of_user(), options, ide, in_memory=ide is IdeChoice.FAKE)
    loader = container.loader()
    standing = loader.discovery.standing(Origin(options.paths))
    workspace = evolve(loader.workspace(standing.opened), group_problems=standing.problems)
    # A project file that is only broken is served, so that an agent can repair it.
    if workspace.projects and all(project.is_missing for project in workspace.projects):
        raise DaiError(Code.INVALID_PROJECT, workspace.projects[0].problem or "")

    def announce(record: ServerRecord) -> None:
        print(_greeting(record, container, workspace), flush=True)

    server.run(lambda stop: server.serve(container, port, stop, announce, server.IDLE_SECONDS if background else None))


def _greeting(record: ServerRecord, container: Container, workspace: Workspace) -> str:
    url = f"http://127.0.0.1:{record.port}/mcp"
    token = f"in {container.home().token_source}"
    projects = [f"{project.file}{f' ({project.problem})' if project.problem else ''}" for project in workspace.projects]
    rows = [
        *(("Project", project) for project in projects or ["none; an IDE or a client's `dai stdio` brings its own"]),
        (
            "Allowed",
            ", ".join(sorted(container.options().allowed)) or "as `dai permissions` shows; else DAI asks",
        ),
        *(("Extension", name) for name in container.catalog().extensions),
        *(("Problem", problem) for problem in (*workspace.group_problems, *container.catalog().problems)),
        ("HTTP client", f"URL as above, header `Authorization: Bearer TOKEN`; the token is {token}"),
        ("stdio client", f"command `dai stdio --url {url}`"),
        ("Try it", "dai call ide_status"),
        ("Stop it", "Ctrl+C, or dai stop"),
    ]
    return "\n".join([f"DAI {record.dai_version} listens on {url}", *(f"  {name:<14}{text}" for name, text in rows)])
