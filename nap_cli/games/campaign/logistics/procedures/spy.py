"""A nation spends a spy network on its next roll."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.nations import check_listed, with_nation
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Count


@frozen
class Facts:
    networks: Annotated[Count, "The spy networks that the nation has"] = 1
    name: Annotated[str, CONTEXT] = "The nation"


@frozen
class Outcome:
    bonus: int
    left: Annotated[int, "The networks that it still has"]


@frozen
class SpyRules:
    RULE: ClassVar[str] = "logistics.spy"
    bonus: int


def no_network(name: str) -> str:
    """The refusal for a nation with no network."""
    return f"{name} has no spy network to spend."


def resolve(facts: Facts, rules: SpyRules, referee: Referee) -> Outcome:
    referee.title("{} spends a spy network", facts.name)
    if not facts.networks:
        referee.refuse(no_network(facts.name))
    left = max(0, facts.networks - 1)
    sentence = (
        "Its next roll for the initiative, to court or to recruit has {:+}. Networks left: {}."
    )
    referee.say(sentence, rules.bonus, left)
    return Outcome(rules.bonus, left)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that spends it"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key = scene.game, scene.names.nation
    nation, name = nation_of(game, key), name_in(game.nations, key)
    check_listed(scene, LOGISTICS)
    if nation.spying:
        scene.refuse(f"{name} has already spent a network on its next roll, and one is the most.")
    return {"networks": nation.spy_networks, "name": name}


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    return with_nation(scene.game, scene.names.nation, spy_networks=outcome.left, spying=True)


PROCEDURE = Procedure(SpyRules.RULE, resolve=resolve, headline="bonus", gather=gather, apply=apply)
