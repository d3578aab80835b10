"""Forms that other rollers have, each rolled with given dice and with odds worked out by hand."""

from fractions import Fraction

import icepool
import pytest

from nap_cli.dice.odds.distribution import distribution
from nap_cli.dice.parser import parse

D6 = icepool.d6


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("d8r1r2", "2,1,3", 3),
        ("2d6rr1", "1,4,1,2", 6),
        ("d666", "4,1,5", 415),
        ("4dF", "-1,0,1,1", 1),
        ("(d3)d6", "2,4,5", 9),
        ("(d2-1)d6", "1", 0),
        ("abs(d6-d6)", "1,5", 4),
        ("d20%6", "20", 2),
        ("2d6x10", "3,4", 70),
        ("floor(d6/2)", "5", 2),
        ("ceil(d6/2)", "5", 3),
        ("d6//2", "5", 2),
        ("5d6d2", "1,2,3,4,5", 12),
        ("3d6!!kh1", "6,2,3,6,5", 17),
        ("3d6!o", "6,2,3,6", 17),
        ("4d6min2", "1,1,3,6", 13),
        ("4d6mi2ma5", "1,1,3,6", 12),
        ("2d6[fire] + 1 # volley, d6", "3,4", 8),
    ],
)
def test_each_form_is_rolled_as_the_page_says(nap, text, dice, total):
    assert nap.json(f"roll '{text}' --dice={dice}")["total"] == total


@pytest.mark.parametrize(
    ("text", "model"),
    [
        ("d8r1r2", lambda: D6 + 2),
        ("d666", lambda: 100 * D6 + 10 * D6 + D6),
        ("4dF", lambda: 4 @ (icepool.d3 - 2)),
        ("(d3)d6", lambda: icepool.d3 @ D6),
        ("(d3-1)d6cs>=5 + d4", lambda: (icepool.d3 - 1) @ (D6 >= 5) + icepool.d4),
        ("abs(d6-d6)", lambda: abs(D6 - D6)),
        ("d20%d6", lambda: icepool.d20 % D6),
        ("ceil(2d6/3)", lambda: (2 @ D6 + 2) // 3),
        ("4d6min2kh3", lambda: D6.clip(2).highest(4, 3)),
        ("4d6kh3max5", lambda: D6.clip(max_outcome=5).highest(4, 3)),
        ("3d6!o", lambda: 3 @ D6.explode(depth=1)),
        ("3d6!!kh1", lambda: D6.explode(depth=14).highest(3, 1)),
        ("2d6!!cs>=8", lambda: 2 @ (D6.explode(depth=14) >= 8)),
    ],
)
def test_each_form_has_the_odds_that_icepool_gives(text, model):
    odds, expected = distribution(parse(text)), model()
    left_out = Fraction(odds.remainder, odds.denominator)
    assert left_out < Fraction(1, 10**6) if "!!" in text else left_out == 0
    for total in {*odds.weights, *expected}:
        ours = Fraction(odds.weights.get(total, 0), odds.denominator)
        assert 0 <= expected.probability(total) - ours <= left_out


@pytest.mark.parametrize(
    ("text", "warns"),
    [("7d6>=5", True), ("7d6>=7", True), ("7d6>=8", False), ("2d6>12", True), ("2d6>11", False)],
)
def test_a_comparison_that_cannot_go_both_ways_names_cs(nap, text, warns):
    for command in "roll", "odds":
        assert ("cs" in "".join(nap.json(f"{command} '{text}'").get("warnings", []))) == warns


@pytest.mark.parametrize("text", ["d6r1", "2d6x6", "3d6!>5", "5d6cs>=5"])
def test_nap_says_how_it_read_what_roll20_and_foundry_differ_on(nap, text):
    assert "Foundry" in nap(f"roll '{text}'")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d6x", "nap writes !"),
        ("d6xo", "nap writes !o"),
        ("4d6pl1", "dh and dl"),
        ("d2r1r2", "never end"),
        ("d6%0", "divides by zero"),
        ("(d6-2)d6", "below 0"),
        ("(d20000)d6", "10,000 dice"),
        ("floor(d6/2+1)", "one division"),
        ("2d6[fire", "never closed"),
    ],
)
def test_a_fault_is_named(nap, text, cause):
    assert cause in nap.fails(f"roll '{text}'", 2)


def test_times_rolls_again_and_again_as_one_entry(ulm):
    assert ulm.json("roll 2d6+1 --times 3 --dice 1,2,3,4,5,6")["totals"] == [4, 8, 12]
    assert ulm.json("replay")["differences"] == []
    assert "from 1 to 5,000" in ulm.fails("roll 2d6 --times 5001", 2)


def test_a_negative_seed_is_not_its_opposite(nap):
    assert nap.json("roll 9d100 --seed 5")["dice"] != nap.json("roll 9d100 --seed=-5")["dice"]
