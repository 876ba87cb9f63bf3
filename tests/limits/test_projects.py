"""Hostile project files, and compilers and test runners that print too much. Shell scripts play Delphi's programs."""

import pytest

from tests.support.calls import opened, refused
from tests.support.programs import require
from tests.support.projects import groupproj, put

full_size = pytest.mark.full_size
MAIN = "<PropertyGroup><MainSource>P.dpr</MainSource><Config>C0</Config></PropertyGroup>"
PROGRAM = "program P; uses TextTestRunner; begin end."
SUMMARY = "1 lines, 0.05 seconds, 2 bytes code.\n"


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    root = tmp_path_factory.mktemp("studio")
    put(root / "bin" / "rsvars.bat", f"@SET FrameworkDir={root}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BDS", str(root))
        yield root


@pytest.fixture(scope="module")
def flags(flags, studio):
    return flags


@pytest.fixture
def load(capped, tmp_path):
    """Opens a project alone, and gives its problem."""

    def loaded(body="", source=PROGRAM, head=""):
        put(tmp_path / "P.dpr", source)
        opened(capped, put(tmp_path / "P.dproj", f"{head}<Project>{MAIN}{body}</Project>"), close_others=True)
        return capped.call("projects_list")["projects"][0]["problem"]

    return loaded


def printing(program, text):
    put(program, f"#!/bin/sh\ncat '{put(program.with_suffix('.txt'), text)}'").chmod(0o755)


def each(pattern, count):
    return "".join(pattern.format(n=n, previous=n - 1) for n in range(count))


def group(text, configuration=None):
    condition = f" Condition=\"'$(Config)'=='{configuration}'\"" if configuration else ""
    return f"<PropertyGroup{condition}>{text}</PropertyGroup>"


def units(pattern, count):
    return f"<ItemGroup>{each(f'<DCCReference Include={pattern!r}/>', count)}</ItemGroup>"


def conditional(condition):
    return f'<PropertyGroup Condition="{condition}"/>'


def configurations(count):
    """Each is the child of the one before."""
    item = '<BuildConfiguration Include="C{n}"><CfgParent>C{previous}</CfgParent></BuildConfiguration>'
    return f"<ItemGroup>{each(item, count)}</ItemGroup>"


def platforms(count):
    listed = each('<Platform value="P{n}">True</Platform>', count)
    return f"<ProjectExtensions><BorlandProject><Platforms>{listed}</Platforms></BorlandProject></ProjectExtensions>"


def case(name, *values, slow=False):
    return pytest.param(*values, id=name, marks=[full_size] * slow)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        case("bytes", lambda: " " * 2**24, "larger than 16"),
        case("tags", lambda: "<a/>" * 1_000_000, "500,000 tags"),
        case("depth", lambda: "<a>" * 100_000, "64 deep"),
        case("attributes", lambda: "<a " + each('a{n}="" ', 20_000) + "/>", "64 attributes"),
        case("most attributes", lambda: "<a " + each('a{n}="" ', 1_400_000) + "/>", "64 attributes", slow=True),
        case("value", lambda: group(f"<DCC_Define>{'ab;' * 1_000_000}</DCC_Define>"), "1,000,000 characters"),
        case("doubling", lambda: group("<A>x</A>" + "<A>$(A)$(A)</A>" * 80), "macros expand"),
        case("condition", lambda: conditional("(" * 100_000), "50 deep"),
        case("conditions", lambda: conditional(f"'{'a' * 600_000}'==''") * 2, "conditions have more"),
        case("most conditions", lambda: conditional("a or " * 190_000 + "a") * 16, "conditions have more", slow=True),
        case("items", lambda: units("a;" * 400_000, 4), "100,000 items"),
        case("paths", lambda: group(f"<DCC_IncludePath>{each('{n};', 50_001)}</DCC_IncludePath>"), "50,000 files"),
        case("path", lambda: units("a/" * 400_000, 1), "4,096 characters"),
        case("asked path", lambda: conditional(f"Exists('{'a/' * 400_000}')"), "4,096 characters"),
        case("all paths", lambda: units("{n}" + "a" * 4000, 1300), "5,000,000 characters"),
        case("configurations", lambda: configurations(5000), "256 configurations"),
        case("platforms", lambda: platforms(5000), "256 platforms"),
    ],
)
def test_a_project_file_past_a_limit_is_listed_with_its_problem(load, body, cause):
    assert cause in load(body())


