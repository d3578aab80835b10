"""What every picture of one map shares: where its places lie, their ground and their borders."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from nap_cli.records.dump import Json
from nap_cli.render.maps import ground, symbols
from nap_cli.render.maps.coast import land_under
from nap_cli.render.maps.layout import Points, border_pairs, layout_of
from nap_cli.render.maps.space import XY, Backdrop, Box, set_apart
from nap_cli.render.maps.symbols import Curve
from nap_cli.render.markup import Markup, joined, tag

_LEAST_WIDTH, _LEAST_SPAN, _MARGIN = 640, 520, (84, 64)
_LEAST_WINDOW, _WINDOW_MARGIN = (720, 480), (130, 90)
_SPOT = 34  # the least room round a place's spot
_BENDS = (0.12, -0.12, 0.24, -0.24, 0.38, -0.38)
_CLEARANCE = 9  # between a border and any place that it passes


class Sheet:
    """`apart` is the room for a label between close places. Its ids start with `prefix`."""

    def __init__(self, places: Sequence[Json], apart: float, prefix: str) -> None:
        self.places, self.prefix = places, prefix
        points, per_degree = layout_of(places)
        scale = _scale(points, apart)
        span = np.ptp(points, axis=0) * scale
        self.width, self.height = (
            np.maximum(span + 2 * np.array(_MARGIN), (_LEAST_WIDTH, 0)).round().tolist()
        )
        shift = ((self.width, self.height) - span) / 2 - points.min(axis=0) * scale
        spots = list(set_apart((points * scale + shift).tolist(), _SPOT, self.width))
        self.spots: dict[str, XY] = dict(zip((one["id"] for one in places), spots, strict=True))
        self.height = max(self.height, max(y for _, y in spots) + _MARGIN[1])

        self.land: BaseGeometry | None = None
        frame = shapely.box(0, 0, self.width, self.height)
        if (in_degrees := land_under(places)) is not None:
            land = shapely.transform(in_degrees, lambda at: at * per_degree * scale + shift)
            self.land = land & frame
        self.has_coast = self.land is not None and not self.land.covers(frame.buffer(-1))
        self.cells = self._cells(np.array(spots), frame, max(scale, apart))
        self.backdrop = Backdrop(spots)
        self.cell_uses = {n: tag("use", href=f"#{prefix}cell-{n}") for n in self.cells}
        self.borders = joined(self._borders(spots))

    def shapes(self) -> Markup:
        """The definitions that every picture on a page refers to."""
        outlines = {f"cell-{n}": cell for n, cell in self.cells.items()}
        outlines |= {} if self.land is None else {"land": self.land}
        return joined(
            tag("path", id=self.prefix + name, d=ground.outline(shape), fill_rule="evenodd")
            for name, shape in outlines.items()
        )

    def window(self, focus: Sequence[str]) -> Box:
        """The part of the sheet round these places. With none, or if little is saved, all of it."""
        whole = np.array([self.width, self.height])
        if spots := [self.spots[key] for key in focus if key in self.spots]:
            low, high = np.min(spots, axis=0), np.max(spots, axis=0)
            size = np.maximum(high - low + 2 * np.array(_WINDOW_MARGIN), _LEAST_WINDOW)
            size = np.where(size < 0.8 * whole, size, whole).round()
            corner = ((low + high - size) / 2).clip(0, whole - size).round()
            return Box(*corner.tolist(), *size.tolist())
        return Box(0, 0, self.width, self.height)

    def _cells(self, spots: Points, frame: BaseGeometry, usual: float) -> dict[int, BaseGeometry]:
        """The ground of each place, by its number. On a real coast the seas need none."""
        is_sea = np.array([place["sea"] for place in self.places])
        pairs = border_pairs(self.places)
        one, other = pairs[~is_sea[pairs].any(axis=1)].T
        reaches = np.full(len(spots), 0.7 * usual)
        for ends in one, other:
            np.maximum.at(reaches, ends, 0.6 * np.hypot(*(spots[one] - spots[other]).T))
        if self.land is None:
            within = ground.extent(spots, reaches, usual) & frame
            return dict(enumerate(ground.shares(spots, within)))
        ashore = np.flatnonzero(~is_sea)
        within = ground.extent(spots[ashore], reaches[ashore], 2 * usual) & self.land
        cells = ground.kept_to_own_shore(spots[ashore], ground.shares(spots[ashore], within))
        return dict(zip(ashore.tolist(), cells, strict=True))

    def _borders(self, spots: list[XY]) -> Iterator[Markup]:
        tree = shapely.STRtree([shapely.Point(spot) for spot in spots])
        paths: dict[tuple[str | None, bool], list[str]] = {}
        for one, other in border_pairs(self.places).tolist():
            start, end = self.places[one], self.places[other]
            curve = _flattest_clear(spots[one], spots[other], tree)
            self.backdrop.borders.add_points(curve.points(4))
            style = start["crossings"].get(end["id"]), start["sea"] or end["sea"]
            paths.setdefault(style, []).append(curve.path)
        for (kind, at_sea), own in paths.items():
            yield symbols.borders("".join(own), kind, at_sea=at_sea)


def _scale(points: Points, apart: float) -> float:
    """Enough to give the closer places room, but not so much that one far place makes it vast."""
    span = float(np.ptp(points, axis=0).max())
    if not span:
        return apart
    spots = [shapely.Point(point) for point in np.unique(points, axis=0)]
    _, gaps = shapely.STRtree(spots).query_nearest(
        spots, return_distance=True, exclusive=True, all_matches=False
    )
    most = _LEAST_SPAN + 3 * apart * len(points) ** 0.5
    return float(np.clip(apart / np.quantile(gaps, 0.3), _LEAST_SPAN / span, most / span))


def _flattest_clear(start: XY, end: XY, spots: shapely.STRtree) -> Curve:
    """A border bends where a straight one would seem to touch a third place."""
    straight = Curve.between(start, end, 0)
    if len(spots.query(shapely.LineString([start, end]), "dwithin", _CLEARANCE)) > 2:
        for bend in _BENDS:
            curve = Curve.between(start, end, bend)
            if len(spots.query(shapely.LineString(curve.points(20)), "dwithin", _CLEARANCE)) <= 2:
                return curve
    return straight
