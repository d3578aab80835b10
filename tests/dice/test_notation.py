import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nap_cli.dice.die import RandomThrower
from nap_cli.dice.odds.distribution import distribution
from nap_cli.dice.parser import parse
from nap_cli.dice.roll import total
from nap_cli.errors import DiceError


def odds(text):
    return distribution(parse(text))


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("2W6", "2d6"),
        ("2k6", "2d6"),
        ("2Д6", "2d6"),
        ("4k6k3", "4d6kh3"),
        (" 4 D 6\tKH\u00a03 ", "4d6kh3"),
        ("d%", "1d100"),
        ("d66", "10*d6+d6"),
        ("DAV", "d{2,3,3,4,4,5}"),
        ("d{-1,0,+1}", "d3-2"),
        ("2×d4 − 1", "2*d4-1"),
        ("d6 + -1", "d6-1"),
        ("--d6", "d6"),
        ("3d6k", "3d6kh1"),
        ("3d6dl", "3d6kh2"),
        ("3d6dh", "3d6kl2"),
        ("2d6kh5", "2d6"),
        ("2d6 ge 8", "2d6>=8"),
        ("2d6 le 8", "2d6<=8"),
        ("2d6 gt 8", "2d6>8"),
        ("2d6 lt 8", "2d6<8"),
        ("2d6 ≥ 8", "2d6>=8"),
        ("2d6 == 8", "2d6=8"),
        ("2d6k le 3", "(2d6kh1)<=3"),
        ("2d6kl le 3", "(2d6kl1)<=3"),
        ("5d6 cs ge 5", "5d6cs>=5"),
        ("5d6cs>=5>=2", "(5d6cs>=5)>=2"),
        ("2d6!=7", "(2d6)!=7"),
        ("2d6!!=7", "(2d6!)!=7"),
        ("d6!", "d6!6"),
        ("d{5,1,2}!", "d{5,1,2}!5"),
    ],
)
def test_spellings_agree(written, plain):
    assert odds(written) == odds(plain)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2+3*4", 14),
        ("(2+3)*4", 20),
        ("10-3-2", 5),
        ("-7/2", -4),
        ("-7/^2", -3),
        ("7/^2*2", 8),
        ("1+2>=3", 1),
        ("max(1,5,3)-min(4,2)", 3),
        ("0d6", 0),
        ("3d6dl5", 0),
    ],
)
def test_arithmetic(text, value):
    assert list(odds(text).weights) == [value]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("2 + 1d0", 6, "at least one face"),
        ("d{}", 1, "at least one face"),
        ("1d1!", 3, "never end"),
        ("d{2,2}!", 6, "never end"),
        ("1d6!>=1", 3, "never end"),
        ("1d6r<=6", 3, "never end"),
        ("1d6r!=7", 3, "never end"),
        ("2d6! >= 8", 3, "bracket it"),
        ("2d6!!!", 5, "already explode"),
        ("1d6 / 0", 6, "zero"),
        ("1d6/^(2-2)", 5, "zero"),
        ("2d6+", 4, "Expected a number"),
        ("2d", 2, "faces"),
        ("2d6 1", 4, "between two numbers"),
        ("2d6r", 4, "face or a test"),
        ("2d6cs>=5kh1", 8, "last modifier"),
        ("1+(2d6", 2, "never closed"),
        ("2d6)", 3, "never opened"),
        ("max(2d6)", 7, "two values"),
        ("1<d6<4", 4, "brackets"),
        ("2d6*1.5", 5, "Expected an operator"),
        ("d{1;2}", 3, "comma"),
    ],
)
def test_errors_point_at_the_place(text, column, cause):
    with pytest.raises(DiceError, match=cause) as error:
        parse(text)
    assert str(error.value).split("\n")[1:] == [f"  {text}", f"  {' ' * column}^"]


def test_an_error_shows_an_excerpt_of_a_long_expression_and_no_control_characters():
    with pytest.raises(DiceError) as error:
        parse("1+\n" * 100 + "\x1b[31m" + "+1" * 100)
    _, excerpt, caret = str(error.value).split("\n")
    assert len(excerpt) <= 80
    assert excerpt[caret.index("^") :].startswith("?[31m")


@pytest.mark.parametrize(
    ("allowed", "refused", "limit"),
    [
        ("d2+" * 333 + "1", "d2+" * 333 + "11", "1,000 characters"),
        ("-(" * 50 + "d6" + ")" * 50, "(" * 51 + "d6" + ")" * 51, "50 levels"),
        ("5000d6+5000d6", "5000d6+5001d6", "10,000 dice"),
        ("d1000000", "d1000001", "1,000,000 faces"),
    ],
    ids=["characters", "brackets", "dice", "faces"],
)
def test_limits(allowed, refused, limit):
    assert total(parse(allowed), RandomThrower(random.Random(1).random)) > 0
    with pytest.raises(DiceError, match=limit):
        parse(refused)


PIECES = [*"012d6kw%{},()+-*/^!<>= rİ²٣\n", "2d6", "d66", "dav", "kh", "dl", "ro", "cs", "max("]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=12) | st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_rolled_or_refused_in_three_lines(text):
    try:
        assert type(total(parse(text), RandomThrower(random.Random(1).random))) is int
    except DiceError as error:
        assert len(str(error).splitlines()) == (3 if text.strip() else 1)
