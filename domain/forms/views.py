"""FireMonkey's views. `Main.iPhone.fmx` changes `Main.fmx` for one device, as a class `TMain_iPhone` with no source."""

from collections.abc import Iterator
from pathlib import PurePath

from domain.forms.tree import Component, Word

_LONGEST_NAME = 255


def master_path(form: PurePath) -> PurePath | None:
    """The form that this one would be a view of, going by its name alone."""
    stem, _, _ = form.stem.rpartition(".")
    return form.with_name(stem + form.suffix) if stem and form.suffix.lower() == ".fmx" else None


def is_view(form: PurePath, root: Component, unit: PurePath) -> bool:
    """`Forms.Main.fmx` beside `Forms.Main.pas` is none."""
    master = master_path(form)
    is_named_so = master is not None and master.stem.lower() == unit.stem.lower()
    return is_named_so and root.keyword == "inherited" and "_" in root.class_name.text


def in_master(word: Word, view: PurePath) -> Word:
    """The part of a view's name or class that is its master's: `TMain` of `TMain_iPhone`."""
    ending = f"_{view.stem.rpartition('.')[2]}"
    has_ending = word.text.lower().endswith(ending.lower())
    return _cut(word, len(word.text) - len(ending)) if has_ending else next(without_endings(word), word)


def without_endings(word: Word) -> Iterator[Word]:
    """The word up to each of its underscores, the longest first."""
    return (_cut(word, at) for at in range(min(len(word.text) - 1, _LONGEST_NAME), 0, -1) if word.text[at] == "_")


def _cut(word: Word, length: int) -> Word:
    return Word(word.text[:length], word.start, word.end - len(word.text) + length)
