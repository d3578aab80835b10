"""Corps and commanders march, and infantry pays for haste."""

from itertools import pairwise
from typing import Annotated, Any

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.arrivals import require_arrived
from nap_cli.games.common.given_by_flag import all_in_game, numbered
from nap_cli.games.common.graph import Route, shortest_way
from nap_cli.games.common.place_names import place_named
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.waterloo import cohesion, movement, queries
from nap_cli.games.waterloo.cohesion import Tracked
from nap_cli.games.waterloo.movement import Kind, MoveRules
from nap_cli.games.waterloo.state import Points, Side, WaterlooGame, places
from nap_cli.records.annotations import CONTEXT, FLAG, Between, Refers
from nap_cli.records.evolve import evolve
from nap_cli.text.english import counted, listed, titled


@frozen
class Mover(Tracked):
    kind: Kind = "infantry"
    moves: Points = 0  # already made in this turn


@frozen
class Facts:
    pieces: Annotated[
        tuple[Mover, ...], Between(1, 99), "A piece: kind=infantry,cohesion=6,moves=1"
    ] = (Mover(),)
    distance: Annotated[int, Between(1, 99), "The locations that they enter"] = 1
    route: Annotated[tuple[str, ...], CONTEXT] = ()  # from where they start
    where: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    moves: tuple[int, ...]  # that each piece has now made in this turn
    cost: int  # in cohesion, to all of them together
    eliminated: int
    to: str | None
    pieces: Annotated[tuple[Mover, ...], CONTEXT]


def resolve(facts: Facts, rules: MoveRules, referee: Referee) -> Outcome:
    pieces = numbered(facts.pieces, "Piece")
    if referee.explaining:
        verb = "moves" if len(pieces) == 1 else "move"
        referee.title("{} {}{}", listed(piece.name for piece in pieces), verb, facts.where)
    made, costs, refusals = [], {}, []
    for piece in pieces:
        made.append(moves := rules.moves_after(piece.kind, piece.moves, facts.distance))
        if rules.is_too_many(piece.kind, moves):
            refusals.append(_too_far(piece, moves, facts, rules))
        if extra := movement.extra_moves(piece.kind, piece.moves, moves):
            costs[piece.id] = extra * rules.extra_move
            referee.say("{}: {} this turn, {} extra.", piece.name, counted(moves, "move"), extra)
        elif moves > 1:
            referee.say("{}: {} moves this turn, free on horseback.", piece.name, moves)
    referee.refuse(*refusals)
    after, cost = cohesion.reduced(pieces, costs, referee), sum(costs.values())
    if referee.explaining:
        price = f"{cost} cohesion" if cost else "nothing"
        referee.say("A march of {} costs {}.", counted(facts.distance, "location"), price)
    lost, to = sum([one.is_eliminated for one in after]), facts.route[-1] if facts.route else None
    return Outcome(tuple(made), cost, lost, to, after)


def _too_far(piece: Mover, moves: int, facts: Facts, rules: MoveRules) -> str:
    way = f" The way is by {listed(map(titled, facts.route[1:]))}." if facts.route[2:] else ""
    most = rules.most_mounted_moves
    return f"{piece.name} would make {moves} moves, and {most} is the most.{way}"


@frozen
class Names:
    pieces: Annotated[
        tuple[Annotated[str, Refers("corps", "commanders")], ...],
        "the corps and commanders that move together",
    ]
    to: Annotated[str, FLAG, "The location to move to"]
    via: Annotated[tuple[str, ...], FLAG, "A location to pass through; else the shortest way"] = ()


def gather(scene: Scene[WaterlooGame, Names]) -> Known:
    game, keys = scene.game, list(dict.fromkeys(scene.names.pieces))
    pieces = game.pieces
    start, side = pieces[keys[0]].at, pieces[keys[0]].side
    for key in keys:
        require_arrived(pieces, key)
    if start is None:
        raise Refusal(f"{name_in(pieces, keys[0])} is not on the map. Give it an `at`.")
    queries.check_active(scene, side, "move")
    if queries.combats_have_begun(game):
        scene.refuse("The combats have begun, so it is too late to move.")
    for key in keys:
        queries.check_own(game, key)
        if pieces[key].at != start or pieces[key].side != side:
            raise Refusal(f"{name_in(pieces, key)} is not stacked with {name_in(pieces, keys[0])}.")
        if movement.must_stop(game, key):
            scene.refuse(f"{name_in(pieces, key)} has met an enemy corps, and must stop.")

    typed, known = (*scene.names.via, scene.names.to), places(game)
    stops = [place_named(word, known, bool(game.locations)) for word in typed]
    route, is_mapped = _route(scene, side, [start, *stops])
    return {
        "pieces": [_mover(game, key) for key in keys],
        "distance": len(route) - 1 if is_mapped else Unknown("The game does not map this way"),
        "route": route,
        "where": f" from {name_in(game.locations, start)} to {name_in(game.locations, route[-1])}",
    }


def _mover(game: WaterlooGame, key: str) -> Mover:
    if chief := game.commanders.get(key):
        name = name_in(game.commanders, key)
        return Mover(id=key, name=name, kind="commander", moves=chief.moves)
    return Mover(*cohesion.tracked(game, key), movement.kind_of(game, key), game.corps[key].moves)


def _route(scene: Scene[WaterlooGame, Names], side: Side, stops: list[str]) -> tuple[Route, bool]:
    """The way through these stops, and whether the map has every step of it."""
    game, route, ways, is_mapped = scene.game, stops[:1], scene.game.ways(), True
    held = game.held_by(game.enemy_of(side))
    for start, end in pairwise(stops):
        leg = shortest_way(ways, start, end, lambda place: place not in held)
        leg = leg or shortest_way(ways, start, end)
        if not leg and start in ways and end in ways:
            names = name_in(game.locations, start), name_in(game.locations, end)
            scene.refuse("No way leads from {} to {}.".format(*names))
        route += leg[1:] if leg else [end]
        is_mapped = is_mapped and bool(leg)
    if len(route) == 1:
        raise Refusal(f"That move ends where it starts, at {name_in(game.locations, route[0])}.")
    for place in route[1:-1]:
        if place in held:
            scene.refuse(f"An enemy corps at {name_in(game.locations, place)} bars the way.")
    return tuple(route), is_mapped


def apply(scene: Scene[WaterlooGame, Names], facts: Facts, outcome: Outcome) -> WaterlooGame:
    game = scene.game
    arrival: dict[str, Any] = {"at": outcome.to, "from_": facts.route[-2]}
    if not all_in_game(facts.pieces, scene, "Corps"):
        return with_pieces(game, scene.names.pieces, **arrival)
    commanders, corps = game.commanders, game.corps
    for piece, moves in zip(outcome.pieces, outcome.moves, strict=True):
        if chief := commanders.get(piece.id):
            commanders = {**commanders, piece.id: evolve(chief, moves=moves, **arrival)}
        else:
            cohesion.update(corps := dict(corps), game, piece, moves=moves, **arrival)
    return evolve(game, commanders=commanders, corps=corps)


PROCEDURE = Procedure(MoveRules.RULE, resolve=resolve, headline="cost", gather=gather, apply=apply)
