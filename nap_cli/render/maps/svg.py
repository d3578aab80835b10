"""A map as a picture to print: lands by owner, borders, a box for each place, and a legend."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import Any

import numpy as np
import shapely

from nap_cli.records.dump import Json
from nap_cli.render.maps.captions import map_title
from nap_cli.render.maps.cards import INK, Card, Line, counter_line
from nap_cli.render.maps.layout import Points, positions, without_overlap
from nap_cli.render.markup import Markup, tag
from nap_cli.render.words import harmless

_BORDER = 150  # the length of the usual border
_CLEAR = (32, 30)  # between two boxes, so that the border between them shows
_MARGIN, _LEAST_WIDTH = 44, 560
_PAPER, _LAND, _SEA = "#ffffff", "#efeadb", "#dcebf5"
# An owner's tint comes with a hatching, which tells it apart in grey, and its name is in each box.
_TINTS = (
    "#c9d6f2",
    "#f7e3a8",
    "#c6e6d3",
    "#f3cdb9",
    "#e4cfe6",
    "#dcdcdc",
    "#e3ebb5",
    "#fbf6e9",
    "#f5c6d0",
    "#bfe3e0",
    "#e0cdb0",
)
_HATCHINGS = (
    "",
    "M0 12L12 0",
    "M5 6h1.5",
    "M0 6h12",
    "M0 0L12 12",
    "M6 0v12",
    "M0 12L12 0M0 0L12 12",
)
_DASHES = {None: None, "port": "2 5", "river": "9 4"}
_OTHER_DASH = "9 3 2 3"
_BENDS = (0, 0.12, -0.12, 0.24, -0.24, 0.38, -0.38, 0.55, -0.55)


def map_svg(report: Json, prefix: str = "") -> Markup:
    """The `svg` element. `prefix` keeps its ids apart from those of other maps on a page."""
    places = report["places"]
    cards = [Card(place, report["sides"]) for place in places]
    sizes = np.array([(card.width, card.height) for card in cards])
    centres = without_overlap(positions(places) * _BORDER, sizes + _CLEAR)
    title = Line(harmless(map_title(report)), 20, bold=True)
    centres -= (centres - sizes / 2).min(axis=0) - (_MARGIN, _MARGIN + title.height)
    right, bottom = ((centres + sizes / 2).max(axis=0) + _MARGIN).tolist()
    names = dict.fromkeys(place["owner"] for place in places if place["owner"])
    owners = {name: f"{prefix}owner-{number}" for number, name in enumerate(names)}
    entries = list(_legend_entries(report, owners))
    widest = max(title.width, *(sample + line.width for sample, _, line in entries))
    width = max(right, _LEAST_WIDTH, widest + 2 * _MARGIN)
    centres += ((width - right) / 2, 0)
    legend, height = _legend(entries, bottom, width)
    return tag(
        "svg",
        tag("title", title.text),
        tag("defs", *starmap(_pattern, enumerate(owners.values()))),
        tag("rect", width=width, height=height, fill=_PAPER),
        *_lands(places, centres, owners, shapely.box(8, title.height + 16, width - 8, bottom - 4)),
        *_borders(places, centres, sizes),
        *(card.drawn(*centre) for card, centre in zip(cards, centres.tolist(), strict=True)),
        title.drawn(width / 2, 8, 0),
        legend,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:.0f} {height:.0f}",
        width=round(width),
        height=round(height),
        font_family="Arial, Helvetica, 'Liberation Sans', sans-serif",
        role="img",
    )


def _pattern(number: int, name: str) -> Markup:
    hatching = _HATCHINGS[number % len(_HATCHINGS)]
    return tag(
        "pattern",
        tag("rect", width=12, height=12, fill=_TINTS[number % len(_TINTS)]),
        tag("path", d=hatching or None, stroke="#00000030", stroke_width=1.2),
        id=name,
        width=12,
        height=12,
        patternUnits="userSpaceOnUse",
    )


def _lands(
    places: Sequence[Json], centres: Points, owners: dict[str, str], frame: shapely.Polygon
) -> Iterator[Markup]:
    """Each place tints the ground that is nearer to it than to any other."""
    spots = [shapely.Point(centre) for centre in centres]
    ground = shapely.MultiPoint(spots).buffer(2.2 * _BORDER).buffer(-1.5 * _BORDER) & frame
    cells = shapely.get_parts(shapely.voronoi_polygons(shapely.MultiPoint(spots), extend_to=frame))
    by_fill: dict[str, list[Any]] = {}
    for place, spot in zip(places, spots, strict=True):
        fill = f"url(#{owners[place['owner']]})" if place["owner"] else _LAND
        cell = next((cell for cell in cells if cell.covers(spot)), frame)
        by_fill.setdefault(_SEA if place["sea"] else fill, []).append(cell)
    for fill, own in by_fill.items():
        land = (shapely.union_all(own) & ground).buffer(-14).buffer(13).simplify(0.5)
        rings = shapely.get_rings(shapely.get_parts(land))
        outline = "".join(f"M{_path(ring.coords)}Z" for ring in rings)
        yield tag("path", d=outline, fill=fill, fill_rule="evenodd", stroke="#00000040")


def _path(points: Iterable[Sequence[float]]) -> str:
    return " ".join(f"{point[0]:.0f} {point[1]:.0f}" for point in points)


def _borders(places: Sequence[Json], centres: Points, sizes: Points) -> Iterator[Markup]:
    index = {place["id"]: number for number, place in enumerate(places)}
    for one, place in enumerate(places):
        for near in place["neighbours"]:
            if (other := index.get(near, -1)) > one:
                kind = place["crossings"].get(near)
                bend = _bend(one, other, centres, sizes)
                path = f"M{_path([centres[one]])}Q{_path([bend, centres[other]])}"
                yield _border(path, kind, at_sea=place["sea"] or places[other]["sea"])


def _border(path: str, kind: str | None, *, at_sea: bool = False) -> Markup:
    return tag(
        "path",
        d=path,
        fill="none",
        stroke="#2f6690" if at_sea or kind in ("river", "port") else "#4a3b2a",
        stroke_width=2.2,
        stroke_linecap="round",
        stroke_dasharray=_DASHES.get(kind, _OTHER_DASH),
    )


def _bend(one: int, other: int, centres: Points, sizes: Points) -> list[float]:
    """The control point of the flattest curve that passes behind no other place's box."""
    start, end = centres[one], centres[other]
    across, along = (end - start)[::-1] * (1, -1), np.linspace(0, 1, 40)[:, None]

    def hidden(control: Points) -> int:
        curve = (1 - along) ** 2 * start + 2 * along * (1 - along) * control + along**2 * end
        inside = (np.abs(curve[:, None] - centres[None]) < sizes / 2 + 5).all(axis=2)
        inside[:, [one, other]] = False
        return int(inside.sum())

    return list(min(((start + end) / 2 + across * bend for bend in _BENDS), key=hidden))


