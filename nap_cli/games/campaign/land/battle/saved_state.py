"""A battle under way, to and from the game file, where a player may have edited it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from nap_cli.errors import FileError
from nap_cli.games.campaign.land.battle.state import Army, Fight, Piece
from nap_cli.games.campaign.land.boards import board_for
from nap_cli.games.campaign.land.boards.base import Board
from nap_cli.games.campaign.land.boards.lanes import FORWARD, Lanes
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Unit
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import Invalid, Problem, is_players_own, read
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import suggestion

_MOST_TOLD = 3
_FIGHTING = ("reinforce", "order", "act", "retreat")


def as_saved(fight: Fight, before: Mapping[str, Any] | None) -> Json:
    data: Json = _with_own(saved(fight), before)
    return data


def unchecked(game: Campaign, key: str) -> Fight:
    """A copy of the battle, with each value of the right kind but not yet known to make sense."""
    try:
        fight: Fight = read(Fight, _without_own(game.battles[key].fight), game.house_words)
    except Invalid as invalid:
        raise _invalid_fight(key, invalid.problems) from None
    fight.key = key
    return fight


def taken_up(game: Campaign, key: str, rules: Rulebook) -> Fight:
    fight = unchecked(game, key)
    if found := list(faults(fight, game, rules)):
        raise _invalid_fight(key, found)
    return fight


def problems(game: Campaign, key: str, rules: Rulebook) -> list[Problem]:
    try:
        fight: Fight = read(Fight, _without_own(game.battles[key].fight), game.house_words)
    except Invalid as invalid:
        return _under(key, invalid.problems)
    fight.key = key
    return _under(key, list(faults(fight, game, rules)))


def _under(key: str, found: list[Problem]) -> list[Problem]:
    return [one._replace(path=("battles", key, "fight", *one.path)) for one in found]


def _invalid_fight(key: str, found: list[Problem]) -> FileError:
    advice = "nap check gives the line. Mend it, or delete `fight` to start the battle afresh."
    return FileError("\n".join([*map(str, _under(key, found[:_MOST_TOLD])), advice]))


def faults(fight: Fight, game: Campaign, rules: Rulebook) -> Iterator[Problem]:
    board = board_for(fight, rules)
    yield from board_faults(board)
    for army in fight.armies:
        yield from _units_not_in_forces(
            army, game, game.battles[fight.key].forces_of(army.role), rules
        )


def board_faults(board: Board) -> Iterator[Problem]:
    """Each limit of the board that is broken, and each thing that play could not go on from."""
    fight = board.fight
    misplaced = [
        Problem((army.role, "units", piece.id), fault)
        for army in fight.armies
        for piece in army.pieces
        if (fault := _unit_fault(board, army, piece))
    ]
    yield from misplaced or _turn_faults(board)


def _unit_fault(board: Board, army: Army, piece: Piece) -> str | None:
    enemy, places = board.fight.foe(army), board.places(army)
    if piece.id in enemy.units or piece.id in ("done", "back", "pass", "pass-all", *places):
        return "needs an id of its own."
    if piece.square and (piece.arm != "infantry" or not piece.at):
        return "is in square, which only infantry on the board can be."
    if piece.at is None:
        return "is disordered, so it must be `at` a place." if piece.state == "disordered" else None
    if piece.at not in places:
        return f"is at {quoted(piece.at)}, which is not on the board.{suggestion(piece.at, places)}"
    if piece.state in ("routed", "destroyed") or piece.arrives is not None:
        where = piece.state if piece.arrives is None else "still to arrive"
        return f"is {where}, so it cannot be `at` a place."
    holds = board.limits.lanes.area_holds if isinstance(board, Lanes) else 1
    there = [other.id for other in army.pieces if other.at == piece.at]
    if piece.id in there[holds:]:
        return f"is at {piece.at}, which is already full with {listed(there[:holds])}."
    if piece.at in FORWARD.values() and any(other.at == piece.at for other in enemy.pieces):
        return f"is at {piece.at}, which the enemy holds too."
    return None


def _turn_faults(board: Board) -> Iterator[Problem]:
    fight = board.fight
    army = fight.side(fight.turn)
    if fight.phase == "over" or (fight.phase == "pursuit") != bool(fight.retreat):
        yield Problem(("phase",), "must be pursuit once a side has a `retreat`, and is never over.")
    if fight.phase in _FIGHTING:
        for broken in filter(board.is_broken, fight.armies):
            yield Problem((broken.role,), "has left a battle area empty, so it cannot fight on.")
    selected = army.units.get(fight.selected or "")
    if (fight.selected or fight.moved) and not (
        selected and fight.phase in ("deploy", "reinforce", "act")
    ):
        yield Problem(("selected",), f"must be a unit that the {army.role} can give an order to.")
    elif fight.moved and selected and (fight.phase != "act" or selected.state != "steady"):
        yield Problem(("moved",), "is only for a steady unit in the middle of its action.")
    elif fight.phase == "act" and not fight.moved and not board.ready(army):
        yield Problem(("turn",), f"is the {army.role}'s, who has no unit left to act.")


Likeness = tuple[str, int, bool, str | None]


def likeness(unit: Unit | Piece, rules: Rulebook) -> Likeness:
    """What ties a unit of the battle to an entry of its force, however the entries are moved."""
    cv = rules[Pieces].cv_of(unit) if isinstance(unit, Unit) else unit.cv
    return unit.type, cv, unit.skirmishers, unit.name


def _units_not_in_forces(
    army: Army, game: Campaign, forces: tuple[str, ...], rules: Rulebook
) -> Iterator[Problem]:
    listed_units: Counter[tuple[str, Likeness]] = Counter()
    for key in forces:
        for unit in game.forces[key].units or ():
            listed_units[key, likeness(unit, rules)] += unit.count
    for piece in army.pieces:
        key = piece.force or forces[0]
        listed_units[key, likeness(piece, rules)] -= 1
        if listed_units[key, likeness(piece, rules)] < 0:
            why = "has no such unit left" if key in forces else "is not on this side of the battle"
            yield Problem((army.role, "units", piece.id), f"is of {key}, which {why}.")


def _without_own(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {k: _without_own(item) for k, item in data.items() if not is_players_own(str(k))}
    return [_without_own(item) for item in data] if isinstance(data, list | tuple) else data


def _with_own(data: Any, before: Any) -> Any:
    """The data with the players' `notes` and `x-` keys put back where they stood."""
    if isinstance(data, list) and isinstance(before, list | tuple):
        return [*map(_with_own, data, before), *data[len(before) :]]
    if not isinstance(data, dict) or not isinstance(before, Mapping):
        return data
    own = {key: item for key, item in before.items() if is_players_own(str(key))}
    return {key: _with_own(item, before.get(key)) for key, item in data.items()} | own
