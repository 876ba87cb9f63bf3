"""Calling tools as an agent does."""

from contextlib import contextmanager

import pytest

from dai.testing import ToolError
from tests.support.programs import eventually


def read(server, file, **arguments):
    return server.call("file_read", file=str(file), interfaces_only=False, **arguments)


def edit(server, file, old, new, save=True, sha256=None, **arguments):
    return server.call(
        "file_edit",
        file=str(file),
        expected_sha256=sha256 or read(server, file, encoding=arguments.get("encoding"))["sha256"],
        edits=[{"old_text": old, "new_text": new}],
        save=save,
        **arguments,
    )


def opened(server, file, **arguments):
    """Polls project_open to its end."""
    return finished(server, server.call("project_open", file=str(file), **arguments))


def finished(server, opening):
    def poll():
        status = server.call("project_open", request_id=opening["request_id"])
        return status if status["finished"] else None

    return eventually(poll)


def project_names(server):
    return [row["name"] for row in server.call("projects_list")["projects"]]


@contextmanager
def refused(code, *phrases):
    with pytest.raises(ToolError) as caught:
        yield
    assert caught.value.code == code, str(caught.value)
    for phrase in phrases:
        assert phrase in caught.value.message


def differing(old, new):
    """The offsets at which two byte strings of one length differ."""
    return [offset for offset, (one, other) in enumerate(zip(old, new, strict=True)) if one != other]
