"""A side's chance of winning a game on a map, roughly, so that a playout can stop short."""

from collections.abc import Mapping, Sequence
from math import exp, fsum, sqrt

from nap_cli.games.common.graph import Borders, distances

Strength = Mapping[str, float]  # by place

FADE = 0.4  # what is left of a force's sway over an objective at each step from it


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
    fade: float,
) -> list[float]:
    """Each counts for the first side, and for less the more turns are left to undo it.

    In `held` and `to_move`, 1 is the first side and -1 the second.
    """
    steps, sway = distances(ways), 0.0
    for goal, points in prizes.items():
        far = steps.get(goal, {})
        ours, theirs = (
            fsum(strength * fade ** far.get(at, 99) for at, strength in side.items())
            for side in strengths
        )
        sway += points * ((ours - theirs) / (ours + theirs + 1) - held.get(goal, 0))
    strength = fsum(strengths[0].values()) - fsum(strengths[1].values())
    time = sqrt(max(turns_left, 0) + 1)
    early = 1 - 1 / time
    timely = lead, strength, freshness, sway, to_move
    return [*(value / time for value in timely), strength * early, sway * early, early, 1.0]


def features_by_side(
    strengths: Mapping[str, Strength],
    ways: Borders,
    prizes: Mapping[str, float],
    holders: Mapping[str, str],
    scores: Mapping[str, int],
    turns_left: int,
) -> dict[str, list[float]]:
    """Each side's score, its sway beyond what it holds, and its strength."""
    steps, sways = distances(ways), dict.fromkeys(strengths, 0.0)
    for goal, points in prizes.items():
        far = steps.get(goal, {})
        near = {
            side: fsum(strength * FADE ** far.get(at, 99) for at, strength in places.items())
            for side, places in strengths.items()
        }
        for side in near:
            is_held = holders.get(goal) == side
            sways[side] += points * ((near[side] + is_held) / (fsum(near.values()) + 1) - is_held)
    time = sqrt(max(turns_left, 0) + 1)
    return {
        side: [scores[side] / time, sways[side] / time, fsum(places.values()) / time]
        for side, places in strengths.items()
    }


def chances(weights: Sequence[float], values: Mapping[str, Sequence[float]]) -> dict[str, float]:
    """Each side's share of the win: the softmax of its weighted features."""
    totals = {side: _weighted(weights, own) for side, own in values.items()}
    odds = {side: exp(total - max(totals.values())) for side, total in totals.items()}
    return {side: one / fsum(odds.values()) for side, one in odds.items()}


def chance(weights: Sequence[float], values: Sequence[float]) -> float:
    """The logistic function of the weighted features."""
    return 1 / (1 + exp(-max(-30, min(30, _weighted(weights, values)))))


def _weighted(weights: Sequence[float], values: Sequence[float]) -> float:
    return fsum(weight * value for weight, value in zip(weights, values, strict=True))
