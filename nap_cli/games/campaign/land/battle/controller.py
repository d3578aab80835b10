"""One command's stretch of a battle, and how each side's orders reach it."""

from collections.abc import Callable, Mapping
from math import inf
from typing import TypeVar

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.land.ai.lanes import LaneDoctrine
from nap_cli.games.campaign.land.ai.line import LineDoctrine
from nap_cli.games.campaign.land.battle.display import drawn, order_label, unit_label
from nap_cli.games.campaign.land.battle.legal_orders import Order
from nap_cli.games.campaign.land.battle.rehearsal import Rehearsal
from nap_cli.games.campaign.land.battle.state import Army, Fight, Piece, Players
from nap_cli.games.campaign.land.boards import board_for
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.boards.line import Line
from nap_cli.games.campaign.land.procedures.turn_order import TurnRules

F = TypeVar("F")
R = TypeVar("R")

CHOOSE = Choice("choose", "The next decision, by the id of its option", repeats=True)
BACK = "back"

Legal = Callable[[Board, Army], list[Order]]
Advice = Callable[[Army], Order]


class BattleController:
    def __init__(self, fight: Fight, referee: Referee, players: Players | None) -> None:
        self.fight, self.referee, self.rules = fight, referee, referee.rules
        self.board = board_for(fight, referee.rules)
        board = self.board
        self.doctrine = LineDoctrine(board) if isinstance(board, Line) else LaneDoctrine(board)
        plain = not referee.explaining and not referee.umpires
        self.rehearsal = Rehearsal(referee) if plain else None
        self.countdown = referee.rules[TurnRules].countdown
        self.is_player = {
            army: None if players is None else players in ("both", army.role)
            for army in fight.armies
        }
        orders = referee.inputs
        self._waits = {
            army: not orders.auto and (bool(orders.ask) if player is None else player)
            for army, player in self.is_player.items()
        }
        self._given = len(orders.choices.get(CHOOSE.name, ()))
        self._has_seen_board = False  # the player has only just picked a unit from it
        self.by_doctrine: set[Army] = set()

    def roll(
        self, step: Procedure[F, R], facts: Callable[..., F], *numbers: object, of: Piece
    ) -> R:
        """One unit's step, whose facts are these numbers and then its name."""
        if self.rehearsal:
            return self.rehearsal.run(step, (step.id, numbers), facts, *numbers)
        return self.referee.call(step, facts(*numbers, of.label))

    def has_answer(self, army: Army) -> bool:
        """Whether a `--choose` is left for this side."""
        taken = self.referee.choices_taken.get(CHOOSE.name, 0)
        return taken < self._given and self.is_player[army] is not False

    def is_attended(self, army: Army) -> bool:
        return self._waits[army] or (self._given > 0 and self.has_answer(army))

    def choose(
        self, army: Army, options: Mapping[str, str], doctrine: Callable[[], str], question: str
    ) -> str:
        fight, referee, player = self.fight, self.referee, self.is_player[army]
        asked = self._waits[army] and len(options) > 1 and not self.has_answer(army)
        if asked and referee.explaining and not (self._has_seen_board and fight.selected):
            for listing in drawn(self.board, *([army] if fight.secret else fight.armies)):
                referee.show(listing)
        words = army.name, question
        return referee.choose(CHOOSE, options, doctrine, "{}: {}", *words, player=player)

    def order(self, army: Army, legal: Legal, doctrine: Advice, question: str) -> Order | None:
        """The side's next order. A player names the unit and then its order: None in between."""
        order: Order | None
        if not self.is_attended(army):
            order = doctrine(army)
            self.by_doctrine.add(army)
        elif self.fight.selected:
            order = self._ask_order(army, legal(self.board, army), doctrine)
        else:
            order = self._ask_unit(army, legal(self.board, army), doctrine, question)
        if order:
            self.fight.selected, self._has_seen_board = None, False
        return order

    def _ask_unit(
        self, army: Army, orders: list[Order], doctrine: Advice, question: str
    ) -> Order | None:
        groups: dict[str, list[Order]] = {}
        for order in orders:
            groups.setdefault(order.subject, []).append(order)
        labels = {key: key for key in sorted(groups, key=lambda key: (key not in army.units, key))}
        if self.referee.explaining:
            for key in labels:
                labels[key] = unit_label(self.board, army, self._best_first(army, groups[key]))
        key = self.choose(army, labels, lambda: doctrine(army).subject, question)
        if len(groups[key]) == 1:
            return groups[key][0]
        if len(groups) == 1:
            self._allow_naming(army, key)
        self.fight.selected, self._has_seen_board = key, len(groups) > 1
        return None

    def _allow_naming(self, army: Army, only_unit: str) -> None:
        """A script may name the unit even when there was no other to pick."""
        referee = self.referee
        taken = referee.choices_taken.get(CHOOSE.name, 0)
        if self.has_answer(army) and referee.inputs.choices[CHOOSE.name][taken] == only_unit:
            referee.choices_taken[CHOOSE.name] = taken + 1

    def _ask_order(self, army: Army, orders: list[Order], doctrine: Advice) -> Order | None:
        piece = army.units[self.fight.selected or ""]
        orders = self._best_first(army, [order for order in orders if order.piece is piece])
        own, explaining = {order.id: order for order in orders}, self.referee.explaining
        labels = {
            key: order_label(self.board, army, own[key]) if explaining else key for key in own
        }
        if not self.fight.moved:
            labels[BACK] = "Pick another unit"

        def advice() -> str:
            order = doctrine(army)
            return order.id if order.piece is piece else next(iter(labels))

        key = self.choose(army, labels, advice, f"what does {piece.label} do?")
        if key == BACK:
            self.fight.selected = None
        return own.get(key)

    def _best_first(self, army: Army, orders: list[Order]) -> list[Order]:
        def gain(order: Order) -> float:
            piece, target = order.piece, order.target
            return self.doctrine.gain(army, piece, target) if piece and target else -inf

        return sorted(orders, key=gain, reverse=True)
