"""`--even`, on made-up scenarios whose true chances are known."""

from collections import Counter
from math import exp
from random import Random

import pytest

from nap_cli.analysis.study.even import Trial, find_even


def search(chance_at, seed, values=range(41), games=600):
    random, spent = Random(seed), Counter()

    def play(value, runs):
        spent[value] += len(runs)
        won = sum(random.random() < chance_at(value) for _ in runs)
        return Trial({"red": won, "blue": len(runs) - won}, len(runs))

    return find_even("x", list(values), games, play), spent


@pytest.mark.parametrize("slope", [0.3, -0.3])
def test_it_finds_the_even_value_and_spends_its_games_there(slope):
    def chance_at(value):
        return 1 / (1 + exp(slope * (value - 27)))

    searches = [search(chance_at, seed) for seed in range(100)]
    found = [even for even, _ in searches]
    assert sum(abs(even["value"] - 27) <= 1 for even in found) >= 90
    assert sum(even["low"] <= chance_at(even["value"]) <= even["high"] for even in found) >= 90
    assert sum(even["plausible"][0] <= 27 <= even["plausible"][1] for even in found) >= 90
    spent = sum((spent for _, spent in searches), Counter())
    assert spent.total() <= 100 * 600
    assert sum(spent[value] for value in range(24, 31)) > 0.7 * spent.total()


@pytest.mark.parametrize(("chance", "side"), [(0.85, "red"), (0.15, "blue")])
def test_it_names_the_side_that_wins_throughout(chance, side):
    even, spent = search(lambda _: chance, 1)
    assert (even["value"], even["favours"]) == (None, side) and side in even["verdict"]
    assert spent.total() < 300


def test_it_says_when_the_noise_is_larger_than_the_effect():
    found = [search(lambda value: 0.49 + value / 2000, seed)[0] for seed in range(40)]
    assert sum(even["only_noise"] for even in found) >= 34
    assert "noise is larger" in next(even for even in found if even["only_noise"])["verdict"]


def test_a_jump_over_even_is_not_called_even():
    even, _ = search(lambda value: 0.2 if value < 9 else 0.8, 1)
    assert even["value"] in (8, 9) and "quite even" in even["verdict"]


def test_the_command_gives_the_same_answer_on_any_cores(nap):
    nap("new waterloo-1815")
    nap("set victory.last_turn 1")
    line = "simulate game --seed 1 --runs 18 --even victory.start.france=-60..60"
    report = nap.json(f"{line} --jobs 1")
    assert report == nap.json(f"{line} --jobs 2")
    assert -60 < report["even"]["value"] < 60 and report["runs"] <= 18
    one_sided = "simulate game --seed 1 --runs 30 --jobs 1 --even victory.start.france=90..91"
    assert "france wins more throughout" in nap(one_sided)


@pytest.mark.parametrize(
    "flags", ["x", "x=1,2", "x=3..3", "x=1..2 --by winner", "x=1..2 --runs 14"]
)
def test_bad_requests(nap, flags):
    nap("new waterloo-1815")
    assert "--even" in nap.fails(f"simulate game --even {flags}", 2)


@pytest.mark.parametrize("values", ["turn=1..x", "turn=1..99999", "waterloo.cards.deck.0=-9..-1"])
def test_a_wrong_range_is_never_blamed_on_vary(nap, values):
    nap("new waterloo-1815")
    assert "--vary" not in nap.fails(f"simulate game --even {values}", 2)
