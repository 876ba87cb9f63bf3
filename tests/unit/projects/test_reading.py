import pytest

from domain.errors import Code, DaiError
from domain.projects.reading import read_group, read_project
from domain.projects.xml_source import XmlSource
from domain.text.document import Splice

PROJECT = """<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <PropertyGroup>
    <MainSource>Größe.dpr</MainSource>
  </PropertyGroup>
</Project>
"""


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{PROJECT}'


def with_properties(properties):
    return f"<Project>\n<PropertyGroup>\n{properties}</PropertyGroup></Project>".encode()


SAVED_FORMS = {
    "utf-8": PROJECT.encode(),
    "bom and crlf": PROJECT.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": PROJECT.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + PROJECT).encode("utf-16-be"),
    "declared code page": declared("Windows-1252").encode("cp1252"),
    "utf-8 saved again as utf-16": declared("UTF-8").encode("utf-16"),
    "utf-16 saved again as utf-8": declared("UTF-16").encode(),
    "code page saved again with a bom": declared("Windows-1252").encode("utf-8-sig"),
    "multi-byte code page": declared("GB18030").encode("gb18030"),
    "ascii": declared("US-ASCII").encode("ascii", "xmlcharrefreplace"),
    "no namespace": with_properties("<MainSource>Größe.dpr</MainSource>"),
    "case and spacing": with_properties("<mainsource >\n Größe.dpr\n</mainsource>"),
    "references": with_properties("<MainSource>Gr&#246;<!-- c --><![CDATA[ße]]>.dpr</MainSource>"),
}

BROKEN = {
    "empty": (b"", "line 1: the file is empty"),
    "cut short": (PROJECT[:-12].encode(), "line 4: broken XML"),
    "merge conflict": (with_properties("<<<<<<< HEAD\n"), "line 3: .*merge conflict"),
    "undeclared code page": (PROJECT.encode("cp1252"), "line 3: .*encoding"),
    "unknown encoding": (declared("no-such").encode(), "line 1: .*no-such"),
    "no text encoding": (declared("punycode").encode(), "line 1: .*Save it as UTF-8"),
    "utf-8 saved again as ansi": (declared("UTF-8").encode("cp1252"), "line 4: .*saved as ANSI"),
    "wrong root": (b"<html/>", "line 1: the root element is <html>"),
    "doctype": (b'\n<!DOCTYPE Project [<!ENTITY a "b">]><Project/>', "line 2: .*DOCTYPE"),
    "doctype in utf-16": ("<!DOCTYPE Project><Project/>".encode("utf-16"), "line 1: .*DOCTYPE"),
    "deep": (b"<Project>" + b"<a>" * 100_000, "line 1: .*nested"),
    "doubling macro": (with_properties("<A>x</A>" + "<A>$(A)$(A)</A>" * 60), "line 3: macros expand"),
    "condition": (with_properties("<A Condition=\"'a'='b'\"/>"), "line 3: the condition"),
    "code page": (with_properties("<DCC_CodePage>utf8</DCC_CodePage>"), "line 3: DCC_CodePage is 'utf8'"),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_saved_form_reads_the_same(form):
    assert read_project("A.DPROJ", SAVED_FORMS[form], {}).main_source == "Größe.dpr"


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_change_keeps_every_saved_form(form):
    source = XmlSource(SAVED_FORMS[form])
    assert source.spliced([]) == SAVED_FORMS[form]
    place = source.root.children[0].children[0].inner_start
    changed = source.spliced([Splice(place, place, "你好")])
    assert "".join(read_project("A.dproj", changed, {}).main_source.split()) == "你好Größe.dpr"


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_project_is_refused_with_file_line_and_cause(fault):
    data, message = BROKEN[fault]
    with pytest.raises(DaiError, match=f"A.dproj, {message}") as raised:
        read_project("A.dproj", data, {})
    assert raised.value.code is Code.INVALID_PROJECT


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("A.cbproj", b"<Project/>", "ends in .dproj, .lpi or .lpk"),
        ("A.lpi", b"<Project/>", "starts with <CONFIG>"),
        ("A.lpi", b"<CONFIG><Package/></CONFIG>", "not a Lazarus project"),
    ],
)
def test_another_kind_of_file_is_refused(name, data, cause):
    with pytest.raises(DaiError, match=f"invalid_project: {name}.*{cause}"):
        read_project(name, data, {})


def test_a_huge_file_is_refused():
    with pytest.raises(DaiError, match="larger than"):
        read_project("A.dproj", b" " * 2**25, {})


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("", ()),
        (
            r'<ItemGroup><Projects Include="z\Z.dproj"/><Projects Include="A%3B.dproj"/>'
            '<BuildGroupProject Include="B.dproj"/></ItemGroup>',
            (r"z\Z.dproj", "A;.dproj"),
        ),
        (
            '<ItemGroup/><Target Name="A"><MSBuild Projects="A.dproj"/></Target>'
            '<Target Name="A:Clean"><MSBuild Projects="A.dproj" Targets="Clean"/></Target>',
            ("A.dproj",),
        ),
    ],
)
def test_group(body, expected):
    assert read_group("All.groupproj", f"<Project>{body}</Project>".encode()) == expected


def test_a_broken_group_is_named():
    with pytest.raises(DaiError, match=r"invalid_project: All\.groupproj, line 1"):
        read_group("All.groupproj", b"<Project>")
