"""Taking back a save that was cut off."""

from pathlib import PurePath

from domain.journal import FileChange, Shift, rollback
from domain.text.document import Document
from domain.text.encoding import IDE_BUFFER, UTF8


def test_typing_that_the_change_saved_stays_on_disk_if_the_file_was_closed_since():
    typed, edited = Document(b"old typed", IDE_BUFFER), Document(b"old typed edited", IDE_BUFFER)
    change = FileChange(PurePath("U.pas"), Shift(Document(b"old", UTF8), edited), Shift(typed, edited))
    back = rollback(change, Document(edited.data, UTF8), None)
    assert (back.disk.after, back.buffer) == (Document(b"old typed", UTF8), None)
