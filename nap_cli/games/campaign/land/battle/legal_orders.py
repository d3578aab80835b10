"""The orders that a side can give, and which of them are legal just now."""

from typing import Literal, NamedTuple

from nap_cli.games.campaign.land.battle.state import Army, Piece
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.shared_rules import RecoverRules

Verb = Literal[
    "rout", "move", "square", "skirmish", "recover", "attack", "pass", "pass-all", "done"
]


class Order(NamedTuple):
    verb: Verb
    piece: Piece | None = None
    to: str = ""
    target: Piece | None = None

    @property
    def subject(self) -> str:
        """What a player types first: its unit, if it has one."""
        return self.piece.id if self.piece else self.verb

    @property
    def id(self) -> str:
        """What a player types for it, once its unit is selected."""
        return self.target.id if self.target else self.to or self.verb


DONE, PASS_ALL = Order("done"), Order("pass-all")


def surprise_orders(board: Board, army: Army) -> list[Order]:
    return [Order("rout", piece) for piece in army.reserve]


def may_skirmish(army: Army, piece: Piece) -> bool:
    drilled = piece.type in ("infantry", "elite-infantry") and piece.force in army.grandes_bandes
    present = piece.state == "steady" and piece.arrives is None
    return drilled and present and not (piece.skirmishers or piece.skirmish_order)


def deployment_orders(board: Board, army: Army) -> list[Order]:
    reserve, openings = army.reserve, board.openings(army)
    orders = [Order("move", piece, place) for piece in reserve for place in openings]
    militia = (piece for piece in board.fielded(army) if piece.type == "militia")
    orders += [Order("square", piece) for piece in militia if not piece.square]
    orders += [Order("skirmish", piece) for piece in army.pieces if may_skirmish(army, piece)]
    return orders if reserve and board.is_broken(army) else [*orders, DONE]


def recoverable(board: Board, army: Army) -> list[Piece]:
    if army.tries >= board.rules[RecoverRules].most_tries or not board.has_room_in_reserve(army):
        return []
    return [piece for piece in army.pieces if piece.state == "routed" and not piece.acted]


def reinforcement_orders(board: Board, army: Army) -> list[Order]:
    """Each unit gets one."""
    orders = [
        Order("move", piece, place)
        for piece in army.reserve + board.fielded(army)
        if piece.state == "steady" and not piece.acted
        for place in board.shifts(army, piece)
    ]
    return [*orders, *(Order("recover", piece) for piece in recoverable(board, army)), DONE]


def unit_orders(board: Board, army: Army, piece: Piece) -> list[Order]:
    return [
        *(Order("attack", piece, target=target) for target in board.targets(army, piece)),
        *(Order("move", piece, place) for place in board.moves(army, piece)),
        Order("pass", piece),
    ]


def action_orders(board: Board, army: Army) -> list[Order]:
    fight = board.fight
    if fight.moved and fight.selected:
        return unit_orders(board, army, army.units[fight.selected])
    ready = board.ready(army)
    orders = [order for piece in ready for order in unit_orders(board, army, piece)]
    return [*orders, PASS_ALL] if len(ready) > 1 else orders
