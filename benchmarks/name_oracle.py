"""DAI's resolver against the expectations of sonar-delphi's symbol tests, which that project's authors wrote.

Each expectation says that a name at one place means the declaration at another. Give it the checkout of
integrated-application-development/sonar-delphi.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from grammar_oracles import SONAR_RESOURCES, parsed

from domain.navigation import locating
from domain.navigation.meanings import Meaning
from domain.navigation.resolver import Resolver
from domain.pascal.syntax import Declaration, Kind, Unit

TESTS = "delphi-frontend/src/test/java/au/com/integradev/delphi/executor/DelphiSymbolTableExecutorTest.java"
PAIR = r"\(\s*(\d+),\s*(\d+)"
INVALID = {
    ("NestedTypes.pas", 46): "The unit declares TFoo twice",
    **{("ResultTypes.pas", line): "The method's class does not exist" for line in (40, 42, 43, 44)},
    **{("UsesDeclarations.pas", line): "A unit's name is no statement" for line in (24, 25)},
}
"""The lines that no compiler takes. Model-labelled."""
Position = tuple[int, int]


class Verdict(StrEnum):
    AGREES = "agrees"
    OVERLOADS = "names it among its overloads"
    POSSIBLE = "possible"
    MISSED = "missed"
    WRONG = "wrong and certain"
    NO_SYMBOL = "about a numbered label"
    INVALID = "in invalid code"


class Case(NamedTuple):
    file: Path
    folders: list[Path]
    scopes: list[str]
    aliases: dict[str, str]
    uses: dict[Position, list[Position]]


class CaseUnits:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._paths = {path.stem.lower(): path for folder in case.folders for path in folder.rglob("*.pas")}
        self.main = parsed(case.file)
        self._units = {case.file: self.main}

    def used(self, name: str, user: Unit) -> Unit | None:
        name = self._case.aliases.get(name, name)
        scopes = [user.name.lower().rpartition(".")[0], *self._case.scopes]
        names = [name, *(f"{scope}.{name}" for scope in scopes)]
        path = next((self._paths[full] for full in names if full in self._paths), None)
        if path and path not in self._units:
            self._units[path] = parsed(path)
        return self._units[path] if path else None


def cases(checkout: Path) -> Iterator[Case]:
    resources = checkout / SONAR_RESOURCES / "symbol"
    for test in (checkout / TESTS).read_text("utf-8").split("@Test")[1:]:
        body = test.partition("\n  }")[0]
        scopes = re.findall(r'"(\w+)"', "".join(re.findall(r"unitScopeNames = .*", body.replace("\r", ""))))
        aliases = dict(re.findall(r'unitaliases.put\("(\w+)", "(\w+)"', body.lower()))
        for run in body.split("execute(")[1:]:
            file, *folders = (resources / name for name in re.findall(r'"([^"]+)"', run.partition(";")[0]))
            uses: dict[Position, list[Position]] = {}
            for call in re.findall(r"verifyUsages(\([^;]*);", run):
                declared, *used = ((int(line), int(column)) for line, column in re.findall(PAIR, call))
                uses.setdefault(declared, []).extend(used)
            yield Case(file, folders, [scope.lower() for scope in scopes], aliases, uses)


def meaning_at(unit: Unit, position: Position, resolver: Resolver) -> Meaning:
    file = unit.expansion.file
    word = locating.word_at(file, file.offset(*position) or 0)
    spot = locating.in_unit(unit, file.path, *word, resolver) if word else None
    return spot.meaning if spot else Meaning()


def judge(target: Declaration, meaning: Meaning, unit: Unit, resolver: Resolver) -> Verdict:
    bodies = [body for body in unit.declared[target.key] if "body" in body.flags and target in resolver.headings(body)]
    forwards = [other for other in target.scope.names[target.key] if other.shape and "forward" in other.flags]
    same = {target, *bodies, *forwards, *(resolver.headings(target) if "body" in target.flags else ())}
    if target.kind is Kind.TYPE_PARAMETER and target.parent:
        repeated = (other for other in unit.declared[target.key] if other.parent and "body" in other.parent.flags)
        same.update(other for other in repeated if target.parent in resolver.headings(other.parent))
    if "forward" in target.flags and target.shape:
        same.update(target.scope.names[target.key])
    if meaning.may_be_any or (meaning.may_be_foreign and meaning.found):
        return Verdict.POSSIBLE
    if not meaning.found:
        return Verdict.MISSED
    if same.issuperset(meaning.found):
        return Verdict.AGREES
    if not same.isdisjoint(meaning.found):
        return Verdict.OVERLOADS
    return Verdict.WRONG


def judge_unit_name(meaning: Meaning) -> Verdict:
    if meaning.namespace:
        return Verdict.AGREES
    if meaning.found:
        return Verdict.WRONG
    return Verdict.NO_SYMBOL if meaning == Meaning() else Verdict.MISSED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    counts: Counter[str] = Counter()
    for case in cases(parser.parse_args().checkout):
        units = CaseUnits(case)
        resolver = Resolver(units)
        unit = resolver.admit(units.main)
        for declared, uses in case.uses.items():
            targets = meaning_at(unit, declared, resolver).found
            for use in uses:
                meaning = meaning_at(unit, use, resolver)
                if (case.file.name, use[0]) in INVALID:
                    verdict = Verdict.INVALID
                elif targets:
                    verdict = judge(targets[0], meaning, unit, resolver)
                else:
                    verdict = judge_unit_name(meaning)
                counts[verdict.value] += 1
                if verdict not in (Verdict.AGREES, Verdict.OVERLOADS):
                    line = unit.expansion.file.line_text(use[0]).strip()
                    print(f"{verdict}: {case.file.parent.name}/{case.file.name} {use} -> {declared} | {line}")
    print(dict(counts))
    return int(bool(counts[Verdict.WRONG]) or not counts[Verdict.AGREES])


if __name__ == "__main__":
    raise SystemExit(main())
