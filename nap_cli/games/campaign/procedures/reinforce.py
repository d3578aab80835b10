"""When a group that came by another road reaches the field."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from attrs import asdict, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.rules.meeting import sides
from nap_cli.games.campaign.state.armies import has_napoleon
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign, Weather
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    corps_card: Annotated[bool, "Its nation holds the Corps d'Armée card"] = False
    napoleon: Annotated[bool, "Napoleon is in the battle on its side, in any group"] = False
    weather: Annotated[Weather, "The weather"] = "clear"
    name: Annotated[str, CONTEXT] = "The group"


@frozen
class Outcome:
    round: int


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.reinforce"
    round_by_roll: Annotated[tuple[Annotated[int, Between(0, 99)], ...], Between(2, 100)]
    corps_card: int
    napoleon: int
    weather: Mapping[Weather, int]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("{} marches to the battle", facts.name)
    bonus = referee.tally()
    bonus.add(rules.corps_card, "Corps d'Armée card", when=facts.corps_card)
    bonus.add(rules.napoleon, "Napoleon is in the battle", when=facts.napoleon)
    bonus.add(rules.weather[facts.weather], "{}", facts.weather.replace("-", " ").capitalize())
    bonus.add_umpires()
    plus, table = bonus.close("added to its die"), rules.round_by_roll
    arrives = referee.read(d(len(table)), 1, lambda n: table[max(1, min(n + plus, len(table))) - 1])
    if arrives:
        referee.say("{} joins the reserve as round {} starts.", facts.name, arrives)
    else:
        referee.say("{} deploys with the main body.", facts.name)
    return Outcome(arrives)


def facts_of(game: Campaign, group: str, attackers: Sequence[str]) -> Facts:
    return Facts(
        "corps-d-armee" in nation_of(game, game.forces[group].nation).cards,
        any(has_napoleon(game.forces[key]) for key in attackers),
        game.weather,
        name_in(game.forces, group),
    )


@frozen
class Names:
    force: Annotated[ForceId, "an attacking force outside the main body"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, force = scene.game, scene.names.force
    attackers = sides(game, force).attackers if game.forces[force].at else (force,)
    if force not in attackers:
        scene.refuse(f"Only attackers arrive late, and {name_in(game.forces, force)} defends.")
    return asdict(facts_of(game, force, attackers))


# It has no `apply`: `campaign.engage` rolls for every group and records the rounds.
PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="round", gather=gather)