def test_entities_are_never_expanded(load):
    entities = each('<!ENTITY e{n} "&e{previous};&e{previous};">', 80)
    assert "DOCTYPE" in load(group("<A>&e79;</A>"), head=f'<!DOCTYPE Project [<!ENTITY e-1 "x">{entities}]>')


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        case("cycle", lambda: '<Import Project="1.optset"/>', "cycle"),
        case("bytes", lambda: f"<!--{'a' * 9 * 2**20}-->", "16 MB"),
        case("tags", lambda: f"<!--{'<' * 300_000}-->", "500,000 tags"),
    ],
)
def test_imports_share_the_limits(load, tmp_path, content, cause):
    for number in range(2):
        put(tmp_path / f"{number}.optset", f"<Project>{content()}</Project>")
    assert cause in load(each('<Import Project="{n}.optset"/>', 2))


@full_size
def test_a_project_at_the_limits_is_read_and_changed(capped, load):
    source = "program P; uses " + each("U{n} in 'src\\U{n}.pas', ", 49_000) + "Last; begin end."
    filler = "<a/>" * 440_000
    assert load(units("src/U{n}.pas", 49_000) + configurations(256) + platforms(256) + filler, source) is None
    assert capped.call("unit_create", file="Extra.pas")["saved"]
    assert capped.call("project_context", include_files=False)["file_count"] == 49_002


@full_size
def test_a_main_source_with_too_many_tokens(load):
    assert "1,000,000 tokens" in load(source="program P; " + ";" * 16_000_000)


def test_a_unit_that_is_listed_again_and_again_is_not_taken_out(capped, load):
    load(source="program P; uses " + "A in 'A.pas', " * 100 + "B; begin end.")
    with refused("invalid_project", "32 places"):
        capped.call("project_file_remove", file="A.pas")


def test_a_group_with_too_many_projects(capped, tmp_path):
    file = groupproj(tmp_path / "G.groupproj", [f"{n}.dproj" for n in range(2001)])
    assert "2,000 projects" in opened(capped, file)["error"]


@full_size
def test_a_group_at_the_limit(capped, tmp_path):
    files = [put(tmp_path / f"P{n}" / "P.dproj", f"<Project>{MAIN}</Project>") for n in range(2000)]
    assert opened(capped, groupproj(tmp_path / "G.groupproj", files))["opened"]
    assert len(capped.call("projects_list")["projects"]) == 2000


def test_a_group_with_too_many_dependencies(capped, tmp_path):
    item = f'<Projects Include="{each("{n}.dproj;", 9)}"><Dependencies>{"a;" * 400_000}</Dependencies></Projects>'
    opened(capped, put(tmp_path / "G.groupproj", f"<Project><ItemGroup>{item}</ItemGroup></Project>"))
    with refused("invalid_project", "50,000 files"):
        capped.call("project_group_compile")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        case("one", "<A>x</A>" + "<A>$(A)$(A)</A>" * 80, "repeats itself"),
        case("many", each("<A{n}>x</A{n}>" + "<A{n}>$(A{n})$(A{n})</A{n}>" * 19, 100), "4,000,000 characters"),
    ],
)
def test_options_that_double_in_a_configuration_that_is_not_active(capped, load, options, cause):
    assert load(configurations(2) + group(options, "C1")) is None
    with refused("invalid_project", cause):
        capped.call("project_options_read")


def test_an_option_set_counts_for_each_scope_that_imports_it(capped, load, tmp_path):
    put(tmp_path / "A.optset", f"<Project>{group('<' + 'A' * 100_000 + '/>')}</Project>")
    assert load(each("<Import Project='A.optset' Condition=\"'$(Platform)'=='P{n}'\"/>", 1000)) is None
    with refused("invalid_project", "4,000,000 characters"):
        capped.call("project_options_read")


def test_long_options_come_in_pages(capped, load):
    doubled = "".join(group(each("<A{n}>$(A{n})$(A{n})x</A{n}>", 100), f"C{level}") for level in range(1, 20))
    load(configurations(20) + doubled)
    page = capped.call("project_options_read", configuration="C19")
    assert (len(page["options"][0]["effective_value"]), page["next_offset"]) == (2**19 - 1, 1)


def test_a_long_list_with_many_macros_is_no_bomb(capped, load):
    inherited, own = each("..\\library{n};", 3000), each("$(Root)\\{n};", 200)
    load(configurations(2) + group(f"<A>{inherited}</A>", "C0") + group(f"<A>{own}$(A)</A>", "C1"))
    (option,) = capped.call("project_options_read", configuration="C1")["options"]
    assert option["effective_value"] == own + inherited


