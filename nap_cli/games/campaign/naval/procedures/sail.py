"""A fleet moves."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.campaign.naval import voyage
from nap_cli.games.campaign.naval.procedures import regroup
from nap_cli.games.campaign.naval.voyage import Range, Voyage
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.fleets import FleetId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_activation, check_playing, spend_activation
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, FLAG, IF_SET, Count
from nap_cli.text.english import counted, listed


@frozen
class Facts(Voyage):
    into_port: Annotated[bool, "It then enters a port"] = False
    sailed: Annotated[Count, "The moves that it has already made this turn"] = 0
    fleet: Annotated[str, CONTEXT] = "The fleet"
    detach: Annotated[Count, IF_SET, "Only so many squadrons sail, as a new fleet"] = 0


@frozen
class Outcome:
    intercepted: bool
    moves: int
    at: str | None = None


def resolve(facts: Facts, rules: Range, referee: Referee) -> Outcome:
    course, moves = facts.course, len(facts.enemy_squadrons) + facts.into_port
    if not moves:
        raise FactError("The fleet goes nowhere: give --enemy-squadrons or --into-port.")
    goal = "port" if facts.into_port and not course.names else course.name(moves - 1)
    by_way_of = f", by way of {listed(course.names[:-1])}" if course.names[1:] else ""
    referee.title("{} sails for {}{}", facts.fleet, goal, by_way_of)
    if facts.sailed + moves > rules.moves:
        left = f", and has {max(0, rules.moves - facts.sailed)} left" if facts.sailed else ""
        limit = f"{facts.fleet} may make {counted(rules.moves, 'move')} a turn{left}"
        referee.refuse(f"{limit}. The way to {goal} takes {moves}.")

    caught = voyage.sea_of_interception(facts, referee)
    if caught is not None:
        referee.say("Its move ends in a battle in {}.", course.name(caught))
        return Outcome(True, caught + 1, course.place(caught))
    if facts.into_port:
        referee.say("It reaches {}, where it cannot be attacked.", goal)
    else:
        left = counted(max(0, rules.moves - facts.sailed - moves), "move")
        referee.say("It reaches {}, with {} left this turn.", goal, left)
    return Outcome(False, moves, course.place(-1))


@frozen
class Names:
    fleet: Annotated[FleetId, "the fleet"]
    places: Annotated[tuple[str, ...], "the sea or port to make for, after any seas to go by"]
    with_: Annotated[tuple[FleetId, ...], FLAG, "A fleet that merges with it first"] = ()
    join: Annotated[FleetId | None, FLAG, "A fleet that it merges into on arrival"] = None


def why_no_merge(game: Campaign, key: str, other: str) -> list[str]:
    """Why another fleet cannot merge with this one as it sets sail."""
    fleets = sea_map.fleet_of(game, key), sea_map.fleet_of(game, other)
    if key == other or len({(one.nation, one.at) for one in fleets}) > 1:
        return [f"{name_in(game.fleets, other)} is no other fleet of its nation in that place."]
    if any(one.sailed or one.halted for one in fleets):
        return ["Fleets merge as a move begins, so neither may have moved this turn."]
    return []


def why_no_join(game: Campaign, key: str, host: str, goal: str) -> list[str]:
    """Why a fleet that reaches `goal` cannot merge into another there."""
    nation, other = sea_map.fleet_of(game, key).nation, sea_map.fleet_of(game, host)
    if key != host and (other.nation, other.at) == (nation, goal):
        return []
    place = sea_map.name_of(game, goal)
    return [f"{name_in(game.fleets, host)} is no other fleet of its nation in {place}."]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key = scene.game, scene.names.fleet
    fleet, name = sea_map.fleet_of(game, key), name_in(game.fleets, key)
    if fleet.at is None:
        raise Refusal(sea_map.why_unplaced(game, key))
    if fleet.sailed:
        check_playing(scene)
    else:
        check_activation(scene, fleet.nation)
    reasons = voyage.why_unfit_to_sail(game, key)
    reasons += [reason for other in scene.names.with_ for reason in why_no_merge(game, key, other)]
    if fleet.sailed and scene.given.get("detach"):
        reasons.append(f"{name} can split only as its move begins.")
    scene.refusals += reasons
    path = voyage.path_through(scene, fleet.nation, fleet.at, scene.names.places)
    if not path:
        raise Refusal(f"{name} is already in {sea_map.name_of(game, fleet.at)}.")
    if not sea_map.is_open_to(game, fleet.nation, path[-1]):
        scene.refuse(f"{sea_map.name_of(game, path[-1])} is not a friendly port for {name}.")
    scene.refusals += why_no_join(game, key, scene.names.join, path[-1]) if scene.names.join else ()
    # An admiral stays with the fleet that keeps its name.
    flagged = () if scene.given.get("detach") else (key, *scene.names.with_)
    return voyage.voyage_facts(scene, fleet.nation, path, flagged) | {
        "into_port": sea_map.is_port(game, path[-1]),
        "sailed": fleet.sailed,
        "fleet": name,
    }


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    """Sail on the map, with the merges and the split that are part of the move."""
    game, names, path = scene.game, scene.names, facts.course.places
    outcome, key = resolve(facts, referee.rules[Range], referee), names.fleet
    fleet = sea_map.fleet_of(game, key)
    if not fleet.sailed:
        game = spend_activation(game, fleet.nation)
    game = sea_map.out_of_battle(game, key)  # only --force gets here with one recorded
    if names.with_:
        _, game = perform(referee, regroup.MERGE, game, regroup.MergeNames(key, names.with_))
    if facts.detach:
        split = regroup.SplitNames(key)
        parted, game = perform(referee, regroup.SPLIT, game, split, squadrons=facts.detach)
        key = parted.fleet
    if outcome.intercepted:
        game = voyage.sailed(game, key, path[: outcome.moves])
        return outcome, sea_map.brought_to_battle(game, key, scene.warn)
    game = voyage.sailed(game, key, path)
    if names.join:
        _, game = perform(referee, regroup.MERGE, game, regroup.MergeNames(names.join, (key,)))
    return outcome, game


PROCEDURE = GameProcedure(
    Range.RULE, rules=Range, resolve=resolve, headline="intercepted", gather=gather, change=change
)
