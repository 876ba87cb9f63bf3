"""The limits of the parser, the index, rename and the form tools."""

import shutil

import pytest

from tests.support.calls import refused
from tests.support.indexes import built, selected
from tests.support.projects import put, unit

FORM, UNIT = {"file": "trial/S.dfm"}, {"file": "trial/S.pas"}
FIRST_NAME = {**UNIT, "line": 4, "character": 0}
full_size = pytest.mark.full_size


@pytest.fixture(scope="module")
def project_to_serve(tmp_path_factory):
    return put(tmp_path_factory.mktemp("code").resolve() / "Other.pas", unit("Other", "const\nKept = 1;")).parent


@pytest.fixture
def write(capped):
    """Every trial searches or indexes the whole project, so each takes its files away again."""
    yield lambda name, content: put(capped.project / "trial" / name, content)
    shutil.rmtree(capped.project / "trial")


@pytest.fixture
def form(write):
    def form(body, members=""):
        write("S.pas", unit("S", f"type TS = class(TForm) {members} end;", "{$R *.dfm}"))
        write("S.dfm", body if isinstance(body, bytes) else f"object S: TS\n{body}end\n")

    return form


def numbered(pattern, count):
    return "".join(map(pattern.format, range(count)))


def messages(result, field="problems"):
    return " ".join(one["message"] for one in result[field])


@full_size
def test_tokens_of_a_unit(capped, write):
    write("S.pas", unit("S", f"const Table: T = ({'1,' * 1_499_000}1);"))
    assert capped.call("code_outline", **UNIT)["count"] == 1
    write("S.pas", unit("S", "var Kept," + "A," * 7_000_000))
    with refused("too_large", "3,000,000 tokens"):
        capped.call("code_outline", **UNIT)
    assert "Not read" in capped.call("code_references", file="Other.pas", line=4, character=0)["warning"]
    assert [one["error"][:9] for one in built(capped)["errors"]] == ["too_large"]


@pytest.mark.parametrize(("depth", "is_cut"), [(90, False), (50_000, True)])
def test_nesting(capped, write, depth, is_cut):
    write("S.pas", unit("S", "", f"procedure P; {'begin ' * depth}{'end ' * depth};"))
    assert ("nested more than 100" in messages(capped.call("file_diagnostics", **UNIT), "diagnostics")) is is_cut


def test_syntax_errors_of_a_unit(capped, write):
    write("S.pas", unit("S", "const " + "A = ) ;\n" * 5000))
    assert capped.call("file_diagnostics", **UNIT)["count"] == 100


@pytest.mark.parametrize(("times", "depth", "missing"), [(1, 16, None), (1, 40, "i16"), (300, 12, "i12")])
def test_includes(capped, write, times, depth, missing):
    write("S.pas", unit("S", "{$I i0}"))
    for number in range(depth):
        write(f"i{number}.inc", f"{{$I i{number + 1}}}" * times if missing or number < depth - 1 else "")
    message = capped.call("file_diagnostics", **UNIT)["message"]
    assert missing in message if missing else "not found" not in message


@full_size
def test_includes_under_ever_more_symbols(capped, write):
    write("S.pas", unit("S", numbered("{{$DEFINE D{}}}{{$I a}}", 50_000)))
    write("a.inc", "{$DEFINE Q}")
    assert "not found" in capped.call("file_diagnostics", **UNIT)["message"]


def test_a_deeply_nested_condition_is_undecided(capped, write):
    conditions = ("False or " * 10_000 + "True", "(" * 20 + "True" + ")" * 20, "(" * 10_000 + "True" + ")" * 10_000)
    branches = "".join(f"{{$IF {condition}}} B{n} = A; {{$ENDIF}}\n" for n, condition in enumerate(conditions))
    write("S.pas", unit("S", f"const A = 1;\n{branches}"))
    hits = capped.call("code_references", name="S.A")["references"]
    assert [hit["certainty"] for hit in hits] == ["certain", "certain", "certain", "possible"]


def test_macros_that_multiply_stop_at_their_limit(capped, write):
    macros = "".join(f"{{$DEFINE M{n} := {f'M{n + 1} + ' * 9} 1}}" for n in range(12))
    write("S.pas", unit("S", f"{{$MACRO ON}}{macros} const A = M0;"))
    assert "200,000 tokens" in capped.call("file_diagnostics", **UNIT)["diagnostics"][0]["message"]


