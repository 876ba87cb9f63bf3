"""What a compiler has set before it reads a source: conditional symbols, switches and Free Pascal's mode."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

Defines = Mapping[str, float | str | None]
"""In lower case. A number is a value that `{$IF}` can compare, and a text is that of a macro.

No symbol can start with `$`, so such keys hold the rest: `$r` while `{$R+}` is in force, and those below.
"""
MACROS = "$macro"
MODE = "$mode"
OBJECTIVE_C = "$objectivec"
_HEAP_TRACE = "$heaptrc"

_USUAL_DELPHI = 36.0
_DELPHI_SINCE = {
    14.0: "conditionalexpressions",
    17.0: "nativecode",
    20.0: "unicode",
    23.0: "dcc",
    31.0: "weakref weakintfref",
    34.0: "managed_record",
}
_PLATFORM_SYMBOLS_SINCE = {
    "mswindows": 14.0,
    "assembler": 23.0,
    "cpux86": 23.0,
    "cpu32bits": 29.0,
    "cpu64bits": 29.0,
    "osx": 29.0,
}
_X86, _X64 = "cpux86 cpu386 cpu32bits", "cpux64 cpu64bits"
_ARM32, _ARM64 = "cpuarm cpuarm32 cpu32bits", "cpuarm cpuarm64 cpu64bits"
_POSIX32, _POSIX64 = "posix posix32 pic", "posix posix64 pic externallinker"
_DELPHI_PLATFORMS = {
    "win32": f"mswindows win32 assembler underscoreimportname {_X86}",
    "win64": f"mswindows win64 assembler {_X64}",
    "linux": f"{_POSIX64} linux linux64 elf {_X64}",
    "osx32": f"{_POSIX32} macos macos32 osx assembler align_stack {_X86}",
    "osxarm": f"{_POSIX64} macos macos64 osx osx64 {_ARM64}",
    "osx": f"{_POSIX64} macos macos64 osx osx64 {_X64}",
    "iosdevice32": f"{_POSIX32} externallinker macos macos32 ios ios32 {_ARM32}",
    "iossimulator": f"{_POSIX32} macos macos32 ios ios32 iossimulator {_X86}",
    "iossim": f"{_POSIX64} macos macos64 ios ios64 iossimulator {_ARM64}",
    "ios": f"{_POSIX64} macos macos64 ios ios64 {_ARM64}",
    "android64": f"{_POSIX64} android android64 {_ARM64}",
    "android": f"{_POSIX32} externallinker android android32 {_ARM32}",
}
_COUNTS_REFERENCES = "nextgen autorefcount weakref weakinstref"
"""The mobile compilers, before Delphi 10.4."""
_RTL_VERSIONS = {14.0: 14.2, 18.5: 18.0}
_DELPHI_SWITCHES = "acdghilopvxy"
"""Those that are on by default."""
_SWITCH_PROPERTIES = {
    "dcc_assertionsatruntime": "c",
    "dcc_debuginformation": "d",
    "dcc_extendedsyntax": "x",
    "dcc_fullbooleanevaluations": "b",
    "dcc_generatestackframes": "w",
    "dcc_importeddatareferences": "g",
    "dcc_integeroverflowcheck": "q",
    "dcc_iochecking": "i",
    "dcc_localdebugsymbols": "l",
    "dcc_longstrings": "h",
    "dcc_openstringparams": "p",
    "dcc_optimize": "o",
    "dcc_rangechecking": "r",
    "dcc_runtimetypeinfo": "m",
    "dcc_strictvarstrings": "v",
    "dcc_symbolreferenceinfo": "y",
    "dcc_typedatparameter": "t",
    "dcc_writeableconstants": "j",
}

_USUAL_FREE_PASCAL = "3.2.2"
_FPC = """
    fpc console regcall internal_backtrace str_concat_procs fpc_abi_default fpc_dynarraycopy_fixed fpc_rtti_packset1
    fpc_setbase_used fpc_staticripfixed fpc_variantcopy_fixed
"""
_FPC_HAS = """
    cextended constref cpstring feature_support internal_abs_long internal_bsf internal_bsr internal_rox internal_sar
    membar operator_enumerator resstrinits type_double type_single unicodestring winlikeresources
"""
_FPC_FEATURES = """
    ansistrings classes commandargs consoleio dynarrays dynlibs exceptions exitcode fileio heap initfinal objectivec1
    objects processes random resources rtti softfpu stackcheck textio threading unicodestrings variants widestrings
