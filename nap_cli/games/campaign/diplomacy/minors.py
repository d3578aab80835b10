"""The minor nations and ownerless regions that can be won, and the levy that they raise."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, NamedTuple

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.procedures import alliances
from nap_cli.games.campaign.rules.add_pieces import free_id
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import is_major, side_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.occupation import forces_in, with_owner
from nap_cli.games.campaign.state.pieces import Force, General, Unit, UnitType
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Between, Count

D6 = d(6)
Faces = Annotated[tuple[Count, ...], Between(6, 6)]


@frozen
class LevyRules:
    RULE: ClassVar[str] = "diplomacy.levy"
    most_infantry: Annotated[int, Between(1, 6)]
    cavalry: Faces
    artillery: Faces
    north_african_cavalry: Faces
    command: Annotated[int, Between(1, 12)]


class Levy(NamedTuple):
    infantry: int = 0
    cavalry: int = 0
    artillery: int = 0


def roll_levy(referee: Referee, *, north_africa: bool) -> Levy:
    """Roll the infantry, the cavalry and the artillery, in that order."""
    rules = referee.rules[LevyRules]

    def roll_infantry(_: int) -> int:
        return referee.read(D6, 1, lambda n: n if n <= rules.most_infantry else 0, "Infantry")

    infantry = referee.rounds(0, roll_infantry, bool, numbered=False)
    riders = rules.north_african_cavalry if north_africa else rules.cavalry
    cavalry = referee.read(D6, 1, lambda n: riders[n - 1], "Cavalry")
    if north_africa:
        referee.say("The levy is {} militia and {} irregular cavalry.", infantry, cavalry)
        return Levy(infantry, cavalry)
    guns = referee.read(D6, 1, lambda n: rules.artillery[n - 1], "Artillery")
    referee.say("The levy is {} infantry, {} cavalry and {} artillery.", infantry, cavalry, guns)
    return Levy(infantry, cavalry, guns)


def why_not_free(game: Campaign, place: str) -> list[str]:
    """Why a region is neither ownerless nor a neutral minor nation's."""
    owner = (game.regions or {})[place].owner
    if owner is None or not (is_major(game, owner) or side_of(game, owner)):
        return []
    name, region = name_in(game.nations, owner), name_in(game.regions, place)
    return [f"{region} belongs to {name}, which is not a minor nation with no side."]


def lands_of(game: Campaign, place: str) -> list[str]:
    """The regions of the nation that owns this one, or this one alone if it has no owner."""
    regions = game.regions or {}
    owner = regions[place].owner
    return [key for key, region in regions.items() if region.owner == owner] if owner else [place]


def troops_in(game: Campaign, nation: str, places: Iterable[str]) -> list[Force]:
    """The nation's forces in these regions."""
    return [one for at in places for one in forces_in(game, at).values() if one.nation == nation]


def with_levy(
    game: Campaign, place: str, side: str | None, levy: Levy, referee: Referee
) -> tuple[str, Campaign]:
    """The minor nation of a region, and the game once it is on a side with its levy there."""
    region = (game.regions or {})[place]
    if (minor := region.owner) is None:
        minor = region.home or (f"free-{place}" if place in game.nations else place)
        game = with_owner(with_nation(game, minor, minor=True), place, minor)
    game = alliances.sharing_wars(with_nation(game, minor, side=side, at_war=None), minor)
    kinds: tuple[UnitType, ...] = ("infantry", "medium-cavalry", "light-artillery")
    if region.north_africa:
        kinds = ("militia", "irregular-cavalry", "light-artillery")
    units = tuple(Unit(kind, count=n) for kind, n in zip(kinds, levy, strict=True) if n)
    general = General(command=referee.rules[LevyRules].command)
    army = Force(minor, at=place, generals=(general,), units=units)
    return minor, with_force(game, free_id(game.forces, f"{place}-levy"), army)
