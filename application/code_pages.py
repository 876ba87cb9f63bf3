"""Setting a project's code page. The owner's command, the control page and `project_configure` share these rules."""

from domain.errors import Code, DaiError
from domain.projects.model import Project
from domain.text.code_pages import NamedPage, PageSettings
from domain.text.encoding import Basis, code_page_named

_CLEARING = ("", "0", "none")
_REASONS = {
    Basis.PROJECT_FILE: "as the project file says",
    Basis.PROJECT_SETTING: "as set for this project or for a folder that holds it",
    Basis.GLOBAL_SETTING: "as set for all projects",
    Basis.LAZARUS: "as is the rule in Lazarus",
    Basis.ASSUMED: "which is only assumed, unless they are valid UTF-8",
}


def page_in_force(settings: PageSettings, project: Project) -> NamedPage:
    """The code page of the project's files that have no BOM, and what decides it."""
    pages = settings.pages(project)
    return pages.named or pages.ansi


def explained(page: NamedPage) -> str:
    return f"Files without a BOM are in code page {page.number}, {_REASONS[page.basis]}."


def chosen_page(given: object, system: int) -> int | None:
    """Reads a number or a name, such as 936 or "gbk". None means that the setting is to be cleared."""
    if isinstance(given, float) and given.is_integer():
        given = int(given)
    name = str(given).strip().lower()
    if name in _CLEARING:
        return None
    if name == "ansi":
        return system
    try:
        return code_page_named(name)
    except DaiError:
        advice = "Give a Windows code page, such as 1252, 936 or 65001, or a name, such as gbk. 0 clears the setting."
        raise DaiError(Code.INVALID_ARGUMENT, f"{name[:40]!r} is no code page that DAI can read. {advice}") from None


def check_takes_effect(project: Project, page: int | None) -> None:
    """Refuses a page that the project file would overrule, since its compiler goes by that file."""
    declared = project.description.code_page
    if not page or not declared or page == declared:
        return
    if project.is_lazarus:
        option, way_out = "-Fc", "Change that in Lazarus, under Project Options > Custom Options"
    else:
        option, way_out = "DCC_CodePage", "Change that option, with project_option_set or in the IDE's Project Options"
    raise DaiError(
        Code.ENCODING_CONFLICT,
        f"{project.file} names code page {declared} with {option}, which the compiler obeys and which would win over "
        f"{page}. Nothing was stored. {way_out}; or pass `encoding` for a single file.",
    )
