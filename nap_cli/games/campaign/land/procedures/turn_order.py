"""Who acts next, and who deploys first."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.land.from_game import TwoForces, command_of, types_in
from nap_cli.games.campaign.land.terms import D100
from nap_cli.games.campaign.state.battles import Role
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Command, arm_of
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between, Count


@frozen
class Commanded:
    command: Annotated[Command, "Its commander's rating this round"] = 0
    name: Annotated[str, CONTEXT] = ""


@frozen
class TurnFacts:
    attacker: Commanded = Commanded()
    defender: Commanded = Commanded()


@frozen
class TurnOutcome:
    acts: Role
    attacker_score: Annotated[int | None, "With the countdown option"] = None
    defender_score: Annotated[int | None, "With the countdown option"] = None


@frozen
class TurnRules:
    RULE: ClassVar[str] = "land.turn-order"
    each_command: int
    countdown: bool
    countdown_drop: Annotated[int, Between(1, 999)]


_ATTACKER_ACTS, _DEFENDER_ACTS = TurnOutcome("attacker"), TurnOutcome("defender")


def turn_order(facts: TurnFacts, rules: TurnRules, referee: Referee) -> TurnOutcome:
    attacker, defender = facts.attacker.name or "Attacker", facts.defender.name or "Defender"
    own, theirs = facts.attacker.command, facts.defender.command
    referee.title("Who acts next: {} or {}", attacker, defender)
    lead, against = referee.tally(), rules.each_command * theirs
    lead.add(rules.each_command * own, "{}, command {}", attacker, own)
    lead.add(-against, "{}, command {}", defender, theirs)
    lead.add_umpires()
    score = lead.close("added to the roll of {}", attacker) + referee.roll(D100, 1, "{}", attacker)
    if rules.countdown:
        scores = score + against, referee.roll(D100, 1, "{}", defender) + against
        leads = scores[0] > scores[1]
        referee.say(
            "{} acts first, at {} to {}. Each action costs {}.",
            attacker if leads else defender,
            max(scores),
            min(scores),
            rules.countdown_drop,
        )
        return TurnOutcome("attacker" if leads else "defender", *scores)
    defender_acts = referee.at_least(D100, score, "gives the turn to {}", defender)
    referee.say("{} acts.", defender if defender_acts else attacker)
    return _DEFENDER_ACTS if defender_acts else _ATTACKER_ACTS


def gather_turn(scene: Scene[Campaign, TwoForces]) -> Known:
    game, names = scene.game, scene.names
    return {
        role: {"command": command_of(scene, force), "name": name_in(game.forces, force)}
        for role, force in (("attacker", names.attacker), ("defender", names.defender))
    }


TURN_ORDER = Procedure(TurnRules.RULE, resolve=turn_order, headline="acts", gather=gather_turn)


@frozen
class Scouts:
    light: Annotated[Count, "Light, irregular and militia cavalry"] = 0
    medium: Annotated[Count, "Medium cavalry"] = 0
    heavy: Annotated[Count, "Heavy cavalry"] = 0
    command: Annotated[Command, "Its commander's rating"] = 0
    name: Annotated[str, CONTEXT] = ""


@frozen
class DeployFacts:
    attacker: Scouts = Scouts()
    defender: Scouts = Scouts()


@frozen
class DeployOutcome:
    first: Role


@frozen
class DeployRules:
    RULE: ClassVar[str] = "land.deploy-order"
    die: Annotated[int, Between(2, 100)]
    light: int
    medium: int
    heavy: int


def deploy_order(facts: DeployFacts, rules: DeployRules, referee: Referee) -> DeployOutcome:
    attacker, defender = facts.attacker.name or "Attacker", facts.defender.name or "Defender"
    referee.title("Who deploys first: {} or {}", attacker, defender)
    own = _scouting(facts.attacker, attacker, rules, referee, umpires=True)
    theirs = _scouting(facts.defender, defender, rules, referee, umpires=False)
    own += referee.roll(d(rules.die), 1, "{}", attacker)
    theirs += referee.roll(d(rules.die), 1, "{}", defender)
    referee.say("{} to {}: {} deploys first.", own, theirs, attacker if own <= theirs else defender)
    return DeployOutcome("attacker" if own <= theirs else "defender")


def _scouting(
    side: Scouts, name: str, rules: DeployRules, referee: Referee, *, umpires: bool
) -> int:
    referee.heading("{}", name)
    total = referee.tally()
    total.add(rules.light * side.light, "Light cavalry: {}", side.light)
    total.add(rules.medium * side.medium, "Medium cavalry: {}", side.medium)
    total.add(rules.heavy * side.heavy, "Heavy cavalry: {}", side.heavy)
    total.add(side.command, "Command {}", side.command)
    total.add_umpires(side="attacker" if umpires else "defender")
    return total.close("added to its die")


def cavalry_by_weight(types: Iterable[str]) -> tuple[int, int, int]:
    """Light, medium and heavy. Irregulars and militia scout as light cavalry does."""
    cavalry = [kind for kind in types if arm_of(kind) == "cavalry"]
    medium, heavy = cavalry.count("medium-cavalry"), cavalry.count("heavy-cavalry")
    return len(cavalry) - medium - heavy, medium, heavy


def gather_deploy(scene: Scene[Campaign, TwoForces]) -> Known:
    known = gather_turn(scene)
    for role, side in known.items():
        types = types_in(scene.game, getattr(scene.names, role))
        counts = [types] * 3 if isinstance(types, Unknown) else cavalry_by_weight(types)
        side |= zip(("light", "medium", "heavy"), counts, strict=True)
    return known


DEPLOY_ORDER = Procedure(
    DeployRules.RULE, resolve=deploy_order, headline="first", gather=gather_deploy
)
