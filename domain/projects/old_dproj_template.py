"""The `.dproj` of a new program for Delphi 2007 to XE: Debug and Release, with no platforms and no unit scopes."""

from domain.builds import versions

_CONSOLE_OPTIONS = """
    <DCC_ConsoleTarget>true</DCC_ConsoleTarget>"""

_VCL_UNITS = """
    <DCCReference Include="Unit1.pas">
      <Form>Form1</Form>
    </DCCReference>"""

_OF_2007 = r"""<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <PropertyGroup>
    <ProjectGuid>{guid}</ProjectGuid>
    <MainSource>{name}.dpr</MainSource>
    <Configuration Condition=" '$(Configuration)' == '' ">Debug</Configuration>
    <Platform Condition=" '$(Platform)' == '' ">AnyCPU</Platform>
    <DCC_DCCCompiler>DCC32</DCC_DCCCompiler>
    <DCC_DependencyCheckOutputName>{name}.exe</DCC_DependencyCheckOutputName>{options}
  </PropertyGroup>
  <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Release|AnyCPU' ">
    <Version>7.0</Version>
    <DCC_DebugInformation>False</DCC_DebugInformation>
    <DCC_LocalDebugSymbols>False</DCC_LocalDebugSymbols>
    <DCC_SymbolReferenceInfo>0</DCC_SymbolReferenceInfo>
    <DCC_Define>RELEASE</DCC_Define>
  </PropertyGroup>
  <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Debug|AnyCPU' ">
    <Version>7.0</Version>
    <DCC_Define>DEBUG</DCC_Define>
  </PropertyGroup>
  <ProjectExtensions>
    <Borland.Personality>Delphi.Personality</Borland.Personality>
    <Borland.ProjectType>VCLApplication</Borland.ProjectType>
    <BorlandProject>
      <BorlandProject xmlns="">
        <Delphi.Personality>
          <Source>
            <Source Name="MainSource">{name}.dpr</Source>
          </Source>
        </Delphi.Personality>
      </BorlandProject>
    </BorlandProject>
  </ProjectExtensions>
  <Import Project="$(MSBuildBinPath)\Borland.Delphi.Targets" />
  <ItemGroup>
    <DelphiCompile Include="{name}.dpr">
      <MainSource>MainSource</MainSource>
    </DelphiCompile>{units}
  </ItemGroup>
</Project>
"""

_OF_2009_TO_XE = r"""<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <PropertyGroup>
    <ProjectGuid>{guid}</ProjectGuid>
    <ProjectVersion>{project_version}</ProjectVersion>
    <MainSource>{name}.dpr</MainSource>
    <Config Condition="'$(Config)'==''">Debug</Config>
    <DCC_DCCCompiler>DCC32</DCC_DCCCompiler>
  </PropertyGroup>
  <PropertyGroup Condition="'$(Config)'=='Base' or '$(Base)'!=''">
    <Base>true</Base>
  </PropertyGroup>
  <PropertyGroup Condition="'$(Config)'=='Release' or '$(Cfg_1)'!=''">
    <Cfg_1>true</Cfg_1>
    <CfgParent>Base</CfgParent>
    <Base>true</Base>
  </PropertyGroup>
  <PropertyGroup Condition="'$(Config)'=='Debug' or '$(Cfg_2)'!=''">
    <Cfg_2>true</Cfg_2>
    <CfgParent>Base</CfgParent>
    <Base>true</Base>
  </PropertyGroup>
  <PropertyGroup Condition="'$(Base)'!=''">
    <DCC_DependencyCheckOutputName>{name}.exe</DCC_DependencyCheckOutputName>{options}
  </PropertyGroup>
  <PropertyGroup Condition="'$(Cfg_1)'!=''">
    <DCC_LocalDebugSymbols>false</DCC_LocalDebugSymbols>
    <DCC_Define>RELEASE;$(DCC_Define)</DCC_Define>
    <DCC_SymbolReferenceInfo>0</DCC_SymbolReferenceInfo>
    <DCC_DebugInformation>false</DCC_DebugInformation>
  </PropertyGroup>
  <PropertyGroup Condition="'$(Cfg_2)'!=''">
    <DCC_Define>DEBUG;$(DCC_Define)</DCC_Define>
  </PropertyGroup>
  <ItemGroup>
    <DelphiCompile Include="{name}.dpr">
      <MainSource>MainSource</MainSource>
    </DelphiCompile>{units}
    <BuildConfiguration Include="Base">
      <Key>Base</Key>
    </BuildConfiguration>
    <BuildConfiguration Include="Release">
      <Key>Cfg_1</Key>
      <CfgParent>Base</CfgParent>
    </BuildConfiguration>
    <BuildConfiguration Include="Debug">
      <Key>Cfg_2</Key>
      <CfgParent>Base</CfgParent>
    </BuildConfiguration>
  </ItemGroup>
  <Import Project="$(BDS)\Bin\CodeGear.Delphi.Targets" Condition="Exists('$(BDS)\Bin\CodeGear.Delphi.Targets')"/>
  <ProjectExtensions>
    <Borland.Personality>Delphi.Personality.12</Borland.Personality>
    <Borland.ProjectType/>
    <BorlandProject>
      <Delphi.Personality>
        <Source>
          <Source Name="MainSource">{name}.dpr</Source>
        </Source>
      </Delphi.Personality>
    </BorlandProject>
    <ProjectFileVersion>12</ProjectFileVersion>
  </ProjectExtensions>
</Project>
"""


def new_old_dproj(name: str, guid: str, is_vcl: bool, compiler_version: float) -> str:
    """`name` is a checked identifier."""
    template = _OF_2007 if compiler_version == versions.DELPHI_2007 else _OF_2009_TO_XE
    return template.format(
        name=name,
        guid=guid,
        project_version="12.2" if compiler_version == versions.DELPHI_XE else "12.0",
        options="" if is_vcl else _CONSOLE_OPTIONS,
        units=_VCL_UNITS if is_vcl else "",
    )
