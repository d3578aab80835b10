"""Battles set up and played in memory."""

import os
from collections import Counter
from random import Random
from typing import get_args

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.games.campaign.land.battle.controller import BattleController
from nap_cli.games.campaign.land.battle.run import play
from nap_cli.games.campaign.land.battle.state import Fight, WholeOrder
from nap_cli.games.campaign.land.battle.whole_orders import HAND_OVER_ID
from nap_cli.records.load import read
from nap_cli.rulebook.house_rules import Origin, read_house_rules
from nap_cli.rulebook.rulebook import PRINTED, Rulebook

MISS, CALM, SAFE = 100, 100, 100  # to hit, for the attacker's disorder, and for a general
LANES = ("left", "centre", "right")

WHOLE_LINE = (*get_args(WholeOrder), HAND_OVER_ID)


def sample(usual):
    """How many battles a test of chance plays. NAP_BATTLES=1000 gives the full proof."""
    return int(os.environ.get("NAP_BATTLES", usual))


def unit(kind="infantry", at=None, cv=2, **more):
    return {"type": kind, "cv": cv, "at": f"line-{at}" if isinstance(at, int) else at, **more}


def three_lanes():
    return [unit(at=lane) for lane in LANES]


def house(rules):
    found, problems = read_house_rules(rules, Origin("test"))
    assert not problems
    return Rulebook(found)


class Table:
    """A battle in a stated position, with both sides played by the test."""

    def __init__(self, attacker, defender, commands=(6, 6), rules=PRINTED, **state):
        armies = {
            role: {
                "name": role.title(),
                "generals": [{"command": command}],
                "units": {f"{role[0]}{number}": one for number, one in enumerate(units, 1)},
            }
            for role, units, command in zip(
                ("attacker", "defender"), (attacker, defender), commands, strict=True
            )
        }
        usual = {"board": "line", "round": 1, "phase": "act", "turn": "attacker", "retreat_from": 2}
        self.fight, self.rules = read(Fight, usual | armies | state), rules

    def __getitem__(self, key):
        return (self.fight.attacker if key[0] == "a" else self.fight.defender).units[key]

    def play(self, choices="", dice=(), players="both", then=None):
        """Plays on with exactly these dice; or with `then`, that share of each further die."""
        chance = DiceSource(
            lambda: 0.0 if then is None else then, None if then is not None else dice
        )
        orders = PlayerInputs({"choose": choices.split()})
        self.referee = ExplainingReferee(self.rules, chance, orders)
        play(BattleController(self.fight, self.referee, players))
        chance.finish()
        assert self.referee.choices_taken.get("choose", 0) == len(choices.split())
        return self

    @property
    def options(self):
        """The orders to single units."""
        return {key: label for key, label in self.all_options.items() if key not in WHOLE_LINE}

    @property
    def all_options(self):
        return {option.text: option.description for option in self.referee.paused.options}

    @property
    def advice(self):
        return self.referee.paused.advice

    @property
    def modifiers(self):
        steps = self.referee.steps
        return {step["label"]: step["value"] for step in steps if step["kind"] == "modifier"}


class RandomPlayer(Referee):
    """Makes any legal choice for the sides that are played, and checks the limits at each step."""

    def __init__(self, seed, rules=PRINTED, shuns=(), checks=True):
        super().__init__(rules, DiceSource(Random(seed).random), PlayerInputs())
        self.whim, self.shuns, self.checks = Random(f"choices {seed}"), shuns, checks
        self.answers, self.fight = [], None

    def choose(self, choice, options, doctrine, question, *words, player=None, owner=None):
        if not player or len(options) == 1:
            return super().choose(choice, options, doctrine, question, *words, player=False)
        wanted = [option for option in options if option not in (*self.shuns, *WHOLE_LINE)]
        self.answers.append(
            self.whim.choice(wanted or [key for key in options if key not in WHOLE_LINE])
        )
        return self.answers[-1]

    def play(self, state, step, over):
        self.fight = state
        for _ in range(200_000):
            if over(state):
                return state
            before = self.checks and (state.phase, _positions(state))
            step(state)
            if before:
                check_limits(state)
                _check_moves(state, *before)
        raise AssertionError("the battle does not end")


def _positions(fight):
    return {piece: (piece.at, piece.state) for army in fight.armies for piece in army.pieces}


def check_limits(fight):
    """The limits as the rules give them, worked out without the board's own code."""
    assert fight.round <= 50
    held = []
    for army in fight.armies:
        fielded = [piece for piece in army.pieces if piece.at]
        places = Counter(piece.at for piece in fielded)
        held.append({place for place in places if place.endswith("forward")})
        assert all(p.state in ("steady", "disordered") and p.arrives is None for p in fielded)
        assert all(p.at and p.arm == "infantry" for p in army.pieces if p.square)
        assert army.tries <= 2
        if fight.board == "line":
            best = max([general.command for general in army.generals], default=0)
            width = 6 + (best >= 4) + (best >= 7) + (best >= 10)
            assert all(n == 1 and 1 <= int(place[5:]) <= width for place, n in places.items())
        else:
            assert max(places.values(), default=0) <= 4
            assert len(army.reserve) <= 35
        if fight.phase in ("reinforce", "order", "act", "retreat"):
            areas = {place.split("-")[0] for place in places}
            assert areas == ({"line"} if fight.board == "line" else set(LANES))
    assert not held[0] & held[1]


def _check_moves(fight, phase, before):
    for piece, (was_at, was) in before.items():
        assert was != "destroyed" or piece.state == "destroyed"
        if piece.at == was_at or piece.state in ("routed", "destroyed"):
            continue
        assert was == "steady"
        if fight.board == "lanes":
            assert phase == "act" or "forward" not in f"{was_at} {piece.at}"
            (lane, row), (to_lane, to_row) = _square_of(was_at), _square_of(piece.at)
            if lane is None or to_lane is None:
                assert row + to_row == 1
            else:
                assert abs(lane - to_lane) + abs(row - to_row) == 1 and row + to_row < 4


def _square_of(place):
    """The lane, and the areas from the reserve."""
    if place is None:
        return None, 0
    return LANES.index(place.split("-")[0]), 1 + place.endswith("forward")
