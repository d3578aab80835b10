"""The land of Europe and the Mediterranean, from Natural Earth by scripts/make_coast.py."""

import json
from collections.abc import Sequence
from importlib.resources import files

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nap_cli.records.dump import Json

CREDIT = "Coast: Natural Earth"

_LEAST_MARGIN = 5  # degrees between any place and the edge of the coast that nap has
_ASHORE = 0.25  # degrees by which a port may miss the simplified coast
_LEAST_AGREEMENT = 0.9


def land_under(places: Sequence[Json]) -> BaseGeometry | None:
    """The land, in degrees east and north; None unless the places really lie on that map.

    A club's own grid can look like degrees, so towns must be ashore and seas afloat.
    """
    located = [place for place in places if place["coordinates"]]
    if len(located) < max(2, len(places) / 2):
        return None
    coast = json.loads(files(__package__).joinpath("coast.json").read_bytes())
    spots = shapely.points([place["coordinates"][::-1] for place in located])
    if not shapely.box(*coast["bounds"]).buffer(-_LEAST_MARGIN).contains(spots).all():
        return None
    land = shapely.MultiPolygon([_polygon(one, coast["per_degree"]) for one in coast["polygons"]])
    shapely.prepare(land)
    is_sea = np.array([place["sea"] for place in located])
    ashore, afloat = shapely.dwithin(land, spots, _ASHORE), ~shapely.contains(land, spots)
    return land if np.where(is_sea, afloat, ashore).mean() >= _LEAST_AGREEMENT else None


def _polygon(rings: list[list[int]], per_degree: int) -> shapely.Polygon:
    outer, *holes = (np.reshape(steps, (-1, 2)).cumsum(axis=0) / per_degree for steps in rings)
    return shapely.Polygon(outer, holes)
