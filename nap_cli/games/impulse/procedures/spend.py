"""A nation spends command points."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.impulse.state import ImpulseGame, PowerId
from nap_cli.games.impulse.turn_order import name, out_of_turn
from nap_cli.records.annotations import CONTEXT, Between, Count

Use = Literal["unit", "leader", "squadron", "flag", "consul", "formation", "fleet", "foreign-war"]

_FORCES = ("unit", "leader", "squadron")
_DESCRIPTIONS: dict[Use, str] = {
    "unit": "Build a unit",
    "leader": "Build a leader",
    "squadron": "Build a squadron",
    "flag": "Build a flag",
    "consul": "Move a consul",
    "formation": "Move a formation",
    "fleet": "Move a fleet",
    "foreign-war": "Try to end a foreign war",
}


@frozen
class Facts:
    on: Annotated[
        tuple[Use, ...],
        Between(1, 99),
        f"What the CP go on, once for each: {', '.join(_DESCRIPTIONS)}",
    ]
    cp: Annotated[Count, "The command points in hand"]
    neutral_proxy: Annotated[bool, "The nation is a proxy without a pact"] = False
    name: Annotated[str, CONTEXT] = "The nation"


@frozen
class Outcome:
    spent: int
    left: int


@frozen
class Rules:
    RULE: ClassVar[str] = "impulse.spend"
    cost: Mapping[Use, Count]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} spends command points", facts.name)
    price = referee.tally()
    for use, times in Counter(facts.on).items():
        label = "{} × {}" if times > 1 else "{}"
        price.add(times * rules.cost[use], label, _DESCRIPTIONS[use], times)
    price.add_umpires(lower_is_better=True)
    price.at_least(0, "Never less than nothing")
    cost = price.close("CP")
    faults = []
    if cost > facts.cp:
        faults.append(f"{facts.name} has {facts.cp} CP, and this costs {cost}.")
    if facts.neutral_proxy and any(use not in _FORCES for use in facts.on):
        faults.append("A neutral proxy only builds forces: units, leaders and squadrons.")
    referee.refuse(*faults)
    left = max(0, facts.cp - cost)
    referee.say("It has {} CP left for this impulse.", left)
    return Outcome(cost, left)


@frozen
class Names:
    nation: Annotated[PowerId, "the nation that spends"]


def gather(scene: Scene[ImpulseGame, Names]) -> Known:
    game, nation = scene.game, scene.names.nation
    for fault in out_of_turn(game, nation, scene.rules):
        scene.refuse(fault)
    return {
        "cp": game.impulse.cp if game.impulse and game.impulse.nation == nation else 0,
        "neutral_proxy": game.powers[nation].is_neutral_proxy,
        "name": name(game, nation),
    }


def apply(scene: Scene[ImpulseGame, Names], facts: Facts, outcome: Outcome) -> ImpulseGame:
    game, impulse = scene.game, scene.game.impulse
    if impulse is None or impulse.nation != scene.names.nation:
        return game
    return evolve(game, impulse=evolve(impulse, cp=outcome.left))


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="left", gather=gather, apply=apply)
