"""The option file of a new project for Delphi 5 to 2006. It says little more than which Delphi that is."""

from domain.builds import versions

# Delphi 5 wrote no version. Its files are known by an alignment that is on or off.
_DOF_HEADS = {
    versions.DELPHI_5: "[Compiler]\nA=1\n",
    versions.DELPHI_6: "[FileVersion]\nVersion=6.0\n",
    versions.DELPHI_7: "[FileVersion]\nVersion=7.0\n",
}
_DOF_BODY = "[Directories]\nOutputDir=\nUnitOutputDir=\nSearchPath=\nConditionals=\n"
_BDSPROJ = """<?xml version="1.0" encoding="utf-8"?>
<BorlandProject>
	<PersonalityInfo>
		<Option>
			<Option Name="Personality">Delphi.Personality</Option>
			<Option Name="ProjectType"></Option>
			<Option Name="Version">1.0</Option>
			<Option Name="GUID">{guid}</Option>
		</Option>
	</PersonalityInfo>
	<Delphi.Personality>
		<Source>
			<Source Name="MainSource">{name}.dpr</Source>
		</Source>
		<FileVersion>
			<FileVersion Name="Version">7.0</FileVersion>
		</FileVersion>
		<Compiler>{code_page}
		</Compiler>
		<Directories>
			<Directories Name="OutputDir"></Directories>
			<Directories Name="UnitOutputDir"></Directories>
			<Directories Name="SearchPath"></Directories>
			<Directories Name="Conditionals"></Directories>
		</Directories>
	</Delphi.Personality>
</BorlandProject>
"""


def new_option_file(name: str, guid: str, compiler_version: float) -> tuple[str, str]:
    """Returns its name and its text."""
    if compiler_version in _DOF_HEADS:
        return f"{name}.dof", _DOF_HEADS[compiler_version] + _DOF_BODY
    code_page = '\n\t\t\t<Compiler Name="CodePage"></Compiler>' if compiler_version >= versions.DELPHI_2006 else ""
    return f"{name}.bdsproj", _BDSPROJ.format(name=name, guid=guid, code_page=code_page)
