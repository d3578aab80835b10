"""How far and by which roads a piece may move. The move procedure and the orders both ask here."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.games.common.graph import Route, cheapest_ways
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy import queries
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.state import ItalyGame, Nation, Points
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted

Kind = Literal["infantry", "cavalry", "artillery", "leader"]
Cost = tuple[int, Route]  # movement points, and then the way itself to settle ties

FREE: Cost = (0, ())


@frozen
class Mover:
    kind: Kind = "infantry"
    hits: Points = 0
    out_of_command: bool = False
    id: Annotated[str, CONTEXT] = ""
    name: Annotated[str, CONTEXT] = ""
    garrison: Annotated[bool, CONTEXT] = False  # one moves only under --force


@frozen
class MoveRules:
    RULE: ClassVar[str] = "italy.move"
    leader: Points
    allowance: Mapping[Literal["infantry", "cavalry", "artillery"], Points]
    road: Points
    destroyed_bridge: Points
    out_of_command_rate: Fraction
    forced_march: Points
    forced_march_die: Annotated[int, Between(2, 100)]


def mover(game: ItalyGame, key: str, rules: MoveRules) -> Mover:
    """A piece of the game as a move sees it. A unit moves as its slowest arm."""
    if not (unit := game.units.get(key)):
        return Mover("leader", id=key, name=name_in(game.leaders, key))
    allowance, name = rules.allowance, name_in(game.units, key)
    arms = [arm for arm in allowance if getattr(unit, arm)]
    slowest = min(arms, key=lambda arm: allowance[arm]) if arms else "infantry"
    return Mover(slowest, unit.hits, unit.out_of_command, key, name, unit.garrison)


def why_immobile(game: ItalyGame, key: str) -> list[str]:
    """Why the piece cannot move at all. Each sentence has a slot for its name."""
    unit, reasons = game.units.get(key), []
    if (unit or game.leaders[key]).from_:
        reasons.append("{} has already moved in this turn.")
    if unit and unit.garrison:
        reasons.append("{} is a garrison, which never moves.")
    return reasons


def followers(game: ItalyGame, leader: str) -> list[str]:
    """The units with this leader that he commands and that can still move."""
    units = game.units_at(game.leaders[leader].at, game.leaders[leader].nation).items()
    return [k for k, unit in units if game.may_command(leader, unit) and not why_immobile(game, k)]


def pace(piece: Mover, rules: MoveRules) -> int:
    """The piece's movement points, without a forced march."""
    if piece.kind == "leader":
        return rules.leader
    full = rules.allowance[piece.kind]
    return ceil(full * rules.out_of_command_rate) if piece.out_of_command else full


def can_take_hit(piece: Mover, limits: Limits) -> bool:
    """Whether this is a unit that would survive the hit of a forced march."""
    return piece.kind != "leader" and limits.hits_left(piece.hits, piece.garrison) > 1


def forced_pace(piece: Mover, rules: MoveRules, limits: Limits) -> int:
    """The piece's movement points, with a forced march if it may make one."""
    points, gain = pace(piece, rules), rules.forced_march
    return points + gain if not piece.out_of_command and can_take_hit(piece, limits) else points


def why_too_far(piece: Mover, cost: int, forced: bool, rules: MoveRules, limits: Limits) -> str:
    """Why the piece cannot make a move that costs more than its pace; empty if it can."""
    points = pace(piece, rules)
    short = f"The move costs {cost}, and {piece.name} has {counted(points, 'movement point')}"
    if piece.kind == "leader":
        return f"{short}. Leaders gain none from a forced march."
    if piece.out_of_command:
        return f"{short}. Out of command, it cannot force its march."
    if cost <= forced_pace(piece, rules, limits):
        return "" if forced else f"{short}. Add --forced-march."
    if cost > points + rules.forced_march:
        return f"{short}, or {points + rules.forced_march} by a forced march."
    return f"{short}. It has too many hits to force its march."


def blocked_areas(game: ItalyGame, nation: Nation, rules: Rulebook) -> set[str]:
    """The areas that the nation can neither move through nor trace command into."""
    return game.held_by(game.enemy_of(nation)) - queries.besieged_by(game, nation, rules)


def closed_to_leaders(game: ItalyGame, nation: Nation) -> set[str]:
    """The areas where the nation's leaders cannot end a move without units."""
    return game.held_by(game.enemy_of(nation)) - game.held_by(nation)


def bridges_down(game: ItalyGame, route: Iterable[str]) -> int:
    """How many destroyed bridges lie along these areas."""
    return sum(
        other in game.area(one).destroyed_bridges or one in game.area(other).destroyed_bridges
        for one, other in pairwise(route)
    )


def cheapest_route(
    game: ItalyGame, start: str, end: str, blocked: Collection[str], rules: MoveRules
) -> tuple[str, ...]:
    """The areas from start to end, both included. Empty if no open road joins them."""
    is_adjacent = start != end and end in game.roads().get(start, ())
    route = (start, end) if is_adjacent else _search(game, start, end, blocked, (1, 0))
    if bridges_down(game, route):  # only now do the stand-in costs count
        return _search(game, start, end, blocked, (rules.road, rules.destroyed_bridge))
    return route


def _search(
    game: ItalyGame, start: str, end: str, blocked: Collection[str], costs: tuple[int, int]
) -> tuple[str, ...]:
    road, bridge = costs

    def cost_with(so_far: Cost, way: Route) -> Cost | None:
        if way[2:] and way[-2] in blocked:
            return None
        return so_far[0] + road + bridge * bridges_down(game, way[-2:]), way

    ways = cheapest_ways(start, game.roads(), cost_with, FREE)
    return next((way for _, way in ways if way[-1] == end), ())