"""
_UNIX = "unix hasunix fpc_widestring_equal_unicodestring"
_WINDOWS = "windows mswindows fpc_winlikewidestring fpc_no_generic_stack_check fpc_use_tls_directory"
_INDIRECT_ENTRY = "fpc_has_indirect_entry_information"
_FPC_SYSTEMS = {
    "linux": f"{_UNIX} fpc_link_static {_INDIRECT_ENTRY}",
    "android": _UNIX,
    "darwin": f"{_UNIX} bsd {_INDIRECT_ENTRY}",
    "ios": f"{_UNIX} bsd darwin {_INDIRECT_ENTRY}",
    "win32": f"{_WINDOWS} {_INDIRECT_ENTRY}",
    "win64": f"{_WINDOWS} {_INDIRECT_ENTRY} fpc_use_win64_seh fpc_currency_is_int64 fpc_comp_is_int64",
    "wince": "windows under_ce fpc_os_unicode",
    **dict.fromkeys(("freebsd", "netbsd", "openbsd", "dragonfly"), f"{_UNIX} bsd"),
    **dict.fromkeys(("solaris", "aix", "haiku"), _UNIX),
}
_INTEGER_COMP = "fpc_currency_is_int64 fpc_comp_is_int64"
_FPC_PROCESSORS = {
    "i386": "cpu32 cpuint32 cpu386 cpu86 cpu87 cpux86 fpc_has_type_extended",
    "x86_64": "cpu64 cpuint64 cpuamd64 cpux64 cpuathlon64 fpusse64 cpux86_has_cmov cpux86_has_sse2 cpux86_has_sseunit "
    "fpc_has_rip_relative fpc_has_internal_abs_int64 fpc_has_type_extended",
    "aarch64": f"cpu64 cpuint64 {_INTEGER_COMP}",
    "arm": f"cpu32 cpuint32 {_INTEGER_COMP}",
    "powerpc": f"cpu32 cpuint32 cpupowerpc32 {_INTEGER_COMP}",
    "powerpc64": f"cpu64 cpuint64 cpupowerpc {_INTEGER_COMP}",
}
_BIG_ENDIAN = ("powerpc", "powerpc64", "sparc", "sparc64", "m68k", "mips")
_FPC_SWITCHES = "gijvx"
_FPC_MODE_OPTIONS = {"-S2": "objfpc", "-Sd": "delphi", "-So": "tp"}
_FPC_LETTER_OPTIONS = {
    "-S": {"m": MACROS, "a": "$c", "h": "$h", "y": "$t"},
    "-C": {"r": "$r", "o": "$q", "i": "$i", "t": "$s"},
}
_MODE_SYMBOLS = {
    "objfpc": ("fpc_objfpc",),
    "delphi": ("fpc_delphi",),
    "delphiunicode": ("fpc_delphi", "fpc_unicodestrings", "unicode"),
    "tp": ("fpc_tp",),
    "macpas": ("fpc_macpas",),
    "iso": ("fpc_iso",),
}
_MODE_UNITS = {
    "objfpc": ("objpas",),
    "delphi": ("objpas",),
    "delphiunicode": ("uuchar", "objpas"),
    "macpas": ("macpas",),
    "iso": ("iso7185",),
}


def delphi_defines(
    platform: str | None, compiler_version: float | None = None, properties: Iterable[tuple[str, str]] = ()
) -> dict[str, float | str | None]:
    """Returns those of Delphi 5 (13.0) or later; by default of Delphi 12. A project's `properties` set switches."""
    version = compiler_version or _USUAL_DELPHI
    chosen = (platform or "win32").lower()
    of_platform = next((names for start, names in _DELPHI_PLATFORMS.items() if chosen.startswith(start)), "")
    names = [name for name in of_platform.split() if version >= _PLATFORM_SYMBOLS_SINCE.get(name, 0)]
    names += [name for since, added in _DELPHI_SINCE.items() if version >= since for name in added.split()]
    # Delphi 2007 is both VER180 and VER185.
    names += [f"ver{int(version)}0", f"ver{round(version * 10)}"]
    if chosen.startswith(("ios", "android")) and version < 34:
        names += _COUNTS_REFERENCES.split()
    defines: dict[str, float | str | None] = dict.fromkeys([*names, *_delphi_switches(version, properties)])
    if version >= 14:
        defines |= {"compilerversion": version, "rtlversion": _RTL_VERSIONS.get(version, version)}
    return defines


