import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.pascal.lexer import BLANKS, Kind, Sieve, tokens

FRAGMENTS = [
    *"{}()*'\"/$#&@.^%1eü \t\r\n\x1a",
    *["(*", "*)", "//", "{$", "'''\n", "\n'''", " asm ", " end ", "{$mode objfpc}", "{$mode delphi}"],
]
sources = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join) | st.text(max_size=30)
seeded = settings(derandomize=True, max_examples=300, deadline=None, database=None)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        *[(Kind.WORD, text) for text in ["Begin", "_a1", "&End", "&&op", "Größe", "名前", "asmx"]],
        *[(Kind.NUMBER, text) for text in ["1", "1_000", "1.5", "1.5E-3", "2e9", "$Ff", "%101", "&17"]],
        *[(Kind.SYMBOL, text) for text in [":=", "<>", "<=", "..", "+=", "(.", "^", "}", "?", '"']],
        *[(Kind.STRING, text) for text in ["''", "''''", "'it''s'", "'{ //'", "'''a'''", "#13", "#$0D"]],
        (Kind.STRING, "'''\n  it's {\n  '''"),
        (Kind.STRING, "''' \r\n'''"),
        (Kind.STRING, "'''\ra\r'''"),
        (Kind.STRING, "'''''\n'''\n'''''"),
        *[(Kind.COMMENT, text) for text in ["{}", "{ ' \n (* }", "(**)", "(*) } *)", "// {", "{ $R+}"]],
        *[(Kind.DIRECTIVE, text) for text in ["{$R *.res}", "(*$HPPEMIT '}'*)"]],
        *[(Kind.UNTERMINATED_STRING, text) for text in ["'", "'a''", "'''", "'''\na\n''"]],
        *[(Kind.UNTERMINATED_COMMENT, text) for text in ["{", "{ a\nb", "(*)", "{$IFDEF"]],
    ],
)
def test_one_token(kind: Kind, text: str) -> None:
    assert list(tokens(f" {text}")) == [(kind, 1, 1 + len(text), text)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", []),
        ("\ufeffa\u3000b\x1a", ["a", "b"]),
        ("\xa0\xa0procedure\xa0Go", ["procedure", "Go"]),
        ("1..2", ["1", "..", "2"]),
        ("1.ToString", ["1", ".", "ToString"]),
        ("1else", ["1", "else"]),
        ("'a'#13#10'b'", ["'a'", "#13", "#10", "'b'"]),
        ("X.&End", ["X", ".", "&End"]),
        ("A<B<C>>", ["A", "<", "B", "<", "C", ">", ">"]),
        ("//a\rb//c\nd//e\r\nf", ["//a", "b", "//c", "d", "//e", "f"]),
        ("'a\rb", ["'a", "b"]),
        ("''''\nb", ["''''", "b"]),
        ("'a'''\nb", ["'a'''", "b"]),
        ("'''\n'''.Trim", ["'''\n'''", ".", "Trim"]),
        ("don't {$ENDIF} a", ["don", "'t ", "{$ENDIF}", "a"]),
        ('asm cmp al,"\'" end', ["asm", "cmp", "al", ",", '"\'"', "end"]),
        ("ASM @@end: @1 END @a", ["ASM", "@@end", ":", "@1", "END", "@", "a"]),
        ("asm a.end @b end", ["asm", "a", ".", "end", "@b", "end"]),
        ("a.asm @b", ["a", ".", "asm", "@", "b"]),
    ],
)
def test_boundaries(source: str, expected: list[str]) -> None:
    assert [token.text for token in tokens(source)] == expected


@pytest.mark.parametrize(
    ("directives", "nested_comments", "nests"),
    [
        ("", None, False),
        ("{$mode objfpc}", None, True),
        ("(*$MODE FPC*)", None, True),
        ("{$mode delphi}", None, False),
        ("{$mode objfpc}{$modeswitch nestedcomments-}", None, False),
        ("{$mode delphi}{$modeswitch nestedcomments}", None, True),
        ("{$mode objfpc}{$modeswitch advancedrecords-}", None, True),
        ("// {$mode objfpc}\n", None, False),
        ("", True, True),
        ("{$mode objfpc}", False, False),
    ],
)
@pytest.mark.parametrize("comment", ["{ a { b } c }", "(* a (* b *) c *)"])
def test_nesting(directives: str, nested_comments: bool | None, nests: bool, comment: str) -> None:
    *_, last = tokens(directives + comment, nested_comments=nested_comments)
    assert (last.text == comment) is nests


@pytest.mark.parametrize("comment", ["{ (* }", "(* { *)", "(* a (*)"])
def test_what_opens_no_inner_comment(comment: str) -> None:
    assert [token.kind for token in tokens(comment, nested_comments=True)] == [Kind.COMMENT]


def test_sieve_finds_whole_words_only() -> None:
    found = Sieve("end").tokens("END bend ends &end @end éend {end} 'end'")
    assert [token.text for token in found] == ["END", "{end}", "'end'"]


@pytest.mark.parametrize("piece", ["{", "(*", "'", "'''\n", " ", "'a' ", '"', "'{$}'", "{{}"])
@pytest.mark.parametrize("nested_comments", [False, True])
def test_long_repetitions_are_read_to_the_end(piece: str, nested_comments: bool) -> None:
    source = piece * 50_001
    read = "".join(token.text for token in tokens(source, nested_comments=nested_comments))
    assert "".join(read.split()) == "".join(source.split())


@seeded
@given(sources)
def test_tokens_are_ordered_and_cover_all_but_blanks(source: str) -> None:
    position = 0
    for token in tokens(source):
        assert position <= token.start < token.end
        assert token.text == source[token.start : token.end]
        assert not source[position : token.start].strip(BLANKS)
        position = token.end
    assert not source[position:].strip(BLANKS)


@seeded
@given(sources)
def test_sieve_agrees_with_tokens(source: str) -> None:
    code = (Kind.WORD, Kind.NUMBER, Kind.SYMBOL)
    expected = [token for token in tokens(source) if token.kind not in code and token.text[0] != "#"]
    assert list(Sieve().tokens(source)) == expected
