"""A study as one web page, which needs no other file, no script and no network."""

from collections.abc import Iterator, Sequence

from nap_cli.records.dump import Json
from nap_cli.render.exports import remarks
from nap_cli.render.figures import UNMEASURED, Figure, Table, chance_of, comparison_table
from nap_cli.render.maps.layout import MOST_PLACES
from nap_cli.render.maps.overlay import Overlay
from nap_cli.render.maps.svg import FIGURE_CSS, map_figure, map_svg
from nap_cli.render.markup import Markup, tag
from nap_cli.render.study import plots, tables
from nap_cli.render.words import shown

_MOST_CASES_IN_FULL = 4
_HEAD = Markup(
    """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 1rem/1.45 Arial, sans-serif; color: #1a1a1a; background: #fff; max-width: 58rem;
  margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; line-height: 1.25 }
h2 { font-size: 1.25rem; border-top: 2px solid; padding-top: .8rem; margin-top: 2rem }
h2, h3 { break-after: avoid }
table { border-collapse: collapse; font-size: .85rem; margin: .7rem 0 }
th, td { text-align: left; vertical-align: bottom; padding: .15rem .7rem .15rem 0 }
thead { border-bottom: 1px solid }
footer { margin-top: 2rem; font-size: .85rem; color: #444 }
.wide { overflow-x: auto }
.wide td, .wide th { overflow-wrap: normal }
.wide th:first-child { overflow-wrap: anywhere; min-width: 4.5rem }
.wide .figure { text-align: right }
.wide tbody tr + tr { border-top: 1px solid #ddd }
svg.chart { display: block; width: 100%; max-width: 32rem; stroke-linejoin: round;
  break-inside: avoid }
@media print { .wide { overflow: visible } tr { break-inside: avoid } }
"""
    + FIGURE_CSS
    + "</style>"
)

_Case = tuple[str, Json]  # a heading, and its figures


def study_html(report: Json, drawn: Json | None) -> str:
    """`drawn` is the report of the game's map, if it has one."""
    cases = list(_cases(report))
    names = cases[0][1]["study"]["sides"] | {tables.NOBODY: "Nobody"}
    parts = [tag("h1", report["title"]), *_overview(report, cases, names)]
    for number, (heading, figures) in enumerate(_in_full(report, cases)):
        body = _in_depth(figures, names, drawn, f"s{number}-", "h3" if heading else "h2")
        parts.append(tag("section", tag("h2", heading) if heading else "", *body))
    notes = [
        note for note in remarks(report | {"stand_ins": [], "even": None}) if note != UNMEASURED
    ]
    if stand_ins := dict.fromkeys(mark["label"] for mark in report["stand_ins"]):
        notes.append(f"These figures rest on stand-ins: {'; '.join(stand_ins)}.")
    parts.append(tag("footer", *(tag("p", line) for line in notes)))
    head = tag("head", _HEAD, tag("title", report["title"]))
    return f"<!doctype html>\n{tag('html', head, tag('body', *parts), lang='en')}\n"


def _cases(report: Json) -> Iterator[_Case]:
    for case in report.get("sweep", [report]):
        words = [f"{name} = {shown(value)}" for name, value in case.get("values", {}).items()]
        if "compare" in case:
            yield ", ".join([*words, "rules in force"]), case
            yield ", ".join([*words, "compared rules"]), case | case["compare"]
        elif "study" in case:
            yield ", ".join(words), case


def _in_full(report: Json, cases: Sequence[_Case]) -> Sequence[_Case]:
    """The even value; else every case of a short sweep, or the ends of a long one."""
    if (even := report.get("even")) and even["value"] is not None:
        return [case for case in cases if case[1]["values"][even["path"]] == even["value"]]
    return cases if len(cases) <= _MOST_CASES_IN_FULL else [cases[0], cases[-1]]


