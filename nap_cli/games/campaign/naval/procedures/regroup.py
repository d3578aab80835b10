"""Fleets split and merge."""

from typing import Annotated, Any

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.campaign.rules.add_pieces import free_id
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.fleets import Fleet, FleetId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.campaign.state.sea_map import with_fleet
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.games.common.user_keys import clashes, merged_keys
from nap_cli.records.annotations import Count
from nap_cli.records.load import is_players_own
from nap_cli.text.english import counted, listed, quoted, titled
from nap_cli.text.matching import slug


def strength(fleet: Fleet) -> str:
    squadrons = fleet.squadrons
    ships = "uncounted squadrons" if squadrons is None else counted(squadrons, "squadron")
    return f"{ships} and {counted(fleet.admirals, 'admiral')}" if fleet.admirals else ships


def _check_free(scene: Scene[Campaign, Any]) -> None:
    check_playing(scene)
    at = sea_map.fleet_of(scene.game, scene.names.fleet).at
    if at in scene.game.sea_battles:
        scene.refuse(sea_map.why_battle_first(scene.game, str(at)))


@frozen
class SplitNames:
    fleet: Annotated[FleetId, "the fleet to split"]
    new: Annotated[str | None, "the new fleet's name"] = None


@frozen
class SplitFacts:
    squadrons: Annotated[Count, "The squadrons that leave"] = 1
    admirals: Annotated[Count, "The admirals that go with them"] = 0


@frozen
class Split:
    fleet: Annotated[str, "The new fleet's id"]
    squadrons: int
    left: int | None


def split(
    scene: Scene[Campaign, SplitNames], facts: SplitFacts, referee: Referee
) -> tuple[Split, Campaign]:
    game, key, new_name = scene.game, scene.names.fleet, _new_name(scene)
    fleet, name = sea_map.fleet_of(game, key), name_in(game.fleets, key)
    if not facts.squadrons and not facts.admirals:
        raise Refusal("A new fleet needs a squadron or an admiral.")
    left = None if fleet.squadrons is None else fleet.squadrons - facts.squadrons
    if left is not None and left < 0:
        raise Refusal(f"{name} has only {strength(fleet)}.")
    if facts.admirals > fleet.admirals:
        raise Refusal(f"{name} has {counted(fleet.admirals, 'admiral')}, not {facts.admirals}.")
    if left == 0 and facts.admirals == fleet.admirals:
        raise Refusal(f"That would leave nothing in {name}.")
    old = evolve(fleet, squadrons=left, admirals=fleet.admirals - facts.admirals)
    written = None if titled(new_name) == titled(slug(new_name)) else new_name
    new = evolve(fleet, name=written, squadrons=facts.squadrons, admirals=facts.admirals, own={})
    referee.title("{} splits", name)
    referee.say("{} is formed with {}, leaving {}.", titled(new_name), strength(new), strength(old))
    game = sea_map.with_battle_restarted(game, key)
    fleets = {**(game.fleets or {}), key: old, slug(new_name): new}
    return Split(slug(new_name), facts.squadrons, left), evolve(game, fleets=fleets)


def _new_name(scene: Scene[Campaign, SplitNames]) -> str:
    game = scene.game
    new = free_id(game.fleets, scene.names.fleet) if scene.names.new is None else scene.names.new
    if not slug(new) or is_players_own(slug(new)):
        raise UsageError(f"{quoted(new)} cannot be the name of a fleet.")
    if free_id(game.fleets, new) != slug(new):
        raise Refusal(f"There is already a fleet called {quoted(new)}.")
    return new


def gather_split(scene: Scene[Campaign, SplitNames]) -> Known:
    _check_free(scene)
    _new_name(scene)
    return {}


SPLIT = GameProcedure("naval.split", change=split, gather=gather_split)


@frozen
class MergeNames:
    fleet: Annotated[FleetId, "the fleet that remains"]
    others: Annotated[tuple[FleetId, ...], "the fleets that join it"]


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


def _merging(scene: Scene[Campaign, MergeNames]) -> tuple[tuple[Fleet, ...], tuple[str, ...]]:
    """The fleets and their names, the one that remains first."""
    game, keys = scene.game, dict.fromkeys([scene.names.fleet, *scene.names.others])
    fleets = tuple(sea_map.fleet_of(game, key) for key in keys)
    return fleets, tuple(name_in(game.fleets, key) for key in keys)


def merge(
    scene: Scene[Campaign, MergeNames], _: NoFacts, referee: Referee
) -> tuple[Merged, Campaign]:
    fleets, names = _merging(scene)
    fleet, remains = _combined(fleets), scene.names.fleet
    referee.title("{} is joined by {}", names[0], listed(names[1:]))
    for clash in clashes(names, [part.own for part in fleets]):
        referee.warn(clash)
    referee.say("It now has {}.", strength(fleet))
    game = sea_map.with_battle_restarted(scene.game, remains)
    for key in set(scene.names.others) - {remains}:
        game = evolve(sea_map.out_of_battle(game, key), fleets=with_entry(game.fleets, key, None))
    game = with_fleet(game, remains, fleet)
    return Merged(fleet.squadrons, fleet.admirals), game


def gather_merge(scene: Scene[Campaign, MergeNames]) -> Known:
    game, (fleets, names) = scene.game, _merging(scene)
    if len(fleets) == 1:
        raise Refusal(f"{names[0]} cannot merge with itself.")
    _check_free(scene)
    for name, other in zip(names[1:], fleets[1:], strict=True):
        if other.nation != fleets[0].nation:
            scene.refuse(f"{name} and {names[0]} are not of one nation.")
        if other.at and fleets[0].at and other.at != fleets[0].at:
            here, there = (
                sea_map.name_of(game, fleets[0].at),
                sea_map.name_of(game, other.at),
            )
            scene.refuse(f"They are not together: {names[0]} is in {here}, {name} in {there}.")
    return {}


MERGE = GameProcedure("naval.merge", change=merge, gather=gather_merge)
