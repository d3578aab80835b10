"""Exact odds against brute force and icepool, and the referee that finds them."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nap_cli.dice.cards import CardReading, Deck
from nap_cli.dice.die import d
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.referee import exact_odds as odds_module
from nap_cli.engine.referee.exact_odds import OddsReferee
from nap_cli.errors import Refusal, TooCostly
from nap_cli.rulebook.rulebook import PRINTED
from tests.support import odds, ruling

ARMS = ("infantry", "cavalry", "artillery")
HITS_ON = {"artillery": {1}, "cavalry": {2}, "infantry": {3}}
HITS_ON |= {f"special-{arm}": HITS_ON[arm] | {4} for arm in ARMS}

armies = st.lists(st.sampled_from(sorted(HITS_ON)), min_size=1, max_size=3).map(sorted).map(tuple)


@cache
def volley(units, commander):
    """The ways to each number of hits, from every throw and every way to hand out its dice."""
    count = min(len(units) + commander, 4)
    throws = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=count))
    ways = Counter()
    for faces, times in throws.items():
        handed = (zip(order, units, strict=False) for order in permutations(faces))
        ways[max(sum(face in HITS_ON[unit] for face, unit in pairs) for pairs in handed)] += times
    return ways


def after_losses(units, hits):
    left = list(units)
    for _ in range(min(hits, len(units))):
        kinds = [arm for arm in ARMS if arm in left] or [f"special-{arm}" for arm in ARMS]
        left.remove(max(kinds, key=left.count))
    return tuple(left)


def broadside(fleets):
    return Counter(
        sum(face >= 5 for face in faces) for faces in product(range(1, 7), repeat=fleets)
    )


def brute_force(start, attacker_fires, defender_fires, lose, size):
    @cache
    def ends(own, enemy):
        if not (own and enemy):
            return {(size(own), size(enemy)): Fraction(1)}
        dealt, taken, found = attacker_fires(own), defender_fires(enemy), Counter()
        eventful = dealt.total() * taken.total() - dealt[0] * taken[0]
        for (blow, ways), (answer, other_ways) in product(dealt.items(), taken.items()):
            if blow or answer:
                for end, p in ends(lose(own, answer), lose(enemy, blow)).items():
                    found[end] += p * Fraction(ways * other_ways, eventful)
        return dict(found)

    return ends(*start)


def by_icepool(start, attacker_fires, defender_fires, lose, size):
    def one_round(own, enemy):
        if not (own and enemy):
            return own, enemy
        fire = icepool.Die(attacker_fires(own)), icepool.Die(defender_fires(enemy))
        return icepool.map(lambda blow, answer: (lose(own, answer), lose(enemy, blow)), *fire)

    ends = icepool.Die([start]).map(one_round, star=True, repeat="inf")
    ends = ends.map(lambda own, enemy: (size(own), size(enemy)), star=True)
    return {end: Fraction(ways, ends.denominator()) for end, ways in ends.items()}


def left_by_nap(name, attacker, defender, **request):
    facts = {"attacker": attacker, "defender": defender}
    rows = ruling(f"cardless.{name}", facts, odds=True, by="attacker_left,defender_left", **request)
    return {tuple(row["outcome"].values()): Fraction(row["p"]) for row in rows["odds"]}


@settings(max_examples=25)
@given(armies, st.booleans())
def test_a_volley_equals_brute_force(units, commander):
    ways = volley(units, commander)
    expected = {hits: Fraction(count, ways.total()) for hits, count in ways.items()}
    assert odds("cardless.volley", {"units": units, "commander": commander}, "hits") == expected


@settings(max_examples=12)
@given(armies, armies, st.booleans(), st.booleans())
def test_a_battle_equals_brute_force_and_icepool(own, enemy, led, enemy_led):
    fires = (lambda units: volley(units, led)), (lambda units: volley(units, enemy_led))
    fight = (own, enemy), *fires, after_losses, len
    sides = {"units": own, "commander": led}, {"units": enemy, "commander": enemy_led}
    assert left_by_nap("battle", *sides) == brute_force(*fight) == by_icepool(*fight)


@settings(max_examples=10)
@given(st.integers(0, 5), st.integers(1, 5))
def test_a_sea_battle_equals_brute_force_and_icepool(own, enemy):
    fight = (own, enemy), cache(broadside), cache(broadside), lambda n, hits: max(n - hits, 0), int
    found = left_by_nap("sea-battle", {"fleets": own}, {"fleets": enemy})
    assert found == brute_force(*fight) == by_icepool(*fight)


def test_given_choices_are_used_up_round_by_round():
    # One fleet each: after two rounds with no hit, (4/9)², the attacker withdraws.
    fleet, choices = {"fleets": 1}, {"withdraw": ["nobody", "attacker"]}
    assert left_by_nap("sea-battle", fleet, fleet, choices=choices)[1, 1] == Fraction(16, 81)


@pytest.fixture
def referee():
    return OddsReferee(PRINTED, PlayerInputs())


def test_a_fight_that_cannot_end_or_circles_is_refused(referee):
    with pytest.raises(Refusal, match="never end"):
        referee.odds(lambda: referee.rounds(1, lambda n: n, lambda n: n == 0))
    with pytest.raises(TooCostly, match="circles"):
        referee.odds(lambda: referee.rounds(1, lambda n: referee.roll(d(3)), lambda n: n == 3))
    assert referee.odds(lambda: referee.roll(d(2))) == {1: Fraction(1, 2), 2: Fraction(1, 2)}


def test_rolling_until_something_happens_is_refused(referee):
    def until_a_six():
        while referee.roll(d(6)) != 6:
            pass

    with pytest.raises(TooCostly):
        referee.odds(until_a_six)


def test_hopeless_odds_are_refused_long_before_the_limit(monkeypatch):
    branches = []
    monkeypatch.setattr(odds_module, "process_time", lambda: len(branches) / 1000)
    referee = OddsReferee(PRINTED, PlayerInputs())
    with pytest.raises(TooCostly):
        referee.odds(lambda: branches.append([referee.roll(d(6)) for _ in range(12)]))
    assert len(branches) < 3000


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from("0123"), min_size=3, max_size=6), st.integers(1, 3), st.integers(1, 3)
)
def test_two_draws_from_one_deck_equal_brute_force(cards, first, second):
    reading = CardReading("1", *[lambda card: (int(card),)] * 2)
    referee = OddsReferee(PRINTED, PlayerInputs())

    def run():
        one = referee.draw(lambda: Deck("deck", tuple(cards)), first, reading, "")
        return one.total[0], referee.draw(lambda: one.deck, second, reading, "").total[0]

    values, ways = list(map(int, cards)), Counter()
    for hand in combinations(range(len(cards)), first):
        drawn = [values[at] for at in hand]
        left = [value for at, value in enumerate(values) if at not in hand]
        sure, pile = ([], left) if second <= len(left) else (left, drawn)
        for more in combinations(pile, second - len(sure)):
            ways[sum(drawn), sum(sure) + sum(more)] += 1
    assert referee.odds(run) == {both: Fraction(n, ways.total()) for both, n in ways.items()}
