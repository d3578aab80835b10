"""A piece of the side not moving tries to join a combat nearby."""

from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.arrivals import require_arrived
from nap_cli.games.common.graph import steps_from
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.italy import leaders, queries
from nap_cli.games.italy.leaders import LEADER, SeniorLeaders
from nap_cli.games.italy.queries import AreaName, PieceName
from nap_cli.games.italy.state import ARMY_RANK, ItalyGame, Points, Rating
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted, titled


@frozen
class Facts:
    distance: Annotated[int, Between(1, 999), "Areas to the combat, by a clear path"] = 1
    strategic: Annotated[Rating, "The rating of the leader, or of the unit's leader"] = 0
    hits: Annotated[Points, "The unit's cohesion hits"] = 0
    blocked: Annotated[bool, "Enemy units why every path"] = False
    engaged: Annotated[bool, "Enemy units share its area"] = False
    tried: Annotated[bool, "It has already tried in this combat phase"] = False
    leaders: SeniorLeaders = ()
    name: Annotated[str, CONTEXT] = "The piece"
    where: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    result: Literal["arrived", "failed"]


@frozen
class Roll:
    die: Annotated[int, Between(2, 100)]
    arrives_on: int
    each_area: int


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.march-to-guns"
    farthest: Points
    barred_by_hits: Points
    roll: Roll


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    name, away = facts.name, counted(facts.distance, "area")
    referee.title("{} marches to the guns{}", name, facts.where)
    referee.refuse(
        *(f"{name} cannot march to the guns: it {why}." for why in _obstacles(facts, rules))
    )

    leader = leaders.choose_leader(facts.leaders, facts.strategic, LEADER, referee)
    referee.revise(evolve(facts, strategic=leader.rating))
    plus = referee.tally()
    plus.add(leader.rating, "{}, strategic rating", leader.name)
    plus.add(rules.roll.each_area * facts.distance, "{} away", away)
    plus.add_umpires()
    if referee.at_least(d(rules.roll.die), rules.roll.arrives_on, "arrives", plus=plus):
        referee.say("{} joins the combat.", name)
        return Outcome("arrived")
    referee.say("{} does not arrive.", name)
    return Outcome("failed")


def _obstacles(facts: Facts, rules: Rules) -> list[str]:
    """Why the piece may not try, each as the end of a sentence about it."""
    away = counted(facts.distance, "area")
    obstacles = {
        f"has {counted(facts.hits, 'hit')}": facts.hits >= rules.barred_by_hits,
        f"is {away} away, and {rules.farthest} is the most": facts.distance > rules.farthest,
        "has no path free of enemy units": facts.blocked,
        "shares its area with enemy units": facts.engaged,
        "has had its one try of this combat phase": facts.tried,
    }
    return [why for why in obstacles if obstacles[why]]


@frozen
class Names:
    piece: Annotated[PieceName, "the leader or unit that marches"]
    area: Annotated[AreaName, "where the combat is"]


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    game, key, area = scene.game, scene.names.piece, scene.names.area
    piece, name, where = game.pieces[key], name_in(game.pieces, key), name_in(game.areas, area)
    require_arrived(game.pieces, key)
    if piece.at == area:
        raise Refusal(f"{name} is already at {where}.")
    queries.check_phase(scene, "march to the guns", "movement", "combat")
    if piece.nation == queries.known_attacker(game, area):
        scene.refuse(f"{titled(piece.nation)} is the moving side, so cannot march to the guns.")
    if area in game.combats:
        scene.refuse(f"The combat at {where} has already begun.")
    elif not queries.can_be_fought(game, area):
        scene.refuse(f"There is no combat at {where}.")
    if _is_garrison(game, key):
        scene.refuse(f"{name} is a garrison, which never moves.")
    unmapped = Unknown(f"The game does not map the way from {name}", decides=True)
    known: Known = {"distance": unmapped, "name": name, "where": f" at {where}"}
    rating = leaders.leader_facts(game, _its_leaders(game, key), "strategic")
    return known | _position(game, key, area) | rating


def able_to_try(game: ItalyGame, area: str, rules: Rules) -> list[str]:
    """The pieces that may try to join the combat in this area."""
    attacker = queries.known_attacker(game, area)
    if not attacker or area in game.combats:
        return []
    return [
        key
        for key, piece in game.pieces.items()
        if piece.nation != attacker and piece.at != area and not _is_garrison(game, key)
        if "distance" in (position := _position(game, key, area))
        and not _obstacles(Facts(**position), rules)
    ]


def _is_garrison(game: ItalyGame, key: str) -> bool:
    return key in game.units and game.units[key].garrison


def _position(game: ItalyGame, key: str, area: str) -> Known:
    """The facts that follow from the piece's state and place on the map."""
    piece, roads = game.pieces[key], game.roads()
    held = game.held_by(game.enemy_of(piece.nation))
    known: Known = {
        "hits": game.units[key].hits if key in game.units else 0,
        "engaged": piece.at in held,
        "tried": piece.tried_guns,
    }
    if piece.at and piece.at in roads and area in roads:
        clear = steps_from([piece.at], roads, lambda near: near == area or near not in held)
        known["blocked"] = area not in clear
        known["distance"] = clear.get(area) or steps_from([piece.at], roads).get(area, 1)
    return known


def _its_leaders(game: ItalyGame, key: str) -> list[str]:
    """The leaders whose strategic rating the piece may use."""
    if key in game.leaders:
        leader = game.leaders[key]
        return [*game.leaders_at(leader.at, leader.nation)] or [key]
    unit = game.units[key]
    own = [k for k, one in game.leaders.items() if one.at and one.rank != ARMY_RANK]
    return leaders.commanders_with(game, unit) or [k for k in own if game.may_command(k, unit)]


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    key, game = scene.names.piece, queries.in_combat_phase(scene.game)
    at = scene.names.area if outcome.result == "arrived" else game.pieces[key].at
    return with_pieces(game, [key], at=at, tried_guns=True)


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[LEADER], headline="result", gather=gather, apply=apply
)
