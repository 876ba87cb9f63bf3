"""Widening what a call's scope takes in."""

from application.calls.call import Call


async def cover_repository(call: Call) -> None:
    """From now on, the call's boundary holds every project of the repository, each under its own permission."""
    if not call.reach.whole_repository:
        call.reach = call.reach._replace(fresh=True, whole_repository=True)
        call.look_again()
    await call.scope()
