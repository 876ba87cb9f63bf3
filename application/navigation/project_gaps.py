"""What a project's code asks for and its paths do not supply, for `project_context`."""

from application.calls.call import Call
from application.navigation.missing import Missing, missing_in
from application.navigation.reading import Reading, reading
from domain.projects.model import Project


async def missing_of(call: Call, project: Project) -> Missing:
    """Returns the units and includes that the project's active code names, and its compiler would not find."""

    def work(code: Reading) -> Missing:
        return missing_in(code.codebase.sources, code.codebase.programs.of(project))

    return Missing([], [], []) if project.is_folder or project.problem else await reading(call, work)


def gaps_warning(missing: Missing, listed: int) -> str | None:
    """Says what the names mean for answers, and how many there are beyond the `listed` first of each kind."""
    counts = [len(missing.units), len(missing.guessed_units), len(missing.includes)]
    if not any(counts):
        return None
    cut = f" Only the first {listed} of each kind are listed." if max(counts) > listed else ""
    return (
        f"The project's paths do not lead to {counts[0] + counts[1]} of its units and {counts[2]} of its includes, so "
        f"what depends on them is unknown or only possible. project_configure takes further source folders.{cut}"
    )
