import pytest

from mrmr_logic.terms import PrologError, decode, parse_terms, read_term


def error_of(text):
    with pytest.raises(PrologError) as caught:
        parse_terms(text, "f.pl")
    return caught.value


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("a(1)\nb(2).", "1:5", "a dot or a comma is missing"),
        ("a([1\n2]).", "1:5", "a comma or a closing bracket is missing"),
        ("a(1)\n", "1:5", "does not end with a dot"),
        ("abc([1).", "1:7", "close the [ at line 1, column 5"),
        ("abc(1.\nb.", "1:6", "close the ( at line 1, column 4"),
        ("a([1,", "1:6", "the text ends here"),
        ("a :-\n", "1:5", "the text ends here"),
        ("a(1)).", "1:5", "has no ( before it"),
        ("a([1,]).", "1:6", "one too many"),
        ("a([1|]).", "1:6", "expected a term before this ]"),
        ("a([1|b,c]).", "1:7", "one tail"),
        ("a(b|c).", "1:4", "needs brackets"),
        ("a (1).", "1:3", "no space"),
        ("Top(1).", "1:4", "is a variable"),
        ("a(petal width).", "1:9", "needs quotes"),
        ("a(1st).", "1:3", "starts with a digit"),
        ("a(.5).", "1:3", "digit before its point"),
        ("a(sepal.width).", "1:8", "quote a name"),
        ("a('don't').", "1:8", "write it as \\'"),
        ("a('b).\nc('d').", "1:3", "not closed on its line"),
        ("a('b).\nc.", "1:3", "quote is never closed"),
        ("a. /* b.", "1:4", "comment is never closed"),
        ("a(‘b’).", "1:3", "typographic"),
        ("a('C:\\data').", "1:6", "\\d is not an escape"),
        ("a('\\xD800\\').", "1:4", "not a Unicode character"),
        ("a(X <= 1).", "1:5", "spells it =<"),
        ("a([b--1]).", "1:5", "write - - with a space"),
        ("a = b = c.", "1:7", "add brackets"),
        ("a = \\+ b.", "1:5", "add brackets"),
        ("a([1, 1.0e999]).", "1:7", "too large for a float"),
        ("a(1r0).", "1:3", "divides by zero"),
        ("a(2'12).", "1:3", "base 2"),
        ("a(\u200bb).", "1:3", "U+200B"),
    ],
)
def test_a_syntax_error_names_its_place_and_cause(text, place, cause):
    first_line = str(error_of(text)).split("\n")[0]
    assert first_line.startswith(f"f.pl:{place}: syntax error: ")
    assert cause in first_line


def test_the_caret_allows_for_tabs_wide_characters_and_escapes():
    assert str(error_of("a.\n\tf('温\x1b' x).")).split("\n")[1:] == [
        "    f('温\\x1b' x).",
        "               ^",
    ]


def test_a_long_line_is_shown_around_the_fault():
    _, line, caret = str(error_of(f"f([{'a,' * 500}b c{',a' * 500}]).")).split("\n")
    assert len(line) < 90
    assert line[caret.index("^")] == "c"


def test_bytes_that_are_not_utf8_are_placed():
    with pytest.raises(PrologError, match=r"f\.pl:2:5: syntax error: byte 0xF6 is not UTF-8"):
        decode("a.\r\nb(größe).".encode("latin-1"), "f.pl")


@pytest.mark.parametrize("text", ["", "% nothing", "a. b."])
def test_read_term_wants_exactly_one_term(text):
    with pytest.raises(PrologError, match=r"expected (a|one) term"):
        read_term(text)
