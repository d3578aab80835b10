"""A force's losses to hunger and cold, after a production round."""

from typing import Annotated, Literal, NamedTuple

from attrs import evolve, field, frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.economy.rounds import round_is_pending
from nap_cli.games.campaign.logistics import supply
from nap_cli.games.campaign.logistics.supply import AttritionRules
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.state.armies import with_losses
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.diplomacy import is_major
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import in_supply, region_of
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.nations import check_listed
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.text.english import counted

TRAIN = Choice(
    "train",
    "Whether a force that is out of supply spends a supply train",
    among=Literal["spend", "keep"],
    says="{} supply train",
)


class Group(NamedTuple):
    """Units that are alike, and so roll together."""

    units: int
    name: str


@frozen
class Facts:
    units: Annotated[Count, "The units that roll"] = 1
    out_of_supply: Annotated[bool, "The force is out of supply"] = False
    supply_train: Annotated[bool, "It spends a supply train"] = False
    harsh: Annotated[bool, "It is in harsh country"] = False
    russian_winter: Annotated[bool, "It is in Russia, in December's or March's round"] = False
    name: Annotated[str, CONTEXT] = "The force"
    groups: Annotated[tuple[Group, ...], CONTEXT] = ()
    train_owner: Annotated[str | None, CONTEXT] = None  # the nation, if it has a train to decide on


@frozen
class Outcome:
    lost: int
    train_spent: bool = False
    by_group: Annotated[tuple[int, ...], CONTEXT] = field(default=(), eq=False)


def resolve(facts: Facts, rules: AttritionRules, referee: Referee) -> Outcome:
    referee.title("{} faces attrition", facts.name)
    train = facts.out_of_supply and (facts.supply_train or _spends_train(facts, referee))
    tally = referee.tally()
    tally.add(rules.out_of_supply, "Out of supply", when=facts.out_of_supply)
    tally.add(-rules.out_of_supply, "A supply train is spent", when=train)
    tally.add(rules.harsh, "Harsh country", when=facts.harsh and not facts.russian_winter)
    tally.add(rules.russian_winter, "Winter in Russia", when=facts.harsh and facts.russian_winter)
    tally.add_umpires(lower_is_better=True)
    if tally.total <= 0 or not facts.units:
        referee.say("No unit is at risk, so no die is rolled.")
        return Outcome(0, train)
    risk = tally.close("or less on its die loses a unit")
    losses = tuple(
        group.units - referee.hits(d(6), group.units, risk + 1, "{}", group.name)
        for group in _groups(facts)
    )
    referee.say("{} loses {} of its {}.", facts.name, sum(losses), counted(facts.units, "unit"))
    return Outcome(sum(losses), train, losses)


def _groups(facts: Facts) -> tuple[Group, ...]:
    """The game's own groups, unless a flag has given another count."""
    if sum(group.units for group in facts.groups) == facts.units:
        return facts.groups
    return (Group(facts.units, counted(facts.units, "unit")),)


def _spends_train(facts: Facts, referee: Referee) -> bool:
    if facts.train_owner is None or not facts.units:
        return False
    options = {"spend": "Spend a supply train, and count as in supply", "keep": "Keep it"}
    question, owner = "{} is out of supply:", facts.train_owner
    return referee.choose(TRAIN, options, "spend", question, facts.name, owner=owner) == "spend"


@frozen
class Names:
    force: Annotated[ForceId, "the force"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key, rules = scene.game, scene.names.force, scene.rules
    force, name = game.forces[key], name_in(game.forces, key)
    _check_due(scene)
    if scene.given.get("supply_train") and not force.supply_trains:
        scene.refuse(f"{name} has no supply train.")
    units = [(force.units or ())[index] for index in supply.exposed_entries(game, force)]
    supplied = in_supply(game, force, force.at)
    known: Known = {
        "units": min(999, sum(unit.count for unit in units)),
        "name": name,
        "groups": tuple(Group(u.count, f"{u.count} {u.type.replace('-', ' ')}") for u in units),
    }
    if force.units is None and is_major(game, force.nation):
        known["units"] = Unknown(f"The game does not list the units of {name}", decides=True)
    untraced = Unknown(f"The map does not show whether {name} is in supply", decides=True)
    known["out_of_supply"] = untraced if supplied is None else not supplied
    if force.supply_trains and "supply_train" not in scene.given:
        known["train_owner"] = force.nation
    if region_of(game, force.at) is None:
        return known | {"harsh": Unknown(f"The map does not show what country {name} is in")}
    known["harsh"] = supply.is_harsh(game, rules, force.nation, force.at)
    if game.date:
        known["russian_winter"] = supply.is_russian_winter(game, rules, force.at, game.date)
    return known


def _check_due(scene: Scene[Campaign, Names]) -> None:
    game, key = scene.game, scene.names.force
    check_listed(scene, LOGISTICS)
    for reason in scene.rules[Calendar].why_no_production(game.date):
        scene.refuse(f"Attrition follows a production round. {reason}")
    if round_is_pending(game, scene.rules):
        scene.refuse(f"The production round of {game.date} comes first: nap economy round")
    if game.date and game.forces[key].attrition_rolled == game.date:
        scene.refuse(f"{name_in(game.forces, key)} has already faced attrition in this round.")


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, key = scene.game, scene.names.force
    force = game.forces[key]
    trains = max(0, force.supply_trains - outcome.train_spent)
    forces = with_fields(game.forces, key, supply_trains=trains, attrition_rolled=game.date)
    game = evolve(game, forces=forces)
    if outcome.lost and _groups(facts) != facts.groups:
        scene.warn(f"The game cannot say which units {facts.name} loses, so remove them by hand.")
    elif outcome.lost:
        entries = zip(supply.exposed_entries(game, force), outcome.by_group, strict=True)
        game = with_losses(game, key, [index for index, lost in entries for _ in range(lost)])
    return apply_consequences(scene, game)


PROCEDURE = Procedure(
    AttritionRules.RULE,
    resolve=resolve,
    choices=[TRAIN],
    headline="lost",
    gather=gather,
    apply=apply,
)
