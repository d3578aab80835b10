"""A force marches to the next region, and perhaps one more."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.procedures import reorganise
from nap_cli.games.campaign.rules.add_pieces import free_id
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.pieces import ArmySize, Pieces
from nap_cli.games.campaign.rules.select_pieces import detachment, pick_pieces, remainder
from nap_cli.games.campaign.state import geography
from nap_cli.games.campaign.state.armies import combined, out_of_battle
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.diplomacy import is_neutral_major
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import weather_forbids_forced_march
from nap_cli.games.campaign.state.nations import check_activation, spend_activation
from nap_cli.games.campaign.state.occupation import arrived, faces_enemy, why_busy
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.graph import shortest_way
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, FLAG, Between
from nap_cli.records.load import is_players_own
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled
from nap_cli.text.matching import slug

_LONGEST = 2  # regions in a forced march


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
    referee.title("{} marches to {}", facts.name, _route(facts)[0][1])
    return _march(facts, rules, referee)


def _route(facts: Facts) -> list[tuple[str | None, str]]:
    unnamed = (None, "the next region"), (None, "a second region")
    return [*facts.route, *unnamed[len(facts.route) :]]


def _march(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    if not facts.general:
        referee.refuse(_leaderless(facts.name))
    route, regions = _route(facts), 1
    if facts.forced_march:
        bonus = referee.tally()
        bonus.add_umpires()
        goal, plus = "forces the march on to {}", bonus if bonus.total else None
        regions += referee.at_least(
            d(rules.die), rules.forced_march_on, goal, route[1][1], plus=plus
        )
    to, name = route[regions - 1]
    if regions > 1:
        referee.title("{} marches by {} to {}", facts.name, route[0][1], name)
    referee.say("{} halts in {}, for one activation.", facts.name, name)
    return Outcome(regions, to)


def _leaderless(name: str) -> str:
    return f"{name} has no general, and cannot move without one."


@frozen
class Names:
    force: Annotated[ForceId, "the force that moves"]
    region: Annotated[str, "the region to march to"]
    beyond: Annotated[str | None, "a second region, by forced march"] = None
    with_: Annotated[tuple[ForceId, ...], FLAG, "A force that merges with it first"] = ()
    detach: Annotated[tuple[str, ...], FLAG, "Pieces that march as a new force"] = ()
    leave: Annotated[tuple[str, ...], FLAG, "Pieces that stay behind as a new force"] = ()
    join: Annotated[ForceId | None, FLAG, "A force that it merges into on arrival"] = None
    rename: Annotated[str | None, FLAG, "What it is called from then on"] = None


def why_halted(game: Campaign, key: str) -> list[str]:
    """Why no part of a force can march now."""
    force, reasons = game.forces[key], why_busy(game, key)
    if force.moved:
        reasons.append(f"{name_in(game.forces, key)} has already moved this turn.")
    elif not reasons and faces_enemy(game, force):
        name = name_in(game.forces, key)
        reasons.append(f"{name} faces the enemy: it must fight, or try to avoid battle.")
    return reasons


def why_no_march(game: Campaign, key: str, start: str | None, region: str) -> list[str]:
    """Why a force cannot march from one region into another."""
    reasons = []
    bar = geography.why_no_step(game, start, region)
    if bar := bar or geography.why_no_entry(game, game.forces[key].nation, region, start):
        reasons.append(f"{name_in(game.forces, key)} cannot march there: {bar}.")
    if region in game.battles and game.battles[region].size:
        reasons.append(f"The battle of {name_in(game.regions, region)} has already begun.")
    return reasons


def why_no_forced_march(game: Campaign, nation: str, through: str) -> list[str]:
    """Why a march cannot be forced on through this region."""
    reasons = []
    if geography.holds_enemy(game, nation, through, by_units=True):
        name = name_in(game.regions, through)
        reasons.append(f"No forced march goes on: {name} holds enemy units.")
    if weather_forbids_forced_march(game):
        reasons.append(f"There are no forced marches in {game.weather.replace('-', ' ')}.")
    return reasons


def why_no_join(game: Campaign, rules: Rulebook, force: Force, host: str, goal: str) -> list[str]:
    """Why a force that reaches `goal` cannot merge into another there."""
    other, name = game.forces[host], name_in(game.forces, host)
    if (other.nation, other.at) != (force.nation, goal):
        return [f"{name} is no force of its nation in {name_in(game.regions, goal)}."]
    if faces_enemy(game, other):
        return [f"{name} faces the enemy, so they go to the battle as separate groups."]
    return why_busy(game, host) + rules[ArmySize].excess(game, combined([other, force]), name)


def _marchers(scene: Scene[Campaign, Names]) -> tuple[Force, str]:
    """The force as it will march, once it has merged and split, and its name."""
    game, names = scene.game, scene.names
    force, name = game.forces[names.force], name_in(game.forces, names.force)
    if names.with_:
        keys = _senior_first(game, names.force, *names.with_)
        force, name = combined([game.forces[key] for key in keys]), name_in(game.forces, keys[0])
    if names.detach and names.leave:
        raise UsageError("Give --detach or --leave, not both.")
    if not (names.detach or names.leave):
        return force, name
    pick = pick_pieces(force, name, names.detach or names.leave, scene.rules[Pieces])
    if names.leave:
        return remainder(force, pick), name
    detached = detachment(force, pick)
    return detached, titled(_detachment_id(game, detached))


def _senior_first(game: Campaign, *keys: str) -> list[str]:
    """Forces that merge. The best general's comes first, and keeps its name."""

    def command(key: str) -> int:
        commander = game.forces[key].commander
        return (commander.command or 0) if commander else -1

    return list(dict.fromkeys([max(keys, key=command), *keys]))


