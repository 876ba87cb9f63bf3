"""The command lines of MSBuild, dcc32 and lazbuild: making them, and seeing where a given one would write."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from attrs import frozen

from domain.projects.macros import unescaped
from domain.projects.model import Project
from domain.text import console

_LONGEST_COMMAND_LINE = 8000
_WORD = re.compile(r'(?:[^\s"]|"[^"]*"?)++')
_MSBUILD_WORD = re.compile(r'(?:\\[\\"]|[^\s"]|"(?:\\[\\"]|[^"])*+"?)++')
_PROPERTY_SWITCH = re.compile(r"(?:--?|/)(?:p|property):(.*)", re.IGNORECASE)
_OUTPUT_PROPERTY = re.compile(r"DCC_.*Output.*|BRCC_OutputDir|\w*OutputPath|OutDir|IntDir", re.IGNORECASE | re.DOTALL)
_WRITTEN_FILE = re.compile(r"(?:--?|/)(?:(?:pp|preprocess|bl|binarylogger):|.*?[:;]logfile=)([^;]+)", re.IGNORECASE)
_DCC_OUTPUT = re.compile(r"[-/](E|LE|LN|N[0UHOBX]|N(?!S))(.+)", re.IGNORECASE)


@frozen
class Reach:
    """Paths as written, relative to the working directory."""

    outputs: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    configuration: str | None = None
    platform: str | None = None
    writes_beside_sources: bool = True


def for_msbuild(project: Project, full: bool, code_page: int | None) -> tuple[str, ...]:
    facts = project.description
    # Delphi 2007, which wrote no version, calls Win32 AnyCPU and the configuration by its long name.
    is_old = facts.project_version is None
    properties = {
        "Config": facts.configuration,
        "Configuration": facts.configuration if is_old else None,
        "Platform": None if is_old and facts.platform == "Win32" else facts.platform,
        "DCC_CodePage": str(code_page) if code_page and not facts.code_page else None,
        # The compiler then gets its options in a file, however many search paths there are.
        "DCC_ForceExecute": "true",
    }
    switches = ("/nologo", "/noautoresponse", "/verbosity:minimal", "/target:Build" if full else "/target:Make")
    return (str(project.file), *switches, *(f"/p:{name}={_escaped(v)}" for name, v in properties.items() if v))


def for_dcc(main_source: PurePath, full: bool, options: Sequence[str]) -> tuple[str, ...]:
    return ("-Q", "-B" if full else "-M", *options, str(main_source))


def for_lazbuild(project: Project, full: bool, platform: str | None) -> tuple[str, ...]:
    facts = project.description
    mode = facts.configuration if facts.configurations[1:] else None
    cpu, _, system = (platform or "").rpartition("-")
    chosen = (f"--{name}={value}" for name, value in {"build-mode": mode, "cpu": cpu, "os": system}.items() if value)
    return ("--no-write-project", *chosen, *(["--build-all"] if full else []), str(project.file))


def words(line: str) -> tuple[str, ...]:
    """As a Delphi program splits its parameters: quotes group, and a backslash is a backslash."""
    return tuple(word.replace('"', "") for word in _WORD.findall(line))


def dcc_response_file(arguments: Sequence[str]) -> str | None:
    """None if the command line will do."""
    lines = (f'"{word}"\r\n' if " " in word else f"{word}\r\n" for word in arguments)
    return "".join(lines) if _is_too_long(arguments) else None


def msbuild_response_file(arguments: Sequence[str]) -> bytes | None:
    """None if the command line will do. There a quote would get a backslash, and so no longer group `A="b;c"`."""
    if not (_is_too_long(arguments) or any('"' in word for word in arguments)):
        return None
    lines = (word if _MSBUILD_WORD.fullmatch(word) else _quoted(word) for word in arguments)
    return console.for_msbuild("".join(f"{line}\r\n" for line in lines))


def reach_of_msbuild(arguments: Sequence[str]) -> Reach:
    plain = [argument.replace('"', "") for argument in arguments]
    lists = (found[1] for found in map(_PROPERTY_SWITCH.fullmatch, plain) if found)
    pairs = (pair.partition("=") for listed in lists for pair in re.split(r"[;,](?=\s*\w+=)", listed))
    properties = {name.strip().lower(): unescaped(value.strip(" ;")) for name, _, value in pairs}
    outputs = [value for name, value in properties.items() if _OUTPUT_PROPERTY.fullmatch(name)]
    outputs += [found[1] for found in map(_WRITTEN_FILE.match, plain) if found]
    projects = (word for word in plain if word.lower().endswith("proj") and not re.match(r"[-/]+\w+:", word))
    return Reach(tuple(filter(None, outputs)), tuple(projects), properties.get("config"), properties.get("platform"))


def reach_of_dcc(arguments: Sequence[str]) -> Reach:
    sources = tuple(word for word in arguments if _is_source(word))
    switches = (_DCC_OUTPUT.fullmatch(word) for word in arguments if word not in sources)
    outputs = [(found[1].upper(), found[2]) for found in switches if found]
    given = {switch for switch, _ in outputs}
    is_redirected = bool(given & {"E", "LE"} and given & {"N", "N0", "NU"})
    return Reach(tuple(path for _, path in outputs), sources, writes_beside_sources=not is_redirected)


def _is_too_long(arguments: Sequence[str]) -> bool:
    return len(" ".join(arguments)) > _LONGEST_COMMAND_LINE


def _quoted(word: str) -> str:
    """As on a command line of Windows, where backslashes count only before a quote."""
    doubled = re.sub(r'(?<!\\)\\++(?="|\Z)', r"\g<0>\g<0>", word)
    return '"' + doubled.replace('"', '\\"') + '"'


def _is_source(word: str) -> bool:
    return word.lower().endswith((".dpr", ".dpk", ".pas")) if word.startswith("/") else word[:1] not in "-@"


def _escaped(value: str) -> str:
    return re.sub(r"""[%;,="'$@*?\\\x00-\x1f]""", lambda found: f"%{ord(found[0]):02X}", value)
