"""NAP_RANDOM_GAMES=200 plays more."""

import os
import shlex
from contextlib import suppress
from random import Random

import pytest

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.execute import perform
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.gamefile import load
from nap_cli.games import procedure
from nap_cli.games.common.graph import steps_from
from nap_cli.games.waterloo.status import status
from tests.support import SCENARIOS

TURNS = 8


@pytest.mark.parametrize("seed", range(int(os.environ.get("NAP_RANDOM_GAMES", "4"))))
def test_random_legal_play_keeps_the_game_valid(seed):
    file = load.load((SCENARIOS / "waterloo-1815.yaml").read_text(encoding="utf-8"), "game")
    game, random = file.states["waterloo"], Random(seed)
    orders = PlayerInputs(ask=lambda question: random.choice(list(question.options)))

    def after(before, name, *names):
        rule, referee = (
            procedure(f"waterloo.{name}"),
            Referee(file.rules, DiceSource(random.random), orders),
        )
        _, now = perform(referee, rule, before, rule.names(*names) if rule.names else None)
        for key, corps in now.corps.items():
            assert 1 <= now.cohesion_of(corps) <= before.cohesion_of(before.corps[key])
        assert all(piece.at in now.locations for piece in now.pieces.values())
        return now

    for _ in range(2 * TURNS):
        for key in list(game.pieces):
            reach = steps_from([game.pieces[key].at], game.ways())
            with suppress(Refusal):
                game = after(
                    game, "move", (key,), random.choice([k for k in reach if reach[k] < 3])
                )
        side = game.active
        while game.active == side:  # whatever the status offers must be legal
            game = after(game, *shlex.split(str(random.choice(status(game, file.rules).due)))[2:])
        file = file.with_state("waterloo", game)
    assert game.turn == TURNS + 1
