"""A map on the terminal: names where the places lie, and dots along the borders."""

from collections.abc import Iterator, Sequence
from math import hypot, inf
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from nap_cli.records.dump import Json
from nap_cli.render.maps.captions import initials, map_title
from nap_cli.render.maps.layout import Points, layout_of
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.render.places import show_places

_WIDEST, _LONGEST_NAME = 80, 20
_MOST_WITH_BORDERS = 45  # with more places, the dots would hide the names
_OPEN_ROWS = 8  # labels go in from the top down, so the rows above these are as full as they get
_BRAILLE = 0x2800
_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row and column of a cell


class _Label(NamedTuple):
    text: Text
    row: int
    column: int

    @property
    def end(self) -> int:
        return self.column + self.text.cell_len


def show_map(page: Page, report: Json) -> None:
    places, letters = report["places"], initials(report["sides"])
    page.line(map_title(report), STRONG, hang=2)
    width = min(page.width, _WIDEST)
    texts = [_label(page, place, letters, report["around"]) for place in places]
    labels = dict(zip((one["id"] for one in places), _placed(places, texts, width), strict=True))
    is_small = len(places) <= _MOST_WITH_BORDERS
    dots = _border_dots(places, labels) if is_small else {}
    for line in _lines(list(labels.values()), dots, page.is_ascii):
        page.console.print(line, soft_wrap=True)
    key = [f"{letter} {side}" for side, letter in letters.items()]
    key += [f"numbers are {report['strength']}"] if letters else []
    key += ["* objective"] * any(one["objective"] for one in places)
    key += ["~sea~"] * any(one["sea"] for one in places)
    page.line("; ".join(key), hang=2)
    told = [one for one in places if report["around"] or one["forces"] or one["objective"]]
    show_places(page, told)
    if not is_small:
        page.line("nap map PLACE shows the borders, and nap map --svg FILE the whole picture.")


def _label(page: Page, place: Json, letters: dict[str, str], centre: str | None) -> Text:
    name = page.fit(place["name"])
    name = set_cell_size(name, _LONGEST_NAME) if cell_len(name) > _LONGEST_NAME else name
    name = f"~{name}~" if place["sea"] else name + "*" * bool(place["objective"])
    label = Text(name, STRONG if place["forces"] or place["id"] == centre else "")
    for side, letter in letters.items():
        if own := [piece["strength"] or 0 for piece in place["forces"] if piece["side"] == side]:
            label.append(page.fit(f" {letter}{sum(own) or ''}"), ACCENT)
    return label


def _placed(places: Sequence[Json], texts: list[Text], width: int) -> list[_Label]:
    """Each label as near its spot as it can be without touching another."""
    points = layout_of(places).points
    points = points - points.min(axis=0)
    across, down = points.max(axis=0).clip(1e-9)
    room = max(1, width - max(text.cell_len for text in texts))
    columns = min(room / across, 26)  # for a border of the usual length
    rows = min(max(columns / 2.3, 3.5), 5, max(12, len(places)) * 1.3 / down)
    spots: Points = points * (columns, rows) + ((width - columns * across) / 2, 0)
    gap = 2 if len(places) <= _MOST_WITH_BORDERS else 1
    taken: dict[int, list[_Label]] = {}
    placed = {}
    for index in np.argsort(spots[:, 1], kind="stable").tolist():
        x, y = spots[index].tolist()
        label = _nearest_free(texts[index], x, y, width, taken, gap)
        placed[index] = label
        taken.setdefault(label.row, []).append(label)
    return [placed[index] for index in range(len(texts))]


def _nearest_free(
    text: Text, x: float, y: float, width: int, taken: dict[int, list[_Label]], gap: int
) -> _Label:
    size = text.cell_len
    best, least = _Label(text, 0, 0), inf
    last = max([round(y), *taken])
    for row in range(max(0, round(y) - 3, last - _OPEN_ROWS), last + gap + 1):
        if 2 * abs(row - y) > least:
            continue
        near = [one for at in range(row - gap + 1, row + gap) for one in taken.get(at, ())]
        free = set(range(max(1, width - size + 1)))
        free.difference_update(*(range(one.column - size - gap, one.end + gap + 1) for one in near))
        for column in sorted(free):
            if (cost := hypot(column + size / 2 - x, 2.5 * (row - y))) < least:
                best, least = _Label(text, row, column), cost
    return best


def _border_dots(places: Sequence[Json], labels: dict[str, _Label]) -> dict[tuple[int, int], int]:
    """The dots of each cell, as the bits of a Braille letter."""
    dots: dict[tuple[int, int], int] = {}
    centres = {key: (one.column + one.end, 4 * one.row + 2) for key, one in labels.items()}
    for place in places:
        for other in place["neighbours"]:
            if other in labels and place["id"] < other:
                ends = np.array([centres[place["id"]], centres[other]])
                count = int(np.ptp(ends, axis=0).max()) + 1
                line = np.linspace(ends[0], ends[1], count).round().astype(int).tolist()
                for x, y in line[:: 3 if other in place["crossings"] else 1]:
                    cell = y // 4, x // 2
                    dots[cell] = dots.get(cell, 0) | _DOTS[y % 4][x % 2]
    return dots


def _lines(labels: list[_Label], dots: dict[tuple[int, int], int], plain: bool) -> Iterator[Text]:
    def between(row: int, start: int, end: int) -> str:
        cells = (dots.get((row, column), 0) for column in range(start, end))
        return "".join(
            " " if not bits else "." if plain else chr(_BRAILLE + bits) for bits in cells
        )

    for row in range(max(one.row for one in labels) + 1):
        line = Text()
        for label in sorted((one for one in labels if one.row == row), key=lambda one: one.column):
            line.append(between(row, line.cell_len, label.column), "dim")
            line.append(label.text)
        line.append(between(row, line.cell_len, _WIDEST), "dim")
        line.rstrip()
        if line or dots:
            yield line
