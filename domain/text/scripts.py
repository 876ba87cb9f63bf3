"""Whether bytes look like another script than that of the code page they are read in. The only detection in DAI.

chardet tells scripts apart well, and the Latin pages badly. So its answer only ever raises a doubt.
"""

import re

from domain.text.encoding import Encoding

_PAGES_BY_DETECTED_NAME = {
    "cp874": 874,
    "cp932": 932,
    "gb18030": 936,
    "cp949": 949,
    "big5hkscs": 950,
    **{f"cp{page}": page for page in range(1250, 1259)},
}
_LATIN = "Latin"
_SCRIPTS = {
    874: "Thai",
    932: "Japanese",
    936: "Simplified Chinese",
    949: "Korean",
    950: "Traditional Chinese",
    1251: "Cyrillic",
    1253: "Greek",
    1255: "Hebrew",
    1256: "Arabic",
}
_WESTERN = 1252
_SAMPLE_BYTES = 16_384
_LEAD_BYTES = 80
_NON_ASCII_STRETCH = re.compile(rb"[\x80-\xff][^\r\n]{0,400}")
_NON_ASCII_LETTERS = re.compile(r"[^\W\x00-\x7f]+")


def script_of(page: int) -> str:
    return _SCRIPTS.get(page, _LATIN)


def likely_page(data: bytes) -> int:
    """Returns the Windows code page that the non-ASCII lines look like. For any Latin text that is 1252."""
    # It takes a tenth of a second to load, and most projects never need it.
    import chardet

    sample = _non_ascii_lines(data)
    found = chardet.detect(sample, include_encodings=_PAGES_BY_DETECTED_NAME, compat_names=False)
    page = _PAGES_BY_DETECTED_NAME.get(found["encoding"] or "", _WESTERN)
    return page if page in _SCRIPTS and _spells_a_word(sample, Encoding(page)) else _WESTERN


def _non_ascii_lines(data: bytes) -> bytes:
    sample = bytearray()
    previous_end = 0
    for stretch in _NON_ASCII_STRETCH.finditer(data):
        lead = data[max(previous_end, stretch.start() - _LEAD_BYTES) : stretch.start()]
        sample += lead.rpartition(b"\n")[2] + stretch[0] + b"\n"
        previous_end = stretch.end()
        if len(sample) > _SAMPLE_BYTES:
            break
    return bytes(sample)


def _spells_a_word(sample: bytes, encoding: Encoding) -> bool:
    """A lone `©` or `è`, or `äöüß`, fits many pages, and chardet then picks any. None makes a word in them."""
    for letters in _NON_ASCII_LETTERS.findall(encoding.decode(sample)):
        is_cased_as_a_word = letters[1:] in (letters[1:].lower(), letters[1:].upper())
        if is_cased_as_a_word and len(encoding.encode(letters)) > 1:
            return True
    return False
