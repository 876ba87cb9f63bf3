"""Reads and edits real project files in memory, and compares their values with Mono's xbuild.

    python benchmarks/project_files.py FOLDER... [--only load,edits,xbuild]

Nothing in the folders is written. Exits with 1 if a check fails or a difference has no explanation.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

from attrs import evolve
from xbuild_oracle import PROPERTIES, VARIABLES, evaluated_by_xbuild

from domain.errors import DaiError
from domain.projects import group_edits, members, options, resources
from domain.projects.macros import Macros, resolved_entries, unescaped
from domain.projects.option_edits import apply_change
from domain.projects.reading import read_group, read_main_source, read_project
from domain.projects.source_layout import Layout
from domain.text.code_pages import CodePages
from domain.text.decoding import decode
from domain.text.kinds import FileKind

MEMBER = members.Member("Dai.Probe", r"sub\Dai.Probe.pas", "ProbeForm", None, "dfm")
RESOURCE = resources.Resource(r"art\probe.png", "RCDATA", "DaiProbe")
OPTION = "DCC_DaiProbe"
SELECTIONS = [(configuration, platform) for configuration in ("Debug", "Release") for platform in ("Win32", "Win64")]


class Tally:
    def __init__(self):
        self.counts = defaultdict(Counter)
        self.notes = []

    def note(self, check, outcome, place=None):
        self.counts[check][outcome] += 1
        if place:
            self.notes.append(f"{check}: {outcome}: {place}")

    def check(self, name, path, function, *arguments):
        try:
            passed = function(*arguments)
        except DaiError as error:
            self.note(name, "refused", f"{path}: {error.message.removeprefix(str(path))}")
        else:
            self.note(name, *(["ok"] if passed else ["FAILED", f"{path} {arguments[3:] or ''}"]))


def source(data):
    return decode(data, FileKind.PASCAL, CodePages(system=1252))


def loads(name, data):
    match Path(name).suffix.lower():
        case ".groupproj":
            return read_group(name, data) is not None
        case ".dpr" | ".dpk":
            return read_main_source(source(data).text).output_type is not None
        case _:
            return read_project(name, data, VARIABLES) is not None


def option_returns(name, data, table, configuration, platform):
    change = options.plan_change(table, options.choose(table, configuration, platform), OPTION, "a&b")
    changed = apply_change(name, data, change)
    built = read_project(name, changed, {}, None if configuration == "Base" else configuration, platform or None)
    return (OPTION, "a&b") in built.properties and apply_change(name, changed, evolve(change, value=None)) == data


def member_returns(name, data):
    changed = members.add_to_model(name, data, MEMBER)
    is_listed = MEMBER.path in read_project(name, changed, {}).members
    return is_listed and members.remove_from_model(name, changed, MEMBER.path) == data


def resource_returns(name, data):
    changed = resources.add_resource(name, data, RESOURCE)
    is_listed = RESOURCE in resources.read_resources(name, changed)
    return is_listed and resources.remove_resource(name, changed, RESOURCE) == data


def project_returns(name, data):
    path = r"sub\Dai.Probe.dproj"
    changed = group_edits.add_project(name, data, path)
    is_listed = read_group(name, changed) == (*read_group(name, data), path)
    return is_listed and group_edits.remove_project(name, changed, path) == data


def entry_returns(_name, data):
    changed = members.add_to_main_source(source(data), MEMBER)
    is_listed = MEMBER.path in read_main_source(changed.text).members
    return is_listed and members.remove_from_main_source(changed, MEMBER).data == data


def last_unit_goes(_name, data):
    document = source(data)
    entries = list(Layout(document.text).entries())
    if not entries:
        return True
    last = entries[-1]
    changed = members.remove_from_main_source(document, members.Member(last.name, last.path or ""))
    return [each.name for each in Layout(changed.text).entries()] == [e.name for e in entries if e.name != last.name]


def check_edits(tally, path, data):
    name, suffix = str(path), path.suffix.lower()
    if suffix == ".groupproj":
        tally.check("add and remove a project", path, project_returns, name, data)
    elif suffix in (".dpr", ".dpk"):
        tally.check("add and remove a unit, main source", path, entry_returns, name, data)
        tally.check("remove the last unit, main source", path, last_unit_goes, name, data)
    elif suffix == ".dproj":
        tally.check("add and remove a unit, .dproj", path, member_returns, name, data)
        tally.check("add and remove a resource", path, resource_returns, name, data)
        table = options.read_table(name, data)
        last = table.scopes[-1].name if len(table.scopes) > 1 else "Base"
        platform = table.platforms[-1] if table.platforms else ""
        for scope in (("Base", ""), (last, ""), ("Base", platform), (last, platform)):
            tally.check("set and remove an option", path, option_returns, name, data, table, *scope)


def entries(text):
    """xbuild turns backslashes into slashes."""
    return list(dict.fromkeys(filter(None, (each.strip().replace("\\", "/") for each in text.split(";")))))


def written_entries(name, data, configuration, platform):
    """By the option table, with nothing expanded: another way through the file than the evaluation."""
    table = evolve(options.read_table(name, data), platforms=(platform,))
    scope = options.choose(table, configuration, platform)
    return {option: options.resolve(table, scope, option).effective_value or "" for option in PROPERTIES}


def compare(tally, paths):
    theirs = evaluated_by_xbuild(paths, SELECTIONS)
    for path in paths:
        name, data = str(path), path.read_bytes()
        for selection in SELECTIONS:
            place = f"{path} {selection}"
            try:
                ours = dict(read_project(name, data, VARIABLES, *selection).properties)
            except DaiError as error:
                tally.note(
                    "projects for xbuild", "no such configuration" if "no configuration" in str(error) else "refused"
                )
                continue
            if selection[1] != "Win32" and b">AnyCPU<" in data:
                tally.note("projects for xbuild", "Delphi 2007, which has only Win32")
                continue
            if (path, *selection) not in theirs:
                tally.note("projects for xbuild", "xbuild cannot read it", place)
                continue
            tally.note("projects for xbuild", "compared")
            macros = Macros({**VARIABLES, "Config": selection[0], "Platform": selection[1]})
            for option, written in written_entries(name, data, *selection).items():
                other = entries(theirs[path, *selection][option])
                known = entries(unescaped(";".join(resolved_entries(macros.expand(written, 0)))))
                is_open = len(known) < len(entries(written))
                for check, found in (("evaluation", entries(ours.get(option, ""))), ("option table", known)):
                    if found == other:
                        tally.note(f"{check} against xbuild", "equal" if other else "unset in both")
                    elif is_open and found == [each for each in other if each in found]:
                        tally.note(f"{check} against xbuild", "left out for an unknown macro")
                    else:
                        tally.note(f"{check} against xbuild", "FAILED", f"{place} {option}: {found} != {other}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--only", default="load,edits,xbuild")
    arguments = parser.parse_args()
    suffixes = (".dproj", ".groupproj", ".dpr", ".dpk", ".lpi")
    paths = sorted(path for top in arguments.folders for path in top.rglob("*") if path.suffix.lower() in suffixes)
    tally, seconds, readable = Tally(), Counter(), []
    for path in paths:
        data, started, notes = path.read_bytes(), time.process_time(), len(tally.notes)
        tally.check(f"load {path.suffix.lower()}", path, loads, str(path), data)
        seconds[f"load {path.suffix.lower()}"] += time.process_time() - started
        if len(tally.notes) == notes:
            readable.append(path)
            if "edits" in arguments.only:
                check_edits(tally, path, data)
    if "xbuild" in arguments.only:
        compare(tally, [path for path in readable if path.suffix.lower() == ".dproj"])
    print(*tally.notes, sep="\n")
    for check, counts in sorted(tally.counts.items()):
        speed = f"; {1000 * seconds[check] / counts.total():.1f} ms of CPU each" if check in seconds else ""
        print(f"{check}: {', '.join(f'{count} {outcome}' for outcome, count in counts.most_common())}{speed}")
    return any("FAILED" in counts for counts in tally.counts.values())


if __name__ == "__main__":
    sys.exit(main())
