"""A study's plots, as inline SVG. Sides differ in dash, mark and hatch as well as in colour."""

import io
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from textwrap import fill
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nap_cli.records.dump import Json
from nap_cli.render.markup import Markup, tag
from nap_cli.render.study.tables import NOBODY, REASONS
from nap_cli.render.words import harmless


class _Pen(NamedTuple):
    colour: str
    dash: str
    mark: str
    hatch: str


_PENS = (
    _Pen("#1f3f77", "-", "o", "///"),
    _Pen("#b4530a", "--", "s", "\\\\\\"),
    _Pen("#0b7355", "-.", "^", "|||"),
    _Pen("#7a3b86", ":", "D", "---"),
)
_DRAW = _Pen("#666666", ":", "x", "...")
_WIDTH = 4.4  # inches: on a phone its letters are still about 11 pixels high
_STYLE = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "nap",  # the same study gives the same file
    "text.parse_math": False,
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#dddddd",
    "hatch.linewidth": 0.4,
    "legend.frameon": False,
}
_LONGEST_LABEL = 60
_MOST_NAMED_CASES = 40


def endings_plot(study: Json, names: Mapping[str, str], prefix: str) -> Markup:
    """A bar for each winner, with thinner ones under it for how it won."""
    rows = []
    for winner in study["winners"]:
        side = winner["winner"]
        rows.append((names[side], winner, True))
        endings = (row for row in study["endings"] if row["winner"] == side)
        rows += [(REASONS.get(row["reason"], row["reason"]), row, False) for row in endings]

    def draw(axes: Axes) -> None:
        for at, (_, row, is_total) in enumerate(rows):
            pen, share = _pen(names, row["winner"]), row["probability"]
            axes.barh(
                at,
                share,
                0.75 if is_total else 0.45,
                color=_tint(pen, 0.35 if is_total else 0.15),
                edgecolor=pen.colour,
                hatch=pen.hatch if is_total else None,
                xerr=_reaches([row]),
                capsize=3,
            )
        axes.set_yticks(range(len(rows)), [_label(label, 19) for label, _, _ in rows])
        for label, (_, _, is_total) in zip(axes.get_yticklabels(), rows, strict=True):
            label.set(fontweight="bold" if is_total else "normal", fontsize=10 if is_total else 9)
        axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5), xlabel="Share of the games")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="x")

    return _drawn(draw, 0.7 + 0.4 * len(rows), "Who wins, and how", prefix)


def scores_plot(study: Json, names: Mapping[str, str], prefix: str) -> Markup:
    def draw(axes: Axes) -> None:
        for side in study["sides"]:
            pen, rows = _pen(names, side), [row for row in study["scores"] if row["side"] == side]
            turns, low, median, high = (
                [row[key] for row in rows] for key in ("turn", "low", "median", "high")
            )
            axes.fill_between(turns, low, high, color=pen.colour, alpha=0.08)
            edge = _tint(pen, 0.55)
            axes.fill_between(turns, low, high, facecolor="none", edgecolor=edge, hatch=pen.hatch)
            mark = pen.mark if len(turns) <= _MOST_NAMED_CASES else ""
            axes.plot(turns, median, color=pen.colour, linestyle=pen.dash, marker=mark, ms=4)
        _legend(axes, axes.lines, [names[side] for side in study["sides"]])
        axes.set(xlabel="End of turn", ylabel="Score")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.grid(axis="y")

    return _drawn(draw, 3.3, "The score by turn", prefix)


