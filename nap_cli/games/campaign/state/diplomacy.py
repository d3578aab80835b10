"""Who is whose friend, enemy or neutral."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple

from nap_cli.games.campaign.state.game import MAJOR_NATIONS, SIDES, Campaign, Nation
from nap_cli.games.common.graph import per_map
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.matching import slug

DIPLOMACY = "diplomacy"
_UNLISTED = Nation()

_Stance = tuple[str, str | None, tuple[str, ...] | None]  # a nation, its side and its wars


class _Relations(NamedTuple):
    sides: Mapping[str, str]
    wars: Mapping[str, tuple[str, ...]]
    tracks_wars: bool
    members: Mapping[str | None, list[str]]


class _AllBut:
    def __init__(self, friends: set[str]) -> None:
        self.friends = friends

    def __contains__(self, nation: object) -> bool:
        return nation not in self.friends


@per_map
def _relations(nations: Mapping[str, Nation]) -> _Relations:
    return _relations_of(tuple([(key, one.side, one.at_war) for key, one in nations.items()]))


@lru_cache(maxsize=256)
def _relations_of(stances: tuple[_Stance, ...]) -> _Relations:
    named = {key: wars or () for key, _, wars in stances}
    everyone = dict.fromkeys([*named, *(other for wars in named.values() for other in wars)])
    wars = {
        one: tuple(o for o in everyone if o in named.get(one, ()) or one in named.get(o, ()))
        for one in everyone
    }
    sides = {key: slug(side) for key, side, _ in stances if side is not None}
    members: dict[str | None, list[str]] = {}
    for key, side in sides.items():
        members.setdefault(side, []).append(key)
    return _Relations(sides, wars, any(listed is not None for _, _, listed in stances), members)


def alignments(game: Campaign) -> object:
    """One object for all games with the same sides and wars, for a cache to be keyed on."""
    return _relations(game.nations)


def nation_of(game: Campaign, nation: str) -> Nation:
    """The nation's entry, or an empty one if the game does not list it."""
    return game.nations.get(nation, _UNLISTED)


def side_of(game: Campaign, nation: str | None) -> str | None:
    """The nation's side, in lower case; None if it has none."""
    return _relations(game.nations).sides.get(nation or "")


def tracks_wars(game: Campaign) -> bool:
    """Whether any nation of the game says whom it is at war with."""
    return _relations(game.nations).tracks_wars


def at_war(game: Campaign, one: str, other: str) -> bool:
    return other in _relations(game.nations).wars.get(one, ())


def wars_of(game: Campaign, nation: str) -> list[str]:
    """The nations that it is at war with, in the file's order."""
    return list(_relations(game.nations).wars.get(nation, ()))


def are_friends(game: Campaign, one: str, other: str | None) -> bool:
    """Whether they are one nation, or are of one side and not at war."""
    if other is None or one == other:
        return one == other
    sides, wars, _, _ = _relations(game.nations)
    return one in sides and sides[one] == sides.get(other) and other not in wars[one]


def are_enemies(game: Campaign, one: str, other: str) -> bool:
    """Whether they are at war. In a game that lists no wars, all but friends are enemies."""
    return other in enemies_of(game, one)


def enemies_of(game: Campaign, nation: str) -> Container[str]:
    """As `are_enemies`, to ask of many nations in turn."""
    relations = _relations(game.nations)
    if relations.tracks_wars:
        return relations.wars.get(nation, ())
    return _AllBut(friends_of(game, nation))


def friends_of(game: Campaign, nation: str) -> set[str]:
    """All the nations for which `are_friends` holds, itself among them."""
    relations = _relations(game.nations)
    side = relations.members.get(relations.sides.get(nation), ())
    return {nation, *(other for other in side if are_friends(game, nation, other))}


def is_major(game: Campaign, nation: str) -> bool:
    return nation in MAJOR_NATIONS and not game.nations.get(nation, _UNLISTED).minor


def player_of(game: Campaign, nation: str) -> str | None:
    """Who plays the nation in a led game, if it has a seat of its own."""
    return game.play.seats.get(nation) if game.play and is_major(game, nation) else None


def is_seated_neutral(game: Campaign, nation: str) -> bool:
    """Whether it has a seat and is of neither side, and so is a side of its own."""
    return player_of(game, nation) is not None and side_of(game, nation) not in SIDES


def is_neutral_major(game: Campaign, nation: str | None, towards: str) -> bool:
    """Whether it is a major nation that is neither friend nor foe of `towards`.

    In a game that is not led, a nation that shares one of its wars is not neutral either.
    """
    if nation is None or not is_major(game, nation):
        return False
    if are_friends(game, towards, nation) or are_enemies(game, towards, nation):
        return False
    return game.is_led or not set(wars_of(game, nation)) & set(wars_of(game, towards))


def other_side(game: Campaign, nation: str) -> str | None:
    """The side that opposes this nation's. None if it has no side."""
    if (own := side_of(game, nation)) is None:
        return None
    sides = [*_relations(game.nations).sides.values(), *SIDES]
    return next(side for side in sides if side and side != own)


def members(game: Campaign, side: str | None) -> list[str]:
    """The nations of a side."""
    return list(_relations(game.nations).members.get(side, ())) if side else []


def with_its_minors(game: Campaign, nation: str) -> list[str]:
    """A nation, and the minor nations of its side."""
    friends = members(game, side_of(game, nation))
    return [nation, *(key for key in friends if key != nation and not is_major(game, key))]


def why_no_side(game: Campaign, nation: str) -> list[str]:
    """Why a nation that has no side cannot act."""
    return [] if side_of(game, nation) else [f"{name_in(game.nations, nation)} has no side."]
