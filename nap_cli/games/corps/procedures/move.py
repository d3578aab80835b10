"""A stack draws its movement points, marches, and is spent."""

from collections.abc import Sequence
from itertools import compress, pairwise
from typing import Annotated, ClassVar, cast

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.common.arrivals import require_arrived
from nap_cli.games.common.graph import shortest_way
from nap_cli.games.corps.board import (
    Board,
    Met,
    adopt_board,
    blank,
    refuse_out_of_turn,
    require_own,
    side_with,
)
from nap_cli.games.corps.combat.in_progress import CombatInProgress
from nap_cli.games.corps.combat.stacks import everyone_at
from nap_cli.games.corps.state import (
    AreaId,
    Bonus,
    Combat,
    Corps,
    CorpsGame,
    Nation,
    Points,
    standing,
)
from nap_cli.records.annotations import CONTEXT, Between, Refers
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled
from nap_cli.text.matching import find

NEXT = Choice(
    "next", "The next area or halt, chosen after the card is seen", repeats=True, among=AreaId
)
_HALT = "halt"
_LONGEST = 30


@frozen
class Facts:
    to: Annotated[tuple[AreaId, ...], Between(0, _LONGEST), "The areas to enter, in order"] = ()
    attack: Annotated[bool, "It is declared a moving attack"] = False
    events: Annotated[Bonus, "Movement points that events add or take"] = 0
    corps: Annotated[int, Between(1, 20), "How many corps or vedettes move"] = 1
    deck: Annotated[Nation, "The deck it draws from"] = "france"
    bonus: Annotated[Bonus, "The move bonus of its commander, and of a corps that is alone"] = 0
    distance: Annotated[
        int | None, Between(1, _LONGEST), "With no game: the connections it means to cross"
    ] = None
    enemy: Annotated[bool, "With no game: an enemy corps stands at that distance"] = False
    game: Annotated[CorpsGame | None, CONTEXT] = None
    stack: Annotated[tuple[str, ...], CONTEXT] = ()
    route: Annotated[tuple[str, ...], CONTEXT] = ()


@frozen
class Outcome:
    points: int
    moved: int
    route: tuple[str, ...]
    fatigue: int  # on each corps
    attacks: bool
    game: Annotated[CorpsGame, CONTEXT]


@frozen
class Costs:
    extra_corps: Bonus
    free_points: Points
    point_fatigue: Points
    entering_fatigue: Points


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.move"
    costs: Costs
    axis_fatigue: Points
    friends_stop_a_move: bool


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    game, stack, route = (
        (facts.game, list(facts.stack), facts.route) if facts.game else _road(facts, referee.rules)
    )
    board, first = Board(game, referee), game.pieces[stack[0]]
    nation, start = first.nation, first.at or ""
    inputs = referee.inputs
    can_choose = inputs.led or referee.is_given(NEXT) or (inputs.ask and not inputs.auto)
    if not route and not (can_choose and game.ways(start)):
        raise FactError("Give the areas to enter, in order, as --to jena,weimar.")
    _announce(board, stack, facts)
    if game.combat and (facts.attack or set(stack) & set(game.combat.fighting)):
        board.call_off_combat()
    with board.private(nation):
        points = _points(board, nation, facts, rules)

    trail, fatigue = [start], 0
    met: Met = "nobody"
    while board.alive(key for key in stack if key not in game.commanders):
        area = _next_area(board, nation, route, trail, points)
        if area is None:
            break
        was_contested = board.game.is_contested(area)
        met = board.enter(stack, nation, area)
        trail.append(area)
        cost = rules.costs.point_fatigue * (len(trail) - 1 > rules.costs.free_points)
        if met == "enemy":
            cost += rules.costs.entering_fatigue
            _close_in(board, nation, area, trail[-2], was_contested, rules)
        for key in board.corps_among(stack):
            board.tire(key, cost)
        fatigue += cost
        if met == "enemy" or (met == "friends" and rules.friends_stop_a_move):
            break
    if not any(key in game.corps for key in stack):
        fatigue = 0
    if fatigue:
        with board.private(nation):
            referee.say("Each corps takes {} fatigue.", fatigue)

    board.change(stack, spent=True)
    end = trail[-1]
    for area in compress((start, end), (game.is_contested(start), met == "enemy")):
        board.settle(area)
    attacks = facts.attack and met == "enemy" and bool(board.corps_among(stack))
    attacks = attacks and board.game.is_contested(end)
    if attacks:
        fighting = (*board.alive(stack), *everyone_at(board.game, end, game.enemy_of(nation)))
        board.set(combat=Combat(end, nation, fighting, moving=True))
    _conclude(board, stack, trail, facts, attacks)
    return Outcome(points, len(trail) - 1, tuple(trail[1:]), fatigue, attacks, board.game)


