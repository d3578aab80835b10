"""An army goes by sea."""

from collections.abc import Callable, Sequence
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.campaign.naval import voyage
from nap_cli.games.campaign.naval.voyage import Range, Voyage
from nap_cli.games.campaign.rules.consequences import consequences_told
from nap_cli.games.campaign.rules.losses import destroyed
from nap_cli.games.campaign.rules.pieces import ArmySize
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.armies import out_of_battle
from nap_cli.games.campaign.state.diplomacy import are_friends
from nap_cli.games.campaign.state.fleets import FleetId, SeaBattle
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import why_no_entry
from nap_cli.games.campaign.state.nations import check_activation, spend_activation
from nap_cli.games.campaign.state.occupation import arrived, faces_enemy, why_busy
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, FLAG, Refers
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed

Fate = Literal["turned-back", "lost"]
Result = Literal["landed", "battle", "turned-back", "lost"]

_FATES = {"turned-back": "turns back", "lost": "is lost"}


@frozen
class Facts(Voyage):
    escorted: Annotated[bool, "A fleet sails with it"] = False
    force: Annotated[str, CONTEXT] = "The force"


@frozen
class Outcome:
    result: Result
    seas: Annotated[int, "How many it entered"]
    at: Annotated[str | None, "Where it landed or was intercepted"] = None


@frozen
class Rules:
    RULE: ClassVar[str] = "naval.convoy"
    unescorted: Fate
    escort_beaten: Fate


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    course, seas, most = facts.course, len(facts.enemy_squadrons), referee.rules[Range].moves
    goal = course.names[-1] if course.names else "the far shore"
    by_way_of = f", by way of {listed(course.names[:-1])}" if course.names[1:] else ""
    referee.title("{} is shipped to {}{}", facts.force, goal, by_way_of)
    if seas > most:
        referee.refuse(f"A convoy crosses {counted(most, 'sea')} at most, and this way has {seas}.")

    caught = voyage.sea_of_interception(facts, referee)
    if caught is None:
        referee.say("{} lands {} {}.", facts.force, "in" if course.names else "on", goal)
        return Outcome("landed", seas, course.place(-1))
    if facts.escorted:
        referee.say("Its escort must win a battle in {} for it to go on.", course.name(caught))
        return Outcome("battle", caught + 1, course.place(caught))
    referee.say("With no escort, the convoy {}.", _FATES[rules.unescorted])
    return Outcome(rules.unescorted, caught + 1, course.place(caught))


@frozen
class Names:
    force: Annotated[str, Refers("forces"), "the force, in a port"]
    places: Annotated[tuple[str, ...], "the region to land in, after any seas to go by"]
    escort: Annotated[FleetId | None, FLAG, "The fleet that sails with it"] = None


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, key = scene.game, scene.names.force
    force, name = game.forces[key], name_in(game.forces, key)
    if force.at is None or game.regions is None:
        raise Refusal(f"The game does not map where {name} is. Leave the names out and give flags.")
    check_activation(scene, force.nation)
    scene.refusals += why_no_embarking(game, key, scene.rules)
    if force.generals is None:
        scene.warn(f"The game lists no general for {name}, and a move needs one.")
    path = voyage.path_through(scene, force.nation, force.at, scene.names.places)
    if not path or not sea_map.is_port(game, path[-1]):
        raise Refusal("A convoy ends on another coast: name the region to land in last.")
    if path[-1] in game.battles and game.battles[path[-1]].size:
        scene.refuse(f"The battle of {sea_map.name_of(game, path[-1])} has already begun.")
    if scene.names.escort:
        scene.refusals += why_no_escort(game, scene.rules, key, scene.names.escort, path)
    if bar := why_no_entry(game, force.nation, path[-1]):
        scene.refuse(f"{name} cannot land there: {bar}.")
    known = voyage.voyage_facts(scene, force.nation, path, filter(None, [scene.names.escort]))
    return known | {"escorted": bool(scene.names.escort), "force": name}


def why_no_embarking(game: Campaign, key: str, rules: Rulebook) -> list[str]:
    """Why a force cannot take ship now."""
    force, name = game.forces[key], name_in(game.forces, key)
    reasons = why_busy(game, key)
    if not reasons and faces_enemy(game, force):
        reasons.append(f"{name} cannot embark in the face of the enemy.")
    if force.generals == ():
        reasons.append(f"{name} cannot embark without a general.")
    if game.is_led and not sea_map.is_open_to(game, force.nation, str(force.at)):
        reasons.append(f"{name} can embark only from a friendly port.")
    if force.moved:
        reasons.append(f"{name} has already moved this turn.")
    return reasons + rules[ArmySize].excess(game, force, name)


