"""An IDE's library and variables in the registry, and the Documents folder as Windows knows it."""

import os
from pathlib import Path

from adapters.machine.ide_options import InstalledDelphis
from tests.support.installed_delphi import application, environment_of
from tests.windows.native.machine import BDS, store


def test_each_platform_has_its_library_with_the_ides_variables(registry, tmp_path, start):
    key = rf"{BDS}\23.0"
    store(key, {"RootDir": tmp_path})
    store(rf"{key}\Environment Variables", {"Kit": r"$(BDS)\kit"})
    store(rf"{key}\Environment Variables x64", {"Kit": "other", "Wide": r"$(BDS)\wide"})
    store(rf"{key}\Library\Win32", {"Search Path": r"$(Kit)\narrow"})
    store(rf"{key}\Library\Win64", {"Search Path": r"$(Kit)\$(Platform);", "Browsing Path": "$(Wide)"})
    found = environment_of(start(application(tmp_path / "shop", Platform="Win64")))
    assert found["library_paths"] == [str(tmp_path / "kit" / "Win64"), str(tmp_path / "wide")]
    assert (found["compiler_version"], found["compiler_decided_by"]) == (36, "installed")


def test_delphi_7_has_one_library(registry, tmp_path):
    store(r"Software\Borland\Delphi\7.0", {"RootDir": tmp_path})
    store(r"Software\Borland\Delphi\7.0\Library", {"Search Path": r"$(DELPHI)\Lib"})
    (delphi,) = InstalledDelphis({})()
    assert [(library.platform, library.search_path) for library in delphi.libraries] == [("Win32", r"$(DELPHI)\Lib")]


def test_documents_need_not_lie_in_the_profile(tmp_path):
    (delphi, *_) = InstalledDelphis({**os.environ, "BDS": str(tmp_path / "23.0"), "USERPROFILE": str(tmp_path)})()
    folder = Path(dict(delphi.variables)["BDSCatalogRepository"])
    assert folder.parts[-4:] == ("Embarcadero", "Studio", "23.0", "CatalogRepository")
    assert folder.parents[3].is_dir()
    assert not folder.is_relative_to(tmp_path)
