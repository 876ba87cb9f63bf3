"""Checking a client's answer to a form. MCP allows a form only fields of primitive types and lists of choices."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from typing import Any

from domain.errors import Code, DaiError

Schema = Mapping[str, Any]

_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "string": ((str,), "a text"),
    "number": ((int, float), "a number"),
    "integer": ((int,), "a whole number"),
    "boolean": ((bool,), "true or false"),
    "array": ((list,), "a list"),
}
_BOUNDS: dict[type, tuple[str, str, str]] = {
    str: ("minLength", "maxLength", " characters long"),
    list: ("minItems", "maxItems", " items long"),
    int: ("minimum", "maximum", ""),
    float: ("minimum", "maximum", ""),
}
_DAY = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_MOMENT = rf"{_DAY}[T ][0-9]{{2}}:[0-9]{{2}}:[0-9]{{2}}(\.[0-9]+)?(Z|[+-][0-9]{{2}}:[0-9]{{2}})"
_FORMATS: dict[str, tuple[str, Callable[[str], object]]] = {
    "email": (r"[^@\s]++@[^@\s]++", str),
    "uri": (r"[A-Z][A-Z0-9+.-]*+:\S*+", str),
    "date": (_DAY, date.fromisoformat),
    "date-time": (_MOMENT, datetime.fromisoformat),
}
"""Each format's shape, and a function that raises `ValueError` for what has the shape but does not exist."""


def checked_answer(schema: Schema, content: object) -> dict[str, Any]:
    """The form's fields as they were answered. Fields that the form lacks are left out, as are those sent as null.

    A form that lists no properties takes any.
    """
    given = {} if content is None else content
    if not isinstance(given, dict):
        raise _misfit("its content is no object")
    required = schema.get("required", ())
    fields = {name: {} for name in (required if "properties" in schema else given)} | schema.get("properties", {})
    answer = {name: _plain(field, given[name]) for name, field in fields.items() if given.get(name) is not None}
    for name in required:
        if name not in answer:
            raise _misfit(f"{name} is required")
    for name, value in answer.items():
        if wanted := _unmet(fields[name], value):
            raise _misfit(f"{name[:100]} must be {wanted}")
    return answer


def _plain(field: Schema, value: object) -> object:
    """JSON does not tell 3.0 from 3."""
    if field.get("type") == "integer" and isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def _unmet(field: Schema, value: Any) -> str | None:
    """What the value would have to be. It never quotes the value, which is the user's."""
    names = field.get("type", [*_TYPES])
    allowed = [_TYPES[name] for name in ([names] if isinstance(names, str) else names) if name in _TYPES]
    if not any(type(value) in types for types, _ in allowed):
        return " or ".join(wording for _, wording in allowed) or "of a type that forms do not have"
    choices = _choices(field)
    if choices is not None and value not in choices:
        return f"one of {', '.join(map(str, choices))}"
    if wanted := _unmet_bound(field, value):
        return wanted
    if isinstance(value, list):
        unmet = (_unmet(field.get("items", {}), item) for item in value)
        return next((f"a list in which each item is {wanted}" for wanted in unmet if wanted), None)
    return _unmet_shape(field, value) if isinstance(value, str) else None


def _choices(field: Schema) -> list[Any] | None:
    titled = field.get("oneOf") or field.get("anyOf") or ()
    if titled and all("const" in choice for choice in titled):
        return [choice["const"] for choice in titled]
    return list(field["enum"]) if "enum" in field else None


def _unmet_bound(field: Schema, value: Any) -> str | None:
    if type(value) not in _BOUNDS:
        return None
    low, high, unit = _BOUNDS[type(value)]
    measure = len(value) if unit else value
    if low in field and measure < field[low]:
        return f"at least {field[low]}{unit}"
    if high in field and measure > field[high]:
        return f"at most {field[high]}{unit}"
    return None


def _unmet_shape(field: Schema, text: str) -> str | None:
    if "pattern" in field and not re.search(field["pattern"], text):
        return f"a text that matches {field['pattern']}"
    if field.get("format") in _FORMATS and not _has_format(text, field["format"]):
        return f"a valid {field['format']}"
    return None


def _has_format(text: str, name: str) -> bool:
    shape, parse = _FORMATS[name]
    if not re.fullmatch(shape, text, re.IGNORECASE):
        return False
    try:
        parse(text.upper())
    except ValueError:
        return False
    return True


def _misfit(cause: str) -> DaiError:
    return DaiError(Code.INVALID_ARGUMENT, f"The client's answer does not fit the form: {cause}. Call again.")
