"""Asking the owner at a terminal, which agents lack."""

import sys

from domain.errors import Code, DaiError


def confirm(question: str) -> None:
    """Raises unless the owner types a yes."""
    answer = ""
    # Windows calls NUL a terminal, so one that ends without a line counts as none.
    if sys.stdin and sys.stdin.isatty():
        print(f"{question} [y/N] ", end="", flush=True)
        answer = sys.stdin.readline()
    if not answer:
        raise DaiError(
            Code.PERMISSION_DENIED,
            "Nothing was changed. This needs the owner's confirmation: run the command yourself in a terminal.",
        )
    if answer.strip().lower() not in ("y", "yes"):
        raise DaiError(Code.PERMISSION_DENIED, "Nothing was changed.")
