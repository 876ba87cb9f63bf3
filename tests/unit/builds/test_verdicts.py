"""The runners' reports. Delphi's are written here after the format strings in DUnit's and DUnitX's sources."""

from pathlib import PurePath

from domain.builds.frameworks import Methods
from domain.builds.verdicts import Failure, Verdict, read_console, read_nunit_report

DUNIT = """DUnit / Testing
..F.E
Time: 0:00:00.3

FAILURES!!!
Test Results:
Run:             3
Failures:        1
Errors:          1
There was 1 error:
  1) Divides: EAssertionFailed
     at
      "Assertion failure (C:\\Program Files (x86)\\Calc.pas, line 12)"

There was 1 failure:
  1) Adds: ETestFailure
     at CalcTests.pas:25
      "expected: <"a"
b> but was: <3>"

""".replace("at\n", "at \n")

DUNITX = """Tests Found   : 5
Tests Ignored : 1
Tests Passed  : 2
Tests Leaked  : 0
Tests Failed  : 1
Tests Errored : 1

Failing Tests

  Calc.Tests.TCalc.Adds.Case 1
  Message: Expected [2]
but got [3]


Tests With Errors

  Calc.Tests.TCalc.Divides
  Message: Division by zero

"""

NUNIT = b"""<?xml version="1.0" encoding="UTF-8" standalone="yes" ?>
<test-results><test-suite type="Assembly" name="T.exe"><results><test-suite type="Namespace" name="Calc"><results>
<test-suite type="Fixture" name="TCalc" result="Failure"><results>
<test-case name="Adds" result="Failure"><failure><message> <![CDATA[ 2 <> 3 ]]> </message>
<stack-trace><![CDATA[ [004F] Calc.TCalc.Adds (Line 25, "Calc.pas" + 1) ]]></stack-trace></failure></test-case>
<test-case name="Later" result="Ignored"/><test-case name="Fine" result="Success"/>
</results></test-suite></results></test-suite></results></test-suite></test-results>"""


def test_dunit():
    verdict = read_console(DUNIT)
    assert (verdict.total, verdict.passed, verdict.failed, verdict.errors) == (3, 1, 1, 1)
    error, failure = verdict.failures
    assert (error.kind, error.file, error.line) == ("error", "C:\\Program Files (x86)\\Calc.pas", 12)
    assert failure == Failure("Adds", "failure", 'expected: <"a"\nb> but was: <3>', "CalcTests.pas", 25)
    assert read_console("....\nTime: 0:00:00.1\n\nOK: 4 tests\n") == Verdict(4)


def test_dunitx_on_the_console():
    failures = (
        Failure("Calc.Tests.TCalc.Adds.Case 1", "failure", "Expected [2]\nbut got [3]"),
        Failure("Calc.Tests.TCalc.Divides", "error", "Division by zero"),
    )
    assert read_console(DUNITX) == Verdict(5, 1, 1, 1, failures)


def test_dunitx_as_xml():
    failure = Failure("Calc.TCalc.Adds", "failure", "2 <> 3", "Calc.pas", 25)
    names = ("Calc.TCalc.Adds", "Calc.TCalc.Later", "Calc.TCalc.Fine")
    assert read_nunit_report(NUNIT) == Verdict(3, 1, 0, 1, (failure,), names)
    assert read_nunit_report(NUNIT[:200]) is read_console("Runtime error 216") is None


def test_a_place_is_given_only_if_it_is_certain():
    first, second = PurePath("A.pas"), PurePath("B.pas")
    methods = Methods({first: "\nprocedure TOne.Adds;\nprocedure TOne.Own;", second: "procedure TOne.Adds;"})
    places = [methods.place_of(name) for name in ("B.TOne.Adds.Case 1", "own", "Adds", "Other")]
    assert places == [(second, 1), (first, 3), None, None]
