"""Where each place lies: by its coordinates, or else by its borders."""

from collections.abc import Sequence
from itertools import islice
from math import cos, radians
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nap_cli.errors import Refusal
from nap_cli.games.common.graph import steps_from
from nap_cli.records.dump import Json

Points = NDArray[np.float64]  # a row for each place: to the right, and down
Numbers = NDArray[np.int_]

MOST_PLACES = 1000
_ROUNDS = 200
# Each place is kept at its distance from a few landmarks and from its near neighbours. To keep
# it so from every other place would take time by the square of their number.
_MOST_LANDMARKS, _MOST_NEAR = 40, 16


class Layout(NamedTuple):
    points: Points  # scaled so that the usual border is about 1 long
    per_degree: Points  # how far a degree east and a degree north take a point


class _Springs(NamedTuple):
    """For each pair of places that is held apart: the one that moves, the other, and the steps."""

    one: Numbers
    other: Numbers
    steps: Points


def layout_of(places: Sequence[Json]) -> Layout:
    if len(places) > MOST_PLACES:
        raise Refusal(f"nap draws at most {MOST_PLACES:,} places. Name one to draw around.")
    known = np.array([bool(place["coordinates"]) for place in places])
    points, per_degree = np.zeros((len(places), 2)), np.ones(2)
    if known.any():
        degrees = np.array([one["coordinates"][::-1] for one in places if one["coordinates"]])
        per_degree = np.array([_narrowing(degrees), -1])
        points[known] = degrees * per_degree
        usual = _usual_border(points, known, border_pairs(places))
        points, per_degree = points / usual, per_degree / usual
    if known.all():
        return Layout(points, per_degree)
    landmarks, steps = _landmarks(places)
    springs = _springs(places, landmarks, steps)
    if known.sum() < 2:
        points = _relaxed(_unfolded(steps), springs, np.ones_like(known))
        return Layout(_turned_to_fit(points), per_degree)
    return Layout(_relaxed(_beside_known(places, points, known), springs, ~known), per_degree)


def border_pairs(places: Sequence[Json]) -> Numbers:
    """A row for each border between these places, with their numbers in the list."""
    number = {place["id"]: n for n, place in enumerate(places)}
    pairs = [
        (n, number[near])
        for n, place in enumerate(places)
        for near in place["neighbours"]
        if number.get(near, -1) > n
    ]
    return np.array(pairs, dtype=int).reshape(-1, 2)


def _narrowing(degrees: Points) -> float:
    """A degree east is shorter than one north. Numbers that cannot be degrees are a plain grid."""
    if (np.abs(degrees) > (180, 90)).any():
        return 1
    return max(0.3, cos(radians(degrees[:, 1].mean())))


def _usual_border(points: Points, known: NDArray[np.bool_], pairs: Numbers) -> float:
    one, other = pairs[known[pairs].all(axis=1)].T
    lengths = np.hypot(*(points[one] - points[other]).T)
    if lengths.any():
        return float(np.median(lengths[lengths > 0]))
    return float(np.ptp(points[known], axis=0).max() / np.sqrt(known.sum())) or 1


def _borders(places: Sequence[Json]) -> dict[str, tuple[str, ...]]:
    ids = {place["id"] for place in places}
    return {one["id"]: tuple(filter(ids.__contains__, one["neighbours"])) for one in places}


def _landmarks(places: Sequence[Json]) -> tuple[Numbers, Points]:
    """Places far from one another, and a row for each with its steps to every place."""
    borders = _borders(places)
    chosen, rows, nearest = [], [], np.full(len(places), np.inf)
    for _ in range(min(len(places), _MOST_LANDMARKS)):
        chosen.append(int(nearest.argmax()))
        found = steps_from([places[chosen[-1]]["id"]], borders)
        rows.append([found.get(end, np.inf) for end in borders])
        nearest = np.minimum(nearest, rows[-1])
    steps = np.array(rows, dtype=float)
    # Places that are not joined count as far apart.
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    return np.array(chosen), steps


def _springs(places: Sequence[Json], landmarks: Numbers, steps: Points) -> _Springs:
    borders = _borders(places)
    number = {key: n for n, key in enumerate(borders)}
    apart: dict[tuple[int, int], float] = {}
    for landmark, row in zip(landmarks.tolist(), steps.tolist(), strict=True):
        apart |= {(n, landmark): far for n, far in enumerate(row)}
    for key, near in borders.items():
        beyond = (other for first in near for other in borders[first])
        apart |= {(number[key], number[other]): 2 for other in islice(beyond, _MOST_NEAR)}
        apart |= {(number[key], number[other]): 1 for other in near}
    pairs = np.array(list(apart))
    two = pairs[:, 0] != pairs[:, 1]
    return _Springs(pairs[two, 0], pairs[two, 1], np.fromiter(apart.values(), float)[two])


def _nudges(count: int) -> Points:
    """Small offsets that all differ, so that no two places start on one spot."""
    turns = np.arange(count) * 2.399963
    return np.column_stack([np.cos(turns) / 3, np.sin(turns) / 3])


def _beside_known(places: Sequence[Json], points: Points, known: NDArray[np.bool_]) -> Points:
    """A first guess, with each place that has no coordinates beside the nearest that has."""
    borders, nudges = _borders(places), _nudges(len(places))
    number = {key: n for n, key in enumerate(borders)}
    steps = steps_from([key for key in borders if known[number[key]]], borders)
    points = np.where(known[:, None], points, points[known].mean(axis=0) + nudges)
    for key, far in steps.items():
        if far:
            nearer = min(borders[key], key=steps.__getitem__)
            points[number[key]] = points[number[nearer]] + nudges[number[key]]
    return points


def _unfolded(steps: Points) -> Points:
    """A first guess, by classical scaling from the landmarks."""
    squares = steps.T**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    axes = np.zeros((len(centred), 2))
    vectors, values, _ = np.linalg.svd(centred, full_matrices=False)
    axes[:, : len(values[:2])] = vectors[:, :2] * np.sqrt(values[:2])
    return np.asarray(axes * steps.max() / (np.ptp(axes) or 1) + _nudges(len(axes)))


def _relaxed(points: Points, springs: _Springs, free: NDArray[np.bool_]) -> Points:
    """The free places moved until distances on the page fit the steps, by stress majorization."""
    one, other, steps = springs
    weights = 1 / steps**2
    totals = np.bincount(one, weights, len(points)).clip(1e-9)
    at = points[:, 0] + 1j * points[:, 1]
    for _ in range(_ROUNDS):
        apart = at[one] - at[other]
        pulls = weights * apart * (steps / np.abs(apart).clip(1e-9) - 1)
        pull = np.bincount(one, pulls.real, len(at)) + 1j * np.bincount(one, pulls.imag, len(at))
        at = at + free * pull / totals / 2
    return np.column_stack([at.real, at.imag])


def _turned_to_fit(points: Points) -> Points:
    """Turned so as to fill the smallest page, which is wider than it is high."""
    turned = np.outer(np.exp(1j * np.radians(range(90))), points[:, 0] + 1j * points[:, 1])
    best = turned[(np.ptp(turned.real, axis=1) * np.ptp(turned.imag, axis=1)).argmin()]
    return np.column_stack(sorted([best.real, best.imag], key=lambda axis: -np.ptp(axis)))
