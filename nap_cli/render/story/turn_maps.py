"""The map of each turn: who holds what, the marches as arrows, and the battles where they fell."""

from collections.abc import Iterator, Sequence

from nap_cli.records.dump import Json
from nap_cli.render.maps.layout import MOST_PLACES
from nap_cli.render.maps.overlay import March, Overlay
from nap_cli.render.maps.svg import Atlas, map_figure
from nap_cli.render.markup import Markup


def turn_maps(chapters: Sequence[Json]) -> Iterator[Markup]:
    """A figure for each chapter, empty if it has no map. A side has one colour in them all.

    The last shows the whole map, and each of the others the part where anything happened.
    """
    reports = [chapter["map"] for chapter in chapters if chapter["map"]]
    sides = list(dict.fromkeys(side for report in reports for side in report["sides"]))
    is_shaded = any(map(_is_mostly_held, reports))
    atlas = Atlas("turn", brief=True)
    for earlier, chapter in zip([None, *chapters], chapters, strict=False):
        if (report := chapter["map"]) and len(report["places"]) <= MOST_PLACES:
            focus = [] if chapter is chapters[-1] else _active_places(chapter, earlier)
            overlay = _overlay(chapter, is_shaded)._replace(focus=focus)
            yield map_figure(atlas.svg(report | {"sides": sides}, overlay))
        else:
            yield Markup()


def _active_places(chapter: Json, earlier: Json | None) -> list[str]:
    """Those that were marched between, were fought over or changed hands."""
    active = [march[end] for march in chapter["marches"] for end in ("start", "end")]
    if earlier and earlier["map"]:
        held = {place["id"]: place["side"] for place in earlier["map"]["places"]}
        active += [
            one["id"] for one in chapter["map"]["places"] if one["side"] != held.get(one["id"])
        ]
    return [*active, *chapter["battles"]]


def _is_mostly_held(report: Json) -> bool:
    """Where sides hold only the objectives, their stars say so, and shading would say too much."""
    held = [bool(place["side"]) for place in report["places"] if not place["sea"]]
    return 2 * sum(held) > len(held)


def _overlay(chapter: Json, is_shaded: bool) -> Overlay:
    holders = {one["id"]: {one["side"]: 1} for one in chapter["map"]["places"] if one["side"]}
    return Overlay(
        holders=holders if is_shaded else {},
        battles=chapter["battles"],
        losses=chapter["losses"],
        marches=[March(**march) for march in chapter["marches"]],
    )
