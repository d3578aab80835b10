"""The sides' scores turn by turn, as a chart whose lines differ in dash as well as colour."""

from collections.abc import Sequence

from nap_cli.records.dump import Json
from nap_cli.render.markup import Markup, tag
from nap_cli.render.story.words import chapter_title

_WIDTH, _HEIGHT, _LEFT, _TOP, _FOOT = 420, 210, 34, 12, 30
_PENS = (("#1f3f77", None), ("#b4530a", "8 4"), ("#0b7355", "2 4"), ("#7a3b86", "10 3 2 3"))
_MOST_TICKS = 12


def score_chart(chapters: Sequence[Json]) -> Markup:
    """Turns are numbered along the foot, and the key is under them."""
    sides = list(dict.fromkeys(side for chapter in chapters for side in chapter["scores"]))
    scores = [score for chapter in chapters for score in chapter["scores"].values()]
    low, high = min(0, *scores), max(1, *scores)

    def x(turn: int) -> float:
        return _LEFT + (turn + 0.5) * (_WIDTH - _LEFT) / len(chapters)

    def y(score: int) -> float:
        return _TOP + (high - score) / (high - low) * (_HEIGHT - _TOP - _FOOT)

    parts = [tag("title", "The score at the end of each turn")]
    for level in dict.fromkeys([low, (low + high) // 2, high]):
        parts.append(tag("path", d=f"M{_LEFT} {y(level):.0f}H{_WIDTH}", stroke="#ccc"))
        parts.append(tag("text", str(level), x=_LEFT - 6, y=y(level) + 4, text_anchor="end"))
    for turn in range(0, len(chapters), -(-len(chapters) // _MOST_TICKS)):
        parts.append(tag("text", str(turn + 1), x=x(turn), y=_HEIGHT - 12, text_anchor="middle"))
    for number, side in enumerate(sides):
        colour, dash = _PENS[number % len(_PENS)]
        pen = {"stroke": colour, "stroke_width": 2.4, "stroke_dasharray": dash, "fill": "none"}
        known = [(turn, one) for turn, one in enumerate(chapters) if side in one["scores"]]
        points = " ".join(f"{x(turn):.0f},{y(one['scores'][side]):.0f}" for turn, one in known)
        parts.append(tag("polyline", points=points, **pen))
        for turn, one in known:
            tip = tag("title", f"{chapter_title(one)}: {side} {one['scores'][side]}")
            parts.append(
                tag("circle", tip, cx=x(turn), cy=y(one["scores"][side]), r=3, fill=colour)
            )
        row = _HEIGHT + 8 + 18 * number
        parts.append(tag("path", d=f"M{_LEFT} {row}h34", **pen))
        parts.append(tag("text", side, x=_LEFT + 42, y=row + 4))
    box = f"0 0 {_WIDTH} {_HEIGHT + 18 * len(sides) + 4}"
    return tag("svg", *parts, viewBox=box, font_size=12, role="img", class_="chart")
