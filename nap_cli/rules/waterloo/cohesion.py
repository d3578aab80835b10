"""Corps as the rules see them, and what comes off their tracks."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any, TypeVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Scene
from nap_cli.engine.referee import Referee
from nap_cli.engine.shapes import CONTEXT
from nap_cli.game.entries import name_in, with_entry, with_fields
from nap_cli.game.waterloo import Cohesion, Side, WaterlooGame, side_of


@frozen
class Tracked:
    cohesion: Cohesion | None = None  # None if the players keep the track themselves
    id: Annotated[str, CONTEXT] = ""
    name: Annotated[str, CONTEXT] = ""
    seen_by: Annotated[Side | None, CONTEXT] = None  # its owner, if tracks are hidden

    @property
    def is_eliminated(self) -> bool:
        return self.cohesion is not None and self.cohesion < 1


T = TypeVar("T", bound=Tracked)


def tracked(game: WaterlooGame, key: str) -> dict[str, Any]:
    """A corps' fields of `Tracked`."""
    corps = game.corps[key]
    return {
        "cohesion": game.cohesion_of(corps),
        "id": key,
        "name": name_in(game.corps, key),
        "seen_by": side_of(corps.army) if game.hidden_tracks else None,
    }


def numbered(corps: Iterable[T]) -> list[T]:
    """Those given by flag get numbers for names."""
    return [
        one if one.id else evolve(one, id=str(number), name=f"Corps {number}")
        for number, one in enumerate(corps, 1)
    ]


def privately(side: Side | None, referee: Referee) -> AbstractContextManager[None]:
    return referee.secret(side) if side else nullcontext()


def reduced(corps: T, points: int, referee: Referee) -> T:
    """What is left is for its owner's eyes, but everyone sees a corps leave the map."""
    if not points:
        return corps
    with privately(corps.seen_by, referee):
        if corps.cohesion is None:
            referee.say("Take {} off the track of {}.", points, corps.name)
            return corps
        after = evolve(corps, cohesion=max(0, corps.cohesion - points))
        referee.say("{}: cohesion {} to {}.", corps.name, corps.cohesion, after.cohesion)
    return after


def tell_eliminated(corps: Iterable[Tracked], referee: Referee) -> None:
    for one in corps:
        if one.is_eliminated:
            referee.say("{} is eliminated.", one.name)


def are_the_games(corps: Sequence[Tracked], scene: Scene[WaterlooGame, Any]) -> bool:
    if not (known := all(one.id for one in corps)):
        scene.warn("Corps given by flag are not the game's, so record their fate by hand.")
    return known


def with_cohesion(game: WaterlooGame, after: Iterable[Tracked]) -> WaterlooGame:
    section = game.corps
    for one in after:
        if one.is_eliminated:
            section = with_entry(section, one.id, None)
        elif one.cohesion != game.cohesion_of(game.corps[one.id]):
            section = with_fields(section, one.id, cohesion=one.cohesion)
    return evolve(game, corps=section)
