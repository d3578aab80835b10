"""What a piece may do on the march. The move procedure and the list of orders both ask here."""

from collections.abc import Mapping
from math import ceil
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.games.waterloo.state import Points, WaterlooGame
from nap_cli.records.annotations import Between

Kind = Literal["infantry", "cavalry", "commander"]


@frozen
class MoveRules:
    RULE: ClassVar[str] = "waterloo.move"
    pace: Mapping[Kind, Annotated[int, Between(1, 99)]]
    extra_move: Points
    most_mounted_moves: Points

    def moves_after(self, kind: Kind, made: int, distance: int) -> int:
        """The moves that a piece will have made in this turn, once it has gone this far."""
        return made + ceil(distance / self.pace[kind])

    def is_too_many(self, kind: Kind, moves: int) -> bool:
        """Whether that is more moves than a mounted piece may make in a turn."""
        return kind != "infantry" and moves > 1 and moves > self.most_mounted_moves

    def cost(self, kind: Kind, made: int, distance: int) -> int | None:
        """The cohesion that a piece pays to go this far; None if it may not."""
        moves = self.moves_after(kind, made, distance)
        if self.is_too_many(kind, moves):
            return None
        extra = extra_moves(kind, made, moves)
        return extra * self.extra_move if extra else 0


def extra_moves(kind: Kind, made: int, moves: int) -> int:
    """How many of the moves from `made` to `moves` cost cohesion."""
    return moves - max(made, 1) if kind == "infantry" else 0


def kind_of(game: WaterlooGame, key: str) -> Kind:
    if key in game.commanders:
        return "commander"
    return "cavalry" if game.corps[key].cavalry else "infantry"


def must_stop(game: WaterlooGame, key: str) -> bool:
    """Whether this is a corps that has just met an enemy corps."""
    corps = game.corps.get(key)
    return bool(corps and corps.from_ and corps.at in game.held_by(game.enemy_of(corps.side)))


def reinforcing_faults(game: WaterlooGame, key: str, place: str) -> list[str]:
    """Why a corps may not try to join the combat at a place. Each has slots for both names."""
    corps, ways = game.corps[key], game.ways()
    faults = []
    if corps.at in game.contested():
        faults.append("{name} faces an enemy corps where it stands.")
    if corps.tried_reinforcing:
        faults.append("{name} has had its one try.")
    if place in ways and corps.at in ways and corps.at not in ways[place]:
        faults.append("{name} is not adjacent to {where}.")
    return faults


def reinforcers(game: WaterlooGame, place: str) -> list[str]:
    """The corps of both sides that may try to join the combat at a place."""
    near = game.ways().get(place, ())
    return [
        key
        for key, corps in game.corps.items()
        if corps.at in near and not reinforcing_faults(game, key, place)
    ]
