"""What must hold over many battles. NAP_BATTLES=1000 plays the full count."""

import json
from random import Random
from typing import get_args

import pytest
from attrs import evolve

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.execute import perform
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.gamefile.load import load
from nap_cli.games.campaign.land.battle.whole_orders import HAND_OVER_ID
from nap_cli.games.campaign.land.procedures import battle
from nap_cli.games.campaign.state.pieces import UnitType
from nap_cli.records.load import read
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulebook.usage_tracking import tracking_overrides
from tests.games.campaign.land.fields import RandomPlayer, house, sample

BOARDS = ["line", "lanes"]
TYPES = get_args(get_args(UnitType)[0])
ARMY = {
    "command": 6,
    "units": ["guard", "7 infantry", "2 light-cavalry", "2 artillery", "horse-artillery"],
}


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("shuns", [(), ("retreat", "done", "pass", "pass-all", "reserve", "back")])
def test_doctrine_beats_random_play(board, shuns):
    """The second opponent is the harder: it fills its line, never passes and never retreats."""
    runs, wins = sample(60), 0
    for seed in range(runs):
        random_side, doctrine_side = ["attacker", "defender"][:: 1 if seed % 2 else -1]
        sides = {"attacker": ARMY, "defender": ARMY, "board": board, "players": random_side}
        referee = RandomPlayer(seed, shuns=shuns, checks=False)
        wins += referee.resolve(battle.PROCEDURE, read(battle.Facts, sides)).winner == doctrine_side
    print(f"{board}, shunning {shuns}: doctrine wins {wins} of {runs}")
    assert wins >= 0.75 * runs


def random_game(seed, board, most=12):
    """Three forces meet one, some of them late, with any units and generals."""
    rng = Random(seed)

    def force(nation, least, **more):
        kinds = rng.choices(TYPES, k=rng.randint(least, most))
        units = [
            {"type": kind, "cv": rng.choice([None, 0, 3, 6]), "skirmishers": rng.random() < 0.2}
            for kind in kinds
        ]
        units[0]["count"] = rng.choice([1, 1, 2, 3] + [40] * (seed % 25 == 24))
        generals = [{"command": rng.randint(1, 12)} for _ in range(rng.randint(0, 2))]
        return {"nation": nation, "at": "field", "units": units, "generals": generals, **more}

    least = 8 if board == "lanes" else 1
    forces = {
        "main": force("france", least, **{"from": "west", "attacking": True}),
        "holder": force("austria", least),
    }
    if rng.random() < 0.4:
        forces["wing"] = force("france", 1, **{"from": "north", "forced_march": True})
    if rng.random() < 0.3:
        forces["main"]["generals"].append({"name": "Napoleon", "command": 12})
    exits = ["west", "north"] + ["east"] * (rng.random() < 0.9)
    game = {
        "format": 1,
        "rules": ["campaign", "land"],
        "nations": {
            "france": {"controlled": True, "en_grandes_bandes": rng.random() < 0.5},
            "austria": {"controlled": True},
        },
        "regions": {"field": {"adjacent": exits}, "west": {}, "north": {}, "east": {}},
        "forces": forces,
    }
    options = {
        "campaign.battle-size.always_line": board == "line",
        "land.turn-order.countdown": seed % 5 == 4,
    }
    return load(json.dumps(game), "game.json").states["campaign"], house(options)


def units_of(game, nation):
    return sum(force.size for force in game.forces.values() if force.nation == nation)


@pytest.mark.parametrize("board", BOARDS)
def test_random_battles_end_within_the_limits_with_every_unit_accounted_for(board):
    for seed in range(sample(50)):
        game, rules = random_game(seed, board)
        referee = RandomPlayer(seed, rules, shuns=("retreat",) * (seed % 2))
        players = ["both", "both", "attacker", "defender", "none"][seed // 5 % 5]
        result, after = perform(
            referee, battle.PROCEDURE, game, battle.Names("main", "holder"), players=players
        )
        assert result.finished and not after.battles and referee.fight.board == board
        assert (result.winner == "none") <= bool(after.game_over)
        assert units_of(after, "france") == units_of(game, "france") - result.attacker_losses
        assert units_of(after, "austria") == units_of(game, "austria") - result.defender_losses
        still_there = {force.nation for force in after.forces.values() if force.at == "field"}
        assert len(still_there) < 2 or result.winner == "none"


def fight_on(game, rules, chance, answers=(), players="both"):
    referee = Referee(rules, chance, PlayerInputs({"choose": answers}))
    names = battle.Names("main", "holder")
    return *perform(referee, battle.PROCEDURE, game, names, players=players), referee.paused


def through_the_file(game):
    """The battle is JSON in between, so nothing lasts that the file would not hold."""
    battles = {
        key: evolve(one, fight=json.loads(json.dumps(one.fight)))
        for key, one in game.battles.items()
    }
    return evolve(game, battles=battles)


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("by", ["doctrine", "whim"])
def test_a_battle_stopped_at_every_choice_ends_as_the_unbroken_one(board, by):
    for seed in range(2, 2 + max(3, sample(0) // 25)):
        start, rules = random_game(seed, board, most=9)
        chance, whim, answers = DiceSource(Random(seed).random), Random(seed), []
        result, game, paused = fight_on(start, rules, chance)
        while paused:
            texts = [one.text for one in paused.options if one.text != HAND_OVER_ID]
            answers.append(paused.advice if by == "doctrine" else whim.choice(texts))
            result, game, paused = fight_on(through_the_file(game), rules, chance, answers[-1:])

        unbroken = DiceSource(Random(seed).random)
        orders = ((), "none") if by == "doctrine" else (answers, "both")
        assert fight_on(start, rules, unbroken, *orders) == (result, game, None)
        assert unbroken.fallen == chance.fallen


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("changes", [{}, {"land.attack.hits_on": 90, "land.countdown": True}])
def test_a_simulated_battle_is_the_explained_one_die_for_die(board, changes):
    sides = {"attacker": ARMY, "defender": ARMY | {"command": 9}, "board": board}
    for seed in range(max(3, sample(0) // 25)):
        runs = []
        for kind in (ExplainingReferee, Referee):
            referee = kind(house(changes), DiceSource(Random(seed).random), PlayerInputs())
            with tracking_overrides() as marks:
                result = referee.resolve(battle.PROCEDURE, read(battle.Facts, sides))
            runs.append((result, referee.dice_source.fallen, set(marks)))
        assert runs[0] == runs[1]


def test_house_rules_reach_doctrine_whatever_it_has_weighed_before():
    facts = read(battle.Facts, {"attacker": ARMY, "defender": ARMY, "board": "line"})
    harmless = {"land.attack.hits_on": -999, "land.attack.always_hits": 0}
    harmless |= {"land.attack.disorder": 100, "land.attack.disorder_against_square": 100}
    rounds = [
        Referee(rules, DiceSource(Random(1).random), PlayerInputs())
        .resolve(battle.PROCEDURE, facts)
        .rounds
        for rules in (PRINTED, house(harmless))
    ]
    assert rounds[0] < rounds[1] == 50
