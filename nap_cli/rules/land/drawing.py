"""The board as a table, and the orders as a player reads them."""

from fractions import Fraction

from nap_cli.engine.listing import Listing
from nap_cli.engine.words import counted, titled
from nap_cli.rules.land.boards import RESERVE, Board
from nap_cli.rules.land.field import Army, Fight, Piece
from nap_cli.rules.land.lanes import FORWARD, LANES, Lanes
from nap_cli.rules.land.line import Line
from nap_cli.rules.land.orders import Order
from nap_cli.rules.land.prospects import odds_of

_WORDS = {
    "rout": "Starts routed",
    "square": "Start in square",
    "skirmish": "Start in skirmish order",
    "recover": "Try to recover",
    "pass": "Pass",
    "pass-all": "Pass with every unit that is left",
    "done": "No more orders",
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
    title = f"The {fight.board} board" + f", round {fight.round}" * bool(fight.round)
    behind = [
        [name, *("\n".join(cell(army)) for army in shown)]
        for name, cell in (
            ("Command", _command),
            ("Reserve", lambda army: _grouped(army.reserve)),
            ("Routed", lambda army: _grouped(army.in_state("routed"))),
            ("To come", lambda army: _grouped([p for p in army.pieces if p.arrives is not None])),
        )
    ]
    behind = [row for row in behind if any(row[1:])]
    columns = ["", *(army.name for army in shown)]
    if isinstance(board, Lanes):
        return [
            Listing(title, ["", *map(titled, LANES)], _lanes(board, shown)),
            Listing("", columns, behind),
        ]
    rows = []
    for place in max((board.places(army) for army in shown), key=len):
        cells = [[described(p) for p in board.fielded(army) if p.at == place] for army in shown]
        empty = ["·" * (place in board.places(army)) for army in shown]
        rows.append(
            [place, *("".join(cell) or gap for cell, gap in zip(cells, empty, strict=True))]
        )
    return [Listing(title, columns, rows + behind)]


def _lanes(board: Lanes, shown: tuple[Army, ...]) -> list[list[str]]:
    def row(name: str, armies: list[Army], areas: list[str]) -> list[str]:
        units = [[p for army in armies for p in board.areas[army][area]] for area in areas]
        return [name, *("\n".join(map(described, area)) or "·" for area in units)]

    ranks = [row(titled(army.role), [army], list(LANES)) for army in shown]
    return [ranks[0], row("Forward", list(shown), list(FORWARD.values())), *ranks[1:]]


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


def order_label(board: Board, army: Army, order: Order) -> str:
    if order.piece and order.target:
        return f"{described(order.target)}: {_chances(board, army, order.piece, order.target)}"
    if order.verb != "move":
        return _WORDS[order.verb]
    there = isinstance(board, Line) and order.to != RESERVE and board.standing_at(army, order.to)
    return f"Change places with {there.label}" if there else f"Move to {order.to}"


def unit_label(board: Board, army: Army, orders: list[Order]) -> str:
    """A unit, and its best attack or else the number of its orders."""
    first = orders[0]
    assert first.piece
    unit = described(first.piece) + (f", at {first.piece.at}" if first.piece.at else "")
    if first.target:
        return f"{unit}; on {first.target.id} {_chances(board, army, first.piece, first.target)}"
    if len(orders) == 1:
        return f"{unit}: {order_label(board, army, first).lower()}"
    return f"{unit} ({counted(len(orders), 'order')})"


def _chances(board: Board, army: Army, piece: Piece, target: Piece) -> str:
    odds = odds_of(board.attack_facts(army, piece, target), board.rules).items()
    chances = {
        verb: sum((p for outcome, p in odds if outcome.target == state != target.state), Fraction())
        for verb, state in (
            ("destroy", "destroyed"),
            ("rout", "routed"),
            ("disorder", "disordered"),
        )
    }
    if piece.state == "steady":
        chances["own disorder"] = sum((p for o, p in odds if o.attacker != "steady"), Fraction())
    text = ", ".join(f"{verb} {_percent(p)}" for verb, p in chances.items() if p)
    twice = piece.type == "horse-artillery" and not board.fight.moved
    return f"{text}, twice" if twice else text


def _percent(chance: Fraction) -> str:
    return "<1%" if chance < Fraction(1, 100) else f"{float(chance):.0%}"


def waiting_for(fight: Fight) -> str:
    when = f"Round {fight.round}" if fight.round else "Before round 1"
    return f"{when}: {fight.side(fight.turn).name} is to {_TASKS.get(fight.phase, 'act')}."
