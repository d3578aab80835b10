"""Measuring between blocks of bases, in base widths. Importing this imports shapely.

Turning a table puts rounding error into every position. So lengths are rounded to a thousandth
of a base width, and things nearer than half of that touch: a threshold met exactly stays met.
"""

import heapq
import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

import shapely
from shapely import LineString, Point, Polygon

XY = tuple[float, float]

_STEPS = 1000
_TOUCH = 0.5 / _STEPS
_ARC_SEGMENTS = 12


class Block(NamedTuple):
    """A unit's bases, filled rank by rank from its left."""

    front_centre: XY
    facing: float  # degrees clockwise from north
    bases: int
    files: int
    base_depth: float

    def spot(self, right: float, ahead: float) -> XY:
        sine, cosine = math.sin(math.radians(self.facing)), math.cos(math.radians(self.facing))
        east, north = self.front_centre
        return east + right * cosine + ahead * sine, north - right * sine + ahead * cosine

    def box(self, left: float, back: float, right: float, ahead: float) -> Polygon:
        corners = (left, back), (right, back), (right, ahead), (left, ahead)
        return Polygon([self.spot(*corner) for corner in corners])

    def outline(self) -> Polygon:
        ranks, odd = divmod(self.bases, self.files)
        left, back = -self.files / 2, -ranks * self.base_depth
        if not odd:
            return self.box(left, back, -left, 0)
        # A short rear rank leaves a gap, which nothing touches.
        step, last = left + odd, back - self.base_depth
        corners = (left, last), (step, last), (step, back), (-left, back), (-left, 0), (left, 0)
        return Polygon([self.spot(*corner) for corner in corners])

    def each_base(self) -> list[Polygon]:
        left, depth = -self.files / 2, self.base_depth
        cells = (divmod(number, self.files) for number in range(self.bases))
        return [
            self.box(left + file, -(rank + 1) * depth, left + file + 1, -rank * depth)
            for rank, file in cells
        ]


class Bearing(NamedTuple):
    """Where another unit lies, by a unit's front line and flank lines."""

    directly_ahead: bool
    directly_behind: bool
    bases_behind: int


class CommandPath(NamedTuple):
    length: Fraction | None  # None where enemies close every way
    goes_round: bool


def _rounded(length: float) -> Fraction:
    return Fraction(round(max(length, 0) * _STEPS), _STEPS)


def gap(one: Block, other: Block) -> Fraction:
    return _rounded(one.outline().distance(other.outline()))


def bearing(unit: Block, other: Block) -> Bearing:
    outline, half = other.outline(), unit.files / 2 - _TOUCH
    far = math.dist(unit.front_centre, other.front_centre) + outline.length
    ahead = unit.box(-far, _TOUCH, far, far)
    return Bearing(
        unit.box(-half, _TOUCH, half, far).intersects(outline),
        unit.box(-half, -far, half, -_TOUCH).intersects(outline),
        sum(not ahead.intersects(base) for base in other.each_base()),
    )


def command_path(
    officer: XY, radius: float, unit: Block, enemies: Sequence[Block], clearance: float
) -> CommandPath:
    """From an officer's round base to a unit: straight to any part of it, or round the enemy."""
    goal, others = unit.outline(), [enemy.outline() for enemy in enemies]
    solid = _interior(others)
    path, goes_round = _way_round(officer, goal, others, solid, clearance)
    if goes_round:
        for line in _straight_lines(officer, goal, others):
            if (path is None or line.length < path.length + _TOUCH) and not line.intersects(solid):
                path, goes_round = line, False
    return CommandPath(None if path is None else _rounded(path.length - radius), goes_round)


def _straight_lines(officer: XY, goal: Polygon, enemies: Sequence[Polygon]) -> list[LineString]:
    """The shortest clear line ends on a corner, meets an edge square, or grazes an enemy."""
    start, outline = Point(officer), goal.exterior.coords
    parts = [*map(Point, outline), *map(LineString, pairwise(outline))]
    far = start.distance(goal) + goal.length
    for corner in (corner for enemy in enemies for corner in enemy.exterior.coords):
        if (gone := math.dist(officer, corner)) > _TOUCH:
            end = [a + (b - a) * far / gone for a, b in zip(officer, corner, strict=True)]
            parts.append(goal.intersection(LineString([officer, end])))
    lines = (shapely.shortest_line(start, part) for part in parts if not part.is_empty)
    return sorted(lines, key=lambda line: line.length, reverse=True)


def _way_round(
    officer: XY, goal: Polygon, enemies: Sequence[Polygon], solid: Any, clearance: float
) -> tuple[LineString | None, bool]:
    """The shortest way, `clearance` wide of each enemy in it, and whether any was."""
    start, others = Point(officer), list(enemies)
    zones: list[Polygon] = []
    path: LineString | None = shapely.shortest_line(start, goal)
    while path is not None:
        crossed = path.intersection(solid) if path.length > _TOUCH else Point()
        in_the_way = [enemy for enemy in others if shapely.dwithin(enemy, crossed, 2 * _TOUCH)]
        if not in_the_way:
            return path, bool(zones)
        for enemy in in_the_way:
            others.remove(enemy)
            # An end that stands inside the clearance must still be able to get out of it.
            farthest = max(enemy.distance(Point(corner)) for corner in goal.exterior.coords)
            room = min(enemy.distance(start), farthest)
            if room < _TOUCH:  # one end stands on the enemy itself
                return None, True
            zones.append(enemy.buffer(min(clearance, room), quad_segs=_ARC_SEGMENTS))
        path = _shortest_way(officer, goal, zones)
    return None, True


def _interior(shapes: Sequence[Polygon], inset: float = _TOUCH) -> Any:
    """What a line may not enter: it can graze an edge, but not slip between two that touch."""
    joined = shapely.union_all([shape.buffer(_TOUCH, join_style="mitre") for shape in shapes])
    return joined.buffer(-_TOUCH - inset, join_style="mitre")


def _shortest_way(start: XY, goal: Polygon, zones: Sequence[Polygon]) -> LineString | None:
    """A* over the corners of the zones, ending on any edge of the goal that lies outside them."""
    walls = _interior(zones, 4 * _TOUCH)
    shapely.prepare(walls)
    rim = shapely.get_parts(goal.exterior.difference(_interior(zones)))
    edges = [LineString(ends) for part in rim for ends in pairwise(part.coords)]
    if not edges:
        return None
    corners = {(x, y) for zone in zones for x, y in zone.exterior.coords}
    # Each entry: the least that the whole way can be, whether it has arrived, and the way so far.
    frontier: list[tuple[float, bool, float, tuple[XY, ...]]] = [(0, False, 0, (start,))]
    reached: set[XY] = set()
    while frontier:
        _, arrived, length, way = heapq.heappop(frontier)
        here = way[-1]
        if arrived:
            return LineString(way)
        if here in reached:
            continue
        reached.add(here)
        ends = shapely.get_coordinates(shapely.shortest_line(Point(here), edges))[1::2].tolist()
        stops = [*map(tuple, ends), *(corners - reached)]
        blocked = shapely.intersects(walls, shapely.linestrings([(here, to) for to in stops]))
        to_go = shapely.distance(goal, shapely.points(stops)).tolist()
        for index, stop in enumerate(stops):
            if not blocked[index]:
                gone = length + math.dist(here, stop)
                heapq.heappush(
                    frontier, (gone + to_go[index], index < len(ends), gone, (*way, stop))
                )
    return None
