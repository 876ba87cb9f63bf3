"""The last build as a resource, which a client can subscribe to."""

from application.building.records import BUILD_URI
from application.building.reports import BuildReport, report
from application.calls.call import Call
from application.calls.declaration import NoArguments, resource
from domain.permissions.levels import Group, Need


async def _read(call: Call, arguments: NoArguments) -> list[Need]:
    last = call.services.workshop.builds.last_in((await call.scope()).workspace)
    return [Need(Group.PROJECT_READ, last.project)] if last else []


@resource(BUILD_URI, "application/json", _read, quiet=True)
async def build(call: Call, arguments: NoArguments) -> dict[str, BuildReport | None]:
    """The last build that DAI ran in this workspace, with its first diagnostics. Null before the first."""
    last = call.services.workshop.builds.last([need.project for need in call.granted if need.project])
    return {"build": await report(call, last) if last else None}
