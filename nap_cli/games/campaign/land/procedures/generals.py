"""The risk to a general of a retreating army."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.land.from_game import check_may_change, refuse_if_fighting
from nap_cli.games.campaign.land.terms import D100
from nap_cli.games.campaign.rules.losses import GeneralRiskRules, napoleon_falls
from nap_cli.games.campaign.state.armies import is_napoleon, with_force, with_losses
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import General
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.text.matching import find, slug


@frozen
class Facts:
    battle_losses: Annotated[Count, "Units that his army lost in the battle"] = 0
    pursuit_losses: Annotated[Count, "Units that it lost in the pursuit"] = 0
    routed: Annotated[bool, "His army was routed"] = False
    protected: Annotated[bool, "He is Napoleon, with a Guard unit in reserve"] = False
    last_general: Annotated[bool, "He is the last general of a playing nation"] = False
    name: Annotated[str, CONTEXT] = "A general"


@frozen
class Outcome:
    lost: bool
    replacement: Annotated[int | None, "The command of the general who takes his place"] = None


def resolve(facts: Facts, rules: GeneralRiskRules, referee: Referee) -> Outcome:
    referee.title("{} runs the risk of the retreat", facts.name)
    if facts.protected:
        referee.say("The Guard is in reserve, so he is safe and no die is rolled.")
        return Outcome(lost=False)
    fought, chased = facts.battle_losses, facts.pursuit_losses
    risk = referee.tally()
    risk.add(rules.each_battle_loss * fought, "Units lost in the battle: {}", fought)
    risk.add(rules.each_pursuit_loss * chased, "Units lost in the pursuit: {}", chased)
    by = rules.orderly_divisor
    risk.add(risk.total // by - risk.total, "Not routed: ÷ {}", by, when=not facts.routed)
    risk.add_umpires(lower_is_better=True)
    if not referee.at_most(D100, risk, "loses him"):
        referee.say("He gets away.")
        return Outcome(lost=False)
    referee.say("He is lost.")
    return Outcome(True, replace(rules, referee) if facts.last_general else None)


def replace(rules: GeneralRiskRules, referee: Referee) -> int:
    command = referee.roll(d(rules.replacement_die))
    referee.say("A general of command {} takes the place of the one lost.", command)
    return command


def with_general(game: Campaign, key: str, command: int) -> Campaign:
    force = game.forces[key]
    generals = (*(force.generals or ()), General(command=command))
    return with_force(game, key, evolve(force, generals=generals))


@frozen
class Names:
    force: Annotated[ForceId, "the force that retreats"]
    general: Annotated[str | None, "one of its generals; else its commander"] = None


def _chosen(scene: Scene[Campaign, Names]) -> int:
    force = scene.game.forces[scene.names.force]
    name = name_in(scene.game.forces, scene.names.force)
    if not force.generals:
        raise Refusal(f"The game lists no general for {name}.")
    if scene.names.general is None:
        return force.generals.index(force.commander)
    numbers = {slug(one.name or f"general-{i + 1}"): i for i, one in enumerate(force.generals)}
    return numbers[find(scene.names.general, {n: n for n in numbers}, f"the generals of {name}")]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, force = scene.game, scene.game.forces[scene.names.force]
    check_may_change(scene, scene.names.force)
    general = (force.generals or ())[_chosen(scene)]
    napoleon = is_napoleon(force, general)
    guarded = napoleon and (force.units is None or any(u.type == "guard" for u in force.units))
    serving = sum(len(f.generals or ()) for f in game.forces.values() if f.nation == force.nation)
    return {
        "protected": guarded and Unknown("The game cannot say if the Guard is in reserve", True),
        "last_general": serving == 1 and nation_of(game, force.nation).controlled and not napoleon,
        "name": general.name or "A general",
    }


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, key, index = scene.game, scene.names.force, _chosen(scene)
    refuse_if_fighting(game, key)
    if not outcome.lost:
        return game
    force = game.forces[key]
    if outcome.replacement:
        game = with_general(game, key, outcome.replacement)
    game = with_losses(game, key, generals=[index])
    fell = is_napoleon(force, (force.generals or ())[index])
    return napoleon_falls(game, scene.rules) if fell else game


GENERAL_RISK = Procedure(
    GeneralRiskRules.RULE, resolve=resolve, headline="lost", gather=gather, apply=apply
)
