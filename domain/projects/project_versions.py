"""Which Delphi wrote a `.dproj`."""

import re

from domain.builds.versions import DELPHI_2007

# The first ProjectVersion that each compiler wrote. Where two wrote the same, the file would load in the older one.
_FIRST_WRITTEN = (
    ((11, 0), 20.0),
    ((12, 1), 22.0),
    ((13, 0), 23.0),
    ((14, 0), 24.0),
    ((14, 5), 25.0),
    ((15, 0), 26.0),
    ((15, 4), 27.0),
    ((16, 0), 28.0),
    ((17, 0), 29.0),
    ((18, 0), 30.0),
    ((18, 2), 31.0),
    ((18, 3), 32.0),
    ((18, 5), 33.0),
    ((19, 0), 34.0),
    ((19, 3), 35.0),
    ((20, 0), 36.0),
    ((20, 4), 37.0),
)
_VERSION = re.compile(r"([0-9]{1,3})(?:\.([0-9]{1,3}))?")


def compiler_that_wrote(project_version: str | None, has_form_of_2007: bool) -> float | None:
    """Returns its CompilerVersion. Delphi 2007 wrote no ProjectVersion, and nor do some generators."""
    found = _VERSION.fullmatch((project_version or "").strip())
    if found is None:
        return DELPHI_2007 if has_form_of_2007 else None
    written = (int(found[1]), int(found[2] or 0))
    return max((compiler for first, compiler in _FIRST_WRITTEN if first <= written), default=DELPHI_2007)
