"""Texts for the owner, in the owner's language. What agents read stays English.

A message is an English sentence with `{named}` gaps. `_("...")` translates one, and `N_("...")` marks one for later.
"""

from collections.abc import Iterable, Mapping, Sequence

from attrs import field, frozen

LANGUAGES = ("en", "de", "fr", "ja")


def N_(message: str) -> str:
    return message


@frozen
class Wording:
    language: str = LANGUAGES[0]
    messages: Mapping[str, str] = field(factory=dict)

    def __call__(self, message: str, /, **gaps: object) -> str:
        return (self.messages.get(message) or message).format_map(gaps)


ENGLISH = Wording()


def spoken(tags: Iterable[str | None]) -> str:
    """The first language that DAI speaks, of tags such as `de-AT` or `ja_JP.UTF-8`."""
    named = ((tag or "").strip().lower().replace("_", "-").replace(".", "-").partition("-")[0] for tag in tags)
    return next((language for language in named if language in LANGUAGES), LANGUAGES[0])


def some_names(names: Sequence[str], most: int = 3) -> str:
    """Lists the first names for an agent, and counts the rest."""
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most} more" if len(names) > most else listed
