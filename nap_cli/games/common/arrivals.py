"""Pieces that come on to the map in a later turn."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar

from attrs import field, frozen

from nap_cli.engine.status import Listing
from nap_cli.errors import Refusal
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.records.annotations import UNSAVED, Between, Record
from nap_cli.records.load import Problem

G = TypeVar("G")

Arrives = Annotated[int | None, Between(1, 9999), "The turn in which it comes on to the map"]


@frozen
class MapPiece(Record):
    """A piece whose `at` is None while it is still to come.

    A subclass has `arrives`, which is cleared as it does, and `at_`, which is the file's `at`.
    """

    at: Annotated[str | None, UNSAVED] = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self: Any) -> None:
        object.__setattr__(self, "at", None if self.arrives else self.at_)


def with_arrivals(game: G, turn: int | None = None) -> G:
    """The game with every piece on the map that is due by this turn, or else by its own.

    A led game ends as the turn after its last begins, and nothing arrives in time for that.
    """
    state: Any = game
    now = state.turn if turn is None else turn
    if state.play and state.victory:
        now = min(now, state.victory.last_turn)
    due = [key for key, piece in state.pieces.items() if piece.arrives and piece.arrives <= now]
    return with_pieces(game, due, arrives=None)


def places_of_arrival(before: Any, after: Any) -> set[str]:
    """Where pieces have come on to the map. A game with no `pieces` has no such arrivals."""
    waiting = [key for key, one in getattr(before, "pieces", {}).items() if one.arrives]
    return {at for key in waiting if key in after.pieces and (at := after.pieces[key].at)}


def require_arrived(pieces: Mapping[str, Any], key: str) -> None:
    """Refuse an order to a piece that is still to come."""
    if turn := pieces[key].arrives:
        raise Refusal(f"{name_in(pieces, key)} is off the map until turn {turn}.")


def arrival_problems(game: Any) -> Iterator[Problem]:
    for name in game.PIECES:
        for key, piece in getattr(game, name).items():
            if piece.arrives and not piece.at_:
                yield Problem((name, key, "arrives"), "needs `at`, the place where it arrives.")


def too_late(game: Any) -> Iterator[str]:
    """A warning for each piece that is due when the game is over."""
    for key, piece in game.pieces.items() if game.victory else ():
        if (piece.arrives or 0) > game.victory.last_turn:
            name = name_in(game.pieces, key)
            yield f"{name} arrives in turn {piece.arrives}, after victory.last_turn."


def still_to_come(pieces: Mapping[str, Any]) -> Listing:
    """For `nap status`."""
    rows = [(key, one.arrives, one.at_) for key, one in pieces.items() if one.arrives]
    return Listing("Still to come", ("Piece", "Turn", "At"), sorted(rows, key=lambda row: row[1]))
