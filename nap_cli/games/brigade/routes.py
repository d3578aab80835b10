"""The ground along a move, as a player says it: `10cm open, then rough`."""

import re
from typing import NamedTuple, Self

from nap_cli.games.common.distance import Distance
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug

_MOST_LEGS = 30
_LONGEST = 1000
_BREAK = r";|(?<!\d),|,(?!\d)|(?<![\w-])(?:and|then)(?![\w-])"
_BY_ROAD = r"(?:^|\s)(?:(?:by|on)\s+(?:a\s+|the\s+)?road$|road\s+(?:through|over|in|up)\b)"
_FILLERS = ("of", "the", "a", "into", "through", "across", "over", "ground", "for", "up")
_PLACING = ("in", "on")  # not fillers, since `in` after a number is inches


class Leg(NamedTuple):
    length: Distance | None  # None for as far as the unit can go
    ground: str
    road: bool = False

    def plain(self) -> str:
        length = "" if self.length is None else f"{self.length.plain()} "
        return f"{length}{self.ground} by road" if self.road else f"{length}{self.ground}"


class Route(NamedTuple):
    legs: tuple[Leg, ...]

    @classmethod
    def parse(cls, value: object) -> Self:
        if isinstance(value, list | tuple) and all(isinstance(part, str) for part in value):
            value = "; ".join(value)
        text = value if isinstance(value, str) and len(value) <= _LONGEST else ""
        legs = [_leg(part) for part in re.split(_BREAK, text, flags=re.I) if part.strip()]
        if not 0 < len(legs) <= _MOST_LEGS:
            raise ValueError(
                f'must be 1 to {_MOST_LEGS} legs such as "10cm open, then rough", '
                f"not {quoted(value)}."
            )
        for leg in legs[:-1]:
            if leg.length is None:
                raise ValueError(
                    f"only the last leg may have no length; {quoted(leg.ground)} needs one."
                )
        return cls(tuple(legs))

    def plain(self) -> str:
        return ", then ".join(leg.plain() for leg in self.legs)


def without_filler_words(name: str) -> str:
    """What a route keeps of a ground's name: `The High Ground` is `high`."""
    words = slug(name).split("-")
    return "-".join(word for word in words if word not in (*_FILLERS, *_PLACING))


def _ground(words: list[str]) -> str:
    return " ".join(word for word in words if word.lower() not in _PLACING) or "open"


def _leg(text: str) -> Leg:
    rest, roads = re.subn(_BY_ROAD, " ", text.strip(), flags=re.I)
    words = [word for word in rest.split() if word.lower() not in _FILLERS]
    if not any(re.match(r"[-+.,]?[\d½¼¾]", word) for word in words):
        return Leg(None, _ground(words), bool(roads))
    # The length may come first or last, and takes up to three words, as in 9 1/2 in.
    for size in (3, 2, 1):
        for length, ground in ((words[:size], words[size:]), (words[-size:], words[:-size])):
            try:
                return Leg(Distance.parse(" ".join(length)), _ground(ground), bool(roads))
            except ValueError:
                continue
    raise ValueError(f"{quoted(text.strip())} must be a length and a ground, such as 10cm open.")
