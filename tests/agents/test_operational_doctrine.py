"""What doctrine must see on a small map of a club's own."""

import json
from random import Random

import pytest

from nap_cli.agents.simple import doctrine_order, machines_order
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from nap_cli.games.common.estimate import chances, features_by_side

ROAD = {"a": ["b"], "b": ["c"], "c": ["d"], "d": ["e"], "e": ["f"], "f": []}
RATINGS = {"strategic": 3, "radius": 2, "tactical": 0}


def road(key):
    return {place: {key: near} for place, near in ROAD.items()}


def played(rules, side, **game):
    """The game once doctrine has given this side's first run of orders."""
    start = position_of(load(json.dumps({"format": 1, "rules": [rules]} | game), "game.yaml"))
    runner = Runner(UntrackedDice(Random(1).random), start.sides)
    position = start.settled(runner)
    assert position.side == side
    while not position.result and position.side == side:
        position = position.take(machines_order(position, doctrine_order, Random(1)), runner)
    return position.state


@pytest.mark.parametrize(
    ("home", "points", "enters"),
    [("ally", 5, False), ("foe", 5, True), ("foe", 1, False), ("own", 1, True)],
)
def test_it_takes_from_an_ally_only_its_own_or_the_conquest_of_one_who_leads(home, points, enters):
    """Its own score is 3, for a place that no enemy can reach."""
    game = played(
        "cardless",
        "own",
        year=1,
        phase="autumn",
        powers={"own": {"sols": 9}, "ally": {"sols": 9, "allies": ["own"]}, "foe": {"sols": 9}},
        provinces=road("adjacent") | {"isle": {}},
        armies={
            "one": {"power": "own", "at": "a", "units": ["infantry"]},
            "two": {"power": "ally", "at": "f", "units": ["infantry"]},
            "three": {"power": "foe", "at": "f", "units": ["infantry"]},
        },
        victory={"last_turn": 1, "objectives": {"b": points, "isle": 3}, "held": {home: ["b"]}},
        play={"first_year": 1, "held": {"b": "ally", "isle": "own"}},
    )
    assert (game.play.held["b"] == "own") == enters


@pytest.mark.parametrize(("hits", "attacks"), [(0, True), (3, False)])
def test_it_does_not_attack_with_units_that_one_more_hit_would_finish(hits, attacks):
    unit = {"nation": "austria", "at": "a", "infantry": 6, "hits": hits}
    game = played(
        "italy",
        "austria",
        initiative="austria",
        areas=road("roads"),
        leaders={"chief": {"nation": "austria", "at": "a", "rank": 1} | RATINGS},
        units={"one": unit, "two": unit, "foe": {"nation": "france", "at": "b", "infantry": 4}},
        victory={"last_turn": 1, "objectives": {"b": 3}, "per_loss": 1},
    )
    assert (game.units["one"].at == "b") == attacks


def test_vedettes_do_not_flock():
    game = played(
        "corps",
        "france",
        fog_of_war=True,
        areas=road("adjacent") | {"f": {"control": "prussia"}},
        corps={
            "own": {"nation": "france", "at": "a", "infantry": 4, "spent": True},
            "foe": {"nation": "prussia", "at": "f", "infantry": 4, "spent": True},
        },
        vedettes={key: {"nation": "france", "at": "a"} for key in ("one", "two")},
        victory={"last_turn": 4, "objectives": {"f": 20}},
    )
    assert len({"a", *(one.at for one in game.vedettes.values())}) == 3


def test_of_three_sides_the_one_beside_an_open_objective_is_the_likeliest():
    ways = {"a": ("b",), "b": ("a",), "c": (), "d": ()}
    strengths = {"near": {"a": 4}, "far": {"c": 4}, "other": {"d": 4}}
    features = features_by_side(strengths, ways, {"b": 5}, {}, dict.fromkeys(strengths, 2), 1)
    found = chances((1, 1, 1), features)
    assert found["near"] > found["far"] == found["other"]
    assert sum(found.values()) == pytest.approx(1)
