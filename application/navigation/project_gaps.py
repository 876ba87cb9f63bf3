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
