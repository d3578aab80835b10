"""Doctrine, search, advice and simulated games."""

from random import Random

import pytest
from attrs import evolve

from nap_cli.agents.seats import agent_for, machines_order
from nap_cli.analysis.advice import advice_for
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import Runner
from nap_cli.gamefile.led import position_of
from nap_cli.games.common.outlook import best_first
from tests.conformance import example

HIDDEN_TRACKS = ("hidden_tracks: false", "hidden_tracks: true")


def some_way_in(game, orders):
    runner, random = Runner(UntrackedDice(Random(1).random)), Random(1)
    position = position_of(game).settled(runner)
    while orders > 0 or position.state.play.pending:
        position = position.take(machines_order(position, agent_for("doctrine"), random), runner)
        orders -= 1
    return position


def with_weaker_enemy(position):
    """The same game, but that the other side's corps are worn out."""
    state, side = position.state, position.side
    if hasattr(state, "vedettes"):
        worn = {k: evolve(one, fatigue=3) for k, one in state.corps.items() if one.nation != side}
    else:
        worn = {k: evolve(one, cohesion=5) for k, one in state.corps.items() if one.side != side}
    return Position(position.rules, evolve(state, corps={**state.corps, **worn}))


@pytest.mark.parametrize(
    ("game", "orders"), [(["saale-1806"], 22), (["waterloo-1815", HIDDEN_TRACKS], 1)]
)
def test_what_a_side_cannot_see_changes_neither_its_orders_nor_its_advice(game, orders):
    real = some_way_in(example(*game), orders)
    side, other = real.side, with_weaker_enemy(real)
    assert other.state != real.state and other.view(side) == real.view(side)

    for seat in ("doctrine", "search:12"):
        chosen = [machines_order(one, agent_for(seat), Random(2)) for one in (real, other)]
        assert [option.text for option in chosen[0]] == [option.text for option in chosen[1]]
    advice = [advice_for(one, side, effort=8, seed=3)["advice"] for one in (real, other)]
    assert advice[0] == advice[1]
    assert advice[0] and all(row["low"] is row["high"] is None for row in advice[0])


def test_advice_is_legal_ranked_and_within_its_intervals(nap):
    nap("new waterloo-1815")
    report = nap.json("advise --seed 1 --effort 24")
    chances = [row["probability"] for row in report["advice"]]
    assert report["side"] == "france" and chances == sorted(chances, reverse=True)
    assert all(row["low"] <= row["probability"] <= row["high"] for row in report["advice"])
    nap(f"play '{report['advice'][0]['order']}'")


@pytest.mark.parametrize(("lead", "chance"), [(-900, 0), (900, 1)])
def test_advice_gives_what_playing_out_gives_and_no_certainty(nap, lead, chance):
    nap("new waterloo-1815")
    nap(f"set victory.start.france {lead}")
    nap("set victory.sudden []")
    nap("set victory.last_turn 1")
    for row in nap.json("advise --seed 1 --effort 6")["advice"]:
        assert row["probability"] == chance and row["high"] - row["low"] > 0.1
    assert ("at least" if chance else "at most") in nap("advise --effort 6")


def test_there_is_no_advice_before_the_first_roll(nap):
    nap("new danube-1809")
    assert nap.json("advise")["advice"] == []
    assert "dice or cards come first" in nap("advise")


@pytest.mark.parametrize(
    ("vary", "hint"),
    [("victory.objectives.brusels=1,9", "brussels"), ("victory.start.frnace=1,2", "france")],
)
def test_a_misspelt_name_in_a_sweep_is_refused(nap, vary, hint):
    nap("new waterloo-1815")
    assert f"Did you mean {hint}?" in nap.fails(f"simulate game --runs 2 --vary {vary}", 2)


def test_a_study_tells_of_what_cannot_matter(nap):
    nap("new waterloo-1815")
    nap("set victory.objectives.brusels 9")
    report = nap.json("simulate game --runs 1 --jobs 1 --vary cardless.doctrine.aggression=50")
    misspelt, unread = report["warnings"]
    assert "brussels" in misspelt and "cardless.doctrine.aggression was never read" in unread


def test_a_seed_gives_the_same_games_on_any_number_of_cores(nap):
    nap("new waterloo-1815")
    one, two = (nap(f"simulate game --runs 8 --seed 1 --csv --jobs {jobs}") for jobs in (1, 2))
    assert one == two


def test_a_sweep_varies_the_file_and_the_house_rules(nap):
    nap("new cardless-1809")
    table = nap("simulate game --runs 4 --seed 1 --by winner --vary victory.start.britain=-99,99")
    losing, winning = (line for line in table.splitlines() if "99 " in line)
    assert losing.split()[1:] != winning.split()[1:]
    assert "50" in nap("simulate game --runs 2 --seed 1 --vary cardless.doctrine.aggression=50,100")


@pytest.mark.parametrize("name", ["cardless-1809", "italy-1796", "danube-1809"])
def test_search_gives_legal_orders(name):
    position = some_way_in(example(name), 6)
    options = machines_order(position, agent_for("search:6"), Random(1))
    assert position.take(options, Runner(UntrackedDice(Random(1).random))).state != position.state


@pytest.mark.parametrize("seat", ["doctrine", "search:1"])
def test_a_seat_lets_its_own_numbers_rank_doctrines_orders(seat, monkeypatch):
    position = some_way_in(example("waterloo-1815"), 0)
    orders = [(one.text,) for one in position.first_step.options if not one.is_step][:1]
    drawn = []

    def varied(view, rules, decision, random):
        drawn.append(random)
        return orders

    monkeypatch.setattr(position.play, "varied_preferences", varied, raising=False)
    chosen = machines_order(position, agent_for(seat), random := Random(1))
    assert ((chosen[0].text,), drawn) == (orders[0], [random])


@pytest.mark.parametrize("name", ["waterloo-1815", "saale-1806", "italy-1796", "cardless-1809"])
def test_no_operational_scenario_hands_out_points(name):
    assert not position_of(example(name)).state.victory.start


def test_only_orders_that_gain_nearly_the_most_may_come_first():
    weighed = [(10, ("best",)), (9, ("near",)), (6, ("far",)), (-1, ("bad",))]
    ranked = [best_first(weighed, ("pass",), Random(seed)) for seed in range(40)]
    assert {paths[0] for paths in ranked} == {("best",), ("near",)}
    assert all(paths[3:] == [("pass",), ("bad",)] for paths in ranked)
