"""A Pascal program's parameters on Windows, where the program itself splits one line into them.

Delphi and Free Pascal both know only this: a blank ends a parameter, quotes group and vanish, and a backslash is a
backslash. So neither can be given a quote. Delphi also skips `""`, where Free Pascal reads an empty parameter.
"""

import re
from collections.abc import Iterable

from domain.errors import Code, DaiError
from domain.text.encoding import Encoding

_NEEDS_QUOTES = re.compile(r"[\x00-\x20]|\A\Z")
_OTHER_WAY = "Give the program that value in a file."


def parameter_line(arguments: Iterable[str]) -> str:
    """The line from which ParamStr reads these arguments, if they passed `check_parameters`."""
    return " ".join(f'"{argument}"' if _NEEDS_QUOTES.search(argument) else argument for argument in arguments)


def check_parameters(arguments: Iterable[str], by_delphi: bool, code_page: int | None) -> None:
    """Refuses what ParamStr would misread. `code_page` is the one in which the program reads its line, if any."""
    for number, argument in enumerate(arguments, 1):
        if '"' in argument:
            fault = f"holds a quote, which ParamStr drops on Windows. Blanks need no quotes. {_OTHER_WAY}"
        elif by_delphi and not argument:
            fault = "is empty. Delphi's ParamStr skips it, and the later ones would move up. Leave it out."
        elif code_page and Encoding(code_page).spelled(argument) is None:
            fault = f"has a character outside code page {code_page}, which ParamStr would not get. {_OTHER_WAY}"
        else:
            continue
        raise DaiError(Code.INVALID_ARGUMENT, f"Argument {number} {fault}")
