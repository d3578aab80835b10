"""The seats of a led game: who plays each, what it may see, and whom a command speaks to."""

from collections.abc import Mapping
from typing import NamedTuple

from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import HUMAN, with_progress
from nap_cli.engine.play.protocol import PUBLIC, UMPIRE

NOBODY = "none"  # in place of a player: the nation gives up its seat


class Seat(NamedTuple):
    side: str  # it sees what this side sees
    player: str  # HUMAN, or one of the machine's
    is_playing: bool  # a side is not, while each of its nations has a seat of its own


def seats_of(position: Position) -> dict[str, Seat]:
    """Every side, and then every nation that has a seat of its own."""
    play, state, players = position.play, position.state, position.state.play.seats
    playing = play.playing(state)
    return {
        seat: Seat(play.side_of_seat(state, seat), players.get(seat, HUMAN), seat in playing)
        for seat in (*position.sides, *(key for key in play.nations(state) if key in players))
    }


def human_seats(position: Position) -> list[str]:
    return [
        key for key, one in seats_of(position).items() if one.is_playing and one.player == HUMAN
    ]


def seated(position: Position, players: Mapping[str, str]) -> Position:
    """The position with these players at its seats. It is the same one if nothing changes."""
    before = position.state.play.seats
    seats = {
        seat: player
        for seat, player in {**before, **players}.items()
        if player != NOBODY and not (player == HUMAN and seat in position.sides)
    }
    if seats == before:
        return position
    humans = {key for key in (*position.sides, *seats) if seats.get(key, HUMAN) == HUMAN}
    sheets = {seat: one for seat, one in position.state.play.sheets.items() if seat in humans}
    state = position.play.seated(with_progress(position.state, seats=seats, sheets=sheets), before)
    return Position.led(position.rules, state)


def default_viewer(position: Position, *, deciding: bool) -> str:
    """Who may be told secrets by a command that does not say who gives it."""
    humans = human_seats(position)
    if position.result or not humans:
        return UMPIRE
    if len(humans) == 1:
        return humans[0]
    if deciding and not (next_up := position.settled_without_dice()).result:
        return next_up.seat if next_up.seat in humans else PUBLIC
    return PUBLIC
