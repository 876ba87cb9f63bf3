"""What a project's sources say about how its next form is written."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.editing.reading import current
from domain.builds import versions
from domain.errors import Code, DaiError
from domain.projects import design_classes
from domain.projects.model import Project
from domain.projects.written_for import has_bare_unit_names, source_version
from domain.text.kinds import FileKind

_FIREMONKEY = re.compile(r"\bFMX\.Forms\b", re.IGNORECASE)
_CLX = re.compile(r"\bQForms\s*[,;]", re.IGNORECASE)
_VCL = re.compile(r"(?<![\w.])(?:Vcl\.)?Forms\s*[,;]", re.IGNORECASE)


@frozen
class FormStyle:
    framework: str
    version: float | None
    design_class: str


async def form_style(call: Call, project: Project, ancestor: str, form_names: Mapping[str, str]) -> FormStyle:
    """`form_names` has the name of each of the project's forms, by its class in lower case."""
    main_source = await _text(call, project.main_source) if project.main_source else ""
    version = source_version(project)
    if version is None and not project.description.project_version and has_bare_unit_names(main_source):
        # What the oldest Delphi compiles, all do.
        version = versions.DELPHI_5
    design_class = design_classes.root_named(ancestor)
    design_class = design_class or await _inherited_class(call, project, ancestor, form_names, main_source)
    return FormStyle(_framework(project, main_source), version, design_class)


def _framework(project: Project, main_source: str) -> str:
    declared = (project.description.framework_type or "").upper()
    if declared in ("VCL", "FMX"):
        return declared
    if _VCL.search(main_source):
        return "VCL"
    if _CLX.search(main_source):
        raise DaiError(
            Code.UNSUPPORTED,
            f"{project.name} uses CLX, whose forms this does not make. Pass unit_create a source with the form's class "
            "and {$R *.xfm}, and write the .xfm beside it with file_write.",
        )
    return "FMX" if _FIREMONKEY.search(main_source) else "VCL"


async def _inherited_class(
    call: Call, project: Project, ancestor: str, form_names: Mapping[str, str], main_source: str
) -> str:
    texts = [await _text(call, member) for member in project.members if FileKind.of(member) is FileKind.UNIT]
    noted = design_classes.noted_in(main_source)

    def ancestor_of(name: str) -> str | None:
        declaration = re.compile(rf"\b{re.escape(name)}\s*=", re.IGNORECASE)
        declared = (design_classes.ancestors_in(text).get(name) for text in texts if declaration.search(text))
        return next(filter(None, declared), None)

    def noted_for(name: str) -> str | None:
        return noted.get(form_names.get(name, "").lower())

    return await asyncio.to_thread(design_classes.design_class_of, ancestor, ancestor_of, noted_for)


async def _text(call: Call, file: PurePath) -> str:
    """Empty for a file that cannot be read."""
    with suppress(DaiError):
        document = (await current(call.services.editors, await call.scope(), file)).document
        return document.text if document else ""
    return ""
