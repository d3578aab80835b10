"""The steps from one nation's move to the next, and from one side's turn to the other's."""

from collections.abc import Sequence
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.engine.decision import Advance
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.turn_order import month_so_far, movers_of, sides_in_turn
from nap_cli.records.annotations import Count

RULE = "campaign.order-of-play"


@frozen
class OrderOfPlay:
    RULE: ClassVar[str] = RULE
    minor_activations: Count


def with_finished(game: Campaign, key: str) -> Campaign:
    """The game once this nation or force has had its say in the phase."""
    return with_progress(game, finished=(*progress(game).finished, key))


def silent_step(**fields: Any) -> Advance:
    """A step from one part of the month to another, which needs no report."""
    return Advance(RULE, "", lambda game: with_progress(game, **{"finished": (), **fields}))


def after_moves(game: Campaign) -> Advance:
    """The step to the side's next nation, or to its battles once all its nations have moved."""
    now = month_so_far(game)
    movers = movers_of(game, now.side)
    if not movers or set(movers) - set(now.moved):
        return next_move(game)
    return _turn_of(now.side, movers[0], "battles", now.played, now.moved)


def next_move(game: Campaign) -> Advance:
    """The step to the next nation that has yet to move, this side's first, or to production."""
    now = month_so_far(game)
    played = now.played
    for side in dict.fromkeys(filter(None, (now.side, *sides_in_turn(game)))):
        if side not in played:
            for nation in movers_of(game, side):
                if nation not in now.moved:
                    return _turn_of(side, nation, "politics", played, (*now.moved, nation))
            played = (*played, side)
    return _turn_of(None, None, "production", (), ())


def _turn_of(
    side: str | None, nation: str | None, phase: str, played: Sequence[str], moved: Sequence[str]
) -> Advance:
    whose = {"side": side, "nation": nation, "played": played, "moved": moved}
    return silent_step(phase=phase, battle=None, battles_left=None, **whose)


def with_new_month(game: Campaign) -> Campaign:
    """The game at the opening of its next turn."""
    opened: Campaign = _turn_of(None, None, "opening", (), ()).change(game)
    return with_progress(opened, turn=progress(game).turn + 1)
