"""A corps tries to join a combat next door."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.arrivals import require_arrived
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.waterloo import movement, queries
from nap_cli.games.waterloo.state import Rating, WaterlooGame
from nap_cli.records.annotations import CONTEXT, Between, Refers


@frozen
class Facts:
    tactical: Annotated[Rating, "The corps' tactical rating"]
    name: Annotated[str, CONTEXT] = "A corps"
    where: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    result: Literal["joined", "failed"]


@frozen
class Rules:
    RULE: ClassVar[str] = "waterloo.reinforce"
    die: Annotated[int, Between(2, 100)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} tries to join the combat{}", facts.name, facts.where)
    needed = referee.tally()
    needed.add(facts.tactical, "Tactical rating")
    needed.add_umpires()
    if referee.at_most(d(rules.die), needed, "joins it"):
        referee.say("It joins the combat.")
        return Outcome("joined")
    referee.say("It stays where it is.")
    return Outcome("failed")


@frozen
class Names:
    corps: Annotated[str, Refers("corps"), "the corps that reinforces"]
    location: Annotated[queries.LocationName, "where the combat is"]


def gather(scene: Scene[WaterlooGame, Names]) -> Known:
    game, key, place = scene.game, scene.names.corps, scene.names.location
    corps, name, where = game.corps[key], name_in(game.corps, key), name_in(game.locations, place)
    require_arrived(game.corps, key)
    queries.check_own(game, key)
    if corps.at == place:
        raise Refusal(f"{name} is already at {where}.")
    if place not in queries.combats_due(game):
        scene.refuse(f"No combat is due at {where}.")
    for fault in movement.reinforcing_faults(game, key, place):
        scene.refuse(fault.format(name=name, where=where))
    ways = game.ways()
    if place not in ways or corps.at not in ways:
        scene.warn(f"The game does not say whether {name} is adjacent to {where}.")
    unrated = Unknown(f"The game gives {name} no tactical rating", decides=True)
    tactical = unrated if corps.tactical is None else corps.tactical
    return {"tactical": tactical, "name": name, "where": f" at {where}"}


def apply(scene: Scene[WaterlooGame, Names], facts: Facts, outcome: Outcome) -> WaterlooGame:
    key = scene.names.corps
    game = with_pieces(scene.game, [key], tried_reinforcing=True)
    if outcome.result == "failed":
        return game
    # Where a corps came from marks it as an attacker, and rules out the defender's retreat there.
    corps, place = game.corps[key], scene.names.location
    attacks = corps.side == queries.known_attacker(game, place)
    return with_pieces(game, [key], at=place, from_=corps.at if attacks else None)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="result", gather=gather, apply=apply)