def test_a_long_way_to_a_type_makes_a_hit_possible(capped, write):
    aliases = "".join(f"T{number + 1} = T{number};" for number in range(2000))
    write("S.pas", unit("S", f"type T0 = class\nA: T; end; {aliases} var V: T20; W: T2000;", "begin V.A; W.A;"))
    hits = capped.call("code_references", **FIRST_NAME)["references"]
    assert [one["certainty"] for one in hits] == ["certain", "certain", "possible"]


def test_overloads(capped, write):
    write("S.pas", unit("S", numbered("procedure\nP(X: T{}); overload;", 1001), "begin " + "P(1);" * 2000))
    with refused("too_large", "1,000"):
        capped.call("code_references", **FIRST_NAME)


@full_size
@pytest.mark.parametrize("count", [50_000, 300_000])
def test_places_of_a_rename(capped, write, count):
    write("S.pas", unit("S", "var\nA: T;", "begin " + "A := 1;\n" * (count - 1)))
    if count == 50_000:
        assert capped.call("code_rename", **FIRST_NAME, new_name="B")["edit_count"] == count
    else:
        with refused("too_large", "50,000"):
            capped.call("code_rename", **FIRST_NAME, new_name="B")


def test_what_an_index_holds_and_answers(capped, write):
    write("S.pas", unit("S", f"const Long = '{'x' * 100_000}';"))
    write("Huge.pas", b" " * (16 * 2**20 + 1))
    assert [one["error"][:9] for one in built(capped)["errors"]] == ["too_large"]
    assert selected(capped, "SELECT substr(signature, 2000) FROM symbols WHERE name = 'Long'") == [("x…",)]
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT hex(zeroblob(99999)) a FROM n"
    answer = capped.call("symbols_query", sql=endless, maximum_rows=1000)
    assert (answer["truncated"], answer["count"], len(answer["rows"][0]["a"])) == (True, 32, 65_536)
    with refused("invalid_sql", "too many columns"):
        selected(capped, f"SELECT {'1, ' * 100}1")


@full_size
def test_files_of_an_index(capped, write):
    for folder in range(251):
        first = write(f"{folder}/0.pas", "")
        for number in range(1, 1000):
            first.with_stem(str(number)).hardlink_to(first)
    assert built(capped)["error"].startswith("too_large")


@pytest.mark.parametrize(
    ("start", "repeated", "count", "message"),
    [
        ("", "?\n", 1_000_000, "1,000 syntax errors"),
        ("A = ", "(", 1_000_000, "100 levels"),
        pytest.param("A = (", "1 ", 7_000_000, "1,000,000 tokens", marks=full_size),
    ],
)
def test_a_forms_text(capped, form, start, repeated, count, message):
    form(start + repeated * count)
    assert message in messages(capped.call("form_check", **FORM, offset=1000 if repeated == "?\n" else 0))
    with refused("invalid_form"):
        capped.call("form_component_create", **FORM, class_name="TEdit")


@pytest.mark.parametrize(("depth", "count"), [(100_000, 0), pytest.param(90, 15_000_000, marks=full_size)])
def test_a_binary_form(capped, form, depth, count):
    form(b"TPF0\x02TS\x01S\x01A" + b"\x01" * depth + b"\x08" * count + b"\0" * (depth + 2))
    with refused("too_large"):
        capped.call("form_check", **FORM)


@pytest.mark.parametrize("count", [4200, pytest.param(19_999, marks=full_size)])
def test_the_last_component_of_a_large_form_is_found(capped, form, count):
    form(numbered("object B{}: TButton end\n", count))
    assert capped.call("form_components_search", **FORM, query=f"B{count - 1}")["matched_components"] == 1


def test_a_long_value_is_cut(capped, form):
    form(f"object B: TButton\nWidth = 99\nHeight = 30\nCaption = '{'y ' * 500_000}'\nend\n")
    assert len(capped.call("form_designer_inspect", **FORM)["components"][1]["properties"]["Caption"]) == 4096
    assert capped.call("form_sketch", **FORM)["count"] == 1


@full_size
def test_a_pile_of_controls(capped, form):
    form(numbered("object B{}: TBevel\nWidth = 500\nHeight = 500\nend\n", 19_000))
    with refused("too_large", "on one another"):
        capped.call("form_sketch", **FORM)


@full_size
def test_near_names(capped, form):
    form(numbered("OnEvent{0} = Gone{0}\n", 4000), numbered("procedure Gone{}X;", 4000))
    problems = capped.call("form_check", **FORM)["problems"]
    assert (bool(problems[0]["near"]), bool(problems[-1]["near"])) == (True, False)
