"""The colours and small figures of a picture. All of them can be told apart in grey."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from nap_cli.render.maps.space import XY
from nap_cli.render.markup import Markup, joined, tag

INK, BATTLE_INK, SEA_INK = "#1a1a1a", "#8c1212", "#2f6690"
PAPER, LAND, SEA = "#ffffff", "#f4f0e4", "#d7e8f3"


class Colours(NamedTuple):
    fill: str
    text: str
    edge: str
    ground: str


# The fills differ in lightness as well as in hue, and a counter bears its side's letter too.
_SIDES = (
    Colours("#1f3f77", "#fff", "#12264a", "#b4c6ec"),
    Colours("#ffffff", "#8c1212", "#a81c1c", "#f5cfc4"),
    Colours("#f0b73f", INK, "#5c4100", "#f7e3a8"),
    Colours("#2f7d4f", "#fff", "#14401f", "#c6e6d3"),
    Colours("#d9c2ea", INK, "#56306e", "#e4cfe6"),
    Colours("#3c3c3c", "#fff", "#000000", "#dcdcdc"),
)
NOBODY = Colours("#d9d4c5", INK, INK, LAND)
_OWNERS = (
    "#c9d6f2",
    "#f7e3a8",
    "#c6e6d3",
    "#f3cdb9",
    "#e4cfe6",
    "#dcdcdc",
    "#e3ebb5",
    "#fbf0c9",
    "#f5c6d0",
    "#c3dfb4",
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
_DASHES = {None: None, "port": "1 4", "river": "8 4"}
_OTHER_DASH = "9 3 2 3"
_STAR = "M0-10L2.9-4 9.5-3.1 4.8 1.5 5.9 8.1 0 5-5.9 8.1-4.8 1.5-9.5-3.1-2.9-4z"
_SWORDS = "M-6.5 6.5L6.5-6.5M6.5 6.5L-6.5-6.5M-6.2 2.6l3.6 3.6M6.2 2.6l-3.6 3.6"
SWORDS_RADIUS = 12


class Curve(NamedTuple):
    start: XY
    control: XY
    end: XY

    @classmethod
    def between(cls, start: XY, end: XY, bend: float) -> "Curve":
        """It bows to its left, by about half of that share of its length."""
        (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
        return cls(start, (x + across / 2 + down * bend, y + down / 2 - across * bend), end)

    @property
    def path(self) -> str:
        return "M{:.0f} {:.0f}Q{:.0f} {:.0f} {:.0f} {:.0f}".format(
            *self.start, *self.control, *self.end
        )

    def points(self, apart: float) -> list[XY]:
        (x0, y0), (x1, y1), (x2, y2) = self
        count = int((hypot(x1 - x0, y1 - y0) + hypot(x2 - x1, y2 - y1)) / apart) + 1
        shares = ((n / count, 1 - n / count) for n in range(count + 1))
        return [
            (u * u * x0 + 2 * u * t * x1 + t * t * x2, u * u * y0 + 2 * u * t * y1 + t * t * y2)
            for t, u in shares
        ]

    def shortened(self, at_start: float, at_end: float) -> "Curve":
        start, control, end = self
        return Curve(_towards(start, control, at_start), control, _towards(end, control, at_end))


def _towards(point: XY, goal: XY, length: float) -> XY:
    """A point so much nearer to the goal, but still short of it."""
    across, down = goal[0] - point[0], goal[1] - point[1]
    share = min(0.9, length / (hypot(across, down) or 1))
    return point[0] + across * share, point[1] + down * share


def colours_of(sides: Sequence[str], side: str | None) -> Colours:
    return _SIDES[sides.index(side) % len(_SIDES)] if side in sides else NOBODY


def owner_tint(number: int) -> str:
    return _OWNERS[number % len(_OWNERS)]


def pattern(name: str, number: int, tint: str) -> Markup:
    """A tint with the hatching of that number."""
    hatching = _HATCHINGS[number % len(_HATCHINGS)]
    return tag(
        "pattern",
        tag("rect", width=12, height=12, fill=tint),
        tag("path", d=hatching, stroke="#000", stroke_opacity="0.16") if hatching else "",
        id=name,
        width=12,
        height=12,
        patternUnits="userSpaceOnUse",
    )


def borders(path: str, kind: str | None, *, at_sea: bool = False) -> Markup:
    by_water = at_sea or kind in ("river", "port")
    return tag(
        "path",
        d=path,
        fill="none",
        stroke=SEA_INK if by_water else "#6b5a45",
        stroke_width=1.8 if kind else 1.4,
        stroke_opacity="0.55" if at_sea else "0.8",
        stroke_linecap="round",
        stroke_dasharray=_DASHES.get(kind, _OTHER_DASH),
    )


def dots(spots: Sequence[XY], colour: str) -> Markup:
    path = "".join(f"M{x:.0f} {y:.0f}h.1" for x, y in spots)
    return (
        tag("path", d=path, stroke=colour, stroke_width=7, stroke_linecap="round")
        if path
        else Markup()
    )


def star(spot: XY, colours: Colours) -> Markup:
    """An objective, in the colours of its holder."""
    at = f"translate({spot[0]:.0f} {spot[1]:.0f})"
    return tag(
        "path", d=_STAR, transform=at, fill=colours.fill, stroke=colours.edge, stroke_width=1.4
    )


def swords(spot: XY, radius: float = SWORDS_RADIUS) -> Markup:
    return tag(
        "g",
        tag("circle", r=SWORDS_RADIUS, fill=BATTLE_INK),
        tag("path", d=_SWORDS, stroke_linecap="round"),
        transform=f"translate({spot[0]:.0f} {spot[1]:.0f}) scale({radius / SWORDS_RADIUS:.2f})",
        stroke="#fff",
        stroke_width=1.5,
    )


def arrow(curve: Curve, colours: Colours, *, dashed: bool = False) -> Markup:
    shaft = curve.shortened(0, 11)
    (x, y), (tip_x, tip_y) = shaft.end, curve.end
    across, down = (tip_y - y) * 0.62, (x - tip_x) * 0.62
    barbs = f"{x + across:.1f} {y + down:.1f} {x - across:.1f} {y - down:.1f}"
    head = f"M{tip_x:.1f} {tip_y:.1f}L{barbs}z"
    line = {"d": shaft.path, "fill": "none", "stroke_linecap": "round"}
    line |= {"stroke_dasharray": "1 8"} if dashed else {}
    return joined(
        [
            tag("path", stroke=colours.edge, stroke_width=5.6, **line),
            tag("path", d=head, fill=colours.fill, stroke=colours.edge, stroke_width=1.5),
            tag("path", stroke=colours.fill, stroke_width=2.6, **line),
        ]
    )
