"""A force marches to the next region, and perhaps one more."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.consequences import apply_consequences
from nap_cli.games.campaign.pieces import ArmySize
from nap_cli.games.campaign.state import geography
from nap_cli.games.campaign.state.armies import out_of_battle
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.diplomacy import are_enemies, is_neutral_major
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_activation, spend_activation
from nap_cli.games.campaign.state.occupation import faces_enemy, forces_in, why_busy
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, Between


@frozen
class Facts:
    general: Annotated[bool, "It has a general"] = True
    forced_march: Annotated[bool, "It tries for a second region"] = False
    name: Annotated[str, CONTEXT] = "The force"
    route: Annotated[tuple[tuple[str, str], ...], CONTEXT] = ()  # each region's id and name


@frozen
class Outcome:
    regions: int
    to: str | None = None


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.move"
    die: Annotated[int, Between(2, 100)]
    forced_march_on: int


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    unnamed = (None, "the next region"), (None, "a second region")
    route = [*facts.route, *unnamed[len(facts.route) :]]
    referee.title("{} marches to {}", facts.name, route[0][1])
    if not facts.general:
        referee.refuse(_leaderless(facts.name))
    regions = 1
    if facts.forced_march:
        bonus = referee.tally()
        bonus.add_umpires()
        goal, plus = "forces the march on to {}", bonus if bonus.total else None
        regions += referee.at_least(
            d(rules.die), rules.forced_march_on, goal, route[1][1], plus=plus
        )
    to, name = route[regions - 1]
    referee.say("{} halts in {}, for one activation.", facts.name, name)
    return Outcome(regions, to)


def _leaderless(name: str) -> str:
    return f"{name} has no general, and cannot move without one."


@frozen
class Names:
    force: Annotated[ForceId, "the force that moves"]
    region: Annotated[str, "the adjacent region"]
    beyond: Annotated[str | None, "a second region, by forced march"] = None


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key = scene.game, scene.names.force
    force, name = game.forces[key], name_in(game.forces, key)
    typed = filter(None, (scene.names.region, scene.names.beyond))
    route = [geography.region_named(game, region) for region in typed]
    check_activation(scene, force.nation)
    reasons = why_busy(game, key) + scene.rules[ArmySize].excess(game, force, name)
    if force.generals == () and not scene.given.get("general"):
        reasons.append(_leaderless(name))
    if force.moved:
        reasons.append(f"{name} has already moved this turn.")
    elif faces_enemy(game, force) and not why_busy(game, key):
        reasons.append(f"{name} faces the enemy: it must fight, or try to avoid battle.")
    for start, region in zip([force.at, *route], route, strict=False):
        if bar := geography.why_no_step(game, start, region):
            reasons.append(f"{name} cannot march there: {bar}.")
        place = geography.region_of(game, region)
        if place and is_neutral_major(game, place.owner, force.nation):
            owner = name_in(game.nations, str(place.owner))
            scene.warn(f"{name_in(game.regions, region)} belongs to neutral {owner}.")
        if region in game.battles and game.battles[region].size:
            reasons.append(f"The battle of {name_in(game.regions, region)} has already begun.")
    if route[1:] and route[0] in geography.enemy_held(game, force.nation, by_units=True):
        reasons.append(
            f"No forced march goes on: {name_in(game.regions, route[0])} holds enemy units."
        )
    for reason in reasons:
        scene.refuse(reason)
    unlisted = Unknown(f"The game lists no general for {name}, and a move needs one", decides=True)
    return {
        "general": unlisted if force.generals is None else bool(force.generals),
        "forced_march": len(route) > 1,
        "name": name,
        "route": tuple((region, name_in(game.regions, region)) for region in route),
    }


def arrived(game: Campaign, key: str, region: str, *, forced_march: bool = False) -> Campaign:
    """The force after its move. It attacks any enemy there, unless it joins a defence."""
    force = game.forces[key]
    there = [other for name, other in forces_in(game, region).items() if name != key]
    enemies = [other for other in there if are_enemies(game, force.nation, other.nation)]
    forces = with_fields(
        game.forces,
        key,
        at=region,
        from_=force.at,
        moved=True,
        forced_march=forced_march,
        attacking=bool(enemies) and not any(enemy.attacking for enemy in enemies),
    )
    return evolve(game, forces=forces)


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    key = scene.names.force
    game = out_of_battle(spend_activation(scene.game, scene.game.forces[key].nation), key)
    for step, (region, _) in enumerate(facts.route[: outcome.regions]):
        game = arrived(game, key, region, forced_march=step > 0)
    return apply_consequences(scene, game)


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Rules,
    resolve=resolve,
    headline="regions",
    names=Names,
    gather=gather,
    apply=apply,
)
