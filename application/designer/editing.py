"""One call's change to a form: its designer, what the form holds, and what is said afterwards."""

from pathlib import PurePath

from attrs import define, frozen

from application.calls.call import Call
from application.calls.needs import NamesFile
from application.designer import caveats
from application.designer.choosing import designer_for, form_of
from application.designer.classes import classes_for
from application.designer.from_text import TextDesigner
from application.designer.placing import Components
from application.navigation.reading import Reading, reading
from application.ports.client import Json
from application.ports.designer import DesignedForm, Designer
from domain.designer.containers import homes_of, is_home

_BY_THE_IDE = (
    "The IDE keeps the unit in step. When it saves or builds, it completes `uses` and drops empty handlers. "
    "A new Name does not reach the code that uses the component; code_rename does."
)


@frozen(kw_only=True)
class Changed:
    file: PurePath
    modified: bool
    saved: bool
    """False if the change waits in the IDE for file_save."""
    verified: bool
    """False if the class's source is absent, so that a property or class was taken on trust."""
    source_declaration_verified: bool
    source_sync_note: str | None
    entry_id: int | None
    warning: str | None


@define
class Editing:
    call: Call
    form: PurePath
    designer: Designer
    state: DesignedForm

    @classmethod
    async def of(cls, call: Call, arguments: NamesFile) -> "Editing":
        form = await form_of(call, arguments)
        designer = await designer_for(call, form, opens=True)
        return cls(call, form, designer, await designer.designed_form(form, with_properties=False))

    @property
    def components(self) -> Components:
        return Components(self.state)

    async def homes(self, call: Call, class_name: str) -> set[str] | None:
        """The components that can hold one of this class, if only certain ones can."""

        def work(code: Reading) -> set[str] | None:
            classes = classes_for(code, self.form)
            if homes := homes_of(classes, class_name):
                return {one.name for one in self.state.components[1:] if is_home(classes, one.class_name, homes)}
            return None

        return await reading(call, work)

    async def outcome(self) -> Json:
        """The fields of `Changed`. It looks at the form again."""
        self.state = await self.designer.designed_form(self.form, with_properties=False)
        own = self.designer if isinstance(self.designer, TextDesigner) else None
        return {
            "file": self.form,
            "modified": self.state.modified,
            "saved": own is not None and own.is_saved,
            "verified": own is None or own.is_verified,
            "source_declaration_verified": own is not None,
            "source_sync_note": " ".join(own.notes) or None if own else _BY_THE_IDE,
            "entry_id": own.entry_id if own else None,
            "warning": await caveats.of_form(self.call, self.designer, self.form),
        }
