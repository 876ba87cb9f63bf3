"""What an agent is told when a permission is lacking. Each text names the way out, if there is one."""

from collections.abc import Sequence
from pathlib import PurePath

from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Level, Need, Question


def refusal(need: Need, level: Level, own_settings: PurePath | None) -> DaiError:
    """`own_settings` is the file of a server that stands alone, which `dai permissions` does not reach."""
    if level is Level.NEVER:
        source = f"the user set it in {own_settings}" if own_settings else "`dai permissions` shows the user where"
        return DaiError(
            Code.PERMISSION_DENIED,
            f"{need.group} is set to never{_where(need.plain)}. Do not work around it; {source}.",
        )
    return DaiError(Code.PERMISSION_DENIED, f"The user denied {need.group}{_where(need)}. Do not work around it.")


def taken_away(need: Need) -> DaiError:
    return DaiError(
        Code.PERMISSION_DENIED,
        f"The user took {need.group}{_where(need.plain)} away while this call waited, so it stopped. "
        "A new call asks again, unless the level is now never.",
    )


def unaskable(question: Question, own_settings: PurePath | None) -> DaiError:
    opening = f"{question.tool} needs the user's permission, and this client cannot ask for it."
    if own_settings:
        entries = " and ".join(f'{need.group} = "always"' for need in question.needs)
        advice = f"Ask the user to put {entries} under [permissions] in {own_settings}"
    elif secrets := [str(need.secret) for need in question.needs if need.secret]:
        advice = (
            f"{', '.join(secrets)} may hold passwords or keys, so each call takes a question of its own, which no "
            "command or option grants. Ask the user to answer it in `dai ui`, then repeat this exact call; or to "
            "tell you the part that you need."
        )
    else:
        advice = (
            f"Ask the user to answer it in `dai ui`, or to run this in their own terminal: {_commands(question.needs)}"
            "\nThat command also takes several groups, as in project_read,project_write,compile. "
            f"{_reach_of_command(question.needs)}"
        )
    return DaiError(Code.PERMISSION_DENIED, f"{opening} {advice}")


def _where(need: Need) -> str:
    if need.secret:
        return f" for {need.secret}"
    place = need.outside_folder or need.project
    return f" in {place}" if place else ""


def _commands(needs: Sequence[Need]) -> str:
    groups: dict[str, list[Group]] = {}
    for need in dict.fromkeys(need.plain for need in needs):
        groups.setdefault(f' --project "{need.project}"' if need.project else "", []).append(need.group)
    return "; ".join(f"dai permissions set {','.join(named)} always{where}" for where, named in groups.items())


def _reach_of_command(needs: Sequence[Need]) -> str:
    folders = dict.fromkeys(str(need.outside_folder) for need in needs if need.outside_folder)
    if not folders:
        return "Without --project it holds for every project."
    return f"It grants these folders outside the repository too, which no earlier grant covers: {', '.join(folders)}."
