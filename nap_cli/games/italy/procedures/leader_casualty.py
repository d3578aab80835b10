"""A leader is killed or wounded, and a generic one may take his place."""

from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.games.italy.state import ARMY_RANK, ItalyGame, Rank, Rating
from nap_cli.records.annotations import CONTEXT, Refers

_DEPUTY = "'s deputy"


@frozen
class Facts:
    rank: Annotated[Rank, "The leader's rank; 1 leads the army"] = 2
    name: Annotated[str, CONTEXT] = "A leader"


@frozen
class Generic:
    rank: Rank
    strategic: Rating
    radius: Rating
    tactical: Rating


@frozen
class Outcome:
    result: Literal["replaced", "removed"]
    replacement: Generic | None = None


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.leader-casualty"
    generic_leaders: bool
    generic: Generic


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} is killed or wounded", facts.name)
    if facts.rank == ARMY_RANK:
        referee.say("He leaves the game. No one replaces an army leader.")
        return Outcome("removed")
    if not rules.generic_leaders:
        referee.say("He leaves the game. Generic leaders are not in use.")
        return Outcome("removed")
    ratings = rules.generic.strategic, rules.generic.radius, rules.generic.tactical
    referee.say("A generic leader takes over: strategic {}, radius {}, tactical {}.", *ratings)
    return Outcome("replaced", Generic(rules.generic.rank, *ratings))


@frozen
class Names:
    leader: Annotated[str, Refers("leaders"), "the leader who falls"]


def gather(scene: Scene[ItalyGame, Names]) -> Known:
    leaders, key = scene.game.leaders, scene.names.leader
    return {"rank": leaders[key].rank, "name": name_in(leaders, key)}


def apply(scene: Scene[ItalyGame, Names], facts: Facts, outcome: Outcome) -> ItalyGame:
    game, key, replacement = scene.game, scene.names.leader, None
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


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Rules,
    resolve=resolve,
    headline="result",
    names=Names,
    gather=gather,
    apply=apply,
)
