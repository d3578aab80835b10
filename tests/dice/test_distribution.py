import re
import sys
from collections import Counter
from fractions import Fraction
from functools import reduce
from itertools import combinations_with_replacement, product
from math import prod

import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from nap_cli.dice.odds.distribution import distribution
from nap_cli.dice.odds.format import fraction_text
from nap_cli.dice.parser import parse
from nap_cli.dice.roll import roll
from nap_cli.errors import DiceError, TooCostly

MILLIONTH = Fraction(1, 1_000_000)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def chances(text):
    weights, denominator, remainder = distribution(parse(text))
    assert list(weights) == sorted(weights)
    assert all(type(total) is int and weight > 0 for total, weight in weights.items())
    assert sum(weights.values()) + remainder == denominator
    assert 0 <= Fraction(remainder, denominator) < MILLIONTH
    assert remainder == 0 or "!" in text
    return {total: Fraction(weight, denominator) for total, weight in weights.items()}


class NeedsDie(Exception):
    pass


class Scripted:
    def __init__(self, faces):
        self.faces = faces

    def throw(self, die, count, purpose="", needs=None):
        if len(self.faces) < count:
            raise NeedsDie(die)
        thrown, self.faces = self.faces[:count], self.faces[count:]
        return list(thrown)


def brute_force(text):
    """Roll every sequence of faces."""
    found, pending = Counter(), [((), 1)]
    while pending:
        faces, one_in = pending.pop()
        try:
            found[roll(parse(text), Scripted(faces)).total] += Fraction(1, one_in)
        except NeedsDie as need:
            options = need.args[0].faces
            pending += [((*faces, face), one_in * len(options)) for face in options]
    return dict(found)


def from_icepool(die):
    return {int(total): Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def joined(*parts):
    return st.tuples(*parts).map(lambda words: "".join(map(str, words)))


def one_of(*words):
    return st.sampled_from(words)


tests = joined(one_of("=", ">=", "<", "!=", ">", "<="), st.integers(1, 3))
keeps = joined(one_of("kh", "kl", "dh", "dl"), one_of(1, 2, 1, 0, 4))
counting = st.just("") | joined(one_of("cs"), tests)
dice = one_of("d2", "d3", "d{1,1,3}", "d{-2,0,7}")
keeping = st.lists(keeps, max_size=2).map("".join)
rerolling_once = joined(one_of("ro"), tests)


@quick
@given(joined(one_of(3, 2, 1, 0), dice, keeping, st.just("") | rerolling_once, keeping, counting))
def test_a_pool_equals_brute_force(text):
    assert chances(text) == brute_force(text)


@quick
@given(
    joined(one_of("", "-"), st.integers(1, 2), dice) | one_of("-7", "5"),
    one_of(*"+-*/<>=", "/^", "<=", ">=", "!=", "min", "max"),
    one_of("2d3", "d{-3,-1,2}", "-2", "(d2*10)", "(d3>1)+1"),
)
def test_operators_equal_brute_force(left, operator, right):
    assume(not (operator.startswith("/") and ">" in right))
    text = f"{operator}({left},{right})" if operator.isalpha() else f"{left}{operator}{right}"
    assert chances(text) == brute_force(text)


# What each modifier makes of one d3, as {the dice it becomes: chance}, for those that it touches.
ON_A_D3 = {
    "r1": {1: {(2,): 1 / 2, (3,): 1 / 2}},
    "ro1": {1: {(1,): 1 / 3, (2,): 1 / 3, (3,): 1 / 3}},
    "r3": {3: {(1,): 1 / 2, (2,): 1 / 2}},
    "!": {3: {(3,) * run + (last,): 3**-run for run in range(1, 18) for last in (1, 2)}},
}
TWO_D3 = {
    hand: (1 + (hand[0] < hand[1])) / 9 for hand in combinations_with_replacement((1, 2, 3), 2)
}
SLICES = {"kh2": slice(-2, None), "kl2": slice(2), "dl1": slice(1, None), "dh1": slice(-1)}


def hands_after(hands, modifier):
    """A plain model of the modifiers over sorted hands, for those that can go on for ever."""
    after = Counter()
    for hand, chance in hands.items():
        if modifier in SLICES:
            after[hand[SLICES[modifier]]] += chance
            continue
        for outcome in product(*(ON_A_D3[modifier].get(f, {(f,): 1}).items() for f in hand)):
            faces = sorted(face for faces, _ in outcome for face in faces)
            after[tuple(faces)] += chance * prod(part for _, part in outcome)
    return after


@quick
@given(st.lists(one_of(*ON_A_D3, *SLICES), min_size=1, max_size=4, unique=True), st.booleans())
def test_endless_modifiers_in_any_order_equal_a_plain_model(modifiers, counted):
    assume(not re.search(r"r\dr\d", "".join(modifiers)))  # tests in a row are one test
    # Rerolling each die of a long run has too many outcomes to list.
    assume("!" not in modifiers or "r3" not in modifiers[modifiers.index("!") :])
    hands = reduce(hands_after, modifiers, TWO_D3)
    expected = Counter()
    for hand, chance in hands.items():
        expected[sum(face > 1 for face in hand) if counted else sum(hand)] += chance
    exact = chances(f"2d3{''.join(modifiers)}{'cs>1' if counted else ''}")
    assert sum(abs(exact.get(total, 0) - expected[total]) for total in {*exact, *expected}) < 1.1e-6


@quick
@given(st.integers(1, 12), st.integers(1, 10), st.integers(0, 6), st.integers(0, 6))
def test_keeping_equals_icepool(number, sides, low, high):
    assume(low + high < number)
    theirs = icepool.d(sides).pool(number)[low : number - high].sum()
    assert chances(f"{number}d{sides}dl{low}dh{high}") == from_icepool(theirs)


D6 = icepool.d6


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("40d6", lambda: 40 @ D6),
        ("50d10kh10", lambda: icepool.d10.highest(50, 10)),
        ("20d6kl7", lambda: D6.lowest(20, 7)),
        ("30dAv", lambda: 30 @ icepool.Die([2, 3, 3, 4, 4, 5])),
        ("3d66", lambda: 3 @ (10 * D6 + D6)),
        ("9d{0,5,1000}", lambda: 9 @ icepool.Die([0, 5, 1000])),
        ("3d100ro1", lambda: 3 @ icepool.d100.reroll([1], depth=1)),
        ("20d6*2-15d8*4", lambda: (20 @ D6) * 2 - (15 @ icepool.d8) * 4),
        ("8d6r<3kh3", lambda: D6.reroll([1, 2], depth="inf").highest(8, 3)),
        ("4d6r1r2", lambda: 4 @ icepool.Die([3, 4, 5, 6])),
        ("20d6ro1cs>=5", lambda: 20 @ (D6.reroll([1], depth=1) >= 5)),
    ],
)
def test_larger_expressions_equal_icepool(text, theirs):
    assert chances(text) == from_icepool(theirs())


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("d6!", lambda: D6.explode(depth=20)),
        ("3d6!", lambda: 3 @ D6.explode(depth=20)),
        ("2d6!>=5", lambda: 2 @ D6.explode([5, 6], depth=30)),
    ],
)
def test_each_listed_total_of_exploding_dice_has_its_whole_chance(text, theirs):
    assert chances(text).items() <= from_icepool(theirs()).items()


