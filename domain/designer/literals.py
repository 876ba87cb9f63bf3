"""Between a property's value as a caller gives or sees it, and its spelling in a form."""

import math
import re
from decimal import Decimal
from difflib import get_close_matches

from domain.designer.classes import Framework, PropertyFacts
from domain.designer.named_integers import by_name
from domain.errors import Code, DaiError
from domain.forms.spelling import spell_string
from domain.forms.tree import Value, ValueKind

Scalar = str | int | float | bool | None
_KINDS = {
    ValueKind.INTEGER: "integer",
    ValueKind.FLOAT: "float",
    ValueKind.STRING: "string",
    ValueKind.SET: "set",
    ValueKind.IDENTIFIER: "identifier",
}
_TEXTS = frozenset({"caption", "text", "hint", "texthint", "textprompt", "name", "filename", "title", "helpkeyword"})
_IDENTIFIER = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*", re.ASCII)
_PREFIXED = re.compile(r"[a-z]{1,5}[A-Z]\w*|[A-Z]+_[A-Z_]+")
"""How Delphi names enum values and constants: alClient, ANSI_CHARSET."""
_INTEGER = re.compile(r"[-+]?(?:\d{1,19}|\$[0-9a-fA-F]{1,16})")
_KEYWORDS = frozenset({"end", "object", "inherited", "inline", "item"})
_CHARACTERS = ("char", "ansichar", "widechar")
_UNSIGNED = ("cardinal", "dword", "longword", "uint32", "tcolor", "tgraphicscolor")
_NARROW = ("integer", "longint", "int32", "smallint", "shortint", "word", "byte", *_UNSIGNED)


def shown(value: Value) -> str | None:
    """None for what is no scalar. A list of strings shows as its lines."""
    if value.kind is ValueKind.SET:
        return f"[{','.join(word.text for word in value.words)}]"
    if value.kind is ValueKind.FLOAT and "." in value.text and "e" not in value.text.lower():
        return value.text.rstrip("sdcSDC").rstrip("0").rstrip(".")
    if value.kind is ValueKind.LIST and all(one.kind is ValueKind.STRING for one in value.values):
        return "\n".join(one.text for one in value.values)
    return value.text if value.kind in _KINDS else None


def kind_of(name: str, facts: PropertyFacts | None, written: Value | None, given: Scalar = None) -> str:
    """By the class if its source tells, else by the value that the form has, else by the look of the new one."""
    last = name.rpartition(".")[2]
    if (facts and facts.is_strings) or last.lower() == "strings":
        return "strings"
    if facts and facts.kind not in (None, "other"):
        return str(facts.kind)
    if is_event_name(last):
        return "event"
    if written:
        is_boolean = written.kind is ValueKind.IDENTIFIER and written.text.lower() in ("true", "false")
        return "boolean" if is_boolean else _KINDS.get(written.kind, "other")
    return _kind_by_look(last, given)


def is_event_name(name: str) -> bool:
    """`OnColor` is a lamp's, not an event."""
    return bool(re.match(r"(?:On|Before|After)(?!Colou?r$)[A-Z]", name.rpartition(".")[2]))


