"""How many armies or fleets a nation may move this turn."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing, nation_id, with_nation
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Count
from nap_cli.text.english import counted, listed, titled


@frozen
class Facts:
    nation: Annotated[str, "The nation that rolls"]
    name: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    activations: int


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.activations"
    faces: Mapping[str, Annotated[tuple[Count, ...], Between(2, 100)]]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    nation = facts.nation if facts.name else nation_id(facts.nation)
    name, faces = facts.name or titled(nation), rules.faces.get(nation) or rules.faces["others"]
    referee.title("Activations of {}", name)
    count = referee.tally()
    label = "{}'s die, whose faces read {}"
    face = referee.read(d(len(faces)), 1, lambda n: faces[n - 1], label, name, listed(faces))
    count.add(face, "Rolled")
    count.add_umpires()
    count.at_least(0, "Never less than none")
    total = int(count.total)
    referee.say("{} has {} this turn.", name, counted(total, "activation"))
    return Outcome(total)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that rolls"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    nation = scene.names.nation
    name = name_in(scene.game.nations, nation)
    check_playing(scene)
    if scene.game.nations[nation].activations is not None:
        scene.refuse(f"{name} has already rolled its activations this turn.")
    return {"nation": nation, "name": name}


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    return with_nation(scene.game, scene.names.nation, activations=outcome.activations)


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, headline="activations", gather=gather, apply=apply
)
