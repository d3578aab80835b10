"""Orders to a whole wing or army. Each stands for a run of the units' own legal orders."""

from nap_cli.games.campaign.land.ai.line import Doctrine
from nap_cli.games.campaign.land.battle.legal_orders import BattleOrder, action_orders
from nap_cli.games.campaign.land.battle.state import Army, WholeOrder
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.boards.lanes import FORWARD

HAND_OVER_ID = "auto-battle"
_WINGS: dict[str, WholeOrder] = {
    "left": "deploy-left",
    "centre": "deploy-centre",
    "right": "deploy-right",
}


def whole_orders(
    doctrine: Doctrine, army: Army, orders: list[BattleOrder]
) -> dict[WholeOrder, str]:
    """Those that may be given beside these legal orders, with their labels."""
    board, phase, found = doctrine.board, doctrine.fight.phase, dict[WholeOrder, str]()
    if len({order.subject for order in orders}) < 2:
        return found
    if phase == "deploy":
        for wing, key in _WINGS.items():
            if _deployment(doctrine, army, wing):
                found[key] = f"Fill the {wing} with its share of the army"
    if phase == "act" and any(_is_advance(order) for order in orders):
        found["advance-all"] = "Every unit that can goes forward; cavalry then charges"
    if phase == "act" and any(order.target for order in orders):
        found["attack-all"] = "Every unit attacks, at the best odds first; the rest pass"
    found["auto-phase"] = "Doctrine finishes this phase"
    if board.fight.round:
        found["auto-round"] = "Doctrine finishes this round"
    return found


def next_of_standing(doctrine: Doctrine, army: Army) -> BattleOrder | None:
    """The next unit's part in the side's standing order, which lapses once nothing is left."""
    standing, fight = army.standing, doctrine.fight
    order: BattleOrder | None = None
    if standing in ("auto-phase", "auto-round"):
        order = doctrine.order(army)
    elif standing and fight.phase == "deploy":
        order = _deployment(doctrine, army, standing.removeprefix("deploy-"))
    elif standing and fight.phase == "act":
        orders = action_orders(doctrine.board, army)
        attacks = standing == "attack-all" or fight.moved  # cavalry that advances goes on to charge
        order = _attack(doctrine, army, orders) if attacks else _advance(orders)
    ends_phase = fight.phase == "surprise" and army.surprised <= 1
    if order is None or ends_phase or (order.verb == "done" and standing != "auto-round"):
        army.standing = None
    return order


def _deployment(doctrine: Doctrine, army: Army, wing: str) -> BattleOrder | None:
    board = doctrine.board
    places = _wing(board, army, wing)
    there = [piece for piece in board.fielded(army) if piece.at in places]
    free = [place for place in places if place in board.openings(army)]
    share = -(-(len(army.reserve) + len(board.fielded(army))) // len(_WINGS))
    if not (free and army.reserve) or len(there) >= share:
        return None
    arms = [piece.arm for piece in there]
    piece = doctrine.call_up(
        army, army.reserve, arms * 2, mounted=False, thin=not there, bare=not there
    )
    return BattleOrder("move", piece, free[0]) if piece else None


def _wing(board: Board, army: Army, wing: str) -> list[str]:
    """A lane, or a third of the line."""
    if board.fight.board == "lanes":
        return [wing]
    places = board.places(army)
    side = round(len(places) / len(_WINGS))
    right = len(places) - side
    return {"left": places[:side], "centre": places[side:right]}.get(wing, places[right:])


def _is_advance(order: BattleOrder) -> bool:
    return order.to in FORWARD.values()


def _advance(orders: list[BattleOrder]) -> BattleOrder | None:
    return next(filter(_is_advance, orders), None)


def _attack(doctrine: Doctrine, army: Army, orders: list[BattleOrder]) -> BattleOrder:
    if attacks := [order for order in orders if order.target]:
        return doctrine.best_first(army, attacks)[0]
    # One by one, since the enemy may yet come within reach of the others.
    passes = [order for order in orders if order.verb == "pass"]
    return min(passes, key=lambda order: bool(order.piece and order.piece.at))
