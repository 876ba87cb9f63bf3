"""What a source makes the compiler read."""

import pytest

from domain.builds.references import of_script, of_source


@pytest.mark.parametrize(
    ("source", "units"),
    [
        ("uses A, B.C in 'x.pas' {Form}; var D: E;", {"a", "b", "c", "in"}),
        ("USES {$IFDEF X} A; {$ELSE} &B; {$ENDIF} type C = D; uses E;", {"a", "b", "e"}),
        ("// uses A;\r\n{ uses B; } S := 'uses C;';", set()),
    ],
)
def test_the_units_of_every_branch_are_used(source, units):
    assert of_source(source, is_include=False).used_units == units


def test_an_include_may_go_on_with_a_uses_clause():
    assert of_source("A, B,", is_include=True).used_units == {"a", "b"}


def test_directives_name_files_but_switches_do_not():
    found = of_source("{$I+}{$R-}{$I %DATE%}(*$I 'a b.inc'*){$L c.o}{$R d.res 'd.rc'}{$UNITPATH e;f/*}", False)
    assert (found.includes, found.scripted, found.folders) == (("a b.inc",), (("d.res", "d.rc"),), ("e", "f/*"))
    assert {"c.o", "d.res", "d.rc"} <= set(found.linked)


def test_a_script_names_files_with_and_without_quotes():
    found = of_script('#include <a.h>\r\nB ICON "b c.ico"\r\nD RCDATA d.txt // Text\r\n')
    assert {"a.h", "b c.ico", "d.txt"} <= set(found.linked)
