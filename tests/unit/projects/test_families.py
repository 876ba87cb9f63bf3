"""Project files that differ only in a Delphi version, and what a project's place says about it."""

from pathlib import PurePosixPath

import pytest

from domain.projects.families import families_of
from domain.projects.roles import Role, role_of

ROOT = PurePosixPath("/repo")


def taken(names, installed=()):
    families = families_of([ROOT / name for name in names], ROOT, installed)
    return sorted(str(family.file.relative_to(ROOT)) for family in families)


OLDEST_FIRST = [
    [f"packages/{version}/Jcl.dpk" for version in ("c6", "d7", "d10", "d11", "d12", "d14", "d29", "d37")],
    [f"packages/{version}/Kit.dproj" for version in ("D7", "D2007", "XE2", "D10", "D11", "D12", "D13")],
    [f"packages/{version}/Kit.dproj" for version in ("d100", "d104", "d110", "d120", "d130")],
    [f"Packages/RAD Studio {version}/Tree.dproj" for version in ("XE8", "10", "10.1", "10.3", "10.4+")],
    [f"p/{version}/Kit.dproj" for version in ("Delphi7", "Delphi XE7", "Delphi_10.2", "Delphi 11 Alexandria")],
    [f"packages/{version}/Kit.dproj" for version in ("10.4", "11", "12.0")],
    [f"Kit{version}.dpk" for version in (70, 100, 120, 140, 280, 290, 370)],
    [f"d{version}/Kit{version}0.dpk" for version in (12, 28, 29)],
    [f"Wizards_{version}.dpr" for version in ("D5", "D2005", "DXE", "DXE21", "D10S", "D103R1", "D120A64", "D130F")],
    [f"Expert_{version}.dproj" for version in ("2010", "XE", "XE8", "D10Seattle", "D10Rio", "Sydney", "D12Athens")],
    ["CoreD7R.dpk", "CoreD2007R.dpk", "CoreD11R.dpk"],
]


@pytest.mark.parametrize("names", OLDEST_FIRST, ids=lambda names: names[-1])
def test_a_family_is_one_project_with_its_versions_from_the_newest_on(names):
    (family,) = families_of(sorted(ROOT / name for name in names), ROOT)
    assert family.files == tuple(ROOT / name for name in reversed(names))


@pytest.mark.parametrize(
    ("installed", "expected"),
    [([35.0], "d28"), ([20.0, 35.0], "d12"), ([30.0, 35.0], "d28"), ([30.0], "d29"), ([], "d29")],
)
def test_the_installed_version_goes_before_the_newest(installed, expected):
    assert taken([f"{version}/Kit.dpk" for version in ("d12", "d28", "d29")], installed) == [f"{expected}/Kit.dpk"]


@pytest.mark.parametrize(
    "names",
    [
        ["Project1.dpr", "Project2.dpr"],
        ["Lesson10/App.dpr", "Lesson11/App.dpr"],
        ["10/App.dpr", "11/App.dpr"],
        ["Tax2009.dpr", "Tax2010.dpr"],
        ["v1/Util.dpk", "v2/Util.dpk"],
        ["Berlin/Shop.dpr", "Tokyo/Shop.dpr"],
        ["Kit_D12D.dpk", "Kit_D12R.dpk"],
        ["Grid10.dpr", "Grid11.dpr"],
        ["d29/Kit.dproj", "d29/Kit.lpk"],
        ["a/d28/Kit.dpk", "b/d29/Kit.dpk"],
    ],
    ids=lambda names: names[0],
)
def test_other_numbers_and_names_make_no_family(names):
    assert taken(names) == sorted(names)


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("src/Shop.dproj", Role.PRODUCT),
        ("src/Contest.dproj", Role.PRODUCT),
        ("ShopTests.dproj", Role.TEST),
        ("unittests/Runner.dpr", Role.TEST),
        ("Samples/Basic/App.dpr", Role.DEMO),
        ("tools/Importer/Importer.dpr", Role.TOOL),
        ("Third-Party/Zip/Zip.dpk", Role.FOREIGN),
        ("src/Shop - Copy.dproj", Role.FOREIGN),
    ],
)
def test_names_tell_what_a_project_is_for(name, role):
    assert role_of(ROOT / name, ROOT) is role


def test_the_words_of_the_repositorys_own_name_say_nothing():
    root = PurePosixPath("/tests/TestBench")
    assert role_of(root / "src/TestBench.dproj", root) is Role.PRODUCT