_Entry = tuple[float, Markup, Line]  # a sample's width, the sample at the origin, and its words


def _legend_entries(report: Json, owners: dict[str, str]) -> Iterator[_Entry]:
    places, sides = report["places"], report["sides"]
    for owner, pattern in owners.items():
        swatch = tag("rect", width=26, height=16, fill=f"url(#{pattern})", stroke=INK)
        yield 32, swatch, Line(harmless(owner), 11)
    for side in sides:
        counter = counter_line(sides, side, harmless(side))
        yield counter.width, counter.drawn(counter.width / 2, -1, counter.width), Line("", 11)
    kinds = (kind for place in places for kind in place["crossings"].values())
    for kind in dict.fromkeys([None, *kinds]):
        yield 36, _border("M0 8h30", kind), Line(kind or "adjacent", 11)
    if any(place["objective"] for place in places):
        yield 0, Markup(), Line("★ objective", 11)
    if sides:
        yield 0, Markup(), Line(f"Numbers on counters: {report['strength']}", 11)


def _legend(entries: Sequence[_Entry], top: float, width: float) -> tuple[Markup, float]:
    """The entries in rows, and where they end."""
    parts, x, y = [], _MARGIN / 2, top + 8
    for room, sample, line in entries:
        if x + room + line.width > width - _MARGIN / 2:
            x, y = _MARGIN / 2, y + 24
        words = line.drawn(room + line.width / 2, 0, 0) if line.text else ""
        parts.append(tag("g", sample, words, transform=f"translate({x:.0f} {y:.0f})"))
        x += room + line.width + 16
    return tag("g", *parts, class_="legend"), y + 32
