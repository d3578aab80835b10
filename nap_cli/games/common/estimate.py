"""The first side's chance of winning a game on a map, roughly, so that a playout can stop short."""

from collections.abc import Mapping, Sequence
from math import exp, fsum, sqrt

from nap_cli.games.common.graph import Borders, distances

Strength = Mapping[str, float]  # by place

_FADE = 0.4  # what is left of a force's sway over an objective at each step from it


def features(
    strengths: tuple[Strength, Strength],
    ways: Borders,
    prizes: Mapping[str, float],
    held: Mapping[str, float],
    *,
    lead: float,
    freshness: float,
    to_move: int,
    turns_left: int,
) -> list[float]:
    """Each counts for the first side, and for less the more turns are left to undo it.

    In `held` and `to_move`, 1 is the first side and -1 the second.
    """
    steps, sway = distances(ways), 0.0
    for goal, points in prizes.items():
        far = steps.get(goal, {})
        ours, theirs = (
            fsum(strength * _FADE ** far.get(at, 99) for at, strength in side.items())
            for side in strengths
        )
        sway += points * ((ours - theirs) / (ours + theirs + 1) - held.get(goal, 0))
    strength = fsum(strengths[0].values()) - fsum(strengths[1].values())
    time = sqrt(max(turns_left, 0) + 1)
    early = 1 - 1 / time
    timely = lead, strength, freshness, sway, to_move
    return [*(value / time for value in timely), strength * early, sway * early, early, 1.0]


def chance(weights: Sequence[float], values: Sequence[float]) -> float:
    """The logistic function of the weighted features."""
    total = fsum(weight * value for weight, value in zip(weights, values, strict=True))
    return 1 / (1 + exp(-max(-30, min(30, total))))
