"""What a project is for, as far as its name and its folders tell."""

import re
from enum import IntEnum, auto
from pathlib import PurePath


class Role(IntEnum):
    """In the order in which a person would turn to them."""

    PRODUCT = auto()
    TEST = auto()
    DEMO = auto()
    TOOL = auto()
    FOREIGN = auto()
    """Other people's code, and copies."""


_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TEST_WORDS = "test tests testing testsuite unittest unittests dunit"
_DEMO_WORDS = "demo demos sample samples example examples tutorial tutorials playground sandbox"
_TOOL_WORDS = "tool tools expert devtools bench benchmark benchmarks performancetest installer setup template templates"
_FOREIGN_WORDS = "thirdparty vendor contrib donations"
_IN_ANY_NAME = {
    **dict.fromkeys(_TEST_WORDS.split(), Role.TEST),
    **dict.fromkeys(_DEMO_WORDS.split(), Role.DEMO),
    **dict.fromkeys(_TOOL_WORDS.split(), Role.TOOL),
    **dict.fromkeys(_FOREIGN_WORDS.split(), Role.FOREIGN),
}
_AS_WHOLE_FOLDER = {
    **_IN_ANY_NAME,
    **dict.fromkeys(("qa", "spec", "specs"), Role.TEST),
    **dict.fromkeys(("install", "scripts", "utils", "utilities", "experts", "ideexpert"), Role.TOOL),
    **dict.fromkeys(("3rdparty", "external", "externals", "extern", "deps", "old", "archive", "attic"), Role.FOREIGN),
}
_COPY = re.compile(r"(?i)^(copy|kopie) (of|von) | - (copy|kopie|copie)( \(\d+\))?$|[ ._-](old|bak|backup)$")


def role_of(file: PurePath, root: PurePath) -> Role:
    """The folders above `root` say nothing, and neither do the words of its own name."""
    below = file.relative_to(root) if file.is_relative_to(root) else PurePath(file.name)
    folders = below.parts[:-1]
    names = (*folders, file.stem)
    if any(_COPY.search(name) for name in names):
        return Role.FOREIGN
    roles = [_AS_WHOLE_FOLDER.get(re.sub("[ _-]", "", name.lower()), Role.PRODUCT) for name in folders]
    own_words = _words(root.name)
    roles += [_IN_ANY_NAME.get(word, Role.PRODUCT) for name in names for word in _words(name) - own_words]
    return max(roles, default=Role.PRODUCT)


def _words(name: str) -> set[str]:
    return {word.lower() for word in _WORD.findall(name)}
