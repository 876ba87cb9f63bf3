"""A unit's two entries: in the `.dproj`, and in the `uses` or `contains` clause of the main source.

Adding what is there and removing what is not both change nothing.
"""

from attrs import frozen

from domain.errors import Code, DaiError
from domain.projects import items, source_edits
from domain.projects.faults import reported_for
from domain.projects.identifiers import check_identifier
from domain.projects.option_reading import require_dproj
from domain.projects.source_layout import Entry, Layout, refusal
from domain.projects.written_paths import checked_path, extension, path_key
from domain.projects.xml_edits import Tag, XmlEditor
from domain.text.document import Document, Splice
from domain.text.kinds import BDS_PROJECT_SUFFIX
from domain.text.splicing import spliced

_FILE_ITEMS = ("DCCReference", "None", "Content", "RcCompile", "ResFiles")
_MAX_PLACES = 32


@frozen
class Member:
    unit_name: str
    path: str
    """From the project's folder, with backslashes."""
    form_name: str | None = None
    design_class: str | None = None
    """TFrame or TDataModule; None for a form."""
    form_type: str | None = None
    """dfm or fmx."""


def add_to_model(name: str, data: bytes, member: Member) -> bytes:
    if _lists_no_members(name):
        return data
    require_dproj(name)
    path = checked(member)
    metadata = {
        "Form": member.form_name,
        "FormType": (member.form_type or "").lower(),
        "DesignClass": member.design_class,
    }
    tags = [Tag(key, text=text) for key, text in metadata.items() if text and member.form_name]
    with reported_for(name):
        editor = XmlEditor(data)
        if items.naming(editor, editor.root.items("DCCReference"), path):
            return data
        tag = items.item("DCCReference", path, *tags)
        return editor.spliced(items.adding(editor, tag, follows=("DCCReference", "DelphiCompile")))


def remove_from_model(name: str, data: bytes, path: str) -> bytes:
    if _lists_no_members(name):
        return data
    require_dproj(name)
    with reported_for(name):
        editor = XmlEditor(data)
        listed = [node for kind in _FILE_ITEMS for node in editor.root.items(kind)]
        return editor.spliced(items.removing(editor, listed, path))


def _lists_no_members(name: str) -> bool:
    return extension(name) == BDS_PROJECT_SUFFIX


def add_to_main_source(document: Document, member: Member, with_path: bool = True) -> Document:
    path = checked(member)
    layout = Layout(document.text)
    for entry in layout.entries():
        if entry.name.lower() == member.unit_name.lower():
            if entry.path and path_key(entry.path) == path_key(path):
                return document
            place = f" in {entry.path}" if entry.path else ""
            raise DaiError(
                Code.ALREADY_EXISTS,
                f"The main source already names a unit {entry.name}{place}. Choose another name, or remove that one.",
            )
    text = "{} in '{}'".format(member.unit_name, path.replace("'", "''")) if with_path else member.unit_name
    if member.form_name:
        text += " {" + ": ".join(filter(None, [member.form_name, member.design_class])) + "}"
    return spliced(document, [source_edits.adding_entry(layout, text)])


def remove_from_main_source(document: Document, member: Member) -> Document:
    """Also takes out the statement that creates the unit's form."""
    forms: set[str | None] = set()
    layout = Layout(document.text)
    places = 0

    def cut(splices: list[Splice]) -> None:
        """Each cut reads the source anew."""
        nonlocal document, layout, places
        places += 1
        if places > _MAX_PLACES:
            raise refusal(f"it names {member.unit_name} or its form in more than {_MAX_PLACES} places")
        document = spliced(document, splices)
        layout = Layout(document.text)

    # Each conditional branch may name it once.
    while entry := next((entry for entry in layout.entries() if _is_entry_of(member, entry)), None):
        forms.add(entry.form or member.form_name)
        cut(source_edits.removing_entry(layout, entry))
    for form in filter(None, forms):
        # Two units may each have a Form1.
        if not any((entry.form or "").lower() == form.lower() for entry in layout.entries()):
            while creation := source_edits.removing_form_creation(layout, form):
                cut([creation])
    return document


def _is_entry_of(member: Member, entry: Entry) -> bool:
    return (
        path_key(entry.path) == path_key(member.path) if entry.path else entry.name.lower() == member.unit_name.lower()
    )


def checked(member: Member) -> str:
    """Its path, if all of it may be written into a project."""
    check_identifier("unit name", member.unit_name, dotted=True)
    for what, text in (("form name", member.form_name), ("design class", member.design_class)):
        if text:
            check_identifier(what, text)
    if (member.form_type or "dfm").lower() not in ("dfm", "fmx"):
        raise DaiError(Code.INVALID_ARGUMENT, f"The form type is dfm or fmx, not {member.form_type!r}.")
    return checked_path(member.path)
