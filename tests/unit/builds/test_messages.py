import pytest
from attrs import astuple

from domain.builds.environment import read_rsvars
from domain.builds.messages import from_ide, has_summary, read_lines

X86 = "C:\\Program Files (x86)\\Lib\\U.pas"
IN = " [C:\\a [b]\\P.dproj]"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("[dcc32 Error] U.pas(41): E2003 Undeclared: 'Q'", ("error", "Undeclared: 'Q'", "E2003", "U.pas", 41, None)),
        ("[dcc32 Fataler Fehler] P.dpr(6): F2063 Nicht", ("error", "Nicht", "F2063", "P.dpr", 6, None)),
        ("[DCC Avertissement] U.pas(4) : W1036 Non", ("warning", "Non", "W1036", "U.pas", 4, None)),
        ("[dcc32 ヒント] 在庫.pas(4): H2164 変数", ("hint", "変数", "H2164", "在庫.pas", 4, None)),
        ("[dcc64 Fatal Error] F2039 No 'A.exe'", ("error", "No 'A.exe'", "F2039", None, None, None)),
        ("[BRCC32 Error] A.rc(1): Allocate failed", ("error", "Allocate failed", None, "A.rc", 1, None)),
        ("[MSBuild Fehler] Geht nicht", ("error", "Geht nicht", None, None, None, None)),
        (f"{X86}(41) Error: E2003 Bad(1): x", ("error", "Bad(1): x", "E2003", X86, 41, None)),
        ("U.pas(9) Schwerwiegend: F2063 Nicht", ("error", "Nicht", "F2063", "U.pas", 9, None)),
        ("U.pas(9) Erreur : E2003 non déclaré : 'Q'", ("error", "non déclaré : 'Q'", "E2003", "U.pas", 9, None)),
        ("U.pas(9) 警告: W1036 変数", ("warning", "変数", "W1036", "U.pas", 9, None)),
        ("Fatal: F1026 File not found", ("error", "File not found", "F1026", None, None, None)),
        (f"  1>{X86}(41,7): error E2003: Bad{IN}", ("error", "Bad", "E2003", X86, 41, 7)),
        (f"U.pas(9): Hint warning H2164: Unused [x]{IN}", ("hint", "Unused [x]", "H2164", "U.pas", 9, None)),
        (f"U.pas(9): Hinweis warning H2164: Nie{IN}", ("hint", "Nie", "H2164", "U.pas", 9, None)),
        (f"C:\\D.Targets(412,5): error F1026: No{IN}", ("error", "No", "F1026", "C:\\D.Targets", 412, 5)),
        ("MSBUILD : error MSB1009: No project.", ("error", "No project.", "MSB1009", None, None, None)),
        ("P.dproj : warning MSB4078: Old", ("warning", "Old", "MSB4078", "P.dproj", None, None)),
        (f"P.vrc(63): error : file not found{IN}", ("error", "file not found", None, "P.vrc", 63, None)),
        ("A.rc(3) : error RC2135 : not found", ("error", "not found", "RC2135", "A.rc", 3, None)),
        ("Error A.rc 3 14: Cannot open file", ("error", "Cannot open file", None, "A.rc", 3, 14)),
        ('/a b/u.pas(4,2) Error: (5000) Not found "x"', ("error", 'Not found "x"', "5000", "/a b/u.pas", 4, 2)),
        ("u.pas(2,5) Note: Not used", ("hint", "Not used", None, "u.pas", 2, 5)),
        ("Error: (lazbuild) Broken dependency", ("error", "(lazbuild) Broken dependency", None, None, None, None)),
        ("/usr/bin/ld.bfd: cannot find -lz", ("error", "/usr/bin/ld.bfd: cannot find -lz", None, None, None, None)),
    ],
)
def test_a_diagnostic(line, expected):
    assert [astuple(found) for found in read_lines([line])] == [expected]


def test_what_is_no_diagnostic():
    lines = [
        "Embarcadero Delphi for Win32 compiler version 36.0",
        "Ledger.dpr(42)",
        "    0 Error(s)",
        "dcc32.exe -$O- -DDEBUG -UC:\\error -W-W1000 Ledger.dpr",
        "[Microsoft .NET Framework, version 4.0.30319.42000]",
        "Fatal: (1018) Compilation aborted",
        "Error: /usr/bin/ppcx64 returned an error exitcode",
        'Hint: (lazarus) [RunTool] "/usr/bin/fpc" "-iWTOTP"',
        "a(1) : " * 5000,
    ]
    assert read_lines(lines) == []


def test_what_the_ide_knows_outranks_the_text():
    assert astuple(from_ide("Not found", 1, "5000", "/u.pas", 4, 2)) == ("error", "Not found", "5000", "/u.pas", 4, 2)
    assert from_ide("u.pas(4,2) Warning: Odd", 1, None, "/u.pas", None, None).severity == "error"
    assert from_ide("Success", None, None, None, None, None) is None


@pytest.mark.parametrize(
    "line",
    [
        "12 lines, 0.05 seconds, 10 bytes code",
        "  12 Zeilen, 0,05 Sekunden, 10 Bytes",
        "12 行, 0.05 秒, 10 バイトのコード",
    ],
)
def test_the_compilers_summary_in_any_language(line):
    assert has_summary(f"Embarcadero\n{line}\n")
    assert not has_summary("Copyright (c) 1983,2026 Embarcadero Technologies, Inc.")


def test_rsvars_is_read_without_a_shell():
    script = '@SET BDS=C:\\D\r\nrem SET A=1\r\ndel x\r\nset "Path=%bds%\\bin;%None%%PATH%"\r\n@SET PLATFORM='
    assert read_rsvars(script, {"Path": "old"}) == {"BDS": "C:\\D", "PATH": "C:\\D\\bin;old", "PLATFORM": ""}
