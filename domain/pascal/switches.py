"""What directives change while a source is read: conditional symbols, macros, switches and Free Pascal's mode."""

import re

from domain.pascal.conditions import MACROS, OBJECTIVE_C, Defines, set_mode
from domain.pascal.constant_expressions import Value
from domain.pascal.source import MacroText

State = dict[str, float | str | MacroText | None]
"""As `Defines`. A key such as `?debug` says that it is not known whether that symbol is defined."""

_LETTERS = {
    "assertions": "c",
    "booleval": "b",
    "debuginfo": "d",
    "extendedsyntax": "x",
    "importeddata": "g",
    "iochecks": "i",
    "localsymbols": "l",
    "longstrings": "h",
    "openstrings": "p",
    "optimization": "o",
    "overflowchecks": "q",
    "rangechecks": "r",
    "stackframes": "w",
    "typedaddress": "t",
    "typeinfo": "m",
    "varstringchecks": "v",
    "writeableconst": "j",
}
_KEYS = {name: f"${letter}" for name, letter in _LETTERS.items()} | {"macro": MACROS}
_SAVED = "$saved"
_SHORT_SWITCHES = re.compile(r"[a-z][+-](?:\s*,\s*[a-z][+-])*")
_SHORT_SWITCH = re.compile(r"([a-z])([+-])")
_SWITCH_KEYS = tuple(f"${letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
_MOST_SAVED = 1000


class Switches:
    def __init__(self, defines: Defines) -> None:
        self.defines: State = dict(defines)

    def is_defined(self, key: str) -> Value:
        return Value(key in self.defines, f"?{key}" not in self.defines)

    def holds_option(self, argument: str) -> Value:
        """For `{$IFOPT R+}`."""
        is_on, is_known = self.is_defined(f"${argument[:1]}")
        return Value(is_on == ("+" in argument[:3]), is_known)

    def macro(self, key: str) -> str | MacroText | None:
        """Returns the text that replaces this word, if any."""
        text = self.defines.get(key)
        return text if isinstance(text, str | MacroText) and key[0] != "$" else None

    def define(self, key: str, value: float | MacroText | None, is_active: bool, is_sure: bool) -> None:
        self._note_doubt(key, is_sure, changes=key not in self.defines or self.defines[key] != value)
        if is_active:
            self.defines[key] = value

    def undefine(self, key: str, is_active: bool, is_sure: bool) -> None:
        self._note_doubt(key, is_sure, changes=key in self.defines)
        if is_active:
            self.defines.pop(key, None)

    def obey(self, name: str, argument: str, is_active: bool, is_sure: bool) -> None:
        """Takes any other directive. `is_sure` is false in a branch that may or may not be compiled."""
        for key, is_on in _settings(name, argument):
            if is_on:
                self.define(key, None, is_active, is_sure)
            else:
                self.undefine(key, is_active, is_sure)
        if is_active and name == "mode" and argument:
            set_mode(self.defines, argument.split()[0])
        elif is_active and name == "push":
            self._push()
        elif is_active and name == "pop":
            self._pop()

    def _note_doubt(self, key: str, is_sure: bool, changes: bool) -> None:
        if is_sure:
            self.defines.pop(f"?{key}", None)
        elif changes:
            self.defines[f"?{key}"] = None

    def _push(self) -> None:
        """The stack is one text, with a `;` before the switches of each level."""
        saved = str(self.defines.get(_SAVED, ""))
        self.defines[_SAVED] = saved[-_MOST_SAVED:] + ";" + "".join(key for key in _SWITCH_KEYS if key in self.defines)

    def _pop(self) -> None:
        if _SAVED not in self.defines:
            return
        rest, _, switches = str(self.defines.pop(_SAVED)).rpartition(";")
        if rest:
            self.defines[_SAVED] = rest
        for key in _SWITCH_KEYS:
            if key in switches:
                self.defines[key] = None
            else:
                self.defines.pop(key, None)


def _settings(name: str, argument: str) -> list[tuple[str, bool]]:
    if name in _KEYS:
        return [(_KEYS[name], argument.startswith(("on", "+")))]
    if name == "modeswitch" and argument.startswith("objectivec"):
        return [(OBJECTIVE_C, not argument.endswith(("off", "-")))]
    if len(name) == 1 and (switches := _SHORT_SWITCHES.match(name + argument)):
        return [(f"${letter}", sign == "+") for letter, sign in _SHORT_SWITCH.findall(switches[0])]
    return []