def why_no_escort(
    game: Campaign, rules: Rulebook, convoy: str, key: str, path: Sequence[str]
) -> list[str]:
    """Why a fleet cannot escort that force along a path."""
    force, escort = game.forces[convoy], sea_map.fleet_of(game, key)
    name, reasons = name_in(game.fleets, key), voyage.why_unfit_to_sail(game, key)
    if not are_friends(game, force.nation, escort.nation):
        reasons.append(f"{name} is not on the convoy's side.")
    if escort.at not in (force.at, path[0]):
        places = (sea_map.name_of(game, str(place)) for place in (force.at, path[0]))
        reasons.append(f"To be the escort, {name} must be in {listed(places, 'or')}.")
    moves, most = len(_escorts_way(game, key, path[:-1])), rules[Range].moves
    if escort.sailed and escort.sailed + moves > most:
        left = counted(max(0, most - escort.sailed), "move")
        reasons.append(f"{name} has {left} left this turn, and the way takes {moves}.")
    return reasons


def _escorts_way(game: Campaign, key: str, seas: Sequence[str]) -> Sequence[str]:
    """An escort that waits in the first sea has no need to enter it."""
    return seas[1:] if seas and sea_map.fleet_of(game, key).at == seas[0] else seas


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    game, force, escort = scene.game, scene.names.force, scene.names.escort
    game = spend_activation(game, game.forces[force].nation)
    game = evolve(game, forces=with_fields(game.forces, force, moved=True))
    path = facts.course.places
    if escort:
        game = _escorted(sea_map.out_of_battle(game, escort), escort, path[: outcome.seas])
    if outcome.result != "battle":
        return _ended(game, force, outcome.result, path[-1], scene.rules, scene.warn)
    if escort is None:
        scene.warn("No --escort is named, so the game records no battle.")
        return game
    return sea_map.brought_to_battle(game, escort, scene.warn, force, path[outcome.seas :])


def _escorted(game: Campaign, escort: str, seas: Sequence[str]) -> Campaign:
    game = voyage.sailed(game, escort, _escorts_way(game, escort, seas))
    return evolve(game, fleets=with_fields(game.fleets, escort, halted=True))


def _ended(
    game: Campaign,
    key: str,
    result: Result,
    shore: str,
    rules: Rulebook,
    warn: Callable[[str], None],
) -> Campaign:
    """The game with the force ashore, drowned or back in port, and whatever follows from that."""
    after = game
    if result == "landed":
        after = arrived(out_of_battle(game, key), key, shore)
    elif result == "lost":
        after = destroyed(game, key, rules)
    return consequences_told(game, after, rules, warn)


def after_battle(
    game: Campaign, battle: SeaBattle, escort: str | None, referee: Referee
) -> tuple[Result, Campaign]:
    """The rest of the voyage, with the fleet that won through; None if the escort was beaten."""
    key, path = str(battle.convoy), battle.route
    name = name_in(game.forces, key)
    fate = referee.rules[Rules].escort_beaten  # read either way: going on is part of the stand-in
    if escort is None:
        referee.say("Its escort beaten, the convoy of {} {}.", name, _FATES[fate])
        return fate, _ended(game, key, fate, "", referee.rules, referee.warn)
    enemies = voyage.enemies_along(game, game.forces[key].nation, path)
    course = voyage.course_of(game, path)
    if None in enemies:
        seas = listed(course.names[:-1])
        raise FactError(f"The convoy goes on, so the game must count the squadrons in {seas}.")
    counts, channel_at = tuple(n or 0 for n in enemies), voyage.channel_along(game, path)
    admirals = voyage.admirals_along(game, game.forces[key].nation, path, [escort])
    outcome = referee.call(PROCEDURE, Facts(counts, channel_at, course, True, name, **admirals))
    game = voyage.sailed(game, escort, path[: outcome.seas])
    if outcome.result == "battle":
        ahead = path[outcome.seas :]
        return "battle", sea_map.brought_to_battle(game, escort, referee.warn, key, ahead)
    return outcome.result, _ended(game, key, outcome.result, path[-1], referee.rules, referee.warn)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="result", gather=gather, apply=apply)
