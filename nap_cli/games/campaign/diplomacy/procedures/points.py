"""A nation's monthly roll for a political point."""

from typing import Annotated

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.order import Order, order
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.rules.awards import PointRules
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capitals_of
from nap_cli.games.campaign.state.nations import check_listed, with_nation
from nap_cli.games.campaign.state.occupation import captor
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.campaign.state.political_points import (
    gained,
    has_points,
    why_cannot_pay,
)
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT


@frozen
class Facts:
    capital_lost: Annotated[bool, "It holds none of its own capitals"] = False
    name: Annotated[str, CONTEXT] = "The nation"


@frozen
class Outcome:
    points: int


def resolve(facts: Facts, rules: PointRules, referee: Referee) -> Outcome:
    referee.title("{} rolls for a political point", facts.name)
    if facts.capital_lost:
        referee.say("It holds no capital of its own, so no die is rolled.")
        return Outcome(0)
    bonus = referee.tally()
    bonus.add_umpires()
    gains = referee.at_least(
        d(6), rules.monthly_on, "gains one", plus=bonus if bonus.total else None
    )
    referee.say("It gains one." if gains else "It gains none.")
    return Outcome(int(gains))


@frozen
class Names:
    nation: Annotated[NationId, "the nation that rolls"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, nation = scene.game, scene.names.nation
    name, reasons = name_in(game.nations, nation), why_cannot_pay(game, nation, 0)
    if not (reasons or nation_of(game, nation).political_roll_due):
        reasons.append(f"{name} has no roll due. One comes as each month but the first begins.")
    check_listed(scene, DIPLOMACY, reasons)
    lost = all(captor(game, nation, key) for key in capitals_of(game, nation))
    unmapped = Unknown("The game does not map the capitals")
    return {"capital_lost": lost if game.regions else unmapped, "name": name}


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game = with_nation(scene.game, scene.names.nation, political_roll_due=False)
    return gained(game, scene.names.nation, outcome.points)


def rolls_due(game: Campaign) -> list[Order]:
    """A roll for each nation that has yet to make this month's."""
    waiting = (key for key, one in game.nations.items() if one.political_roll_due)
    return [order(PointRules.RULE, key) for key in waiting if has_points(game, key)]


PROCEDURE = Procedure(
    PointRules.RULE, resolve=resolve, headline="points", gather=gather, apply=apply
)
