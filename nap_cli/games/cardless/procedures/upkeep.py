"""A power pays its units. The year ends when every power has."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.cardless.state import CardlessGame, PowerId, Purse, Unit, arrived
from nap_cli.games.cardless.units import KINDS, counts_of, spelled
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, Between, Count
from nap_cli.text.english import counted

Rate = Literal["infantry", "cavalry", "artillery", "special"]

_RATES: tuple[Rate, ...] = ("infantry", "cavalry", "artillery", "special", "special", "special")


@frozen
class Facts:
    units: Annotated[tuple[Unit, ...], Between(0, 9999), "The units in the power's armies"]
    sols: Annotated[Purse | None, "The sols that it holds"] = None
    name: Annotated[str, CONTEXT] = "The power"


@frozen
class Outcome:
    cost: int
    sols_left: int | None
    short: int


@frozen
class Rules:
    RULE: ClassVar[str] = "cardless.upkeep"
    cost: Mapping[Rate, Count]


def yearly_cost(units: Iterable[Unit], rules: Rules) -> int:
    return sum(count * rules.cost[r] for r, count in zip(_RATES, counts_of(units), strict=True))


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} pays upkeep", facts.name)
    due = referee.tally()
    for kind, rate, count in zip(KINDS, _RATES, counts_of(facts.units), strict=True):
        if count:
            due.add(count * rules.cost[rate], "{} {} at {}", count, spelled(kind), rules.cost[rate])
    due.add_umpires(lower_is_better=True)
    due.at_least(0, "Never less than nothing")
    cost = due.close("Sols due")
    if facts.sols is None:
        referee.say("It owes {}.", counted(cost, "sol"))
        return Outcome(cost, None, 0)
    if cost > facts.sols:
        referee.say("It pays all it has and is {} short.", counted(cost - facts.sols, "sol"))
        return Outcome(cost, 0, cost - facts.sols)
    referee.say("It pays {} and has {} left.", counted(cost, "sol"), facts.sols - cost)
    return Outcome(cost, facts.sols - cost, 0)


@frozen
class Names:
    power: Annotated[PowerId, "the power that pays"]


def gather(scene: Scene[CardlessGame, Names]) -> Known:
    game, power = scene.game, scene.names.power
    name, sols = name_in(game.powers, power), game.powers[power].sols
    if game.phase != "winter":
        scene.refuse(f"Upkeep is paid in winter, and the phase is {game.phase}.")
    if power in game.upkeep_paid:
        scene.refuse(f"{name} has paid its upkeep this year.")
    armies = [army for army in game.armies.values() if army.power == power and army.at]
    return {
        "units": Unknown(f"The game does not list all the units of {name}", decides=True)
        if any(army.units is None for army in armies)
        else [unit for army in armies for unit in army.units or ()],
        "sols": Unknown(f"The game does not track the sols of {name}") if sols is None else sols,
        "name": name,
    }


def apply(scene: Scene[CardlessGame, Names], facts: Facts, outcome: Outcome) -> CardlessGame:
    game, power = scene.game, scene.names.power
    if game.powers[power].sols is not None:
        game = evolve(game, powers=with_fields(game.powers, power, sols=outcome.sols_left))
    if game.phase != "winter":
        return game
    paid = tuple(dict.fromkeys((*game.upkeep_paid, power)))
    if len(paid) < len(game.powers):
        return evolve(game, upkeep_paid=paid)
    return arrived(evolve(game, upkeep_paid=(), year=game.year + 1, phase="auction"))


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="cost", gather=gather, apply=apply)
