"""Setting permissions up as an owner or a cloned repository would, and looking for what must not come out."""

import json

from dai.testing import ToolError
from tests.support.projects import put


def rules(path, **levels):
    put(path.with_suffix(".dai.permissions.json"), json.dumps({"version": 2, "permissions": levels}))


def grant_globally(home, *groups):
    put(home / "settings.toml", "port = 0\n[permissions]\n" + "".join(f'{group} = "always"\n' for group in groups))


def repository(folder):
    put(folder / ".git" / "config", "[core]\n")
    return folder.resolve()


def all_that_is_said(server, tool, **arguments):
    """The result or the refusal, as one text."""
    try:
        return json.dumps(server.call(tool, **arguments), ensure_ascii=False)
    except ToolError as error:
        return error.message


def sweeping_answers(server, word, folder):
    """What every tool that reads many files says, when asked for the beginning of a word in them."""
    calls = [
        ("source_search", {"query": word}),
        ("source_search", {"query": word, "file_patterns": ["*"], "interfaces_only": False}),
        ("source_search", {"query": word, "file_patterns": ["*"], "directory": str(folder)}),
        ("project_index_build", {"wait_ms": 30_000}),
        ("symbols_search", {"query": word}),
        ("symbols_query", {"sql": "select * from symbols"}),
    ]
    return "\n".join(all_that_is_said(server, tool, **arguments) for tool, arguments in calls)


def files_holding(server, word, folder):
    """The names that a listing by content gives away."""
    return all_that_is_said(server, "directory_files_list", directory=str(folder), content_query=word)
