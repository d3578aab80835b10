"""What a fleet's move and a convoy's share: a course, and the enemy along it."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from attrs import evolve, field, frozen

from nap_cli.engine.procedure import Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.campaign.logistics.admirals import has_admiral
from nap_cli.games.campaign.naval.procedures import intercept
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, IF_SET, Between, Count
from nap_cli.text.english import counted, listed

_LONGEST = 99


@frozen
class Range:
    RULE: ClassVar[str] = "naval.sail"
    moves: Annotated[int, Between(1, _LONGEST)]


class Course(NamedTuple):
    """The places that a voyage enters, in order, with their names."""

    places: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    def place(self, index: int) -> str | None:
        return self.places[index] if self.places else None

    def name(self, index: int) -> str:
        return self.names[index] if self.names else f"sea {index + 1}"


@frozen
class Voyage:
    enemy_squadrons: Annotated[
        tuple[Count, ...], Between(0, _LONGEST), "The enemy's squadrons in each sea entered: 0,2,1"
    ] = (0,)
    channel_at: Annotated[
        int, Between(0, _LONGEST), "Which of those seas is the Channel, from 1; 0 if none"
    ] = 0
    course: Annotated[Course, CONTEXT] = Course()
    admiral: Annotated[bool, IF_SET, "With logistics: an admiral sails with it"] = field(
        default=False, kw_only=True
    )
    enemy_admirals_at: Annotated[
        tuple[Count, ...], IF_SET, "With logistics: the seas that hold an enemy admiral, from 1"
    ] = field(default=(), kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.channel_at > len(self.enemy_squadrons):
            seas = counted(len(self.enemy_squadrons), "sea")
            raise ValueError(f"The Channel cannot be sea {self.channel_at} of a voyage of {seas}.")


def sea_of_interception(voyage: Voyage, referee: Referee) -> int | None:
    """Enters each sea in turn. Gives the index of the one where it is intercepted, if any."""
    for index, enemies in enumerate(voyage.enemy_squadrons):
        if enemies:
            place = voyage.course.place(index)  # a course on the map may enter the Channel twice
            channel = index + 1 == voyage.channel_at or (
                bool(voyage.channel_at) and sea_map.is_channel(place or "")
            )
            title, watched = f"Entering {voyage.course.name(index)}", voyage.enemy_admirals_at
            facts = intercept.Facts(enemies, channel, title, voyage.admiral, index + 1 in watched)
            if referee.call(intercept.PROCEDURE, facts, with_umpires=True).intercepted:
                return index
    return None


def path_through(
    scene: Scene[Campaign, Any], nation: str, start: str, by: Sequence[str]
) -> list[str]:
    """The places entered on the way from `start` through each place that the player named."""
    game, path = scene.game, [start]
    for goal in (sea_map.place_named(game, typed) for typed in by):
        here = path[-1]
        if goal == here:
            continue
        if len(path) > 1 and sea_map.is_port(game, here):
            scene.refuse(
                f"A voyage ends when it enters a port, as at {sea_map.name_of(game, here)}."
            )
        way = sea_map.course(game, nation, here, goal)
        if way is None:
            _no_way(scene, here, goal)
        path += way or [goal]
    for sea in dict.fromkeys(path):
        if sea in game.sea_battles:
            scene.refuse(sea_map.why_battle_first(game, sea))
    return path[1:]


def _no_way(scene: Scene[Campaign, Any], *ends: str) -> None:
    game = scene.game
    here, goal = (sea_map.name_of(game, place) for place in ends)
    lanes = sea_map.sea_lanes(game)
    ashore = [p for p in ends if sea_map.is_port(game, p) and not lanes.get(p)]
    if ashore and sea_map.is_charted(game, ashore[0]):
        scene.refuse(f"{sea_map.name_of(game, ashore[0])} has no port.")
    elif all(sea_map.is_port(game, place) for place in ends):
        scene.refuse(f"The map has no way by sea from {here} to {goal}. Name the seas between.")
    elif all(sea_map.is_charted(game, place) for place in ends):
        scene.refuse(f"The map has no way by sea from {here} to {goal}.")
    else:
        scene.warn(
            f"The game does not map the way from {here} to {goal}, so it counts as one move."
        )


def seas_of(game: Campaign, path: Sequence[str]) -> Sequence[str]:
    """All but the port at the end."""
    return path[:-1] if path and sea_map.is_port(game, path[-1]) else path


def course_of(game: Campaign, path: Sequence[str]) -> Course:
    return Course(tuple(path), tuple(sea_map.name_of(game, place) for place in path))


def enemies_along(game: Campaign, nation: str, path: Sequence[str]) -> list[int | None]:
    return [
        0 if sea_map.is_port(game, sea) else sea_map.enemy_squadrons(game, nation, sea)
        for sea in seas_of(game, path)
    ]


def channel_along(game: Campaign, path: Sequence[str]) -> int:
    return next((n for n, sea in enumerate(seas_of(game, path), 1) if sea_map.is_channel(sea)), 0)


def admirals_along(
    game: Campaign, nation: str, path: Sequence[str], fleets: Iterable[str]
) -> Known:
    """The facts of the admirals, where any count, as these fleets follow a path."""
    watched = tuple(
        number
        for number, sea in enumerate(seas_of(game, path), 1)
        if has_admiral(game, sea_map.enemy_fleets(game, nation, sea))
    )
    facts = {"admiral": has_admiral(game, fleets), "enemy_admirals_at": watched}
    return {fact: value for fact, value in facts.items() if value}


def voyage_facts(
    scene: Scene[Campaign, Any], nation: str, path: Sequence[str], fleets: Iterable[str]
) -> Known:
    """The facts of a Voyage along this path."""
    game, course = scene.game, course_of(scene.game, path)
    enemies, given = enemies_along(game, nation, path), scene.given.get("enemy_squadrons")
    seas = listed(course.names[: len(enemies)])
    if isinstance(given, tuple) and len(given) != len(enemies):
        entered = f"one number for each sea entered: {seas}" if enemies else "a voyage at sea"
        raise FactError(f"--enemy-squadrons needs {entered}.")
    return {
        "enemy_squadrons": intercept.uncounted(seas) if None in enemies else tuple(enemies),
        "channel_at": channel_along(game, path),
        "course": course,
        **admirals_along(game, nation, path, fleets),
    }


def why_unfit_to_sail(game: Campaign, key: str) -> list[str]:
    """Why a fleet cannot move now, wherever it is bound."""
    fleet, name = sea_map.fleet_of(game, key), name_in(game.fleets, key)
    reasons = [f"{name} has no squadrons."] if fleet.squadrons == 0 else []
    if fleet.halted:
        reasons.append(f"A battle or a port has ended the move of {name} for this turn.")
    return reasons


def sailed(game: Campaign, key: str, path: Sequence[str]) -> Campaign:
    """The game with the fleet at the end of this path."""
    if not path:
        return game
    fleet = sea_map.fleet_of(game, key)
    fleets = with_fields(
        game.fleets,
        key,
        at=path[-1],
        from_=path[-2] if len(path) > 1 else fleet.at,
        sailed=fleet.sailed + len(path),
        halted=fleet.halted or sea_map.is_port(game, path[-1]),
    )
    return evolve(game, fleets=fleets)