def sweep_plot(
    cases: Sequence[tuple[object, Json]], axis: str, names: Mapping[str, str], prefix: str
) -> Markup:
    """Each side's share at each value. Numbers run across; any other values are rows."""
    values = [value for value, _ in cases]
    numbers = [value for value in values if type(value) is int]
    across = len(numbers) == len(values)
    spots = numbers if across else list(range(len(cases)))
    ordered = sorted(zip(spots, (study for _, study in cases), strict=True), key=lambda p: p[0])
    sides = list(cases[0][1]["sides"])
    # The sides stand a little apart, so that no interval hides another.
    nudge = (max(spots) - min(spots)) / 120 if across else 0.6 / len(sides)

    def draw(axes: Axes) -> None:
        handles = []
        for number, side in enumerate(sides):
            pen, rows = _pen(names, side), [study["winners"][number] for _, study in ordered]
            at = [spot + nudge * (number - (len(sides) - 1) / 2) for spot, _ in ordered]
            shares = [row["probability"] for row in rows]
            handles.append(
                axes.errorbar(
                    *(
                        (at, shares, _reaches(rows))
                        if across
                        else (shares, at, None, _reaches(rows))
                    ),
                    color=pen.colour,
                    linestyle=pen.dash if across else "none",
                    marker=pen.mark,
                    ms=4,
                    elinewidth=0.8,
                )
            )
        _legend(axes, handles, [names[side] for side in sides])
        (axes.yaxis if across else axes.xaxis).set_major_formatter(PercentFormatter(1))
        (axes.axhline if across else axes.axvline)(1 / len(sides), color="#888888", linewidth=0.8)
        if across:
            axes.set(ylim=(-0.02, 1.02), ylabel="Games won", xlabel=_label(axis, 45))
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        else:
            axes.set(xlim=(-0.02, 1.02), ylim=(len(cases) - 0.5, -0.5), xlabel="Games won")
            step = 1 + len(cases) // (_MOST_NAMED_CASES + 1)
            axes.set_yticks(spots[::step], [_label(str(value), 19) for value in values[::step]])

    height = 3.3 if across else 1.2 + 0.45 * min(len(cases), _MOST_NAMED_CASES)
    return _drawn(draw, height, f"Who wins, by {axis}", prefix)


def _pen(names: Mapping[str, str], side: str) -> _Pen:
    return _DRAW if side == NOBODY else _PENS[list(names).index(side) % len(_PENS)]


def _tint(pen: _Pen, strength: float) -> tuple[float, float, float]:
    """Its colour on white. A hatching would not show over the same colour made transparent."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(pen.colour))
    return red, green, blue


def _reaches(rows: Sequence[Json]) -> list[list[float]]:
    return [[abs(row[end] - row["probability"]) for row in rows] for end in ("low", "high")]


def _label(text: str, width: int) -> str:
    text = re.sub("[\ufffe\uffff]", "", harmless(text))
    return fill(text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}…", width)


def _legend(axes: Axes, handles: Sequence[Any], labels: Sequence[str]) -> None:
    shown = [_label(label, 20) for label in labels]
    axes.figure.legend(list(handles), shown, loc="outside upper center", ncols=2, handlelength=3)


def _drawn(draw: Callable[[Axes], None], height: float, title: str, prefix: str) -> Markup:
    """`prefix` keeps its ids apart from those of the other pictures on the page."""
    text = io.StringIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()  # whatever the user's own matplotlibrc says
        matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the letters
        figure = Figure((_WIDTH, height), layout="constrained")
        draw(figure.subplots())
        figure.savefig(text, format="svg", metadata=dict.fromkeys(_METADATA))
    box, body = re.findall(r'(?s)<svg [^>]*viewBox="([^"]+)"[^>]*>(.*)</svg>', text.getvalue())[0]
    # Its style sheet would reach the whole page, and its tags must not share ids with another's.
    body = re.sub(r"(?s)<style.*?</style>", "", body).replace("<use xlink:href", "<use href")
    body = re.sub(r"<[^>]*>", lambda found: _OWN_ID.sub(rf"\g<0>{prefix}", found[0]), body)
    return tag("svg", tag("title", title), Markup(body), viewBox=box, role="img", class_="chart")


_METADATA = ("Creator", "Date", "Format", "Type")
_OWN_ID = re.compile(r' id="|url\(#| href="#')
