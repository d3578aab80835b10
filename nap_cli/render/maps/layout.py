"""Where each place goes on the page: by its coordinates, or else by its borders."""

from collections.abc import Sequence
from math import cos, radians

import numpy as np
from numpy.typing import NDArray

from nap_cli.errors import Refusal
from nap_cli.games.common.graph import steps_from
from nap_cli.records.dump import Json

Points = NDArray[np.float64]  # a row for each place: to the right, and down

MOST_PLACES = 1000
_ROUNDS = 300


def positions(places: Sequence[Json]) -> Points:
    """Scaled so that the usual border is about 1 long."""
    if len(places) > MOST_PLACES:
        raise Refusal(f"nap draws at most {MOST_PLACES:,} places. Name one to draw around.")
    steps = _steps(places)
    known = np.array([bool(place["coordinates"]) for place in places])
    points = np.zeros((len(places), 2))
    if known.any():
        north, east = np.array([one["coordinates"] for one in places if one["coordinates"]]).T
        narrowing = max(0.3, cos(radians(north.mean())))
        points[known] = np.column_stack([east * narrowing, -north])
        apart = _distances(points[known])
        lengths = apart[(steps[known][:, known] == 1) & (apart > 0)]
        lengths = lengths if lengths.size else apart[apart > 0]
        points /= np.median(lengths) if lengths.size else 1
    if known.all():
        return points
    if known.sum() < 2:
        return _widest_way_round(_relaxed(_unfolded(steps), steps, np.ones_like(known)))
    nearest = steps[:, known].argmin(axis=1)
    points[~known] = (points[known][nearest] + _nudges(len(places)))[~known]
    return _relaxed(points, steps, ~known)


def without_overlap(points: Points, sizes: Points) -> Points:
    """The centres of boxes of these sizes, pushed apart until none touches another."""
    points = points + _nudges(len(points)) / 100
    needed = (sizes[:, None] + sizes[None]) / 2
    for number in range(1, 100 * _ROUNDS):
        apart = points[:, None] - points[None]
        overlap = needed - np.abs(apart)
        touching = overlap.min(axis=2) > 0
        np.fill_diagonal(touching, False)
        if not touching.any():
            break
        is_least = overlap == overlap.min(axis=2, keepdims=True)
        pushes = np.sign(apart) * (overlap * 0.3 + 0.5) * is_least * touching[:, :, None]
        points = points + pushes.sum(axis=1)
        if number % 40 == 0:  # it is too crowded to settle at this scale
            points *= 1.03
    return points


def _steps(places: Sequence[Json]) -> Points:
    """The steps between each two places. Those that are not joined count as far apart."""
    borders = {place["id"]: tuple(place["neighbours"]) for place in places}
    rows = (steps_from([start], borders, borders.__contains__) for start in borders)
    steps = np.array([[row.get(end, -1) for end in borders] for row in rows], dtype=float)
    steps[steps < 0] = steps.max() + 1
    return steps


def _distances(points: Points) -> Points:
    return np.asarray(np.linalg.norm(points[:, None] - points[None], axis=2))


def _nudges(count: int) -> Points:
    """Small offsets that all differ, so that no two places start on one spot."""
    turns = np.arange(count) * 2.399963
    return np.column_stack([np.cos(turns) / 3, np.sin(turns) / 3])


def _unfolded(steps: Points) -> Points:
    """A first guess, by classical scaling."""
    squares = steps**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    axes = (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, :2]
    return np.asarray(axes + _nudges(len(steps)))


def _relaxed(points: Points, steps: Points, free: NDArray[np.bool_]) -> Points:
    """The free places moved until distances on the page fit the steps, by stress majorization."""
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    totals = weights.sum(axis=1, keepdims=True).clip(1e-9)
    for _ in range(_ROUNDS if len(points) < 200 else _ROUNDS // 10):
        apart = points[:, None] - points[None]
        wanted = points[None] + apart * (steps / _distances(points).clip(1e-9))[:, :, None]
        moved = (weights[:, :, None] * wanted).sum(axis=1) / totals
        points = np.where(free[:, None], (points + moved) / 2, points)
    return points


def _widest_way_round(points: Points) -> Points:
    width, height = np.ptp(points, axis=0)
    return points if width >= height else points[:, ::-1]
