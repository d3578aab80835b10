"""The box that stands for a place in a picture, and the counters in it."""

from collections.abc import Sequence
from math import fsum
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from nap_cli.records.dump import Json
from nap_cli.render.maps.captions import features, initials, objective_text, piece_text
from nap_cli.render.markup import Markup, joined, tag
from nap_cli.render.words import harmless

INK = "#1a1a1a"
# Fills and their text. They differ in lightness as well as in hue, and each bears a letter.
_COUNTERS = (
    ("#1f3f77", "#fff"),
    ("#ffffff", INK),
    ("#f0b73f", INK),
    ("#8a3b12", "#fff"),
    ("#a9d6f0", INK),
    ("#3c3c3c", "#fff"),
)
_PADDING, _GAP, _LONGEST = 6, 3, 26
_NAME, _SMALL = 13, 10


def text_width(text: str, size: float) -> float:
    """A little more than the text takes in the usual sans-serif fonts."""
    return size * fsum(_share(letter) for letter in text)


def _share(letter: str) -> float:
    if letter in "il.,:;'!|jtfrI() -":
        return 0.38
    if letter in "mwMW@%★" or cell_len(letter) == 2:
        return 1.0
    return 0.6 if letter.isascii() and not letter.isupper() else 0.76


class Line(NamedTuple):
    text: str
    size: int
    bold: bool = False
    colours: tuple[str, str] | None = None  # for a counter

    @property
    def width(self) -> float:
        width = text_width(self.text, self.size) * (1.07 if self.bold else 1)
        return width + (_PADDING if self.colours else 0)

    @property
    def height(self) -> float:
        return self.size * 1.25 + (2 * _GAP if self.colours else 1)

    def drawn(self, middle: float, top: float, width: float) -> Markup:
        fill, ink = self.colours or (None, INK)
        counter = tag(
            "rect",
            x=middle - width / 2,
            y=top + _GAP / 2,
            width=width,
            height=self.height - _GAP,
            fill=fill,
            stroke=INK,
            stroke_width=0.8,
        )
        text = tag(
            "text",
            self.text,
            x=middle,
            y=top + self.height / 2 + self.size * 0.35,
            font_size=self.size,
            font_weight="bold" if self.bold else None,
            text_anchor="middle",
            fill=ink,
        )
        return joined([counter, text] if fill else [text])


def counter_line(sides: Sequence[str], side: str, text: str) -> Line:
    colours = _COUNTERS[sides.index(side) % len(_COUNTERS)]
    text = text if len(text) <= 2 * _LONGEST else f"{text[: 2 * _LONGEST]}…"
    return Line(f"{initials(sides)[side]} · {text}", _SMALL, colours=colours)


class Card:
    def __init__(self, place: Json, sides: Sequence[str]) -> None:
        self.place = place
        star = "★ " if place["objective"] else ""
        names = wrap(harmless(star + place["name"]), _LONGEST, max_lines=3, placeholder="…")
        self.lines = [Line(text, _NAME, bold=not place["sea"]) for text in names]
        for caption in ", ".join(features(place)), objective_text(place):
            self.lines += [Line(text, _SMALL) for text in wrap(harmless(caption), _LONGEST)]
        self.lines += [
            counter_line(sides, piece["side"], harmless(piece_text(piece)))
            for piece in place["forces"]
        ]
        self.width = max((line.width for line in self.lines), default=0) + 2 * _PADDING
        self.height = fsum(line.height for line in self.lines) + _PADDING

    def drawn(self, x: float, y: float) -> Markup:
        place, top = self.place, y - self.height / 2
        box = tag(
            "rect",
            x=x - self.width / 2,
            y=top,
            width=self.width,
            height=self.height,
            rx=11 if place["sea"] else 3,
            fill="#eaf4fb" if place["sea"] else "#fffdf7",
            stroke="#3d6f94" if place["sea"] else INK,
            stroke_width=2.6 if place["objective"] else 0.9,
        )
        parts, top = [box], top + _PADDING / 2
        for line in self.lines:
            parts.append(line.drawn(x, top, self.width - _PADDING))
            top += line.height
        return tag("g", *parts, class_="place")
