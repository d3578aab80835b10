"""One command's stretch of a battle, and how each side's orders reach it."""

from collections.abc import Callable, Mapping

from nap_cli.engine.choices import Choice
from nap_cli.engine.referee import Referee
from nap_cli.rules.land.boards import Board, board_for
from nap_cli.rules.land.doctrine import Doctrine, LineDoctrine
from nap_cli.rules.land.drawing import drawn, order_label, unit_label
from nap_cli.rules.land.field import Army, Fight, Players
from nap_cli.rules.land.lane_doctrine import LaneDoctrine
from nap_cli.rules.land.orders import Order

CHOOSE = Choice("choose", "The next decision, by the id of its option", repeats=True)
BACK = "back"


class Sitting:
    def __init__(self, fight: Fight, referee: Referee, players: Players | None) -> None:
        self.fight, self.referee, self.rules = fight, referee, referee.rules
        self.board = board_for(fight, referee.rules)
        self.doctrine: Doctrine = (LineDoctrine if fight.board == "line" else LaneDoctrine)(
            self.board
        )
        self.is_player = {
            army: None if players is None else players in ("both", army.role)
            for army in fight.armies
        }
        orders = referee.orders
        self._waits = {
            army: not orders.auto and (bool(orders.ask) if player is None else player)
            for army, player in self.is_player.items()
        }
        self._given = len(orders.choices.get(CHOOSE.name, ()))
        self._has_seen_board = False  # the player has only just picked a unit from it
        self.by_doctrine: set[Army] = set()

    def has_answer(self, army: Army) -> bool:
        """Whether a `--choose` is left for this side."""
        taken = self.referee.choices_taken.get(CHOOSE.name, 0)
        return taken < self._given and self.is_player[army] is not False

    def is_attended(self, army: Army) -> bool:
        return self._waits[army] or (self._given > 0 and self.has_answer(army))

    def choose(self, army: Army, options: Mapping[str, str], doctrine: str, question: str) -> str:
        fight, referee = self.fight, self.referee
        asked = self._waits[army] and len(options) > 1 and not self.has_answer(army)
        if asked and referee.explaining and not (self._has_seen_board and fight.selected):
            for listing in drawn(self.board, *([army] if fight.secret else fight.armies)):
                referee.show(listing)
        player = self.is_player[army]
        return referee.choose(
            CHOOSE, options, doctrine, "{}: {}", army.name, question, player=player
        )

    def order(
        self,
        army: Army,
        legal: Callable[[Board, Army], list[Order]],
        doctrine: Callable[[Army], Order],
        question: str,
    ) -> Order | None:
        """The side's next order. A player names the unit and then its order: None in between."""
        fight = self.fight
        if self.is_attended(army):
            orders = sorted(legal(self.board, army), key=lambda order: self._rank(army, order))
            asks = self._ask_order if fight.selected else self._ask_unit
            order = asks(army, orders, doctrine(army), question)
        else:
            order = doctrine(army)
            self.by_doctrine.add(army)
        if order:
            fight.selected, self._has_seen_board = None, False
        return order

    def _rank(self, army: Army, order: Order) -> tuple[bool, str, float]:
        """Unit by unit, and the most promising attack first."""
        if order.piece and order.target:
            return False, order.piece.id, -self.doctrine.gain(army, order.piece, order.target) - 99
        return order.piece is None, order.piece.id if order.piece else "", 0

    def _ask_unit(
        self, army: Army, orders: list[Order], advised: Order, question: str
    ) -> Order | None:
        groups: dict[str, list[Order]] = {}
        for order in orders:
            groups.setdefault(order.piece.id if order.piece else order.id, []).append(order)
        labels = {
            key: self._label(army, group, whole_unit=bool(group[0].piece))
            for key, group in groups.items()
        }
        key = self.choose(army, labels, advised.piece.id if advised.piece else advised.id, question)
        if len(groups[key]) == 1:
            return groups[key][0]
        self.fight.selected, self._has_seen_board = key, len(groups) > 1
        return None

    def _ask_order(self, army: Army, orders: list[Order], advised: Order, _: str) -> Order | None:
        piece = army.units[self.fight.selected or ""]
        own = {order.id: order for order in orders if order.piece is piece}
        labels = {key: self._label(army, [order], whole_unit=False) for key, order in own.items()}
        if not self.fight.moved:
            labels[BACK] = "Pick another unit"
        default = advised.id if advised.piece is piece else next(iter(labels))
        key = self.choose(army, labels, default, f"what does {piece.label} do?")
        if key == BACK:
            self.fight.selected = None
        return own.get(key)

    def _label(self, army: Army, orders: list[Order], *, whole_unit: bool) -> str:
        if not self.referee.explaining:
            return orders[0].id
        if whole_unit:
            return unit_label(self.board, army, orders)
        return order_label(self.board, army, orders[0])
