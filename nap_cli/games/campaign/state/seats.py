"""Which seat of a led campaign decides for a nation, or for one side of a battle."""

from collections.abc import Iterable

from nap_cli.games.campaign.state.diplomacy import is_major, members, player_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.turn_order import deciding_for, movers_of, sides_in_turn


def major_nations(game: Campaign) -> list[str]:
    """In the economy's order."""
    return [key for key in MAJOR_NATIONS if key in game.nations and is_major(game, key)]


def has_nations_seats(game: Campaign) -> bool:
    return game.play is not None and not game.play.seats.keys().isdisjoint(MAJOR_NATIONS)


def patron_of(game: Campaign, nation: str) -> str:
    """The nation itself if it has a move, and else the first nation of the side that plays it."""
    movers = movers_of(game, deciding_for(game, nation))
    return nation if nation in movers or not movers else movers[0]


def seat_for(game: Campaign, nation: str) -> str:
    """The seat that gives this nation's orders."""
    if has_nations_seats(game):
        for key in nation, patron_of(game, nation):
            if player_of(game, key):
                return key
    return deciding_for(game, nation)


def nations_played_by(game: Campaign, seat: str) -> list[str]:
    """The nations that have a move, and whose orders this seat gives."""
    movers = (key for side in sides_in_turn(game) for key in movers_of(game, side))
    return [key for key in movers if seat_for(game, key) == seat]


def seats_playing(game: Campaign) -> list[str]:
    """Each side's seats, or the side itself if none of its nations has a move."""
    seats: list[str] = []
    for side in sides_in_turn(game):
        nations = movers_of(game, side) or members(game, side)
        seats += [seat_for(game, key) for key in nations] or [side]
    return list(dict.fromkeys(seats))


def commanding_nation(game: Campaign, forces: Iterable[str]) -> str:
    """The nation of the best general among these forces. Ties go by the economy's order."""
    order = list(dict.fromkeys([*MAJOR_NATIONS, *game.nations]))

    def rank(key: str) -> tuple[int, int]:
        force = game.forces[key]
        best = max((general.command or 0 for general in force.generals or ()), default=0)
        return -best, order.index(force.nation) if force.nation in order else len(order)

    return game.forces[min(forces, key=rank)].nation