def _overview(report: Json, cases: Sequence[_Case], names: dict[str, str]) -> Iterator[Markup]:
    if "sweep" not in report and "compare" not in report:
        return
    varied = report.get("vary", [])
    by_value = len(varied) == 1 and "compared_rules" not in report
    axis = ", ".join(varied) or "the rules"
    yield tag("h2", f"Who wins, by {axis}")
    if "even" in report:
        yield from (tag("p", line) for line in tables.even_lines(report))
    points = [
        (case["values"][axis] if by_value else heading, case["study"]) for heading, case in cases
    ]
    yield plots.sweep_plot(points, axis, names, "sweep-")
    sides = list(cases[0][1]["study"]["sides"])
    rows = [
        [value, case["runs"], *map(chance_of, study["winners"][: len(sides)])]
        for (value, study), (_, case) in zip(points, cases, strict=True)
    ]
    yield _table(Table([axis if by_value else "", "games", *map(names.__getitem__, sides)], rows))
    if "compare" in report:
        yield _table(comparison_table(report))


def _in_depth(
    figures: Json, names: dict[str, str], drawn: Json | None, prefix: str, level: str
) -> Iterator[Markup]:
    study, games = figures["study"], figures["runs"]
    shares = (f"{names[row['winner']]} {chance_of(row)}" for row in study["winners"])
    yield tag(level, "Who wins, and why")
    yield tag("p", f"Of {games:,} games: {', '.join(shares)}. Every interval is 95%.")
    yield plots.endings_plot(study, names, f"{prefix}endings-")
    yield _table(tables.endings_table(study, names))
    if study["scores"]:
        yield tag(level, "The score by turn")
        yield tag("p", _ON_SCORES)
        yield plots.scores_plot(study, names, f"{prefix}scores-")
    if drawn and len(drawn["places"]) <= MOST_PLACES:
        yield tag(level, "Who holds what, and where the battles fall")
        yield tag("p", _ON_THE_MAP)
        yield map_figure(_map(study, games, drawn, f"{prefix}map-"))
    if study["places"]:
        yield tag(level, "The places that decide it")
        yield tag("p", _ON_PLACES)
        yield _table(tables.places_table(study["places"], names))
    yield tag(level, "Battles and losses")
    means = tables.means_table(study), tables.battles_table(study)
    yield from (_table(table) for table in means if table.rows)
    if any(mean.low is None for table in means for _, mean in table.rows):
        yield tag("p", UNMEASURED)


_ON_SCORES = (
    "Each line is the median, and its band holds the middle 80% of the games. "
    "A game that has ended keeps its last score."
)
_ON_THE_MAP = (
    "Each objective and capital is shaded by the side that most often holds it at the end. "
    "The battles are those of an average game."
)
_ON_PLACES = (
    "First come those whose holder at the end says most about the winner. A side may hold a place "
    "because it is winning, so vary the scenario to test a cause. The turn is the median of the "
    "games in which the place changed hands."
)


def _map(study: Json, games: int, drawn: Json, prefix: str) -> Markup:
    sides, key_places = study["sides"], {row["place"]: row for row in study["places"]}
    holders = {
        at: {sides[one["side"]]: one["probability"] for one in row["held"] if one["side"] in sides}
        for at, row in key_places.items()
    }
    battles = {row["place"]: row["mean"] for row in study["battles_at"]}
    places = []
    for place in drawn["places"]:
        points = key_places.get(place["id"], {}).get("points")
        objective = None if points is None else {"points": points, "held_by": None}
        places.append(place | {"forces": [], "objective": objective})
    ended = {"turn": f"at the end of {games:,} games", "sides": [*sides.values()], "places": places}
    return map_svg(drawn | ended, prefix, Overlay(holders, battles, "battles"))


def _table(table: Table) -> Markup:
    kinds = [
        "figure" if any(isinstance(cell, Figure | int) for cell in column) else None
        for column in zip(*table.rows, strict=True)
    ]

    def line(cell_tag: str, cells: Sequence[object]) -> Markup:
        texts = (str(cell) if isinstance(cell, Figure) else shown(cell) for cell in cells)
        pairs = zip(texts, kinds, strict=True)
        return tag("tr", *(tag(cell_tag, text, class_=kind) for text, kind in pairs))

    body = tag("tbody", *(line("td", row) for row in table.rows))
    whole = tag("table", tag("thead", line("th", table.columns)), body)
    return tag("div", whole, class_="wide", tabindex=0)
