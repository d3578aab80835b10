"""A force marches along the roads."""

from collections.abc import Mapping
from fractions import Fraction
from heapq import heappop, heappush
from itertools import pairwise
from math import ceil
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.place_names import place_named
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy import hits, leaders, queries
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.leaders import LEADER, Equals, Overrun
from nap_cli.games.italy.queries import PieceName, with_pieces
from nap_cli.games.italy.state import ItalyGame, Nation, Points, Rating, enemy_of, places
from nap_cli.records.annotations import CONTEXT, FLAG, Between
from nap_cli.text.english import counted, listed

Kind = Literal["infantry", "cavalry", "artillery", "leader"]


@frozen
class Mover:
    kind: Kind = "infantry"
    hits: Points = 0
    out_of_command: bool = False
    id: Annotated[str, CONTEXT] = ""
    name: Annotated[str, CONTEXT] = ""
    garrison: Annotated[bool, CONTEXT] = False  # one moves only under --force


@frozen
class Facts:
    pieces: Annotated[
        tuple[Mover, ...], Between(1, 99), "A piece: kind=cavalry,hits=1,out_of_command"
    ] = (Mover(),)
    distance: Annotated[int, Between(1, 99), "The areas that they enter"] = 1
    destroyed_bridges: Annotated[Points, "Destroyed bridges on the way"] = 0
    forced_march: Annotated[bool, "The units force their march if they must"] = False
    strategic: Annotated[Rating, "The rating of the senior leader with them"] = 0
    with_units: Annotated[bool, "Each leader named takes the units that he commands"] = False
    leaders: Equals = ()
    keys: Annotated[tuple[str, ...], CONTEXT] = ()
    route: Annotated[tuple[str, ...], CONTEXT] = ()  # from where they start
    where: Annotated[str, CONTEXT] = ""
    unguarded: Annotated[tuple[Overrun, ...], CONTEXT] = ()


