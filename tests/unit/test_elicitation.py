"""An answer to a form, against the form's schema."""

import pytest

from application.extensions.elicitation import checked_answer
from domain.errors import DaiError

TITLED = [{"const": "a", "title": "A"}, {"const": "b", "title": "B"}]


def form(field):
    return {"type": "object", "properties": {"it": field}, "required": ["it"]}


@pytest.mark.parametrize(
    ("field", "fitting", "unfit"),
    [
        ({"type": "string"}, ["", "ä"], [1, True, [], {}, None]),
        ({"type": "string", "minLength": 2, "maxLength": 3}, ["😀😀", "abc"], ["a", "abcd"]),
        ({"type": "string", "pattern": "^[a-z]+$"}, ["abc"], ["a1"]),
        ({"type": "boolean"}, [True, False], ["false", 0, 1]),
        ({"type": "integer", "minimum": 0, "maximum": 9}, [0, 9, 3.0], [-1, 10, 1.5, "3", True]),
        ({"type": "number", "maximum": 1}, [1, 0.5], [1.1, "1", False]),
        ({"type": "string", "enum": ["a", "b"], "enumNames": ["A", "B"]}, ["a"], ["A", ["a"]]),
        ({"type": "string", "oneOf": TITLED}, ["b"], ["B"]),
        ({"type": "array", "items": {"anyOf": TITLED}, "minItems": 1}, [["a", "b"]], [[], ["c"], "a", [{}]]),
        ({"type": "array", "items": {"type": "string", "enum": ["a"]}, "maxItems": 1}, [[], ["a"]], [["a", "a"], [1]]),
        ({"type": "string", "format": "email"}, ["a@b.example"], ["a", "a b@c"]),
        ({"type": "string", "format": "uri"}, ["https://b.example/a", "urn:x"], ["b.example"]),
        ({"type": "string", "format": "date"}, ["2024-02-29"], ["2023-02-29", "20240229"]),
        ({"type": "string", "format": "date-time"}, ["2024-02-29T10:00:00Z"], ["2024-02-29", "2024-02-29T25:00:00Z"]),
    ],
)
def test_each_kind_of_field(field, fitting, unfit):
    for value in fitting:
        assert checked_answer(form(field), {"it": value}) == {"it": value}
    for value in unfit:
        with pytest.raises(DaiError, match=r"invalid_argument: .* it (must be|is required)"):
            checked_answer(form(field), {"it": value})


def test_only_the_forms_own_fields_get_through():
    schema = {"properties": {"count": {"type": "integer"}, "note": {"type": "string"}}}
    answer = checked_answer(schema, {"count": 3.0, "note": None, "is_admin": True})
    assert (answer, type(answer["count"])) == ({"count": 3}, int)
    assert checked_answer(schema, None) == {}
    with pytest.raises(DaiError, match="no object"):
        checked_answer(schema, ["count"])
