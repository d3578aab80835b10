"""The ground that each place tints: what is nearer to it than to any other, within reach."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nap_cli.render.maps.layout import Points


def extent(spots: Points, reaches: Points, smoothing: float) -> BaseGeometry:
    """The ground within reach of any place, with its holes and notches filled."""
    discs = shapely.buffer(shapely.points(spots), reaches + smoothing, quad_segs=6)
    return shapely.union_all(discs).buffer(-smoothing).simplify(1)


def shares(spots: Points, ground: BaseGeometry) -> list[BaseGeometry]:
    """The ground shared out among the spots, which must all differ."""
    if len(spots) < 2:
        return [ground] * len(spots)
    points = shapely.MultiPoint(spots)
    cells = shapely.get_parts(shapely.voronoi_polygons(points, extend_to=ground))
    nearest = shapely.STRtree(cells).nearest(shapely.get_parts(points))
    shapely.prepare(ground)
    return [cell if ground.contains(cell) else cell & ground for cell in cells[nearest]]


def kept_to_own_shore(spots: Points, cells: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    """What a place's share has across water goes to the place that it adjoins, so that London
    tints none of France. An island with no place on it goes to nobody.
    """
    own: list[BaseGeometry] = []
    across: list[BaseGeometry] = []
    for spot, cell in zip(map(shapely.Point, spots), cells, strict=True):
        parts = sorted(shapely.get_parts(cell), key=spot.distance)
        own.append(parts[0] if parts else cell)
        across += [part for part in parts[1:] if part.area]
    for _ in range(3):  # a part may adjoin only another such part
        tree, islands = shapely.STRtree(own), []
        for part in across:
            rim = part.buffer(0.5, quad_segs=1)
            if len(near := tree.query(rim, "intersects")):
                shared = shapely.area(shapely.intersection(tree.geometries[near], rim))
                own[near[np.argmax(shared)]] |= rim
            else:
                islands.append(part)
        across = islands
    return own


def outline(shape: BaseGeometry) -> str:
    """The shape as the data of an SVG path."""
    rings = shapely.get_rings(shapely.get_parts(shape))
    return "".join(map(_ring_path, rings))


def _ring_path(ring: BaseGeometry) -> str:
    points = shapely.get_coordinates(ring).round().astype(int)
    steps = np.diff(points[:-1], axis=0)
    path = " ".join(map(str, steps[steps.any(axis=1)].ravel().tolist())).replace(" -", "-")
    return f"M{points[0, 0]} {points[0, 1]}l{path}z" if path else ""
