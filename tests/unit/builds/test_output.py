"""A process's output keeps its offsets, however it is cut into pieces and whenever it is read."""

import random

import pytest

from domain.builds.output import Capture
from domain.text.console import ConsoleDecoder, console_text, string_in_memory

PRINTED = "".join(f"\x1b[31m表示 {number}\x1b[0m\r\n50%\r\r\n" for number in range(200))
PLAIN = "".join(f"表示 {number}\n50%\n" for number in range(200))


@pytest.mark.parametrize("limit", [100, 100_000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_each_offset_always_means_the_same_character(encoding, limit):
    chance, data = random.Random(7), PRINTED.encode(encoding)
    capture = Capture(ConsoleDecoder(932), limit)
    while data:
        size = chance.randint(1, 9)
        capture.add(data[:size])
        data = data[size:]
        output = capture.output()
        for offset, text in (output.part(chance.randint(0, output.length), 30), output.end(30)):
            assert text == PLAIN[offset : offset + len(text)]
    capture.close()
    output = capture.output()
    assert (output.length, len(output.head + output.tail)) == (len(PLAIN), min(limit, len(PLAIN)))


def test_a_part_stops_at_the_gap_and_the_next_starts_behind_it():
    capture = Capture(ConsoleDecoder(1252), 6)
    capture.add(b"0123456789")
    output = capture.output()
    assert [output.part(offset, 9) for offset in (1, 3, 8, 99)] == [(1, "12"), (7, "789"), (8, "89"), (10, "")]
    assert output.text == "012\n[4 characters left out]\n789"


def test_later_ansi_leaves_the_utf8_that_was_read_as_it_was():
    capture = Capture(ConsoleDecoder(1252))
    capture.add("Größe\n".encode())
    first = capture.output()
    capture.add("Maß\n".encode("cp1252"))
    assert (first.text, first.code_page) == ("Größe\n", 65001)
    assert (capture.output().text, capture.output().code_page) == ("Größe\nMaß\n", 1252)


@pytest.mark.parametrize("text", ["café", "ÿ", "ï»", ""])
def test_a_last_byte_that_could_begin_something_else_is_not_lost(text):
    assert console_text(text.encode("cp1252"), 1252) == text


def test_a_string_in_memory_has_no_bom_and_may_be_cut():
    assert string_in_memory("ÿþab".encode("cp1252"), 0, 1252) == "ÿþab"
    assert string_in_memory("öö".encode()[:3], 0, 1252, is_cut=True) == "ö"
    assert string_in_memory("ж".encode("cp1251"), 1251, 1252) == "ж"