def _road(facts: Facts, rules: Rulebook) -> tuple[CorpsGame, list[str], tuple[str, ...]]:
    """With no game, the stack marches down an empty road."""
    if facts.enemy and not (facts.distance or facts.to):
        raise FactError("Say how far off the enemy is, with --distance.")
    route = facts.to or tuple(f"area-{n}" for n in range(1, (facts.distance or _LONGEST) + 1))
    stack = [f"corps-{number}" for number in range(1, facts.corps + 1)]
    game, side = blank(rules), side_with(facts.deck, rules)
    corps = {key: Corps(side, at="its-start") for key in stack}
    corps |= {"enemy": Corps(game.enemy_of(side), at=route[-1])} if facts.enemy else {}
    return evolve(game, corps=corps), stack, route


def _announce(board: Board, stack: list[str], facts: Facts) -> None:
    game, referee = board.game, board.referee
    first, names = game.pieces[stack[0]], listed(map(game.name, stack))
    what = counted(len(stack), "block") if board.fog else names
    start = f" from {game.place(first.at or '')}" if facts.game else ""
    what = what if facts.game else counted(len(stack), "corps", "corps")
    title = "{} moves {}{} to attack" if facts.attack else "{} moves {}{}"
    referee.title(title, titled(first.nation), what, start)
    if board.fog:
        with board.private(first.nation):
            referee.say("The stack: {}.", names)


def _points(board: Board, nation: Nation, facts: Facts, rules: Rules) -> int:
    [card] = board.draw(nation, 1, "move", "Drawn by {}").total
    points = board.referee.tally()
    points.add(card, "The card's movement value")
    others = facts.corps - 1
    points.add(others * rules.costs.extra_corps, "{} more in the stack", others)
    points.add(facts.bonus, "Move bonus")
    points.add(facts.events, "Events")
    points.add_umpires()
    points.at_least(0, "Never fewer than none")
    return points.close("Movement points")


def points_beyond_card(game: CorpsGame, stack: Sequence[str], rules: Rules) -> int:
    """What a stack adds to the movement value of its card."""
    others = sum(key not in game.commanders for key in stack) - 1
    return move_bonus(game, stack) + others * rules.costs.extra_corps


def _next_area(
    board: Board, nation: Nation, route: tuple[str, ...], trail: list[str], points: int
) -> str | None:
    game, may_go_on = board.game, len(trail) <= points
    if route:
        return route[len(trail) - 1] if may_go_on and len(trail) <= len(route) else None
    # Under fog a led stack with no points left is asked too, or the enemy would know that.
    must_halt = board.fog and board.referee.inputs.led and not board.referee.is_given(NEXT)
    if not (may_go_on or must_halt):
        return None
    ways, here = _ways(game, trail[-1]) if may_go_on else {_HALT: "Halt"}, game.place(trail[-1])
    with board.private(nation):
        area = board.referee.choose(NEXT, ways, _HALT, "From {}:", here, always=board.fog)
    return None if area == _HALT else area


def _ways(game: CorpsGame, area: str) -> dict[str, str]:
    return {way: game.place(way) for way in game.connections.get(area, ())} | {_HALT: "Halt"}


def _close_in(
    board: Board, nation: Nation, area: str, came_from: str, was_contested: bool, rules: Rules
) -> None:
    enemy = board.game.enemy_of(nation)
    board.set_axis(area, nation, came_from)
    if was_contested and board.axis(area, enemy) == came_from:
        board.set_axis(area, enemy, None)
        board.referee.say(
            "It cuts {}'s retreat axis, at {} fatigue to each corps there.",
            titled(enemy),
            rules.axis_fatigue,
        )
        for key in standing(board.game.corps, area, enemy):
            board.tire(key, rules.axis_fatigue)


def _conclude(
    board: Board, stack: list[str], trail: list[str], facts: Facts, attacks: bool
) -> None:
    game, say = board.game, board.referee.say
    if facts.attack and not attacks:
        say("There is no attack, so it was a plain move.")
    if len(trail) == 1:
        say("It does not move, and is spent.")
    elif not facts.game:
        then = " and attacks, with one card fewer" if attacks else ""
        say("It crosses {}{}.", counted(len(trail) - 1, "connection"), then)
    else:
        way = f" by {listed(map(game.place, trail[1:-1]))}" if trail[2:] else ""
        then = "attacks" if attacks else "is spent" if board.alive(stack) else "is lost"
        if attacks and game.combat:
            CombatInProgress(board, game.combat).reveal()
        say("It reaches {}{}, and {}.", game.place(trail[-1]), way, then)


