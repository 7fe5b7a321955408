import pickle
import sys
from random import Random

import pytest

from mrmr_logic.terms import PrologError, abridged, formatted, read_term
from mrmr_logic.terms.builder import DEEPEST
from tests.commands import run

SHAPES = {
    "brackets": lambda depth: "[" * depth + "a" + "]" * depth,
    "compounds": lambda depth: "f(" * depth + "a" + ")" * depth,
    "left chain": lambda depth: "a" + "-a" * depth,
    "right chain": lambda depth: "a" + ",a" * depth,
    "prefixes": lambda depth: "- " * (depth - 1) + "-a",
}
MODEL_LINES = b"f([a-1, b-2.0]).\n" * 300_000
PAST_THE_LIMITS = {
    "brackets": (b"[" * 500_000 + b"]" * 500_000 + b".", "limit of 10,000 nested"),
    "chain": (b"a" + b"+a" * 200_000 + b".", "limit of 10,000 nested"),
    "prefixes": (b"- " * 200_000 + b"a.", "limit of 10,000 nested"),
    "integer": (b"f(" + b"9" * 2_000_000 + b").", "limit of 4,300 digits"),
    "quote": (b"f('" + MODEL_LINES, "1:3: syntax error: this quote is never closed"),
    "escapes": (b"f('" + b"\\x1" * 1_700_000, "1:3: syntax error: this quote is never closed"),
    "comment": (b"/*" + MODEL_LINES, "1:1: syntax error: this comment is never closed"),
    "junk": (Random(5).randbytes(1_000_000), "is not UTF-8"),
    "zeros": (bytes(1_000_000), "U+0000"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_deepest_term_is_read_written_compared_hashed_and_pickled(shape):
    text = SHAPES[shape](DEEPEST)
    term, same = read_term(text), read_term(text)
    assert str(term) == text
    assert term == same == pickle.loads(pickle.dumps(term))
    assert term != read_term(text.replace("a", "b", 1))
    assert term != read_term("b".join(text.rsplit("a", 1)))
    assert hash(term) == hash(same)
    assert len(abridged(term)) == 60
    assert len(formatted(f"{text}.", pretty=True)) < len(text) + 1000


@pytest.mark.parametrize("shape", SHAPES)
def test_one_level_deeper_is_refused(shape):
    with pytest.raises(PrologError, match="limit of 10,000 nested"):
        read_term(SHAPES[shape](DEEPEST + 1))


def test_integers_have_up_to_4300_digits():
    assert str(read_term("-" + "9" * 4300)) == "-" + "9" * 4300
    for text in ("9" * 4301, "0x" + "f" * 4000, "1r" + "9" * 4301):
        with pytest.raises(PrologError, match="limit of 4,300 digits"):
            read_term(text)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_hostile_input_gets_a_short_answer_within_two_gibibytes(tmp_path, name):
    import resource

    content, cause = PAST_THE_LIMITS[name]
    (tmp_path / "f.pl").write_bytes(content)
    result = run(
        "fmt",
        tmp_path / "f.pl",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
    )
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr
    assert len(result.stderr) < 800
