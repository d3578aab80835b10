"""Places, routes and one thing of a game, in words."""

from collections.abc import Sequence
from itertools import pairwise

from nap_cli.gamefile.change_words import record_text
from nap_cli.records.dump import Json
from nap_cli.render.maps.captions import features, forces_text, objective_text
from nap_cli.render.page import ACCENT, STRONG, Page
from nap_cli.render.words import shown
from nap_cli.text.english import counted

_ON_THE_MAP = ("name", "adjacent", "roads", "across_river", "ports", "coordinates")


def show_places(page: Page, places: Sequence[Json]) -> None:
    width = min(max((len(place["name"]) for place in places), default=0) + 2, 22)
    for place in places:
        parts = ", ".join(features(place)), objective_text(place), forces_text(place)
        text = ". ".join(part[0].upper() + part[1:] for part in parts if part)
        page.entry(place["name"], text, ACCENT, key_width=width)


def show_route(page: Page, report: Json) -> None:
    places = report["places"]
    ends = f"{places[0]['name']} to {places[-1]['name']}"
    page.line(f"{ends}: {counted(report['steps'], 'step')}", STRONG, hang=2)
    show_places(page, [places[0], *(_reached(*pair) for pair in pairwise(places))])


def _reached(start: Json, place: Json) -> Json:
    """The place, with the kind of border that leads there among its marks."""
    kind = start["crossings"].get(place["id"])
    return place | {"marks": [*place["marks"], f"by {kind}"]} if kind else place


def show_one(page: Page, report: Json) -> None:
    """The report of `nap status NAME`."""
    page.line(f"{report['name']} ({report['path']})", STRONG, hang=2)
    rows = {key.lower(): shown(value) for key, value in report.get("status", {}).items()}
    for key, value in report["entry"].items():
        if key not in _ON_THE_MAP:
            rows[key.replace("_", " ")] = _entry_text(value)
    if "neighbours" in report:
        rows |= {"objective": objective_text(report), "forces": forces_text(report)}
    width = min(max(map(len, rows), default=0) + 2, 22)
    for key, text in rows.items():
        if text:
            page.entry(key.capitalize(), text, ACCENT, key_width=width)
    here = report.get("place") or report
    if report.get("place"):
        page.line("Stands in", STRONG)
        show_places(page, [here])
    if report.get("nearby"):
        page.line("Next to", STRONG)
        show_places(page, [_reached(here, place) for place in report["nearby"]])


def _entry_text(value: object) -> str:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return "; ".join(map(record_text, value))
    return shown(value)
