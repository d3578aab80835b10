"""The board as a table, and the orders as a player reads them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, zip_longest

from nap_cli.engine.status import CASUALTIES, Listing
from nap_cli.games.campaign.land.ai.attack_values import odds_of
from nap_cli.games.campaign.land.battle.legal_orders import BattleOrder
from nap_cli.games.campaign.land.battle.state import Army, Fight, Piece
from nap_cli.games.campaign.land.boards.base import RESERVE, Board
from nap_cli.games.campaign.land.boards.lanes import FORWARD, LANES, Lanes
from nap_cli.games.campaign.land.boards.line import Line
from nap_cli.text.english import listed, titled

_WORDS = {
    "rout": "Starts routed",
    "square": "Start in square",
    "skirmish": "Start in skirmish order",
    "recover": "Try to recover",
    "pass": "Pass",
    "pass-all": "Pass with every unit that is left",
    "done": "No more orders",
}
_EMPTY = "·"
_SHORT = {
    "infantry": "inf",
    "cavalry": "cav",
    "artillery": "art",
    "light": "lt",
    "medium": "med",
    "heavy": "hvy",
    "irregular": "irr",
    "skirmishers": "sk",
    "disordered": "DIS",
    "square": "SQ",
}
_TASKS = {
    "surprise": "pick the units that start routed",
    "deploy": "deploy",
    "reinforce": "reinforce",
    "retreat": "fight on or retreat",
    "pursuit": "decide on a pursuit",
}


def described(piece: Piece) -> str:
    marks = {
        "skirmishers": piece.skirmishers or piece.skirmish_order,
        "disordered": piece.state == "disordered",
        "square": piece.square,
        "tired": piece.tired,
        "acted": piece.acted and not piece.tired,
    }
    return ", ".join([f"{piece.label} CV{piece.cv}", *(mark for mark in marks if marks[mark])])


def condition(army: Army) -> str:
    routed, lost = len(army.in_state("routed")), army.units_lost
    return f"{army.name}: {len(army.pieces) - routed - lost} fit, {routed} routed, {lost} lost"


def drawn(board: Board, *shown: Army) -> list[Listing]:
    """The board, with these armies on it."""
    fight = board.fight
    title = f"The {fight.board} board"
    if fight.round:
        title = f"{title}, round {fight.round}"
    columns = ["", *(army.name for army in shown)]
    behind = [
        *_rows("Command", [_command(army) for army in shown]),
        *_rows("Reserve", [_grouped(army.reserve) for army in shown]),
        *_rows("Routed", [_grouped(army.in_state("routed")) for army in shown]),
        *_rows("To come", [_grouped(army.awaited) for army in shown]),
    ]
    if isinstance(board, Lanes):
        lanes = Listing(title, ["", *map(titled, LANES)], _lanes(board, shown))
        return [lanes, Listing("", columns, behind)]
    line = [
        [place, *(_in_place(board, army, place) for army in shown)]
        for place in max((board.places(army) for army in shown), key=len)
    ]
    return [Listing(title, columns, line + behind)]


def _rows(name: str, columns: list[list[str]]) -> list[list[str]]:
    """Lists side by side, with the name against their first row."""
    rows = zip_longest(*columns, fillvalue="")
    return [["" if number else name, *row] for number, row in enumerate(rows)]


def _in_place(board: Board, army: Army, place: str) -> str:
    there = (described(piece) for piece in board.fielded(army) if piece.at == place)
    return next(there, _EMPTY if place in board.places(army) else "")


def _lanes(board: Lanes, shown: tuple[Army, ...]) -> list[list[str]]:
    def rank(name: str, armies: Sequence[Army], areas: Iterable[str]) -> list[list[str]]:
        units = [[p for army in armies for p in board.areas[army][area]] for area in areas]
        return _rows(name, [list(map(_briefly, area)) or [_EMPTY] for area in units])

    first, *others = (rank(titled(army.role), [army], LANES) for army in shown)
    return [*first, *rank("Forward", shown, FORWARD.values()), *chain(*others)]


def _briefly(piece: Piece) -> str:
    """Three lanes must fit across the page."""
    return re.sub(
        r"\b[a-z]+\b", lambda word: _SHORT.get(word[0], word[0]), described(piece)
    ).replace(",", "")


def _command(army: Army) -> list[str]:
    commander = army.commander
    rating = f"{army.command} of {army.rating}" if army.command != army.rating else str(army.rating)
    return [f"{commander.name}, {rating}" if commander and commander.name else f"Rating {rating}"]


def _grouped(pieces: list[Piece]) -> list[str]:
    """Units that are alike share a line."""
    groups: dict[str, list[str]] = {}
    for piece in pieces:
        due = "" if piece.arrives is None else f", round {max(piece.arrives, 1)}"
        groups.setdefault(described(piece).removeprefix(piece.id) + due, []).append(piece.id)
    return [" ".join(ids) + kind for kind, ids in groups.items()]


def order_label(board: Board, army: Army, order: BattleOrder) -> str:
    if order.piece and order.target:
        return f"{described(order.target)}: {_chances(board, army, order.piece, order.target)}"
    if order.verb != "move":
        return _WORDS[order.verb]
    there = isinstance(board, Line) and order.to != RESERVE and board.standing_at(army, order.to)
    return f"Change places with {there.label}" if there else f"Move to {order.to}"


def unit_label(board: Board, army: Army, orders: list[BattleOrder]) -> str:
    """A unit, with its best attack or its only order."""
    first = orders[0]
    if first.piece is None:
        return order_label(board, army, first)
    unit = described(first.piece)
    if first.target:
        harm = _chances(board, army, first.piece, first.target, with_risk=False)
        return f"{unit}; on {first.target.id} {harm}"
    unit += f", at {first.piece.at}" if first.piece.at else ""
    if len(orders) == 1:
        return f"{unit}: {order_label(board, army, first).lower()}"
    return unit


def _chances(board: Board, army: Army, piece: Piece, target: Piece, with_risk: bool = True) -> str:
    odds = odds_of(board.attack_facts(army, piece, target), board.rules).items()
    chances = {
        verb: sum((p for outcome, p in odds if outcome.target == state != target.state), Fraction())
        for verb, state in (
            ("destroy", "destroyed"),
            ("rout", "routed"),
            ("disorder", "disordered"),
        )
    }
    if with_risk and piece.state == "steady":
        chances["own disorder"] = sum((p for o, p in odds if o.attacker != "steady"), Fraction())
    text = ", ".join(f"{verb} {_percent(p)}" for verb, p in chances.items() if p)
    twice = piece.type == "horse-artillery" and not board.fight.moved
    return f"{text}, twice" if twice else text


def _percent(chance: Fraction) -> str:
    return "<1%" if chance < Fraction(1, 100) else f"{float(chance):.0%}"


def waiting_for(fight: Fight) -> str:
    when = f"Round {fight.round}" if fight.round else "Before round 1"
    return f"{when}: {fight.side(fight.turn).name} is to {_TASKS.get(fight.phase, 'act')}."


def casualties(fight: Fight) -> Listing:
    """What each army lost, by type of unit."""
    armies = fight.attacker, fight.defender
    rows = [
        [titled(kind), *(_toll([p for p in army.pieces if p.type == kind]) for army in armies)]
        for kind in dict.fromkeys(piece.type for army in armies for piece in army.pieces)
    ]
    rows.append(["All units", *(_toll(army.pieces) for army in armies)])
    fallen = [
        [one.label for one in army.generals if one.lost and not one.stopgap] for army in armies
    ]
    if any(fallen):
        rows.append(["Generals", *(listed(names) or "none" for names in fallen)])
    return Listing(CASUALTIES, ["Lost", *(army.name for army in armies)], rows)


def _toll(pieces: list[Piece]) -> str:
    lost = sum(piece.state == "destroyed" for piece in pieces)
    return f"{lost} of {len(pieces)}" if pieces else ""
