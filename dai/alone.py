"""A `dai.Server` on its own: DAI's transport, jobs and permissions, with none of its tools."""

from dependency_injector import providers

from adapters.home.folder import Home, ServerRecord
from application.calls.catalog import Catalog
from application.mcp.methods import ServerInfo
from application.ports.settings import RunOptions
from application.tools.jobs import job_cancel, job_status
from dai import server as lifecycle
from dai.api import Server
from dai.container import Container, IdeChoice, assemble
from domain.errors import Code, DaiError
from domain.permissions.levels import groups_named

DEFAULT_PORT = 7332


def assemble_alone(server: Server, home: Home, allow: str) -> Container:
    container = assemble(home, RunOptions(allowed=groups_named(allow)), IdeChoice.HEADLESS, in_memory=True)
    own = server.extension
    container.catalog.override(providers.Object(Catalog([job_status, job_cancel])))
    container.info.override(providers.Object(ServerInfo(own.name, own.title, own.version or "0", server.instructions)))
    container.extensions.override(providers.Object([own]))
    container.services.add_kwargs(has_projects=False)
    container.gate.add_kwargs(own_settings=home.settings)
    return container


def run_alone(server: Server, port: int | None, allow: str) -> None:
    """It has a folder of its own, so it can run beside the user's DAI."""
    home = Home(Home.of_user().folder / "servers" / server.extension.name)

    def announce(record: ServerRecord) -> None:
        url = f"http://127.0.0.1:{record.port}/mcp"
        print(f"{server.extension.name} listens on {url}; its bearer token is in {home.token_source}", flush=True)

    container = assemble_alone(server, home, allow)
    chosen = _configured_port(container) if port is None else port
    try:
        lifecycle.run(lambda stop: lifecycle.serve(container, chosen, stop, announce))
    except DaiError as error:
        # DAI's own advice names commands that would act on DAI.
        if error.code is Code.SERVER_RUNNING:
            where = f" (process {record.process_id}, port {record.port})" if (record := home.record()) else ""
            raise DaiError(error.code, f"{server.extension.name} already runs for this user{where}.") from None
        if error.code is Code.PORT_TAKEN:
            advice = f"Free it, or choose another with run(port=...) or in {home.settings}."
            raise DaiError(error.code, f"{error.message.partition(' Free it')[0]} {advice}") from None
        raise


def _configured_port(container: Container) -> int:
    """The settings would fill in DAI's own port where the file names none."""
    return int(container.settings().written().get("port", DEFAULT_PORT))