@frozen
class Outcome:
    cost: int
    straggling: tuple[str, ...]  # the units that took a hit
    to: str | None
    overrun: tuple[Overrun, ...]


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.move"
    leader: Points
    allowance: Mapping[Literal["infantry", "cavalry", "artillery"], Points]
    road: Points
    destroyed_bridge: Points
    out_of_command_rate: Fraction
    forced_march: Points
    forced_march_die: Annotated[int, Between(2, 100)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    pieces = [
        piece if piece.id else evolve(piece, id=str(n), name=f"{piece.kind.capitalize()} {n}")
        for n, piece in enumerate(facts.pieces, 1)
    ]
    for piece in pieces:
        hits.check_standing(piece.name, piece.hits, referee)
    who = listed(piece.name for piece in pieces) if len(pieces) < 3 else f"{pieces[0].name}'s force"
    referee.title("{} {}{}", who, "move" if len(pieces) == 2 else "moves", facts.where)
    points = referee.tally()
    points.add(facts.distance * rules.road, "{} by road", counted(facts.distance, "area"))
    if bridges := facts.destroyed_bridges:
        points.add(bridges * rules.destroyed_bridge, "{}", counted(bridges, "destroyed bridge"))
    points.add_umpires(lower_is_better=True)
    points.at_least(0, "Never less than none")
    cost = points.close("Movement points; the slowest has {}", min(pace(p, rules) for p in pieces))

    hurried = [piece for piece in pieces if cost > pace(piece, rules)]
    bars = (_bar(piece, cost, facts.forced_march, rules, referee) for piece in hurried)
    referee.refuse(*filter(None, bars))
    forcing = [piece for piece in hurried if facts.forced_march and _can_spare(piece, referee)]
    straggling = forcing if forcing and not _keeps_order(facts, rules, referee) else []
    if straggling:
        referee.say("Stragglers: a hit on {}.", listed(piece.name for piece in straggling))
    overrun = leaders.overrun(facts.unguarded, referee)
    referee.say("The move is made.")
    to = facts.route[-1] if facts.route else None
    return Outcome(cost, tuple(piece.id for piece in straggling), to, overrun)


def pace(piece: Mover, rules: Rules) -> int:
    if piece.kind == "leader":
        return rules.leader
    full = rules.allowance[piece.kind]
    return ceil(full * rules.out_of_command_rate) if piece.out_of_command else full


def _can_spare(piece: Mover, referee: Referee) -> bool:
    return piece.kind != "leader" and referee.rules[Limits].spare(piece.hits, piece.garrison) > 1


def _bar(piece: Mover, cost: int, forced: bool, rules: Rules, referee: Referee) -> str | None:
    points = pace(piece, rules)
    short = f"The move costs {cost}, and {piece.name} has {counted(points, 'movement point')}"
    if piece.kind == "leader":
        return f"{short}. Leaders gain none from a forced march."
    if piece.out_of_command:
        return f"{short}. Out of command, it cannot force its march."
    if cost > points + rules.forced_march:
        return f"{short}, or {points + rules.forced_march} by a forced march."
    if not _can_spare(piece, referee):
        return f"{short}. It has too many hits to force its march."
    return None if forced else f"{short}. Add --forced-march."


def _keeps_order(facts: Facts, rules: Rules, referee: Referee) -> bool:
    leader = leaders.in_charge(facts.leaders, facts.strategic, LEADER, referee)
    referee.revise(evolve(facts, strategic=leader.rating))
    referee.heading("Forced march")
    needed = referee.tally()
    needed.add(leader.rating, "{}, strategic rating", leader.name)
    if kept := referee.at_most(d(rules.forced_march_die), needed, "keeps order"):
        referee.say("It keeps order.")
    return kept


@frozen
class Names:
    pieces: Annotated[tuple[PieceName, ...], "the leaders and units that move together"]
    to: Annotated[str, FLAG, "The area to move to"]
    via: Annotated[tuple[str, ...], FLAG, "An area to pass through; else the cheapest way"] = ()


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, keys = scene.game, _force(scene)
    first = game.pieces[keys[0]]
    if first.at is None:
        raise Refusal(f"{name_in(game.pieces, keys[0])} is not on the map. Give it an `at`.")
    queries.check_phase(scene, "move", "movement")
    queries.check_moving_side(scene, first.nation, "move")
    for key in keys:
        piece, name = game.pieces[key], name_in(game.pieces, key)
        if (piece.at, piece.nation) != (first.at, first.nation):
            raise Refusal(f"{name} is not stacked with {name_in(game.pieces, keys[0])}.")
        if piece.from_:
            scene.refuse(f"{name} has already moved in this turn.")
        if key in game.units and game.units[key].garrison:
            scene.refuse(f"{name} is a garrison, which never moves.")

    stops = [
        place_named(t, places(game), bool(game.areas)) for t in (*scene.names.via, scene.names.to)
    ]
    route, mapped = _route(scene, first.nation, [first.at, *stops])
    enemy, has_units = enemy_of(first.nation), any(key in game.units for key in keys)
    if not has_units and route[-1] in game.held_by(enemy) - game.held_by(first.nation):
        scene.refuse("Leaders without units cannot enter an area that the enemy holds alone.")
    unmapped = Unknown("The game does not map this way")
    chiefs = [key for key in keys if key in game.leaders]
    forced = scene.given.get("forced_march")
    return (leaders.leadership(game, chiefs, "strategic") if forced else {"strategic": None}) | {
        "with_units": scene.given.get("with_units"),
        "pieces": [_mover(scene, key) for key in keys],
        "distance": len(route) - 1 if mapped else unmapped,
        "destroyed_bridges": sum(_is_down(game, *leg) for leg in pairwise(route))
        if mapped
        else unmapped,
        "keys": keys,
        "route": route,
        "where": f" from {name_in(game.areas, first.at)} to {name_in(game.areas, route[-1])}",
        "unguarded": leaders.unguarded(game, route[1:], enemy) if has_units else (),
    }


def _force(scene: Scene[ItalyGame, Names]) -> tuple[str, ...]:
    game, keys = scene.game, list(scene.names.pieces)
    for chief in [key for key in keys if key in game.leaders and scene.given.get("with_units")]:
        units = game.units_at(game.leaders[chief].at, game.leaders[chief].nation).items()
        keys += [k for k, u in units if game.may_command(chief, u) and not (u.garrison or u.from_)]
    return tuple(dict.fromkeys(keys))


def _mover(scene: Scene[ItalyGame, Names], key: str) -> Mover:
    name = name_in(scene.game.pieces, key)
    if not (unit := scene.game.units.get(key)):
        return Mover("leader", id=key, name=name)
    allowance = scene.rules[Rules].allowance
    arms = [arm for arm in allowance if getattr(unit, arm)]
    slowest = min(arms, key=lambda arm: allowance[arm]) if arms else "infantry"
    return Mover(slowest, unit.hits, unit.out_of_command, key, name, unit.garrison)


def _is_down(game: ItalyGame, one: str, other: str) -> bool:
    return other in game.area(one).destroyed_bridges or one in game.area(other).destroyed_bridges


def _route(
    scene: Scene[ItalyGame, Names], nation: Nation, stops: list[str]
) -> tuple[tuple[str, ...], bool]:
    """The areas in order, and whether the game maps them."""
    game, route, roads = scene.game, stops[:1], scene.game.roads()
    barred = game.held_by(enemy_of(nation)) - queries.besieged_by(game, nation, scene.rules)
    for start, end in pairwise(stops):
        way = _cheapest(scene, start, end, barred) or _cheapest(scene, start, end, set())
        if not way and start in roads and end in roads:
            names = name_in(game.areas, start), name_in(game.areas, end)
            scene.refuse("No road leads from {} to {}.".format(*names))
        route += way[1:] if way else [end]
    if len(route) == 1:
        raise Refusal(f"The force is already at {name_in(game.areas, route[0])}.")
    for area in route[1:-1]:
        if area in barred:
            scene.refuse(f"Enemy units at {name_in(game.areas, area)} bar the way.")
    return tuple(route), all(end in roads.get(start, ()) for start, end in pairwise(route))


def _cheapest(
    scene: Scene[ItalyGame, Names], start: str, end: str, barred: set[str]
) -> tuple[str, ...]:
    game, rules = scene.game, scene.rules[Rules]
    way = _search(game, start, end, barred, (1, 0))
    if any(_is_down(game, *leg) for leg in pairwise(way)):  # only now do the stand-in costs count
        return _search(game, start, end, barred, (rules.road, rules.destroyed_bridge))
    return way


def _search(
    game: ItalyGame, start: str, end: str, barred: set[str], costs: tuple[int, int]
) -> tuple[str, ...]:
    (road, bridge), roads, reached = costs, game.roads(), set()
    waiting: list[tuple[int, tuple[str, ...]]] = [(0, (start,))]
    while waiting:
        cost, way = heappop(waiting)
        if (here := way[-1]) == end:
            return way
        if here not in reached and (here == start or here not in barred):
            reached.add(here)
            for near in roads.get(here, ()):
                heappush(waiting, (cost + road + bridge * _is_down(game, here, near), (*way, near)))
    return ()


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    game = with_pieces(scene.game, facts.keys, at=outcome.to, from_=facts.route[-2])
    if all(piece.id for piece in facts.pieces):
        for key in outcome.straggling:
            game = with_pieces(game, [key], hits=game.units[key].hits + 1)
    elif outcome.straggling:
        scene.warn("Pieces given by flag are not the game's, so record their hits by hand.")
    return leaders.with_overrun(game, outcome.overrun)


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Rules,
    resolve=resolve,
    choices=[LEADER],
    headline="straggling",
    names=Names,
    gather=gather,
    apply=apply,
)
