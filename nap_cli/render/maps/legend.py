"""The key under a picture. It lists only what the picture shows."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nap_cli.records.dump import Json
from nap_cli.render.maps import symbols
from nap_cli.render.maps.labels import Line, counter_line
from nap_cli.render.maps.overlay import Overlay
from nap_cli.render.maps.symbols import INK, NOBODY, Curve, colours_of
from nap_cli.render.markup import Markup, joined, tag
from nap_cli.render.words import harmless

_MARGIN, _ROW, _LONGEST = 12, 22, 60
_ARROW = Curve.between((2, 7), (40, 7), 0)


class Entry(NamedTuple):
    words: str
    sample: str = ""  # drawn from the origin, in a row's height
    room: float = 0  # the width that the sample takes


def entries(report: Json, overlay: Overlay, fills: Mapping[str, str]) -> Iterator[Entry]:
    """`fills` has the pattern of each owner or holder."""
    places, sides = report["places"], report["sides"]
    for name, fill in fills.items():
        swatch = tag("rect", width=26, height=15, fill=fill, stroke=INK, stroke_width=0.6)
        yield Entry(name if overlay.holders is None else f"held by {name}", swatch, 31)
    on_map = {piece["side"] for place in places for piece in place["forces"]}
    for side in filter(on_map.__contains__, sides):
        counter = counter_line(sides, side, side)
        yield Entry("", counter.drawn(counter.width / 2, -1), counter.width)
    kinds = (kind for place in places for kind in place["crossings"].values())
    for kind in dict.fromkeys([None, *kinds]):
        yield Entry(kind or "adjacent", symbols.borders("M0 7h30", kind), 36)
    for side in sides:
        if any(march.side == side for march in overlay.marches):
            yield Entry(f"march, {side}", symbols.arrow(_ARROW, colours_of(sides, side)), 45)
    if any(march.retreat for march in overlay.marches):
        yield Entry("retreat", symbols.arrow(_ARROW, NOBODY, dashed=True), 45)
    if overlay.battles:
        words = overlay.battles_caption + ", with each side's losses" * bool(overlay.losses)
        yield Entry(words, symbols.swords((10, 7), 10), 24)
    if any(place["objective"] for place in places):
        yield Entry("objective, with its points and holder", symbols.star((10, 8), NOBODY), 24)
    if on_map:
        yield Entry(f"Numbers on counters: {report['strength']}")


def drawn(entries: list[Entry], width: float) -> tuple[Markup, float]:
    """The entries in rows from the origin, and their height."""
    parts, x, y = [], float(_MARGIN), _MARGIN
    for words, sample, room in entries:
        line = Line(harmless(words if len(words) <= _LONGEST else f"{words[:_LONGEST]}…"))
        if x > _MARGIN and x + room + line.width > width - _MARGIN:
            x, y = _MARGIN, y + _ROW
        text = line.drawn(room + line.width / 2, 1) if words else ""
        parts.append(tag("g", sample, text, transform=f"translate({x:.0f} {y:.0f})"))
        x += room + line.width + 14
    return joined(parts), y + _ROW + 2
