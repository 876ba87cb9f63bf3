"""What a started program gets: its variables, its parameters, and the tests that it is to run."""

import pytest

from domain.builds import filters
from domain.builds.environment import for_child, withheld
from domain.builds.parameters import check_parameters, parameter_line
from domain.errors import DaiError

TESTS = ["TA.One", "TA.Two", "Deep.TB.One", "Unit.TC.Adds(1,2)"]


@pytest.mark.parametrize("token", ["t" * 40, "short"])
def test_the_owner_passes_a_secret_in_any_case_but_never_the_token(token):
    environment = {"Db_Password": "a", "API_KEY": "b", "DAI_MCP_TOKEN": "c", "HEADER": f"Bearer {token}", "P": "shorts"}
    passed = ["DB_PASSWORD", "DAI_MCP_TOKEN", "HEADER"]
    assert for_child(environment, {}, token, passed) == {"Db_Password": "a", "P": "shorts"}
    assert withheld(environment, token, passed) == ("API_KEY", "HEADER")


def test_a_backslash_protects_nothing_in_a_parameter_line():
    assert parameter_line(["a b\\", "", "c\\", "d\te"]) == '"a b\\" "" c\\ "d\te"'


@pytest.mark.parametrize(
    ("argument", "by_delphi", "page", "cause"),
    [('a"b', True, None, "quote"), ('"', False, None, "quote"), ("", True, None, "empty"), ("ж", False, 1252, "1252")],
)
def test_what_paramstr_would_misread_is_refused(argument, by_delphi, page, cause):
    with pytest.raises(DaiError, match=f"Argument 2 .*{cause}"):
        check_parameters(["fine ö\\", argument], by_delphi, page)


def test_a_name_matches_whole_parts_only():
    names = ["ta", "TB.One", "TC.Adds", "T", "TA.On", "A.One", "TA.Three"]
    assert filters.unmatched(names, TESTS) == ("T", "TA.On", "A.One", "TA.Three")
    assert "TA.Twoo (is it TA.Two?), Zzz." in filters.explained(["TA.Twoo", "Zzz"], TESTS)


def test_every_test_of_a_name_is_selected_and_none_twice():
    assert filters.selected(["one"], TESTS) == ["TA.One", "Deep.TB.One"]
    assert filters.selected(["TA.One", "TA", "ta"], TESTS) == ["TA"]
