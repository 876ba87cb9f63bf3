"""Narrowing many files to those that are worth parsing for a name."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from application.search.omissions import Omissions
from application.search.sifting import Sifter
from application.search.texts import Texts
from application.workspace.walking import batched
from domain.errors import DaiError
from domain.search import sketches
from domain.search.prefilter import Prefilter


def files_with_words(
    texts: Texts, omissions: Omissions, paths: Iterable[PurePath], words: Sequence[str]
) -> list[PurePath]:
    """Returns the files that may hold any of the words, in any letter case, or cannot be read. Blocks."""
    # Not as whole words: Pascal's tokens can touch where a regex sees one word, as in `1to`.
    prefilter = Prefilter(sketch for word in words for sketch in sketches.of_literal(word))
    sifter = Sifter(texts, prefilter, None, omissions, seeks_non_ascii=not "".join(words).isascii())
    return [
        batch.folder / name
        for batch in batched(paths)
        for name, found in sifter.sift(batch)
        if isinstance(found, DaiError) or found.text is not None
    ]
