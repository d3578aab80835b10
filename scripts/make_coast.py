"""Makes nap_cli/render/maps/coast.json, the land of Europe and the Mediterranean.

    npm pack world-atlas@2.0.2 && tar xzf world-atlas-2.0.2.tgz
    python scripts/make_coast.py package/land-50m.json

That file is Natural Earth's land at 1:50 million, which is in the public domain, as TopoJSON.
"""

import json
import sys
from pathlib import Path

import numpy as np
import shapely

TARGET = Path(__file__).parents[1] / "nap_cli/render/maps/coast.json"
BOUNDS = (-40, 15, 70, 75)  # west, south, east and north
PER_DEGREE = 50  # positions are whole numbers of fiftieths of a degree
TOLERANCE = 0.035  # how far the coast may move as it is simplified, in degrees
SMALLEST_ISLAND = 0.02  # in square degrees, which keeps Malta


def polygons(topology):
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]

    def ring(numbers):
        points = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in numbers])
        # Asia runs on past 180° east, and must not wrap round to the west.
        points[:, 0] = np.unwrap(points[:, 0], period=360)
        points[:, 0] += 360 * (points[:, 0].min() < -181)
        return points

    for outer, *holes in topology["objects"]["land"]["geometries"][0]["arcs"]:
        yield shapely.Polygon(ring(outer), [ring(hole) for hole in holes]).buffer(0)


def steps(ring):
    """A ring's first point and then each step to the next, as east, north, east, north..."""
    points = np.round(np.array(ring.coords[:-1]) * PER_DEGREE).astype(int)
    return np.diff(points, axis=0, prepend=0).ravel().tolist()


def main(source):
    land = shapely.union_all(list(polygons(json.loads(Path(source).read_text("utf-8")))))
    parts = shapely.get_parts(land & shapely.box(*BOUNDS))
    land = shapely.MultiPolygon([part for part in parts if part.area >= SMALLEST_ISLAND])
    land = shapely.set_precision(land.simplify(TOLERANCE), 1 / PER_DEGREE)
    coast = {
        "source": "Natural Earth 4.1.0 (public domain), by way of world-atlas 2.0.2",
        "bounds": BOUNDS,
        "per_degree": PER_DEGREE,
        "polygons": [[steps(ring) for ring in shapely.get_rings(part)] for part in land.geoms],
    }
    TARGET.write_text(json.dumps(coast, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
