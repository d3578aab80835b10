"""A fleet moves."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.campaign.naval import map_queries, voyage
from nap_cli.games.campaign.naval.voyage import Range, Voyage
from nap_cli.games.campaign.state.fleets import FleetId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_activation, check_playing, spend_activation
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.text.english import counted, listed


@frozen
class Facts(Voyage):
    into_port: Annotated[bool, "It then enters a port"] = False
    sailed: Annotated[Count, "The moves that it has already made this turn"] = 0
    fleet: Annotated[str, CONTEXT] = "The fleet"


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

    caught = voyage.caught_in(facts, referee)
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


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key = scene.game, scene.names.fleet
    fleet, name = map_queries.fleet_of(game, key), name_in(game.fleets, key)
    if fleet.at is None:
        raise Refusal(map_queries.unplaced(game, key))
    if fleet.sailed:
        check_playing(scene)
    else:
        check_activation(scene, fleet.nation)
    voyage.check_fit_to_sail(scene, key)
    path = voyage.plotted(scene, fleet.nation, fleet.at, scene.names.places)
    if not path:
        raise Refusal(f"{name} is already in {map_queries.name_of(game, fleet.at)}.")
    if not map_queries.is_open_to(game, fleet.nation, path[-1]):
        scene.refuse(f"{map_queries.name_of(game, path[-1])} is not a friendly port for {name}.")
    return voyage.known_of(scene, fleet.nation, path) | {
        "into_port": map_queries.is_port(game, path[-1]),
        "sailed": fleet.sailed,
        "fleet": name,
    }


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, key, path = scene.game, scene.names.fleet, facts.course.places
    fleet = map_queries.fleet_of(game, key)
    if not fleet.sailed:
        game = spend_activation(game, fleet.nation)
    game = map_queries.out_of_battle(game, key)  # only --force gets here with one recorded
    if not outcome.intercepted:
        return voyage.sailed(game, key, path)
    return map_queries.brought_to_battle(
        voyage.sailed(game, key, path[: outcome.moves]), key, scene.warn
    )


PROCEDURE = Procedure(
    Range.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Range,
    resolve=resolve,
    headline="intercepted",
    names=Names,
    gather=gather,
    apply=apply,
)