@pytest.mark.parametrize(
    ("output", "errors"),
    [
        case("blank lines", lambda: "\n" * 200_000, 0),
        case("most blank lines", lambda: "\n" * 9_000_000, 0, slow=True),
        case("odd lines", lambda: ("a.a(1: [/" * 220 + "\n") * 4200, 0, slow=True),
        case("dotted lines", lambda: ("a." * 995 + ":\n") * 4200, 0, slow=True),
        case("diagnostics", lambda: each("{n}.pas(1) Error: x\n", 400_000), 50_000, slow=True),
    ],
)
def test_a_compilers_output(capped, load, studio, output, errors):
    load()
    printing(studio / "MSBuild.exe", output())
    result = capped.call("project_compile")
    assert (result["succeeded"], result["error_count"]) == (False, errors)
    assert ("the first 50,000 are kept" if errors else "compiled nothing") in result["message"]


@pytest.mark.parametrize(
    "report",
    [
        case("DUnit", "FAILURES!!!\nRun: 1\nFailures: 1\nThere was 1 failure:\n" + '1) A: E\n at \n "x\n' * 20_000),
        case("FPCUnit", "Number of run tests: 1\nNumber of failures: 1\n  Failure:\n Message: " + "a: " * 100_000),
        case("DUnitX", f"Tests Found: 1\nTests Failed: 1\nFailing Tests\n {'a' * 100_000}\n Message: x\n"),
    ],
)
def test_a_runners_report_that_is_cut_off_or_endless(capped, load, studio, tmp_path, report):
    load()
    printing(studio / "MSBuild.exe", SUMMARY)
    printing(tmp_path / "P.exe", report)
    result = capped.call("project_test")
    assert (result["succeeded"], result["failed"], len(str(result)) < 8000) == (False, 1, True)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        case("count", ["-Q"] * 4097, "invalid_argument", "4096"),
        case("characters", ["/p:DCC_" + "Output" * 100_000 + "!=1"] * 2, "too_large", "1,000,000 characters"),
        case("path", ["/p:OutDir=" + "a/" * 400_000], "too_large", "4,096 characters"),
        case("cycle", ["@again.rsp"], "invalid_argument", "16 response files"),
        case("file", ["@large.rsp"], "too_large", "1 MiB"),
    ],
)
def test_a_compilers_arguments(capped, load, studio, tmp_path, arguments, code, cause):
    load()
    printing(studio / "MSBuild.exe", SUMMARY)
    put(tmp_path / "again.rsp", "@again.rsp")
    put(tmp_path / "large.rsp", "a " * 2**20)
    with refused(code, cause):
        capped.call("msbuild_execute", arguments=arguments)


@full_size
def test_resources_for_free_pascal(capped, load, studio, tmp_path):
    require("fpc")
    (studio / "MSBuild.exe").unlink(missing_ok=True)
    put(tmp_path / "data", bytes(60 * 2**20))
    items = each('<RcItem Include="data"><ResourceId>R{n}</ResourceId></RcItem>', 100)
    load(f"<ItemGroup>{items}</ItemGroup>", "program P; {$R *.dres} begin end.")
    with refused("too_large", "128 MiB"):
        capped.call("project_compile")


def test_an_options_value(capped, load):
    load()
    named = {"configuration": "Base", "platform": "", "name": "DCC_Description"}
    assert capped.call("project_option_set", value="a" * 65_536, **named)["changed"]
    with refused("invalid_argument", "65536"):
        capped.call("project_option_set", value="a" * 1_000_000, **named)
    capped.call("project_save")


@full_size
def test_old_builds_and_programs_are_forgotten(capped, studio, tmp_path):
    files = [put(tmp_path / f"P{n}" / f"P{n}.dproj", f"<Project>{MAIN}</Project>") for n in range(10)]
    opened(capped, groupproj(tmp_path / "G.groupproj", files))
    printing(studio / "MSBuild.exe", "x" * 2**21 + f"\n{SUMMARY}")
    for file in files:
        printing(file.with_name("P.exe"), file.stem)
        capped.call("project_run", project=file.stem, wait_ms=35_000)
    assert capped.call("project_output", project="P1")["output"] == "P1"
    assert capped.call("build_diagnostics", project="P3")["succeeded"]
    for tool, project in (("project_output", "P0"), ("build_diagnostics", "P2")):
        with refused("not_found"):
            capped.call(tool, project=project)


@full_size
def test_only_the_last_requests_are_kept(capped, load, tmp_path):
    load()
    first, *_, last = (opened(capped, tmp_path / "P.dproj") for _ in range(65))
    assert capped.call("project_open", request_id=last["request_id"])["opened"]
    with refused("not_found", "last 64"):
        capped.call("project_open", request_id=first["request_id"])
