"""Finds clear space on a picture for its labels, in a time that does not grow with the picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from math import ceil, cos, inf, pi, sin
from typing import NamedTuple

XY = tuple[float, float]

_SQUARE = 4  # the picture is ruled into squares of this size
_STEP = 9  # between one ring of tries and the next
_COST_OF_STEP = 9  # a ring further out is as bad as covering so many squares of a line
_MOST_RINGS = 24
_MOST_FOR_ARROWS = 45
_BESIDE, _COST_OF_DOUBT = 36, 10
# Below, above, right and left, and then the corners, each with what it costs.
_SIDES = (
    (0, 1, 0),
    (0, -1, 0.5),
    (1, 0, 1),
    (-1, 0, 1.5),
    *((across, down, 2.5) for down in (1, -1) for across in (1, -1)),
)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: XY, width: float, height: float) -> "Box":
        return cls(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def centre(self) -> XY:
        return self.left + self.width / 2, self.top + self.height / 2

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def nearest_to(self, point: XY) -> XY:
        x, y = point
        return min(max(x, self.left), self.right), min(max(y, self.top), self.bottom)


class Squares:
    """A set of the picture's squares. Each row is a number, with a bit for each of its squares."""

    def __init__(self) -> None:
        self.rows: defaultdict[int, int] = defaultdict(int)

    def add_box(self, box: Box) -> None:
        rows, bits = _squares_of(box)
        for row in rows:
            self.rows[row] |= bits

    def add_points(self, points: Iterable[XY]) -> None:
        for x, y in points:
            self.rows[int(y / _SQUARE)] |= 1 << max(0, int(x / _SQUARE))

    def count_in(self, rows: range, bits: int) -> int:
        return sum([(self.rows[row] & bits).bit_count() for row in rows])


def _squares_of(box: Box) -> tuple[range, int]:
    left, top, width, height = box
    first, beyond = max(0, int(left / _SQUARE)), max(0, int((left + width) / _SQUARE)) + 1
    rows = range(int(top / _SQUARE), int((top + height) / _SQUARE) + 1)
    return rows, (1 << beyond) - (1 << first)


class Choice(NamedTuple):
    """Somewhere that a label could go."""

    cost: float
    box: Box
    squares: tuple[range, int]


class Backdrop:
    """What is the same in every picture of a map, and what it costs a label to lie over it."""

    def __init__(self, spots: Iterable[XY]) -> None:
        self.borders, self.spots = Squares(), Squares()
        self.spots.add_points(spots)
        self.choices = cache(self._choices)

    def _choices(self, spot: XY, radius: float, size: XY, ring: int) -> list[Choice]:
        """Those in one ring round a spot, the cheapest first."""
        found = []
        for box, cost in _boxes_beside(spot, radius, ring, *size):
            squares = _squares_of(box)
            cost += self.borders.count_in(*squares) / 3
            cost += _COST_OF_DOUBT * self._other_spots_beside(box, spot)
            found.append(Choice(cost, box, squares))
        return sorted(found, key=lambda choice: choice.cost)

    def _other_spots_beside(self, box: Box, spot: XY) -> int:
        """A label close to another place's spot may be taken for that one's."""
        rows, bits = _squares_of(Box.around(box.centre, box.width + _BESIDE, box.height + _BESIDE))
        own = int(spot[1] / _SQUARE) in rows and bits >> int(spot[0] / _SQUARE) & 1
        return self.spots.count_in(rows, bits) - own


class Space:
    """One picture's free space. It has no foot, so that there is room somewhere for any label."""

    def __init__(self, backdrop: Backdrop, window: Box) -> None:
        self.backdrop, self.window = backdrop, window
        self.taken = Squares()  # what a label never covers
        self.arrows = Squares()  # what it covers only rather than stray far

    def take_beside(self, spot: XY, radius: float, size: XY) -> Box:
        """The best place for a label of this size beside a spot."""
        best, least, ring = Box(0, 0, 0, 0), inf, 0
        while ring * _COST_OF_STEP < least:
            for cost, box, squares in self._choices(spot, radius, size, ring):
                if cost >= least:
                    break
                if self._is_inside(box) and not self.taken.count_in(*squares):
                    cost += max(0, box.bottom - self.window.bottom)
                    cost += min(_MOST_FOR_ARROWS, 2 * self.arrows.count_in(*squares))
                    best, least = (box, cost) if cost < least else (best, least)
            ring += 1
        self.taken.add_box(best)
        return best

    def _choices(self, spot: XY, radius: float, size: XY, ring: int) -> list[Choice]:
        if ring <= _MOST_RINGS:
            return self.backdrop.choices(spot, radius, size, ring)
        # Far down the picture there is always room.
        left = max(self.window.left, min(spot[0] - size[0] / 2, self.window.right - size[0] - 1))
        box = Box(left, spot[1] + ring * _STEP, *size)
        return [Choice(ring * _COST_OF_STEP, box, _squares_of(box))]

    def _is_inside(self, box: Box) -> bool:
        window = self.window
        return box.top >= window.top and box.left >= window.left and box.right <= window.right


def set_apart(spots: Iterable[XY], room: float, width: float) -> Iterator[XY]:
    """Each spot moved no further than it must be to have a square of this size to itself."""
    taken = Squares()
    for x, y in spots:
        centres = (
            (x + across * ring * room / 2, y + down * ring * room / 2)
            for ring in count()
            for across, down in _circle(ring)
        )
        for centre in centres:
            box = Box.around(centre, room, room)
            is_inside = box.top >= 0 and 0 <= box.left <= width - room
            if is_inside and not taken.count_in(*_squares_of(box)):
                taken.add_box(box)
                yield centre
                break


def _circle(ring: int) -> Iterator[XY]:
    """Directions to try, more of them in a wider ring."""
    turns = min(8 * ring, 48) or 1
    return ((sin(2 * pi * n / turns), cos(2 * pi * n / turns)) for n in range(turns))


def _boxes_beside(
    spot: XY, radius: float, ring: int, width: float, height: float
) -> Iterator[tuple[Box, float]]:
    gap = radius + _SQUARE + ring * _STEP * ceil(ring / 8)
    for across, down, cost in _SIDES:
        if across and down:  # a corner is tried tucked under the spot as well as clear of it
            for x, y in (
                (width / 2 + gap * 0.8, height / 2 + gap * 0.3),
                (width / 3, height / 2 + gap),
            ):
                centre = spot[0] + across * x, spot[1] + down * y
                yield Box.around(centre, width, height), cost + ring * _COST_OF_STEP
        else:
            centre = spot[0] + across * (gap + width / 2), spot[1] + down * (gap + height / 2)
            yield Box.around(centre, width, height), cost + ring * _COST_OF_STEP
