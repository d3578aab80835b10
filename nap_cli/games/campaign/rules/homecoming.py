"""After a peace, forces and fleets leave land where they no longer belong."""

from collections.abc import Callable
from math import inf

from attrs import evolve

from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.diplomacy import are_friends
from nap_cli.games.campaign.state.fleets import Fleet, Prize
from nap_cli.games.campaign.state.game import PARTISANS, Campaign
from nap_cli.games.campaign.state.geography import holds_enemy, region_of
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.campaign.state.sea_map import with_fleet
from nap_cli.games.common.graph import steps_from
from nap_cli.games.common.state_updates import name_in

# Whether the pieces of a nation must leave a place, given its owner. A sea has none.
MustLeave = Callable[[str, str | None], bool]


def sent_home(game: Campaign, must_leave: MustLeave, referee: Referee) -> Campaign:
    """The game once each such piece is in the nearest free region of its side, or disbanded."""
    for key, force in game.forces.items():
        if force.at and _must_go(game, must_leave, force):
            to = nearest_free_region(game, force.nation, force.at, needs_port=False)
            _tell(game, name_in(game.forces, key), to, referee)
            home = evolve(force, at=to, from_=None, attacking=False) if to else None
            game = with_force(game, key, home)
    for key, fleet in (game.fleets or {}).items():
        if fleet.at and _must_go(game, must_leave, fleet):
            to = nearest_free_region(game, fleet.nation, fleet.at, needs_port=True)
            _tell(game, name_in(game.fleets, key), to, referee)
            docked = evolve(fleet, at=to, from_=None) if to else None
            game = with_fleet(game, key, docked)
    prizes = []
    for prize in game.prizes:
        if not (prize.at and _must_go(game, must_leave, prize)):
            prizes.append(prize)
        elif to := nearest_free_region(game, prize.nation, prize.at, needs_port=True):
            prizes.append(evolve(prize, at=to))
    return evolve(game, prizes=tuple(prizes))


def all_home(game: Campaign, loser: str, referee: Referee) -> Campaign:
    """The game once foreigners have left a nation's land, and its own pieces have come home."""
    return sent_home(game, lambda nation, owner: (nation == loser) != (owner == loser), referee)


def _must_go(game: Campaign, must_leave: MustLeave, piece: Force | Fleet | Prize) -> bool:
    if game.regions is None or piece.nation == PARTISANS:
        return False
    region = region_of(game, piece.at)
    return must_leave(piece.nation, region.owner if region else None)


def nearest_free_region(game: Campaign, nation: str, start: str, *, needs_port: bool) -> str | None:
    """The nearest region, or port, that the nation's side owns and holds, with no enemy in it."""
    regions, steps = game.regions or {}, steps_from([start], sea_map.land_and_sea(game))
    open_ = [
        key
        for key, region in regions.items()
        if are_friends(game, nation, region.owner) and (region.ports or not needs_port)
        if holder(game, key) == region.owner and not holds_enemy(game, nation, key)
    ]
    return min(
        open_, key=lambda key: (steps.get(key, inf), regions[key].owner != nation), default=None
    )


def _tell(game: Campaign, name: str, to: str | None, referee: Referee) -> None:
    if to:
        referee.say("{} goes home to {}.", name, name_in(game.regions, to))
    else:
        referee.say("{} has nowhere to go, and disbands.", name)
