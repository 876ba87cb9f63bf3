"""The unit scopes that the IDE gives a project that names none."""

_FIRST_WITH_SCOPES = 23.0
_OF_WINDOWS = ("Winapi", "System.Win", "Data.Win", "Datasnap.Win", "Web.Win", "Soap.Win", "Xml.Win")
_COMMON = ("System", "Xml", "Data", "Datasnap", "Web", "Soap")
_OF_VCL = ("Vcl", "Vcl.Imaging", "Vcl.Touch", "Vcl.Samples", "Vcl.Shell")


def default_unit_scopes(compiler_version: float | None, platform: str | None, framework: str | None) -> tuple[str, ...]:
    """Returns them in the order in which the compiler tries them. Before Delphi XE2 there are none."""
    if compiler_version is not None and compiler_version < _FIRST_WITH_SCOPES:
        return ()
    target = (platform or "Win32").lower()
    if not target.startswith("win"):
        return _COMMON
    database_engine = ("Bde",) if target == "win32" else ()
    controls = () if (framework or "").upper() == "FMX" else _OF_VCL
    return (*_OF_WINDOWS, *database_engine, *_COMMON, *controls)