def _delphi_switches(version: float, properties: Iterable[tuple[str, str]]) -> list[str]:
    switches = dict.fromkeys(_DELPHI_SWITCHES, True) | {"j": version < 14}
    for name, value in properties:
        if letter := _SWITCH_PROPERTIES.get(name.lower()):
            switches[letter] = value.lower() not in ("false", "0")
    return [f"${letter}" for letter, is_on in switches.items() if is_on]


def free_pascal_defines(
    processor: str, system: str, version: str | None = None, options: Iterable[str] = ()
) -> dict[str, float | str | None]:
    """Returns those of Free Pascal 3.2.2, or of `version`. `options` are as on its command line."""
    numbers = [int(number) for number in re.findall(r"\d+", version or _USUAL_FREE_PASCAL)]
    major, release, patch = [*numbers, 0, 0, 0][:3]
    order = "big" if processor in _BIG_ENDIAN else "little"
    names = (
        f"{_FPC} {system} {_FPC_SYSTEMS.get(system, '')} cpu{processor} {_FPC_PROCESSORS.get(processor, '')}".split()
    )
    names += [f"ver{major}", f"ver{major}_{release}", f"ver{major}_{release}_{patch}"]
    names += [f"endian_{order}", f"fpc_{order}_endian"]
    names += [f"fpc_has_{name}" for name in _FPC_HAS.split()]
    names += [f"fpc_has_feature_{name}" for name in _FPC_FEATURES.split()]
    names += [f"${letter}" for letter in _FPC_SWITCHES]
    defines: dict[str, float | str | None] = dict.fromkeys(names)
    if system == "win64":
        defines.pop("fpc_has_type_extended", None)
    defines |= {"fpc_version": major, "fpc_release": release, "fpc_patch": patch}
    defines["fpc_fullversion"] = major * 10_000 + release * 100 + patch
    defines["fpc_stackalignment"] = 4 if system == "win32" else 16
    for option in options:
        _obey_option(defines, option)
    return defines


def implied_units(defines: Mapping[str, object], unit: str, is_program: bool) -> list[str]:
    """Returns the units that one of this name uses without naming them, the strongest first."""
    if "fpc" not in defines:
        names = ["sysinit", "system"]
    else:
        names = [*_MODE_UNITS.get(str(defines.get(MODE)), ()), "system"]
        names = ["objcbase", "objc", *names] if OBJECTIVE_C in defines else names
        names = ["heaptrc", *names] if is_program and _HEAP_TRACE in defines else names
    return names[names.index(unit) + 1 :] if unit in names else names


def set_mode(defines: dict[str, Any], mode: str) -> None:
    """Puts Free Pascal into a mode, with the symbols and the kind of strings that go with it."""
    for symbol in _MODE_SYMBOLS.get(str(defines.get(MODE)), ()):
        defines.pop(symbol, None)
    defines.update(dict.fromkeys(_MODE_SYMBOLS.get(mode, ())))
    defines[MODE] = mode
    if mode.startswith("delphi"):
        defines["$h"] = None
    else:
        defines.pop("$h", None)


def _value_of_option(text: str, is_macro: bool) -> float | str | None:
    """Without `-Sm` before it, `-dName:=5` gives a value to `{$IF}` alone."""
    if is_macro:
        return text
    if text.isascii() and text.isdigit():
        return int(text[:20])
    return {"true": True, "false": False}.get(text.lower())


def _obey_option(defines: dict[str, float | str | None], option: str) -> None:
    kind, rest = option[:2], option[2:]
    if kind == "-d":
        name, sign, text = rest.partition(":=")
        defines[name.lower()] = _value_of_option(text, MACROS in defines) if sign else None
    elif kind == "-u":
        defines.pop(rest.lower(), None)
    elif kind == "-M" or option in _FPC_MODE_OPTIONS:
        set_mode(defines, _FPC_MODE_OPTIONS.get(option, rest.lower()))
    elif kind == "-g" and not rest.startswith("-"):
        defines["$d"] = None
        if "h" in rest and not rest.endswith("-"):
            defines[_HEAP_TRACE] = None
    elif kind in _FPC_LETTER_OPTIONS:
        # A capital starts an option with a value of its own, as in -CpCOREAVX.
        for letter, minus in re.findall("([a-z])(-?)", re.split("[A-Zpf]", rest)[0]):
            key = _FPC_LETTER_OPTIONS[kind].get(letter)
            if key and minus:
                defines.pop(key, None)
            elif key:
                defines[key] = None