def _merged(game: Campaign, referee: Referee, *keys: str) -> tuple[str, Campaign]:
    key, *others = _senior_first(game, *keys)
    merge = reorganise.MergeNames(key, tuple(others))
    return key, perform(referee, reorganise.MERGE, game, merge)[1]


def _detachment_id(game: Campaign, detached: Force) -> str:
    """A detachment is named after its general."""
    name = slug(detached.commander.name or "") if detached.commander else ""
    is_fit = name.replace("-", "").isalpha() and not is_players_own(name)
    return free_id(game.forces, name if is_fit else f"{detached.nation}-detachment")


def _way(game: Campaign, key: str, goal: str) -> list[str]:
    """The regions to enter on the shortest way: one that is open to the force, if any is."""
    force, borders = game.forces[key], geography.land_borders(game)
    if force.at is None or force.at not in borders:
        return []

    def is_open(region: str) -> bool:
        barred = geography.why_no_entry(game, force.nation, region, force.at)
        return not (barred or geography.holds_enemy(game, force.nation, region, by_units=True))

    if goal in borders[force.at]:
        return [goal]
    way = shortest_way(borders, force.at, goal, is_open) or shortest_way(borders, force.at, goal)
    return way[1:]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, names, key = scene.game, scene.names, scene.names.force
    force, name = _marchers(scene)
    route = [geography.region_named(game, typed) for typed in (names.region, names.beyond) if typed]
    way = _way(game, key, route[-1])
    if len(way) == _LONGEST and len(route) == 1 and not scene.forced:
        route = way
    check_activation(scene, force.nation)
    reasons = scene.rules[ArmySize].excess(game, force, name)
    if force.generals == () and not scene.given.get("general"):
        reasons.append(_leaderless(name))
    reasons += [reason for part in (key, *names.with_) for reason in why_halted(game, part)]
    for start, region in zip([force.at, *route], route, strict=False):
        reasons += why_no_march(game, key, start, region)
        place = geography.region_of(game, region)
        if place and not game.is_led and is_neutral_major(game, place.owner, force.nation):
            owner = name_in(game.nations, str(place.owner))
            scene.warn(f"{name_in(game.regions, region)} belongs to neutral {owner}.")
    if route[1:]:
        reasons += why_no_forced_march(game, force.nation, route[0])
    if names.join in (key, *names.with_):
        raise Refusal(f"{name} cannot merge with itself.")
    if names.join:
        reasons += why_no_join(game, scene.rules, force, names.join, route[-1])
    steps = zip([force.at, *route], route, strict=False)
    if way and any(geography.why_no_step(game, *step) for step in steps):
        through = listed(name_in(game.regions, region) for region in way)
        reasons.append(f"The way there is by {through}: {counted(len(way), 'region')}.")
    scene.refusals += reasons
    unlisted = Unknown(f"The game lists no general for {name}, and a move needs one", decides=True)
    return {
        "general": unlisted if force.generals is None else bool(force.generals),
        "forced_march": len(route) > 1,
        "name": name,
        "route": tuple((region, name_in(game.regions, region)) for region in route),
    }


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    """March on the map, with the merges and the split that are part of the move."""
    referee.title("{} marches to {}", facts.name, _route(facts)[0][1])
    key, game = _merged_and_split(scene, referee)
    outcome = _march(facts, referee.rules[Rules], referee)
    game = out_of_battle(spend_activation(game, game.forces[key].nation), key)
    for step, (region, _) in enumerate(facts.route[: outcome.regions]):
        if step and game.is_led:  # it occupies the region that it marches through
            game = apply_consequences(scene, game)
        game = arrived(game, key, region, forced_march=step > 0)
    if (host := scene.names.join) and game.forces[host].at == outcome.to:
        key, game = _merged(game, referee, host, key)
    if name := (scene.names.rename or "").strip():
        referee.say("It is now called {}.", name)
        game = evolve(game, forces=with_fields(game.forces, key, name=name))
    game = apply_consequences(scene, game)
    for region, _ in facts.route[: outcome.regions]:
        if region in ports.ports_to_clear(game):
            game = ports.port_conquered(game, region, referee)
    return outcome, game


def _merged_and_split(scene: Scene[Campaign, Names], referee: Referee) -> tuple[str, Campaign]:
    """The id of the force that marches, and the game once it has merged and split."""
    game, names, key = scene.game, scene.names, scene.names.force
    if names.with_:
        key, game = _merged(game, referee, key, *names.with_)
    if names.detach:
        new = _detachment_id(scene.game, _marchers(scene)[0])
    elif names.leave:
        new = free_id(game.forces, f"{game.forces[key].at or key}-garrison")
    else:
        return key, game
    split = reorganise.SplitNames(key, new, names.detach or names.leave)
    _, game = perform(referee, reorganise.SPLIT, game, split)
    return new if names.detach else key, game


PROCEDURE = GameProcedure(
    Rules.RULE,
    rules=Rules,
    resolve=resolve,
    choices=[ports.SORTIE],
    headline="regions",
    gather=gather,
    change=change,
)
