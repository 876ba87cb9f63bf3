"""A search asks the boundary once for files that are alike, so alike files must get the same answers."""

import random
from itertools import product
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from domain.permissions.boundary import Boundary, ReferenceRoot
from domain.permissions.levels import Group, Level
from domain.permissions.project_file import ProjectRules
from domain.permissions.restrictions import KnownRestrictions, Restriction
from domain.projects.model import Project, Workspace

NAMES = ["u.pas", "U.PAS", "v.pas", "u.txt", "v.txt", ".pas", "pas", "u.", "u.rc", "a", "p.dproj", "q.dproj"]
NAMES += ["u.inc", ".env", "U.KEY", ".git", "mcp.json"]


@pytest.mark.parametrize("root", [PurePosixPath("/"), PureWindowsPath("C:/"), PureWindowsPath("//host/share/")])
def test_alike_files_get_the_same_answers(root):
    chance = random.Random(1)
    folders = [root.joinpath(*parts) for depth in range(4) for parts in product(["a", "A", "ab"], repeat=depth)]
    folders += [folder / name for folder in folders[:4] for name in (".git", ".Claude", ".ssh", "CVS")]
    files = [folder / name for folder in folders for name in NAMES]

    def some(paths, most):
        return tuple(chance.sample(paths, chance.randint(0, most)))

    for _ in range(25):
        projects = tuple(
            Project(folder / "p.dproj", members=some(files, 20), search_paths=some(folders[:13], 2))
            for folder in some(folders, 3)
        )
        never = ProjectRules({Group.PROJECT_READ: Level.NEVER})
        closed = [Project(folder / "q.dproj", members=some(files, 5)) for folder in some(folders[1:], 2)]
        boundary = Boundary(
            Workspace(projects, projects[-1] if projects else None),
            references=tuple(ReferenceRoot(folder, None, chance.random() < 0.5) for folder in some(folders, 2)),
            loaded=frozenset(some(files, 10)),
            private=some(folders[1:], 2) + some(files, 2),
            client_configurations=some(folders[1:], 1) + some(files, 2),
            repositories={project.file: chance.choice(project.file.parents) for project in projects},
            restrictions=KnownRestrictions(tuple(Restriction(project, never) for project in closed)),
        )
        known = {}
        for folder in folders:
            for name, likeness in zip(NAMES, boundary.likenesses(folder, NAMES, by_project=True), strict=True):
                questions = (boundary.reader_of, boundary.owner_of, boundary.project_for, boundary.is_reference)
                answers = [ask(folder / name) for ask in questions]
                assert known.setdefault(likeness, answers) == answers, folder / name
