"""Random commands, legal or forced, against each of the three miniatures games.

NAP_RANDOM_GAMES=200 plays more.
"""

import os
import random

import pytest

from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile import load
from nap_cli.gamefile.check import check_game
from nap_cli.gamefile.status import status_of
from nap_cli.games import procedure
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on
from tests.support import EXAMPLES

GAMES = int(os.environ.get("NAP_RANDOM_GAMES", "1"))
SECTORS = ["nw", "ne", "sw", "se"]


def battalion(state, pick):
    unit, other = (pick([posted.key for posted in state.roster()]) for _ in "ab")
    place = {"to": [pick(range(120)), pick(range(100))], "facing": pick(range(360))}
    action = pick(["shoot", "fall-back", "countercharge", "pass-through", "advance", "move"])
    return pick(
        [
            *[("phase", [], {}, {})] * 3,
            ("act", [unit], {"action": action, **place}, {}),
            ("act", [unit], {"formation": pick(["square", "limbered", "open-order"])}, {}),
            ("act", [unit], {}, {"target": [other]}),
            ("act", [pick(["suchet", "french", "bevilaqua"])], place, {}),
            (pick(["combat", "measure", "arc"]), [unit, other], {}, {}),
            (pick(["recover", "disrupt", "command", "field-irregular"]), [unit], {}, {}),
        ]
    )


def brigade(state, pick):
    unit, other = (pick([member.key for member in state.members()]) for _ in "ab")
    route = f"{pick(range(20))} {pick(['open', 'rough by road'])}, {pick(list(state.terrain))}"
    return pick(
        [
            ("end-turn", [], {}, {}),
            ("move", [unit], {"route": route, "depth": pick(range(4))}, {}),
            ("change-formation", [unit], {"to": pick(["line", "column", "limbered"])}, {}),
            ("charge", [unit, other], {}, {}),
            ("interpenetrate", [unit, other], {"melee": pick([True, False])}, {}),
            (pick(["move", "recruits", "formation-test", "arrive"]), [unit], {}, {}),
        ]
    )


def multitable(state, pick):
    division, table = pick(list(state.divisions)), pick(state.west_to_east)
    return pick(
        [
            *[("round", [table], {}, {})] * 2,
            ("reserve", [division], {"sector": pick(SECTORS)}, {"table": [table]}),
            ("flank-entry", [division], {}, {"to": [table]}),
            (
                "enter",
                [pick(state.due_on(table) or [division])],
                {"room": pick(["all", "none"])},
                {},
            ),
            ("losses", [division], {"points": pick([1, 2, 5])}, {}),
            ("forced-march", [division], {"rate": 15, "enemy": pick([50, 99])}, {}),
            ("objective", ["ford", pick(["allies", "french", "none"])], {}, {}),
        ]
    )


def progress(name, state):
    """What may never fall."""
    if name == "battalion":
        turn = state.sequence.turn if state.sequence else 0
        return [turn, *(posted.unit.broken for posted in state.roster())]
    if name == "brigade":
        return [state.turn, *(not member.unit.on_the_move for member in state.members())]
    losses = [number for d in state.divisions.values() for number in (d.lost, d.broken)]
    return [*(board.round for board in state.boards.values()), *losses]


@pytest.mark.parametrize(
    ("example", "player"),
    [("saalfeld-1806", battalion), ("pratzen-1805", brigade), ("three-tables", multitable)],
)
def test_random_play_keeps_the_game_valid(example, player):
    name = player.__name__
    for seed in range(GAMES):
        rng, played = random.Random(seed), 0
        game = load.load((EXAMPLES / f"{example}.yaml").read_text("utf-8"), "game.yaml")
        for _ in range(150):
            before = game.states[name]
            do, names, facts, choices = player(before, rng.choice)
            request = Request(procedure(f"{name}.{do}"), names=names, facts=facts, choices=choices)
            request = request._replace(seed=rng.randrange(10**6), force=rng.random() < 0.2)
            try:
                game = rule_on(request, Context(game, saves=True)).after or game
            except (Refusal, UsageError):
                continue
            played += 1
            pairs = zip(progress(name, before), progress(name, game.states[name]), strict=True)
            assert all(old <= new for old, new in pairs)
        check_game(game)
        assert status_of(game, game.rules)["lines"]
        assert played > 20
