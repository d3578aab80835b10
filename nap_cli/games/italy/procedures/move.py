"""The move: leaders and units march together along the roads."""

from itertools import pairwise
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.arrivals import require_arrived
from nap_cli.games.common.place_names import place_named
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.italy import hits, leaders, movement, queries
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.leaders import LEADER, Overrun, SeniorLeaders
from nap_cli.games.italy.movement import Mover, MoveRules, pace
from nap_cli.games.italy.queries import PieceName
from nap_cli.games.italy.state import ItalyGame, Nation, Points, Rating, places
from nap_cli.records.annotations import CONTEXT, FLAG, Between
from nap_cli.text.english import counted, listed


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
    leaders: SeniorLeaders = ()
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


def resolve(facts: Facts, rules: MoveRules, referee: Referee) -> Outcome:
    pieces = [
        piece if piece.id else evolve(piece, id=str(n), name=f"{piece.kind.capitalize()} {n}")
        for n, piece in enumerate(facts.pieces, 1)
    ]
    for piece in pieces:
        hits.check_not_eliminated(piece.name, piece.hits, referee)
    who = listed(piece.name for piece in pieces) if len(pieces) < 3 else f"{pieces[0].name}'s force"
    referee.title("{} move{}" if len(pieces) == 2 else "{} moves{}", who, facts.where)
    points = referee.tally()
    points.add(facts.distance * rules.road, "{} by road", counted(facts.distance, "area"))
    if bridges := facts.destroyed_bridges:
        points.add(bridges * rules.destroyed_bridge, "{}", counted(bridges, "destroyed bridge"))
    points.add_umpires(lower_is_better=True)
    points.at_least(0, "Never less than none")
    cost = points.close("Movement points; the slowest has {}", min(pace(p, rules) for p in pieces))

    hurried = [piece for piece in pieces if cost > pace(piece, rules)]
    limits, forced = referee.rules[Limits], facts.forced_march
    reasons = (movement.why_too_far(piece, cost, forced, rules, limits) for piece in hurried)
    referee.refuse(*filter(None, reasons))
    forcing = [piece for piece in hurried if forced and movement.can_take_hit(piece, limits)]
    straggling = forcing if forcing and not _keeps_order(facts, rules, referee) else []
    if straggling:
        referee.say("Stragglers: a hit on {}.", listed(piece.name for piece in straggling))
    overrun = leaders.overrun(facts.unguarded, referee)
    referee.say("The move is made.")
    to = facts.route[-1] if facts.route else None
    return Outcome(cost, tuple(piece.id for piece in straggling), to, overrun)


def _keeps_order(facts: Facts, rules: MoveRules, referee: Referee) -> bool:
    """Roll for a forced march, and tell whether the force avoids its hits."""
    leader = leaders.choose_leader(facts.leaders, facts.strategic, LEADER, referee)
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
    game, keys, pieces = scene.game, _force(scene), scene.game.pieces
    first = pieces[keys[0]]
    for key in keys:
        require_arrived(pieces, key)
    if first.at is None:
        raise Refusal(f"{name_in(pieces, keys[0])} is not on the map. Give it an `at`.")
    queries.check_phase(scene, "move", "movement")
    queries.check_moving_side(scene, first.nation, "move")
    for key in keys:
        piece, name = pieces[key], name_in(pieces, key)
        if (piece.at, piece.nation) != (first.at, first.nation):
            raise Refusal(f"{name} is not stacked with {name_in(pieces, keys[0])}.")
        for reason in movement.why_immobile(game, key):
            scene.refuse(reason.format(name))

    stops = [
        typed if typed in (game.areas or ()) else place_named(typed, places(game), bool(game.areas))
        for typed in (*scene.names.via, scene.names.to)
    ]
    route, mapped = _route(scene, first.nation, [first.at, *stops])
    enemy, has_units = game.enemy_of(first.nation), any(key in game.units for key in keys)
    if not has_units and route[-1] in movement.closed_to_leaders(game, first.nation):
        scene.refuse("Leaders without units cannot enter an area that the enemy holds alone.")
    unmapped = Unknown("The game does not map this way")
    commanders = [key for key in keys if key in game.leaders]
    forced = scene.given.get("forced_march")
    return (
        leaders.leader_facts(game, commanders, "strategic") if forced else {"strategic": None}
    ) | {
        "with_units": scene.given.get("with_units"),
        "pieces": [movement.mover(game, key, scene.rules[MoveRules]) for key in keys],
        "distance": len(route) - 1 if mapped else unmapped,
        "destroyed_bridges": movement.bridges_down(game, route) if mapped else unmapped,
        "keys": keys,
        "route": route,
        "where": f" from {name_in(game.areas, first.at)} to {name_in(game.areas, route[-1])}",
        "unguarded": leaders.unguarded_leaders(game, route[1:], enemy) if has_units else (),
    }


def _force(scene: Scene[ItalyGame, Names]) -> tuple[str, ...]:
    """The pieces named, with each leader's units if `--with-units` is given."""
    game, keys = scene.game, list(scene.names.pieces)
    for commander in [key for key in keys if key in game.leaders and scene.given.get("with_units")]:
        keys += movement.followers(game, commander)
    return tuple(dict.fromkeys(keys))


def _route(
    scene: Scene[ItalyGame, Names], nation: Nation, stops: list[str]
) -> tuple[tuple[str, ...], bool]:
    """The areas in order, and whether the game maps them."""
    game, route, roads = scene.game, stops[:1], scene.game.roads()
    blocked, rules = movement.blocked_areas(game, nation, scene.rules), scene.rules[MoveRules]
    for start, end in pairwise(stops):
        way = movement.cheapest_route(game, start, end, blocked, rules)
        way = way or movement.cheapest_route(game, start, end, (), rules)
        if not way and start in roads and end in roads:
            names = name_in(game.areas, start), name_in(game.areas, end)
            scene.refuse("No road leads from {} to {}.".format(*names))
        route += way[1:] if way else [end]
    if len(route) == 1:
        raise Refusal(f"The force is already at {name_in(game.areas, route[0])}.")
    for area in route[1:-1]:
        if area in blocked:
            scene.refuse(f"Enemy units at {name_in(game.areas, area)} bar the way.")
    return tuple(route), all(end in roads.get(start, ()) for start, end in pairwise(route))


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    game = with_pieces(scene.game, facts.keys, at=outcome.to, from_=facts.route[-2])
    if all(piece.id for piece in facts.pieces):
        for key in outcome.straggling:
            game = with_pieces(game, [key], hits=game.units[key].hits + 1)
    elif outcome.straggling:
        scene.warn("Pieces given by flag are not the game's, so record their hits by hand.")
    return leaders.with_overrun(game, outcome.overrun)


PROCEDURE = Procedure(
    MoveRules.RULE,
    resolve=resolve,
    choices=[LEADER],
    headline="straggling",
    gather=gather,
    apply=apply,
)
