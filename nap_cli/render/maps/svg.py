"""A map as a picture to print: the ground, borders, a label for each place, and a legend."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import dist

from nap_cli.records.dump import Json
from nap_cli.render.maps import legend, symbols
from nap_cli.render.maps.captions import map_title
from nap_cli.render.maps.coast import CREDIT
from nap_cli.render.maps.labels import SMALL, Label, Line, holder_of
from nap_cli.render.maps.overlay import Overlay
from nap_cli.render.maps.sheet import Sheet
from nap_cli.render.maps.space import Box, Space
from nap_cli.render.maps.symbols import INK, LAND, PAPER, SEA, SEA_INK, Curve, colours_of
from nap_cli.render.markup import Markup, joined, tag
from nap_cli.render.words import harmless
from nap_cli.text.english import listed

# A map fits the page, and on a small screen a tick shows it at full size, with no script.
FIGURE_CSS = """
figure.map { margin: 1rem 0; overflow-x: auto; break-inside: avoid }
figure.map svg { display: block; max-width: 100%; height: auto; margin: 0 auto }
figure.map label { position: sticky; left: 0; display: inline-block; padding: .4rem 0;
  font: .85rem Arial, sans-serif; color: #444; cursor: pointer }
@media screen { figure.map:has(:checked) svg { max-width: none } }
@media print { figure.map label { display: none } figure.map svg { max-height: 22cm } }
"""

_APART, _APART_IF_BRIEF = 104, 72  # the room for a label between close places
_TITLE_HEIGHT, _EDGE = 34, 24  # a place within half of _EDGE of the frame is left out
_DOT_RADIUS, _STAR_RADIUS = 3, 9


def map_svg(report: Json, prefix: str = "", overlay: Overlay = Overlay()) -> Markup:  # noqa: B008
    """The `svg` element. `prefix` keeps its ids apart from those of other maps on a page."""
    return Atlas(prefix, brief=overlay.holders is not None).svg(report, overlay)


def map_figure(svg: Markup) -> Markup:
    """A picture for a page that has `FIGURE_CSS`."""
    tick = tag("label", Markup('<input type="checkbox">'), " Full size")
    return tag("figure", tick, svg, class_="map", tabindex=0)


class Atlas:
    """Draws the pictures of one page. Those of the same places share their layout and shapes."""

    def __init__(self, prefix: str = "", *, brief: bool = False) -> None:
        self.prefix, self.brief = prefix, brief
        self._sheets: dict[str, Sheet] = {}
        self._drawn = 0

    def svg(self, report: Json, overlay: Overlay) -> Markup:
        self._drawn += 1
        places, prefix = report["places"], f"{self.prefix}{self._drawn}-"
        shape = repr(
            [(p["id"], p["sea"], p["coordinates"], p["neighbours"], p["crossings"]) for p in places]
        )
        shapes = Markup()
        if shape not in self._sheets:
            apart = _APART_IF_BRIEF if self.brief else _APART
            self._sheets[shape] = Sheet(places, apart, f"map-{prefix}")
            shapes = self._sheets[shape].shapes()
        picture = _Picture(
            self._sheets[shape], _with_all_sides(report, overlay), overlay, self.brief
        )
        return picture.svg(f"map-{prefix}", shapes)


def _with_all_sides(report: Json, overlay: Overlay) -> Json:
    """A side with no piece left may still hold a place, or have marched."""
    sides = [*report["sides"], *(march.side for march in overlay.marches)]
    for by_place in overlay.holders or {}, overlay.losses:
        sides += [side for by_side in by_place.values() for side in by_side]
    sides += [place["side"] for place in report["places"] if place["objective"] and place["side"]]
    return report | {"sides": list(dict.fromkeys(sides))}


class _Picture:
    def __init__(self, sheet: Sheet, report: Json, overlay: Overlay, brief: bool) -> None:
        self.sheet, self.report, self.overlay = sheet, report, overlay
        window = sheet.window(overlay.focus)
        inner = Box.around(window.centre, window.width - _EDGE, window.height - _EDGE)
        shown = {key for key, spot in sheet.spots.items() if inner.nearest_to(spot) == spot}
        self.places = [place for place in report["places"] if place["id"] in shown]
        self.sides: Sequence[str] = report["sides"]
        self.labels = [Label(place, self.sides, overlay, brief) for place in self.places]
        self.radius = {place["id"]: self._radius(place) for place in report["places"]}
        self.window = window._replace(
            width=max(window.width, *(one.width + 2 for one in self.labels))
        )
        self.space = Space(sheet.backdrop, self.window)
        for key, radius in self.radius.items():
            self.space.taken.add_box(Box.around(sheet.spots[key], 2 * radius, 2 * radius))

    def svg(self, prefix: str, shapes: Markup) -> Markup:
        sheet, (left, top, width, _) = self.sheet, self.window
        patterns, fills = self._patterns(prefix)
        arrows = joined(self._arrows())
        boxes = self._boxes()
        foot = max(self.window.bottom, *(box.bottom for box in boxes))
        entries = list(legend.entries(self.report | {"places": self.places}, self.overlay, fills))
        entries += [legend.Entry(CREDIT)] if sheet.has_coast else []
        key, key_height = legend.drawn(entries, width)
        title = Line(harmless(map_title(self.report)), 18, bold=True)
        title = title._replace(size=max(1, min(18, int(18 * (width - 16) / title.width))))
        frame = tag(
            "rect", x=left, y=top, width=width, height=foot - top, fill="none", stroke="#999"
        )
        head = top - _TITLE_HEIGHT
        height = foot + key_height - head
        return tag(
            "svg",
            tag("title", title.text),
            tag("defs", shapes, patterns, tag("clipPath", frame, id=f"{prefix}frame")),
            tag("rect", x=left, y=head, width=width, height=height, fill=PAPER),
            tag("g", *self._ground(fills), sheet.borders, clip_path=f"url(#{prefix}frame)"),
            frame,
            self._pointers(boxes),
            arrows,
            *self._spots(),
            *(label.drawn(box) for label, box in zip(self.labels, boxes, strict=True)),
            title.drawn(left + width / 2, head + 6),
            tag("g", key, transform=f"translate({left:.0f} {foot:.0f})", class_="legend"),
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"{left:.0f} {head:.0f} {width:.0f} {height:.0f}",
            width=round(width),
            height=round(height),
            font_family="Arial, Helvetica, 'Liberation Sans', sans-serif",
            font_size=SMALL,
            text_anchor="middle",
            text_rendering="geometricPrecision",
            role="img",
        )

    def _radius(self, place: Json) -> float:
        """Of the mark on its spot. Swords grow with the battles, up to half as wide again."""
        if battles := self.overlay.battles.get(place["id"]):
            return symbols.SWORDS_RADIUS * min(1.5, max(0.6, float(battles**0.25)))
        return _STAR_RADIUS if place["objective"] else _DOT_RADIUS

    def _shade(self, place: Json) -> tuple[str, float] | None:
        """Whose tint the place's ground has, and how strongly."""
        if self.overlay.holders is not None:
            return self.overlay.likeliest_holder(place["id"])
        return (place["owner"], 1) if place["owner"] else None

    def _patterns(self, prefix: str) -> tuple[Markup, dict[str, str]]:
        """The definitions, and the fill for each owner or holder."""
        names = list(
            dict.fromkeys(shade[0] for shade in map(self._shade, self.report["places"]) if shade)
        )
        if self.overlay.holders is None:
            tints = {name: (n, symbols.owner_tint(n)) for n, name in enumerate(names)}
        else:
            held = [(n, side) for n, side in enumerate(self.sides) if side in names]
            tints = {side: (n, colours_of(self.sides, side).ground) for n, side in held}
        patterns = (symbols.pattern(f"{prefix}tint-{n}", n, tint) for n, tint in tints.values())
        return joined(patterns), {name: f"url(#{prefix}tint-{n})" for name, (n, _) in tints.items()}

    def _ground(self, fills: dict[str, str]) -> Iterator[Markup]:
        sheet, land = self.sheet, f"#{self.sheet.prefix}land"
        cells: dict[tuple[str, float], list[Markup]] = {}
        for number, cell in sheet.cell_uses.items():
            place = self.report["places"][number]
            shade = None if place["sea"] else self._shade(place)
            if sheet.land is None and (not shade or shade[1] < 1):
                cells.setdefault((SEA if place["sea"] else LAND, 1), []).insert(0, cell)
            if shade:
                cells.setdefault((fills[shade[0]], round(shade[1], 1)), []).append(cell)
        if sheet.land is not None:
            yield tag("rect", width=sheet.width, height=sheet.height, fill=SEA)
            yield tag("use", href=land, fill=LAND)
        # Weaker shades lie over the plain ground. A stroke of the same fill hides the seams.
        for (fill, share), own in sorted(cells.items(), key=lambda item: -item[0][1]):
            yield tag(
                "g", *own, fill=fill, stroke=fill, opacity=None if share == 1 else float(share)
            )
        if sheet.land is not None:
            yield tag("use", href=land, fill="none", stroke="#6f8fa6", stroke_linejoin="round")

    def _arrows(self) -> Iterator[Markup]:
        """Marches between the same places bow further out, each beyond the last."""
        spots, earlier = self.sheet.spots, Counter[tuple[str, str]]()
        for side, start, end, pieces, retreat in self.overlay.marches:
            if start in spots and end in spots:
                bend = (12 + 22 * earlier[start, end]) / dist(spots[start], spots[end]) + 0.08
                earlier[start, end] += 1
                curve = Curve.between(spots[start], spots[end], bend)
                curve = curve.shortened(self.radius[start] + 3, self.radius[end] + 2)
                self.space.arrows.add_points(curve.points(3))
                self.space.arrows.add_box(Box.around(curve.shortened(0, 7).end, 10, 10))
                names = self.report["names"]
                tip = tag("title", f"{listed(pieces) or side}: {names[start]} to {names[end]}")
                arrow = symbols.arrow(curve, colours_of(self.sides, side), dashed=retreat)
                yield tag("g", tip, arrow, class_="retreat" if retreat else "march")

    def _boxes(self) -> list[Box]:
        """The largest labels are hardest to fit, so they choose first."""
        boxes = {}
        for label in sorted(self.labels, key=lambda label: -label.width * label.height):
            key = label.place["id"]
            spot, radius = self.sheet.spots[key], self.radius[key]
            boxes[key] = self.space.take_beside(spot, radius, (label.width, label.height))
        return [boxes[place["id"]] for place in self.places]

    def _pointers(self, boxes: Sequence[Box]) -> Markup:
        """A thin line to each label that had to stand off from its place."""
        path = ""
        for place, box in zip(self.places, boxes, strict=True):
            key, spot = place["id"], self.sheet.spots[place["id"]]
            if dist(spot, edge := box.nearest_to(spot)) > self.radius[key] + 8:
                path += "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*spot, *edge)
        return tag("path", d=path, stroke=INK) if path else Markup()

    def _spots(self) -> Iterator[Markup]:
        spots = self.sheet.spots
        yield symbols.dots([spots[one["id"]] for one in self.places if one["sea"]], SEA_INK)
        yield symbols.dots([spots[one["id"]] for one in self.places if not one["sea"]], "#4a3b2a")
        for place in self.places:
            key = place["id"]
            if self.overlay.battles.get(key):
                swords = symbols.swords(spots[key], self.radius[key])
                yield tag("g", tag("title", f"Battle at {place['name']}"), swords, class_="battle")
            elif place["objective"]:
                yield symbols.star(
                    spots[key], colours_of(self.sides, holder_of(place, self.overlay))
                )