@frozen
class Names:
    stack: Annotated[
        tuple[str, ...], Refers(among=CorpsGame.names), "the corps and commanders, or the vedettes"
    ]


def gather(scene: Scene[CorpsGame, Names]) -> Known:
    game, stack = scene.game, tuple(dict.fromkeys(scene.names.stack))
    pieces = [game.pieces[key] for key in stack]
    if {"distance", "enemy"} & set(scene.given):
        raise FactError("--distance and --enemy stand in for a game. Give the route with --to.")
    for key, piece in zip(stack, pieces, strict=True):
        require_own(game, piece.nation)
        require_arrived(game.pieces, key)
        if piece.at is None:
            raise Refusal(f"{game.name(key)} is not on the map.")
        if piece.spent:
            scene.refuse(f"{game.name(key)} is spent, and only a ready stack moves.")
    if len({(piece.nation, piece.at) for piece in pieces}) > 1:
        raise Refusal(f"{listed(map(game.name, stack))} are no stack: one side's, in one area.")
    corps = [game.corps[key] for key in stack if key in game.corps]
    chiefs = [game.commanders[key] for key in stack if key in game.commanders]
    if chiefs and not corps:
        raise Refusal("A commander moves only with a corps.")
    if corps and len(corps) + len(chiefs) < len(stack):
        scene.refuse("Vedettes move alone or with other vedettes, never with corps.")
    refuse_out_of_turn(scene)
    _check_next(scene, pieces[0].at or "")
    return {
        "corps": len(stack) - len(chiefs),
        "deck": pieces[0].nation,
        "bonus": move_bonus(game, stack),
        "distance": None,
        "enemy": False,
        "game": game,
        "stack": stack,
        "route": _route(scene, pieces[0].at or ""),
    }


def move_bonus(game: CorpsGame, stack: Sequence[str]) -> int:
    """The best commander's bonus, and a corps' own if it is alone."""
    corps = [game.corps[key] for key in stack if key in game.corps]
    chiefs = (game.commanders[key].move_bonus for key in stack if key in game.commanders)
    return max(chiefs, default=0) + (corps[0].move_bonus if len(corps) == 1 else 0)


def _check_next(scene: Scene[CorpsGame, Names], area: str) -> None:
    """Before the march: a refusal on the way would tell that no enemy corps had stopped it."""
    for word in scene.choices.get(NEXT.name, ()) if scene.game.ways(area) else ():
        area = find(word, _ways(scene.game, area), "the legal choices for --next", Refusal)


def _filled_in(game: CorpsGame, piece: str, stops: list[str]) -> tuple[str, ...]:
    """The areas to enter, with the shortest way between any stops that are not connected."""
    enemy, route = game.enemy_of({**game.pieces, **game.blocks}[piece].nation), []
    held = {one.at for one in (*game.pieces.values(), *game.blocks.values()) if one.nation == enemy}
    for here, there in pairwise(stops):
        leg = shortest_way(game.connections, here, there, lambda area: area not in held)
        route += (leg or shortest_way(game.connections, here, there))[1:] or [there]
    return tuple(route)


def _route(scene: Scene[CorpsGame, Names], start: str) -> tuple[str, ...]:
    game = scene.game
    route = tuple(map(game.area_named, cast(tuple[str, ...], scene.given.get("to", ()))))
    if not scene.forced:
        route = _filled_in(game, scene.names.stack[0], [start, *route])
    unmapped = [area for area in dict.fromkeys([start, *route]) if game.ways(area) is None]
    if route and unmapped:
        where = listed(map(game.place, unmapped), "or")
        scene.warn(f"The game has no connections for {where}, so the route is taken on trust.")
    for here, there in pairwise([start, *route]):
        near = game.ways(here) or ()
        if here == there:
            raise FactError(f"The stack is at {game.place(here)} already: name where it goes next.")
        if there not in near and here not in unmapped and there not in unmapped:
            ways = listed(map(game.place, near), "or") or "nowhere"
            scene.refuse(f"{game.place(here)} connects to {ways}, not to {game.place(there)}.")
    return route


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[NEXT], headline="moved", gather=gather, apply=adopt_board
)
