"""NAP_RANDOM_GAMES=200 plays more."""

import os
from contextlib import suppress
from random import Random

import pytest

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.execute import perform
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.gamefile import load
from nap_cli.gamefile.check import check_game
from nap_cli.games import procedure
from nap_cli.games.common.graph import steps_from
from nap_cli.games.italy import queries
from nap_cli.games.italy.status import status
from tests.support import EXAMPLES

TURNS = 8


class Table:
    def __init__(self, seed):
        self.file = load.load((EXAMPLES / "italy-1796.yaml").read_text(encoding="utf-8"), "game")
        self.game, self.random = self.file.states["italy"], Random(seed)

    def do(self, name, *names, **facts):
        orders = PlayerInputs(ask=lambda question: self.random.choice(list(question.options)))
        referee = Referee(self.file.rules, DiceSource(self.random.random), orders)
        rule = procedure(f"italy.{name}")
        before, names = self.game, rule.names(*names) if rule.names else None
        _, self.game = perform(referee, rule, before, names, **facts)
        assert self.game.units.keys() <= before.units.keys()
        assert all(
            0 <= unit.hits < (1 if unit.garrison else 4) for unit in self.game.units.values()
        )
        assert all(unit.at in self.game.areas for unit in self.game.units.values())
        assert all(u.at == "mantua" for u in self.game.units.values() if u.garrison)

    def manoeuvre(self):
        for key in self.random.sample(list(self.game.pieces), len(self.game.pieces)):
            piece = self.game.pieces[key]
            if piece.at and piece.nation == self.game.active:
                reach = steps_from([piece.at], self.game.roads())
                to = self.random.choice([area for area in reach if reach[area] <= 3])
                with suppress(Refusal):
                    self.do("move", (key,), to, with_units=True, forced_march=True)
        for area in queries.combats_due(self.game, self.file.rules):
            for key in self.random.sample(list(self.game.pieces), 6):
                with suppress(Refusal):
                    self.do("march-to-guns", key, area) if self.game.pieces[key].at else None
            if self.random.random() < 0.3:
                self.do("bombard", area)

    def play_what_is_due(self):
        """Whatever the status offers must be legal."""
        due = self.random.choice(status(self.game, self.file.rules).due)
        if due.procedure == "italy.pass":
            assert self.game.held_by("france") & self.game.held_by("austria") <= {"mantua"}
        self.do(due.procedure.removeprefix("italy."), *due.names)


@pytest.mark.parametrize("seed", range(int(os.environ.get("NAP_RANDOM_GAMES", "4"))))
def test_random_legal_play_keeps_the_game_valid(seed):
    table, moved = Table(seed), set()
    for _ in range(100 * TURNS):
        game = table.game
        if game.turn > TURNS:
            break
        if game.phase == "movement" and (game.turn, game.active) not in moved:
            moved.add((game.turn, game.active))
            table.manoeuvre()
        table.play_what_is_due()
        if table.game.combats or table.game.phase == "rally":
            table.file = table.file.with_state("italy", table.game)
            check_game(table.file)
    assert table.game.turn == TURNS + 1
