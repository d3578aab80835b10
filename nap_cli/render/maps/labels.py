"""The label beside a place in a picture: its name, its captions and its counters."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from rich.cells import cell_len

from nap_cli.records.dump import Json
from nap_cli.render.maps.captions import features, initials
from nap_cli.render.maps.overlay import Overlay
from nap_cli.render.maps.space import Box
from nap_cli.render.maps.symbols import BATTLE_INK, INK, SEA_INK, Colours, colours_of
from nap_cli.render.markup import Markup, joined, tag
from nap_cli.render.words import harmless
from nap_cli.text.english import counted

_PADDING, _LONGEST = 3, 24
_NAME, SMALL = 13, 11


@lru_cache(maxsize=4096)
def _width_in_ems(text: str) -> float:
    """A little more than the text takes in the usual sans-serif fonts."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in "il.,:;'!|jtfrI() -·":
        return 0.33
    if letter in "mwMW@%★…" or cell_len(letter) == 2:
        return 1.0
    return 0.57 if letter.isascii() and not letter.isupper() else 0.74


class Line(NamedTuple):
    text: str
    size: int = SMALL
    bold: bool = False
    ink: str = INK
    counter: Colours | None = None

    @property
    def width(self) -> float:
        width = self.size * _width_in_ems(self.text) * (1.09 if self.bold else 1)
        return width + (2 * _PADDING if self.counter else 0)

    @property
    def height(self) -> float:
        return self.size * 1.2 + (4 if self.counter else 0)

    def drawn(self, middle: float, top: float) -> Markup:
        text = tag(
            "text",
            self.text,
            x=round(middle),
            y=top + self.height / 2 + self.size * 0.35,
            font_size=None if self.size == SMALL else self.size,
            font_weight="bold" if self.bold else None,
            fill=self.counter.text if self.counter else self.ink,
        )
        if not self.counter:
            return text
        counter = tag(
            "rect",
            x=round(middle) - self.width / 2,
            y=top + 1,
            width=self.width,
            height=self.height - 2,
            rx=2,
            fill=self.counter.fill,
            stroke=self.counter.edge,
        )
        return joined([counter, text])


class Label:
    """A `brief` one leaves out the owner and terrain, and has one counter for each side."""

    def __init__(self, place: Json, sides: Sequence[str], overlay: Overlay, brief: bool) -> None:
        self.place = place
        self.is_plain = not (
            place["forces"] or place["objective"] or place["id"] in overlay.battles
        )
        if place["sea"] or (brief and self.is_plain):
            name = Line("", SMALL if brief else _NAME, ink=SEA_INK if place["sea"] else "#444")
        else:
            name = Line("", _NAME, bold=True)
        self.lines = [name._replace(text=text) for text in _wrapped(place["name"], 3)]
        for caption in _captions(place, overlay, brief):
            self.lines += [Line(text) for text in _wrapped(caption)]
        for caption in _battle_captions(place["id"], sides, overlay):
            self.lines += [Line(text, bold=True, ink=BATTLE_INK) for text in _wrapped(caption)]
        for stack in _stacks(place["forces"]) if brief else ([one] for one in place["forces"]):
            self.lines.append(_counter_of(stack, sides))
        self.width = max((line.width for line in self.lines), default=0) + _PADDING
        self.height = sum(line.height for line in self.lines) + 1

    def drawn(self, box: Box) -> Markup:
        return _label_in(box, tuple(self.lines), self.is_plain)


@lru_cache(maxsize=2048)  # most labels of a story are the same from one turn to the next
def _label_in(box: Box, lines: tuple[Line, ...], is_plain: bool) -> Markup:
    """It lies on a pale patch, so that a line that must pass under it does not hide it."""
    size = {"x": box.left, "y": box.top, "width": box.width, "height": box.height}
    parts = [tag("rect", **size, rx=4, fill="#fff", opacity="0.45" if is_plain else "0.8")]
    top = box.top + 0.5
    for line in lines:
        parts.append(line.drawn(box.centre[0], top))
        top += line.height
    return tag("g", *parts, class_="place")


def counter_line(sides: Sequence[str], side: str, text: str, strength: int | None = None) -> Line:
    text = harmless(text if len(text) <= 2 * _LONGEST else f"{text[: 2 * _LONGEST]}…")
    letter = initials(sides)[side]
    mark = letter if strength is None else f"{letter} {strength}"
    return Line(f"{mark} · {text}", counter=colours_of(sides, side))


def _wrapped(text: str, most_lines: int | None = None) -> list[str]:
    text = harmless(text)
    if len(text) <= _LONGEST:
        return [text] if text else []
    return wrap(text, _LONGEST, max_lines=most_lines, placeholder="…")


def _captions(place: Json, overlay: Overlay, brief: bool) -> Iterator[str]:
    if not brief:
        yield ", ".join(features(place))
    holder = overlay.likeliest_holder(place["id"])
    if objective := place["objective"]:
        worth = counted(objective["points"], "point") if objective["points"] else "objective"
        held_by = holder_of(place, overlay)
        is_sure = held_by and (holder is None or holder[1] == 1)
        yield f"{worth}, {held_by}" if is_sure else worth
    if holder and holder[1] < 1:
        yield f"{holder[0]} {holder[1]:.0%}"


def holder_of(place: Json, overlay: Overlay) -> str | None:
    """The side that holds an objective, by the name that it has on the map."""
    if not overlay.holders:
        return place["side"] and str(place["side"])
    holder = overlay.likeliest_holder(place["id"])
    return holder and holder[0]


def _battle_captions(key: str, sides: Sequence[str], overlay: Overlay) -> Iterator[str]:
    if (battles := overlay.battles.get(key)) and (battles != 1 or not isinstance(battles, int)):
        number = f"{round(battles, 2):g}" if battles >= 0.01 else "under 0.01"
        yield f"{number} {overlay.battles_caption}"
    if lost := overlay.losses.get(key):
        letters = initials(sides)
        yield ", ".join(f"{letters[side]} −{lost[side]}" for side in sides if side in lost)


def _stacks(pieces: Sequence[Json]) -> list[list[Json]]:
    sides = dict.fromkeys(piece["side"] for piece in pieces)
    return [[piece for piece in pieces if piece["side"] == side] for side in sides]


def _counter_of(stack: Sequence[Json], sides: Sequence[str]) -> Line:
    """A stack goes by its first piece, which is its leader if it has one."""
    first, *others = stack
    known = [piece["strength"] for piece in stack if piece["strength"] is not None]
    name = f"{first['name']} +{len(others)}" if others else first["name"]
    return counter_line(sides, first["side"], name, sum(known) if known else None)
