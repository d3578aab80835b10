"""Fleets split and merge."""

from typing import Annotated, Any

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.campaign.naval import map_queries, ports
from nap_cli.games.campaign.state.fleets import Fleet, FleetId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.games.common.user_keys import clashes, merged_keys
from nap_cli.records.annotations import CONTEXT, Count
from nap_cli.records.load import is_players_own
from nap_cli.text.english import counted, listed, quoted, titled
from nap_cli.text.matching import slug


def strength(fleet: Fleet) -> str:
    squadrons = fleet.squadrons
    ships = "uncounted squadrons" if squadrons is None else counted(squadrons, "squadron")
    return f"{ships} and {counted(fleet.admirals, 'admiral')}" if fleet.admirals else ships


def _check_free(scene: Scene[Campaign, Any]) -> None:
    check_playing(scene)
    at = map_queries.fleet_of(scene.game, scene.names.fleet).at
    if at in scene.game.sea_battles:
        scene.refuse(map_queries.fight_it(scene.game, str(at)))


@frozen
class SplitNames:
    fleet: Annotated[FleetId, "the fleet to split"]
    new: Annotated[str | None, "the new fleet's name"] = None


@frozen
class SplitFacts:
    squadrons: Annotated[Count, "The squadrons that leave"] = 1
    admirals: Annotated[Count, "The admirals that go with them"] = 0
    fleet: Annotated[Fleet, CONTEXT] = Fleet("")
    name: Annotated[str, CONTEXT] = ""
    new_name: Annotated[str, CONTEXT] = ""


@frozen
class Split:
    fleet: Annotated[str, "The new fleet's id"]
    squadrons: int
    left: int | None


def split(facts: SplitFacts, rules: None, referee: Referee) -> Split:
    fleet, name = facts.fleet, facts.name
    if not facts.squadrons and not facts.admirals:
        raise Refusal("A new fleet needs a squadron or an admiral.")
    left = None if fleet.squadrons is None else fleet.squadrons - facts.squadrons
    if left is not None and left < 0:
        raise Refusal(f"{name} has only {strength(fleet)}.")
    if facts.admirals > fleet.admirals:
        raise Refusal(f"{name} has {counted(fleet.admirals, 'admiral')}, not {facts.admirals}.")
    if left == 0 and facts.admirals == fleet.admirals:
        raise Refusal(f"That would leave nothing in {name}.")
    old, new = _parts(facts, left)
    referee.title("{} splits", name)
    referee.say(
        "{} is formed with {}, leaving {}.", titled(facts.new_name), strength(new), strength(old)
    )
    return Split(slug(facts.new_name), facts.squadrons, left)


def _parts(facts: SplitFacts, left: int | None) -> tuple[Fleet, Fleet]:
    fleet, new = facts.fleet, facts.new_name
    name = None if titled(new) == titled(slug(new)) else new
    return (
        evolve(fleet, squadrons=left, admirals=fleet.admirals - facts.admirals),
        evolve(fleet, name=name, squadrons=facts.squadrons, admirals=facts.admirals, own={}),
    )


def gather_split(scene: Scene[Campaign, SplitNames]) -> Known:
    game, key = scene.game, scene.names.fleet
    _check_free(scene)
    new = ports.unused_id(game, key) if scene.names.new is None else scene.names.new
    if not slug(new) or is_players_own(slug(new)):
        raise UsageError(f"{quoted(new)} cannot be the name of a fleet.")
    if ports.unused_id(game, new) != slug(new):
        raise Refusal(f"There is already a fleet called {quoted(new)}.")
    return {
        "fleet": map_queries.fleet_of(game, key),
        "name": name_in(game.fleets, key),
        "new_name": new,
    }


def apply_split(scene: Scene[Campaign, SplitNames], facts: SplitFacts, outcome: Split) -> Campaign:
    old, new = _parts(facts, outcome.left)
    game = map_queries.restarted(scene.game, scene.names.fleet)
    fleets = with_entry(game.fleets, scene.names.fleet, old)
    return evolve(game, fleets=with_entry(fleets, outcome.fleet, new))


SPLIT = Procedure(
    "naval.split",
    facts=SplitFacts,
    outcome=Split,
    resolve=split,
    names=SplitNames,
    gather=gather_split,
    apply=apply_split,
    needs_game=True,
)


@frozen
class MergeNames:
    fleet: Annotated[FleetId, "the fleet that remains"]
    others: Annotated[tuple[FleetId, ...], "the fleets that join it"]


@frozen
class MergeFacts:
    fleets: Annotated[tuple[Fleet, ...], CONTEXT] = ()
    names: Annotated[tuple[str, ...], CONTEXT] = ()


@frozen
class Merged:
    squadrons: int | None
    admirals: int


def _combined(fleets: tuple[Fleet, ...]) -> Fleet:
    """No squadron gains moves by merging, so the fleet has the fewest left of any part."""
    counts = [fleet.squadrons for fleet in fleets]
    return evolve(
        fleets[0],
        squadrons=None if None in counts else sum(filter(None, counts)),
        admirals=sum(fleet.admirals for fleet in fleets),
        sailed=max(fleet.sailed for fleet in fleets),
        halted=any(fleet.halted for fleet in fleets),
        own=merged_keys([fleet.own for fleet in fleets]),
    )


def merge(facts: MergeFacts, rules: None, referee: Referee) -> Merged:
    fleet, (name, *others) = _combined(facts.fleets), facts.names
    referee.title("{} is joined by {}", name, listed(others))
    for clash in clashes(facts.names, [part.own for part in facts.fleets]):
        referee.warn(clash)
    referee.say("It now has {}.", strength(fleet))
    return Merged(fleet.squadrons, fleet.admirals)


def gather_merge(scene: Scene[Campaign, MergeNames]) -> Known:
    game, keys = scene.game, list(dict.fromkeys([scene.names.fleet, *scene.names.others]))
    fleets = tuple(map_queries.fleet_of(game, key) for key in keys)
    names = tuple(name_in(game.fleets, key) for key in keys)
    if len(keys) == 1:
        raise Refusal(f"{names[0]} cannot merge with itself.")
    _check_free(scene)
    for name, other in zip(names[1:], fleets[1:], strict=True):
        if other.nation != fleets[0].nation:
            scene.refuse(f"{name} and {names[0]} are not of one nation.")
        if other.at and fleets[0].at and other.at != fleets[0].at:
            here, there = (
                map_queries.name_of(game, fleets[0].at),
                map_queries.name_of(game, other.at),
            )
            scene.refuse(f"They are not together: {names[0]} is in {here}, {name} in {there}.")
    return {"fleets": fleets, "names": names}


def apply_merge(scene: Scene[Campaign, MergeNames], facts: MergeFacts, outcome: Merged) -> Campaign:
    game = map_queries.restarted(scene.game, scene.names.fleet)
    for key in set(scene.names.others) - {scene.names.fleet}:
        game = evolve(
            map_queries.out_of_battle(game, key), fleets=with_entry(game.fleets, key, None)
        )
    return evolve(game, fleets=with_entry(game.fleets, scene.names.fleet, _combined(facts.fleets)))


MERGE = Procedure(
    "naval.merge",
    facts=MergeFacts,
    outcome=Merged,
    resolve=merge,
    names=MergeNames,
    gather=gather_merge,
    apply=apply_merge,
    needs_game=True,
)