def literal(name: str, kind: str, given: Scalar, facts: PropertyFacts | None, framework: Framework) -> str:
    """With LF line ends, and further lines indented from the property's."""
    text, type_name = as_text(given), ((facts and facts.type_name) or "").lower()
    if kind == "string":
        if type_name in _CHARACTERS and len(text) > 1:
            raise DaiError(Code.INVALID_ARGUMENT, f"{name} takes one character.")
        return _string(text or "\0" * (type_name in _CHARACTERS), "\n  ", framework)
    if kind == "strings":
        parts = re.split(r"\r\n|\r|\n", text)
        lines = [_string(line, "\n    ", framework) for line in (parts if parts[-1] else parts[:-1])]
        return "(" + "".join(f"\n  {line}" for line in lines) + "\n" * (framework is Framework.LCL) + ")"
    text, choices = text.strip(), facts.choices if facts else ()
    if kind == "set" and (found := re.fullmatch(r"\[(.*)\]|([^][]*)", text)):
        members = [part.strip() for part in (found[1] or found[2] or "").split(",") if part.strip()]
        return f"[{', '.join(_chosen(name, member, choices) for member in members)}]"
    if kind == "boolean":
        return _chosen(name, text, ("False", "True"))
    if kind in ("integer", "float", "identifier") and (number := _number(kind, text)):
        return _fitted(name, number, kind, type_name, framework)
    if kind == "integer" and (named := by_name(name, type_name, text, framework)):
        return named
    is_constant = kind == "integer" and _takes_names(facts) and _PREFIXED.fullmatch(text)
    if kind in ("enumeration", "identifier", "component", "event") or is_constant:
        return _chosen(name, text, choices if kind == "enumeration" else ())
    what = {"integer": "an integer", "float": "a number", "set": "a set such as [a, b]"}.get(kind)
    advice = f"must be {what}" if what else "is no scalar; set one of its own properties, or edit the form's text"
    raise DaiError(Code.INVALID_ARGUMENT, f"{name} {advice}.")


def as_text(given: Scalar) -> str:
    return "" if given is None else str(int(given) if isinstance(given, float) and given.is_integer() else given)


def _string(text: str, new_line: str, framework: Framework) -> str:
    """Lazarus writes UTF-8 on one line."""
    if framework is not Framework.LCL:
        return spell_string(text, new_line)
    runs = re.findall(r"([^\0-\x1f\x7f]+)|(.)", text, re.DOTALL)
    return "".join("'" + run.replace("'", "''") + "'" if run else f"#{ord(other)}" for run, other in runs) or "''"


def _fitted(name: str, number: str, kind: str, type_name: str, framework: Framework) -> str:
    """The reader takes a 32-bit property as a signed integer, whatever its type."""
    if kind == "float":
        return number.rstrip("0").rstrip(".") if framework is Framework.LCL else number
    value = int(number)
    if type_name == "talphacolor" and 0 <= value < 2**32:
        return f"x{value:08X}"
    if type_name in _UNSIGNED and 2**31 <= value < 2**32:
        return str(value - 2**32)
    if type_name in (*_NARROW, "talphacolor") and not -(2**31) <= value < 2**31:
        raise DaiError(Code.INVALID_ARGUMENT, f"{name} takes an integer of 32 bits.")
    return number


def _kind_by_look(name: str, given: Scalar) -> str:
    if name.lower() in _TEXTS:
        return "string"
    if not isinstance(given, str):
        return "boolean" if isinstance(given, bool) else "float" if "." in as_text(given) else "integer"
    if given.lower() in ("true", "false"):
        return "boolean"
    if re.fullmatch(r"-?\d+\.\d+", given):
        return "float"
    if given.startswith("[") and given.endswith("]"):
        return "set"
    return "identifier" if _PREFIXED.fullmatch(given) or _INTEGER.fullmatch(given) else "string"


def _takes_names(facts: PropertyFacts | None) -> bool:
    return facts is None or facts.named_values


def _number(kind: str, text: str) -> str | None:
    if kind != "float":
        value = int(text.replace("$", "0x"), 16 if "$" in text else 10) if _INTEGER.fullmatch(text) else None
        return str(value) if value is not None and -(2**63) <= value < 2**63 else None
    try:
        return f"{Decimal(text):.18f}" if math.isfinite(float(text)) and abs(float(text)) < 1e18 else None
    except (ValueError, ArithmeticError):
        return None


def _chosen(name: str, text: str, choices: tuple[str, ...]) -> str:
    spelled = {choice.lower(): choice for choice in choices}
    if text.lower() in spelled or (not choices and _IDENTIFIER.fullmatch(text) and text.lower() not in _KEYWORDS):
        return spelled.get(text.lower(), text)
    near = [spelled[key] for key in get_close_matches(text.lower(), spelled, 3)] if len(choices) > 12 else choices
    advice = f"Use one of: {', '.join(near or choices[:12])}." if choices else "It takes a name."
    raise DaiError(Code.INVALID_ARGUMENT, f"{name} cannot be {text[:80]!r}. {advice}")
