"""A leader is killed or wounded, and a generic one may take his place."""

from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.games.italy.state import ARMY_RANK, ItalyGame, Rank, Rating
from nap_cli.records.annotations import CONTEXT, Between, Refers

_DEPUTY = "'s deputy"


@frozen
class Facts:
    rank: Annotated[Rank, "The leader's rank; 1 leads the army"] = 2
    name: Annotated[str, CONTEXT] = "A leader"
    at_risk: Annotated[bool, CONTEXT] = False  # in a led game, the dice say whether he falls


@frozen
class Generic:
    rank: Rank
    strategic: Rating
    radius: Rating
    tactical: Rating


@frozen
class Outcome:
    result: Literal["replaced", "removed", "unhurt"]
    replacement: Generic | None = None


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.leader-casualty"
    generic_leaders: bool
    generic: Generic


@frozen
class RiskRoll:
    dice: Annotated[int, Between(1, 9)]
    falls_on: int


@frozen
class Risk:
    RULE: ClassVar[str] = "italy.order-of-play"
    leaders_at_risk: bool
    risk: RiskRoll


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    if not facts.at_risk:
        referee.title("{} is killed or wounded", facts.name)
    elif not _falls(facts.name, referee.rules[Risk].risk, referee):
        return Outcome("unhurt")
    if facts.rank == ARMY_RANK:
        referee.say("He leaves the game. No one replaces an army leader.")
        return Outcome("removed")
    if not rules.generic_leaders:
        referee.say("He leaves the game. Generic leaders are not in use.")
        return Outcome("removed")
    ratings = rules.generic.strategic, rules.generic.radius, rules.generic.tactical
    referee.say("A generic leader takes over: strategic {}, radius {}, tactical {}.", *ratings)
    return Outcome("replaced", Generic(rules.generic.rank, *ratings))


def _falls(name: str, risk: RiskRoll, referee: Referee) -> bool:
    referee.title("{} is at risk in the defeat", name)
    label = "He falls on {} or more"
    falls = referee.read(
        d(6), risk.dice, lambda total: total >= risk.falls_on, label, risk.falls_on
    )
    referee.say("He is killed or wounded." if falls else "He is unhurt.")
    return falls


@frozen
class Names:
    leader: Annotated[str, Refers("leaders"), "the leader who falls"]


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    leaders, key = scene.game.leaders, scene.names.leader
    at_risk = bool(scene.game.play and key in scene.game.play.at_risk)
    return {"rank": leaders[key].rank, "name": name_in(leaders, key), "at_risk": at_risk}


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    game, key, replacement = scene.game, scene.names.leader, None
    if outcome.result == "unhurt":
        return game
    if generic := outcome.replacement:
        # He keeps the id, which is how the formation's units know their leader.
        replacement = evolve(
            game.leaders[key],
            name=facts.name.removesuffix(_DEPUTY) + _DEPUTY,
            rank=generic.rank,
            strategic=generic.strategic,
            radius=generic.radius,
            tactical=generic.tactical,
        )
    return evolve(game, leaders=with_entry(game.leaders, key, replacement))


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="result", gather=gather, apply=apply)
