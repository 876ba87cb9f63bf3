"""A Delphi that `BDS` names, with the options that its IDE writes for MSBuild, and projects to read with it."""

from tests.support.projects import put


def properties(**values):
    return "".join(f"<{name}>{value}</{name}>" for name, value in values.items())


def application(folder, uses="", body="", **values):
    """`App.dproj` with these properties, and its main source."""
    put(folder / "App.dpr", f"program App;\r\n{f'uses {uses};' if uses else ''}\r\nbegin\r\n{body}\r\nend.\r\n")
    group = properties(**{"MainSource": "App.dpr", "ProjectVersion": "20.1", **values})
    return put(folder / "App.dproj", f"<Project><PropertyGroup>{group}</PropertyGroup></Project>")


def install_delphi(monkeypatch, folder, libraries=None, version="23.0", **own_variables):
    """`libraries` has the properties of each platform. Returns the folder of the IDE's options."""
    options = folder / "roaming" / "Embarcadero" / "BDS" / version
    groups = "".join(
        f"<PropertyGroup Condition=\"'$(Platform)'=='{platform}'\">{properties(**values)}</PropertyGroup>"
        for platform, values in (libraries or {}).items()
    )
    put(options / "EnvOptions.proj", f"<Project>{groups}</Project>")
    own = properties(**own_variables)
    put(options / "environment.proj", f"<Project><PropertyGroup>{own}</PropertyGroup></Project>")
    (folder / version).mkdir(exist_ok=True)
    monkeypatch.setenv("BDS", str(folder / version))
    monkeypatch.setenv("APPDATA", str(folder / "roaming"))
    return options


def environment_of(server, **arguments):
    return server.call("project_context", **arguments)["environment"]
