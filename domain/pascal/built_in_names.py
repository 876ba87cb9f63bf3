"""The names that a compiler declares itself or in every System unit, with the sizes of the plain types."""

from collections.abc import Mapping

from domain.pascal.conditions import MODE

_Symbols = Mapping[str, object]
_SIGNED = {"shortint": 1, "smallint": 2, "longint": 4, "int64": 8, "int8": 1, "int16": 2, "int32": 4}
_UNSIGNED = {"byte": 1, "word": 2, "cardinal": 4, "longword": 4, "uint8": 1, "uint16": 2, "uint32": 4, "uint64": 8}
_OTHER_SIZES = {
    "boolean": 1,
    "bytebool": 1,
    "wordbool": 2,
    "longbool": 4,
    "ansichar": 1,
    "widechar": 2,
    "shortstring": 256,
    "single": 4,
    "double": 8,
    "real48": 6,
    "comp": 8,
    "currency": 8,
    "tdatetime": 8,
    "tguid": 16,
}
_POINTERS = "pointer pchar pansichar pwidechar ansistring widestring unicodestring rawbytestring tobject tclass"
_OF_BOTH = """
    abs addr assert assigned break chr concat continue copy dec delete dispose exclude exit extended false file finalize
    hi high inc include initialize insert length lo low maxint maxlongint new odd olevariant openstring ord pred read
    readln real setlength sizeof slice str string succ text true typeinfo typeof val variant write writeln
"""
_OF_FREE_PASCAL = """
    aligned bitsizeof boolean8 boolean16 boolean32 boolean64 cextended default fail get_frame gettypekind ismanagedtype
    leave objcencode objcprotocol objcselector pack qwordbool readstr typedfile unaligned unpack writestr
"""
_DELPHI_SINCE = {
    **dict.fromkeys(("uint64", "nativeint", "nativeuint"), 15),
    **dict.fromkeys(("unicodestring", "rawbytestring", "int8", "int16", "int32", "uint8", "uint16", "uint32"), 20),
}
_ALWAYS = frozenset(_OF_BOTH.split())
_IN_FREE_PASCAL = frozenset(_OF_FREE_PASCAL.split())


def is_built_in(key: str, defines: _Symbols) -> bool:
    if key in _ALWAYS or (key in _IN_FREE_PASCAL and "fpc" in defines):
        return True
    return size_of(key, defines) is not None and not is_never_declared(key, defines)


def is_never_declared(key: str, defines: _Symbols) -> bool:
    """For the names that sources ask about to tell one compiler from another."""
    if "fpc" in defines:
        return key in ("compilerversion", "rtlversion")
    version = defines.get("compilerversion")
    is_too_new = isinstance(version, int | float) and version < _DELPHI_SINCE.get(key, 0)
    return is_too_new or key.startswith("fpc_")


def size_of(key: str, defines: _Symbols) -> int | None:
    if integer := _integer(key, defines):
        return integer[0]
    if key in _POINTERS.split() or (key == "string" and "$h" in defines):
        return pointer_size(defines)
    if key == "char":
        return 2 if "unicode" in defines and ("fpc" not in defines or "fpc_unicodestrings" in defines) else 1
    if key == "extended":
        return _extended_size(defines)
    return _OTHER_SIZES.get(key)


def range_of(key: str, defines: _Symbols) -> range | None:
    integer = _integer(key, defines)
    if integer is None:
        return None
    size, is_signed = integer
    count = 256**size
    return range(-count // 2, count // 2) if is_signed else range(count)


def value_of(key: str, defines: _Symbols) -> int | None:
    values = range_of({"maxint": "integer", "maxlongint": "longint"}.get(key, ""), defines)
    return values.stop - 1 if values else None


def pointer_size(defines: _Symbols) -> int:
    return 4 if defines.keys().isdisjoint(("cpu64", "cpu64bits", "cpux64")) else 8


def _integer(key: str, defines: _Symbols) -> tuple[int, bool] | None:
    """Returns the size of an integer type, and whether it has a sign."""
    is_free_pascal = "fpc" in defines
    if key == "integer":
        is_short = is_free_pascal and defines.get(MODE, "fpc") in ("fpc", "default", "tp", "macpas")
        return (2 if is_short else 4), True
    if key in ("nativeint", "nativeuint") or (is_free_pascal and key in ("ptrint", "ptruint", "sizeint", "sizeuint")):
        # Before Delphi 2009 these two had 64 bits on a 32-bit system.
        is_old = not is_free_pascal and "unicode" not in defines
        return (8 if is_old else pointer_size(defines)), not key.endswith("uint")
    if key in ("longint", "longword") and "posix64" in defines and not is_free_pascal:
        return 8, key == "longint"
    if is_free_pascal and key in ("dword", "qword"):
        return (4 if key == "dword" else 8), False
    size = _SIGNED.get(key) or _UNSIGNED.get(key)
    return (size, key in _SIGNED) if size else None


def _extended_size(defines: _Symbols) -> int:
    if "fpc" in defines:
        return 10 if "fpc_has_type_extended" in defines else 8
    if "win32" in defines:
        return 10
    is_intel_posix = "posix" in defines and "cpuarm" not in defines
    return 16 if is_intel_posix else 8