def test_an_exploding_die_stops_at_the_first_total_that_leaves_under_a_millionth():
    # Seven sixes and then a 5 or 6 is 1 in 839,808; seven and then a 6 is 1 in 1,679,616.
    assert max(chances("d6!")) == 7 * 6 + 5


def test_keeping_from_an_exploded_pool_agrees_with_icepool():
    theirs = from_icepool(D6.explode_to_pool(4, depth=10).highest(3).sum())
    ours = chances("4d6!kh3")
    assert ours.keys() == theirs.keys()
    assert all(abs(ours[total] - theirs[total]) < MILLIONTH for total in ours)


def test_exploding_pools_share_the_remainder():
    assert sum(chances("+".join(["d6!"] * 8)).values()) > 1 - MILLIONTH


def test_the_longest_sum_needs_no_deep_recursion():
    assert chances("d2" + "+1" * 499) == {500: Fraction(1, 2), 501: Fraction(1, 2)}


def test_a_thousand_dice():
    weights, denominator, _ = distribution(parse("1000d6"))
    assert denominator == sum(weights.values()) == 6**1000
    assert [weights[total] for total in (1000, 1001, 1002, 6000)] == [1, 1000, 500_500, 1]


def test_a_possible_division_by_zero_is_an_error():
    assert chances("6/d{-1,1}") == {-6: Fraction(1, 2), 6: Fraction(1, 2)}
    with pytest.raises(DiceError, match="can come to zero"):
        distribution(parse("6/(d3-2)"))


@pytest.mark.parametrize(
    "text",
    ["10000d1000000", "10000d6", "d1000000*d1000000", "5000d100kh2500", "10000d6dh5000dl4999"],
)
def test_costly_odds_are_refused(text):
    with pytest.raises(TooCostly):
        distribution(parse(text))


def test_fraction_text():
    assert [fraction_text(ways, 16) for ways in (0, 6, 16, -6, 32)] == [
        "0",
        "3/8",
        "1",
        "-3/8",
        "2",
    ]


def test_fraction_text_passes_the_limit_on_printed_digits():
    limit = sys.get_int_max_str_digits()
    assert fraction_text(6, 2 * 10**5000) == "3/1" + "0" * 5000
    assert sys.get_int_max_str_digits() == limit
