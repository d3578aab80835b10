"""The orders that a side can give, and which of them are legal just now."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from nap_cli.games.campaign.land.battle.state import Army, Fight, Phase, Piece
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.recovery import RecoverRules

Verb = Literal[
    "rout", "move", "square", "skirmish", "recover", "attack", "pass", "pass-all", "done"
]


class BattleOrder(NamedTuple):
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


DONE, PASS_ALL = BattleOrder("done"), BattleOrder("pass-all")


def surprise_orders(board: Board, army: Army) -> list[BattleOrder]:
    return [BattleOrder("rout", piece) for piece in army.reserve] if army.surprised else []


def may_skirmish(army: Army, piece: Piece) -> bool:
    drilled = piece.type in ("infantry", "elite-infantry") and piece.force in army.grandes_bandes
    present = piece.state == "steady" and piece.arrives is None
    return drilled and present and not (piece.skirmishers or piece.skirmish_order)


def deployment_orders(board: Board, army: Army) -> list[BattleOrder]:
    reserve, openings = army.reserve, board.openings(army)
    orders = [BattleOrder("move", piece, place) for piece in reserve for place in openings]
    militia = (piece for piece in board.fielded(army) if piece.type == "militia")
    orders += [BattleOrder("square", piece) for piece in militia if not piece.square]
    orders += [BattleOrder("skirmish", piece) for piece in army.pieces if may_skirmish(army, piece)]
    return orders if reserve and board.is_broken(army) else [*orders, DONE]


def recoverable(board: Board, army: Army) -> list[Piece]:
    if army.tries >= board.rules[RecoverRules].most_tries or not board.has_room_in_reserve(army):
        return []
    return [piece for piece in army.pieces if piece.state == "routed" and not piece.acted]


def reinforcement_orders(board: Board, army: Army) -> list[BattleOrder]:
    """Each unit gets one."""
    orders = [
        BattleOrder("move", piece, place)
        for piece in army.reserve + board.fielded(army)
        if piece.state == "steady" and not piece.acted
        for place in board.shifts(army, piece)
    ]
    return [*orders, *(BattleOrder("recover", piece) for piece in recoverable(board, army)), DONE]


def unit_orders(board: Board, army: Army, piece: Piece) -> list[BattleOrder]:
    return [
        *(BattleOrder("attack", piece, target=target) for target in board.targets(army, piece)),
        *(BattleOrder("move", piece, place) for place in board.moves(army, piece)),
        BattleOrder("pass", piece),
    ]


def action_orders(board: Board, army: Army) -> list[BattleOrder]:
    fight = board.fight
    if fight.moved and fight.selected:
        return unit_orders(board, army, army.units[fight.selected])
    ready = board.ready(army)
    orders = [order for piece in ready for order in unit_orders(board, army, piece)]
    return [*orders, PASS_ALL] if len(ready) > 1 else orders


# The phases in which a side gives orders to its units.
LEGAL_ORDERS: Mapping[Phase, Callable[[Board, Army], list[BattleOrder]]] = {
    "surprise": surprise_orders,
    "deploy": deployment_orders,
    "reinforce": reinforcement_orders,
    "act": action_orders,
}

RETREAT_OPTIONS = {"fight": "Fight on", "retreat": "Retreat"}


def pursuers_and_cover(fight: Fight, winner: Army) -> tuple[list[Piece], list[Piece]]:
    """The cavalry that may pursue, and the loser's cavalry that covers an orderly retreat."""
    is_covered = fight.retreat in (None, "orderly")
    return winner.steady_cavalry, fight.foe(winner).steady_cavalry if is_covered else []


def pursuit_options(fight: Fight, winner: Army) -> dict[str, str]:
    """The winner's choices, with their labels. It has none without cavalry."""
    pursuers, cover = pursuers_and_cover(fight, winner)
    if not pursuers:
        return {}
    if cover:
        label = f"Pursue with {len(pursuers)} cavalry, against a cover of {len(cover)}"
    else:
        label = f"Pursue with {len(pursuers)} cavalry, unopposed"
    return {"pursue": label, "decline": "Let the enemy go"}


def by_subject(army: Army, orders: list[BattleOrder]) -> dict[str, list[BattleOrder]]:
    """The orders grouped by what a player types first: the units by id, and then the rest."""
    groups: dict[str, list[BattleOrder]] = {}
    for order in orders:
        groups.setdefault(order.subject, []).append(order)
    return {key: groups[key] for key in sorted(groups, key=lambda k: (k not in army.units, k))}
