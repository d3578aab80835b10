"""Gets each side's orders for one command: from `--choose`, a player or doctrine."""

from collections.abc import Callable, Mapping

from nap_cli.engine.choices import Choice, Paused
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.land.ai import doctrine_for
from nap_cli.games.campaign.land.battle.display import drawn, order_label, unit_label
from nap_cli.games.campaign.land.battle.legal_orders import LEGAL_ORDERS, BattleOrder, by_subject
from nap_cli.games.campaign.land.battle.state import Army, Fight, WholeOrder
from nap_cli.games.campaign.land.battle.whole_orders import (
    HAND_OVER_ID,
    next_of_standing,
    whole_orders,
)
from nap_cli.games.campaign.land.boards import board_for
from nap_cli.games.campaign.land.procedures.turn_order import TurnRules
from nap_cli.games.campaign.rules.lone_battle import still_played
from nap_cli.games.campaign.state.battles import Players

CHOOSE = Choice("choose", "The next decision, by the id of its option", repeats=True)
BACK = "back"

_ORDERS_BY = Choice("orders_by", "Who gives a side's orders in a led game")
_ORDER_GIVERS = {"doctrine": "Doctrine", "player": "A player"}


class BattleController:
    """The battle, its board and its referee, and who gives each side's orders."""

    def __init__(self, fight: Fight, referee: Referee, players: Players | None) -> None:
        self.fight, self.referee, self.rules = fight, referee, referee.rules
        self.board = board_for(fight, referee.rules)
        self.doctrine = doctrine_for(self.board)
        self.countdown = referee.rules[TurnRules].countdown
        inputs = referee.inputs
        self._led = inputs.led
        players = players or ("both" if self._led else None)
        # None where nobody has said: such a side is asked only on a terminal.
        self.is_player = {
            army: None if players is None else players in ("both", army.role)
            for army in fight.armies
        }
        self._waits = {
            army: not inputs.auto and (bool(inputs.ask) if player is None else player)
            for army, player in self.is_player.items()
        }
        self._given = len(inputs.choices.get(CHOOSE.name, ()))
        self._has_seen_board = False  # the player has only just picked a unit from it
        self.by_doctrine: set[Army] = set()

    def has_answer(self, army: Army) -> bool:
        """Whether a `--choose` is left for this side."""
        taken = self.referee.choices_taken.get(CHOOSE.name, 0)
        if taken >= self._given or self.is_player[army] is False:
            return False
        return self._led is None or self._led.seat_of(army.role) == self._led.seat

    def is_attended(self, army: Army) -> bool:
        """Whether the side's next order comes from a player and not from doctrine."""
        return self._waits[army] or (self._given > 0 and self.has_answer(army))

    def choose(
        self, army: Army, options: Mapping[str, str], doctrine: Callable[[], str], question: str
    ) -> str:
        """Put one question to a side, and draw the board first if a player is to answer."""
        is_asked = self._waits[army] and len(options) > 1 and not self.has_answer(army)
        if is_asked and self._led:
            self._pause_or_use_doctrine(army)
        elif is_asked and not (self._has_seen_board and self.fight.selected):
            self._show_board(army)
        words, player = (army.name, question), self.is_player[army]
        return self.referee.choose(
            CHOOSE, options, doctrine, "{}: {}", *words, player=player, owner=army.role
        )

    def order(self, army: Army, question: str) -> BattleOrder | None:
        """The side's next order. A player names the unit and then its order: None in between."""
        order: BattleOrder | None
        if not (army.standing or self.is_attended(army)):
            order = self.doctrine.order(army)
            self.by_doctrine.add(army)
        elif not (order := next_of_standing(self.doctrine, army)):
            order = self._players_order(army, question) if self.is_attended(army) else None
        if order:
            self.fight.selected, self._has_seen_board = None, False
        return order

    def _players_order(self, army: Army, question: str) -> BattleOrder | None:
        orders = LEGAL_ORDERS[self.fight.phase](self.board, army)
        if self._led and not self.has_answer(army):
            if len(orders) == 1:
                return orders[0]
            self._pause_or_use_doctrine(army)
            return None
        if self.fight.selected:
            return self._ask_order(army, orders)
        return self._ask_unit(army, orders, question)

    def _pause_or_use_doctrine(self, army: Army) -> None:
        """In a led game, stop the battle at this side's decision, unless doctrine has its seat.

        The referee records this one answer, and doctrine then plays the side at full speed.
        """
        referee, question = self.referee, "Who gives the orders of {}?"
        try:
            with referee.folded():
                referee.choose(
                    _ORDERS_BY, _ORDER_GIVERS, "doctrine", question, army.name, owner=army.role
                )
        except Paused:
            self._show_board(army)
            raise
        self.is_player[army] = self._waits[army] = False

    def _show_board(self, army: Army) -> None:
        if self.referee.explaining:
            shown = [army] if self.fight.secret else self.fight.armies
            for listing in drawn(self.board, *shown):
                self.referee.show(listing)

    def _ask_unit(self, army: Army, orders: list[BattleOrder], question: str) -> BattleOrder | None:
        groups, doctrine = by_subject(army, orders), self.doctrine
        labels = {key: key for key in groups}
        if self.referee.explaining:
            for key, own in groups.items():
                labels[key] = unit_label(self.board, army, doctrine.best_first(army, own))
        whole = whole_orders(doctrine, army, orders)
        labels |= {str(key): label for key, label in whole.items()}
        if whole and not self._led:  # a led game has an order of its own for this
            labels[HAND_OVER_ID] = "Doctrine finishes this battle"
        key = self.choose(army, labels, lambda: doctrine.order(army).subject, question)
        if key not in groups:
            self._take_whole_order(army, next((one for one in whole if one == key), None))
            return None
        if len(groups) == 1 and len(orders) > 1:
            self._allow_naming(army, key)
        if len(groups[key]) == 1:
            return groups[key][0]
        self.fight.selected, self._has_seen_board = key, len(groups) > 1
        return None

    def _take_whole_order(self, army: Army, order: WholeOrder | None) -> None:
        """With none, the side is left to doctrine."""
        army.standing = order
        if order is None:
            self.fight.players = still_played(self.fight.players, army.role)
            self.is_player[army] = self._waits[army] = False

    def _allow_naming(self, army: Army, only_unit: str) -> None:
        """A script may name the unit even when there was no other to pick."""
        referee = self.referee
        taken = referee.choices_taken.get(CHOOSE.name, 0)
        if self.has_answer(army) and referee.inputs.choices[CHOOSE.name][taken] == only_unit:
            referee.choices_taken[CHOOSE.name] = taken + 1

    def _ask_order(self, army: Army, orders: list[BattleOrder]) -> BattleOrder | None:
        piece = army.units[self.fight.selected or ""]
        orders = self.doctrine.best_first(army, [one for one in orders if one.piece is piece])
        own, explaining = {order.id: order for order in orders}, self.referee.explaining
        labels = {
            key: order_label(self.board, army, own[key]) if explaining else key for key in own
        }
        if not self.fight.moved:
            labels[BACK] = "Pick another unit"

        def advice() -> str:
            order = self.doctrine.order(army)
            return order.id if order.piece is piece else next(iter(labels))

        key = self.choose(army, labels, advice, f"what does {piece.label} do?")
        if key == BACK:
            self.fight.selected = None
        return own.get(key)
