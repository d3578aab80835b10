"""The nation with the most cards steps in ahead of the scheduled one."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import asdict, evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.impulse.state import Impulse, ImpulseGame, Nation, Ordinal, PowerId
from nap_cli.games.impulse.turn_order import name, scheduled
from nap_cli.records.annotations import CONTEXT, EMPTY, Between, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled


@frozen
class Facts:
    hands: Annotated[Mapping[Nation, Count], Between(1, 9), "Each nation's number of cards"]
    scheduled: Annotated[Nation, "The nation whose impulse is next"]
    last: Annotated[Nation | None, "The nation that had the last impulse"] = None
    year: Annotated[Ordinal, "The turn's year"] = 1805
    round: Annotated[Ordinal, "The round of the turn"] = 2
    already_preempted: Annotated[bool, "The scheduled nation was preempted and still waits"] = False
    under_way: Annotated[bool, "An impulse has begun and not ended"] = False
    turn_over: Annotated[bool, "The turn's impulses are over"] = False
    claimant: Annotated[Nation | None, CONTEXT] = None
    names: Annotated[Mapping[str, str], CONTEXT] = EMPTY

    def name(self, nation: Nation) -> str:
        return self.names.get(nation) or titled(nation)


@frozen
class Outcome:
    nation: Nation | Literal["none"]


@frozen
class Rules:
    RULE: ClassVar[str] = "impulse.preempt"
    first_year: int


def _leaders(facts: Facts) -> list[Nation]:
    """The nations with the most cards."""
    most = max(facts.hands.values())
    return [nation for nation, cards in facts.hands.items() if cards == most]


def _objections(facts: Facts, rules: Rules) -> list[str]:
    """The reasons why nobody may preempt, if any."""
    leaders, due = _leaders(facts), facts.name(facts.scheduled)
    first_round = facts.year == rules.first_year and facts.round == 1
    obstacles = {
        "The turn's impulses are over.": facts.turn_over,
        "An impulse is under way, and preemption comes only between two.": facts.under_way,
        f"There is no preemption in the first round of {facts.year}.": first_round,
        f"{listed(map(facts.name, leaders))} tie for the most cards.": len(leaders) > 1,
        f"{due} has the most cards and is next anyway.": leaders == [facts.scheduled],
        f"{facts.name(leaders[0])} would have two impulses in a row.": leaders == [facts.last],
        f"{due} has no cards, so cannot be preempted.": not facts.hands.get(facts.scheduled),
        f"{due} has been preempted and is owed its impulse.": facts.already_preempted,
    }
    return [obstacle for obstacle, holds in obstacles.items() if holds]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    due, obstacles, leader = (
        facts.name(facts.scheduled),
        _objections(facts, rules),
        _leaders(facts)[0],
    )
    if claimant := facts.claimant:
        who = facts.name(claimant)
        referee.title("{} preempts {}", who, due)
        if claimant not in _leaders(facts):
            obstacles.append(f"{who} does not have the most cards.")
        referee.refuse(*obstacles)
        referee.say("{} takes an impulse now. Play then returns to {}.", who, due)
        return Outcome(claimant)
    referee.title("Who may preempt {}", due)
    for obstacle in obstacles:
        referee.say("{}", obstacle)
    if obstacles:
        referee.say("Nobody may preempt.")
        return Outcome("none")
    cards = counted(facts.hands[leader], "card")
    referee.say("{} may preempt: its hand of {} is the largest.", facts.name(leader), cards)
    return Outcome(leader)


def _facts_of(game: ImpulseGame, rules: Rulebook) -> Facts:
    return Facts(
        game.hands,
        scheduled(game, rules),
        game.last_impulse,
        game.year,
        game.round,
        already_preempted=game.preempted_by is not None,
        under_way=game.impulse is not None,
        turn_over=game.phase != "impulses",
        names={nation: name(game, nation) for nation in game.powers},
    )


def who_may_preempt(game: ImpulseGame, rules: Rulebook) -> Nation | None:
    """The nation that may preempt now, if any."""
    facts = _facts_of(game, rules)
    return None if _objections(facts, rules[Rules]) else _leaders(facts)[0]


@frozen
class Names:
    nation: Annotated[PowerId | None, "the nation that preempts; leave out to ask who may"] = None


def gather(scene: Scene[ImpulseGame, Names]) -> Known:
    facts = evolve(_facts_of(scene.game, scene.rules), claimant=scene.names.nation)
    if facts.claimant == facts.scheduled:
        raise Refusal(f"{facts.name(facts.scheduled)} is the scheduled nation; it need only play.")
    return asdict(facts)


def apply(scene: Scene[ImpulseGame, Names], facts: Facts, outcome: Outcome) -> ImpulseGame:
    if facts.claimant is None:
        return scene.game
    impulse = Impulse(facts.claimant)
    return evolve(scene.game, phase="impulses", impulse=impulse, preempted_by=facts.claimant)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="nation", gather=gather, apply=apply)
