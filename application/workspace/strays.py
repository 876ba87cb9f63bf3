"""Files that an IDE has loaded without their project. That project's permission file still speaks for them."""

from pathlib import PurePath

from application.ports.ide import OpenProject, OpenProjects
from application.workspace.loading import ProjectLoader
from application.workspace.neighbourhood import Neighbourhood
from domain.permissions.boundary import Boundary


def closed_owners(neighbourhood: Neighbourhood, loader: ProjectLoader, boundary: Boundary) -> dict[PurePath, PurePath]:
    """Blocks. Of the projects that have a permission file in a folder above such a file, the one that would own it."""
    strays = [path for path in boundary.loaded if not (boundary.owner_of(path) or boundary.is_reference(path))]
    ruled = sorted({project for path in strays for project in neighbourhood.ruled_projects_above(path)})
    closed = Boundary(loader.workspace(OpenProjects(tuple(map(OpenProject, ruled)))))
    return {path: owner.file for path in strays if (owner := closed.owner_of(path))}
