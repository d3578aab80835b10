"""Corps as the rules see them, and what comes off their tracks."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Any, TypeVar

from attrs import frozen

from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo.state import Cohesion, Corps, Side, WaterlooGame
from nap_cli.records.annotations import CONTEXT
from nap_cli.records.evolve import evolve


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

_IN_THE_OPEN = nullcontext()


def tracked(game: WaterlooGame, key: str) -> tuple[int | None, str, str, Side | None]:
    """A corps' fields of `Tracked`, in order."""
    corps = game.corps[key]
    seen_by = corps.side if game.hidden_tracks else None
    return game.cohesion_of(corps), key, name_in(game.corps, key), seen_by


def privately(side: Side | None, referee: Referee) -> AbstractContextManager[None]:
    return referee.secret(side) if side else _IN_THE_OPEN


def reduced(
    corps: Sequence[T], points: Mapping[str, int], referee: Referee, credit: str = ""
) -> tuple[T, ...]:
    """Corps of one side, each less its points. What is left is for the owner's eyes."""
    after = tuple(
        [
            one
            if one.cohesion is None or not points.get(one.id)
            else evolve(one, cohesion=max(0, one.cohesion - points[one.id]))
            for one in corps
        ]
    )
    if not referee.explaining:
        return after
    if any(points.values()):
        tracks = [
            f"take {points[old.id]} off the track of {old.name}"
            if old.cohesion is None
            else f"{old.name} from {old.cohesion} to {new.cohesion}"
            for old, new in zip(corps, after, strict=True)
            if points.get(old.id)
        ]
        with privately(next((one.seen_by for one in corps if one.seen_by), None), referee):
            referee.say("Cohesion: {}{}.", ", ".join(tracks), credit)
    _tell_eliminated(after, referee)
    return after


def _tell_eliminated(corps: Iterable[Tracked], referee: Referee) -> None:
    """Everyone sees a corps leave the map."""
    for one in corps:
        if one.is_eliminated:
            referee.say("{} is eliminated.", one.name)


def update(corps: dict[str, Corps], game: WaterlooGame, after: Tracked, **fields: Any) -> None:
    """Gives a corps its new cohesion and these fields, or removes it, in a copy of the section."""
    if after.is_eliminated:
        del corps[after.id]
    elif after.cohesion != game.cohesion_of(corps[after.id]):
        corps[after.id] = evolve(corps[after.id], cohesion=after.cohesion, **fields)
    elif fields:
        corps[after.id] = evolve(corps[after.id], **fields)


def with_cohesion(game: WaterlooGame, after: Iterable[Tracked]) -> WaterlooGame:
    corps = dict(game.corps)
    for one in after:
        update(corps, game, one)
    return evolve(game, corps=corps)
