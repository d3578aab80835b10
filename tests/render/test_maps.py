"""nap map, nap route and nap status NAME."""

import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
import shapely
from rich.cells import cell_len

from nap_cli.gamefile.load import load
from nap_cli.gamefile.places import map_report
from nap_cli.render.maps.overlay import Overlay
from nap_cli.render.maps.sheet import Sheet
from nap_cli.render.maps.svg import map_svg

MAPPED = [
    "coalition-1805",
    "danube-1809",
    "waterloo-1815",
    "saale-1806",
    "italy-1796",
    "cardless-1809",
]
SVG = "{http://www.w3.org/2000/svg}"


def boxes(picture):
    for group in ElementTree.fromstring(picture).findall(f"{SVG}g[@class='place']"):
        x, y, width, height = (float(group[0].get(key)) for key in ("x", "y", "width", "height"))
        yield group.find(f"{SVG}text").text, (x, y, x + width, y + height)


@pytest.mark.parametrize("name", MAPPED)
@pytest.mark.parametrize("coordinates", ["all", "some", "none"])
def test_every_place_is_drawn_and_no_label_covers_another(nap, name, coordinates):
    nap(f"new {name}")
    count = {"all": -1, "some": 5, "none": 0}[coordinates]
    nap.write(re.sub(r"(, )?coordinates: \[.*?\]", "", nap.game.read_text("utf-8"), count=count))
    places = nap.json("map")["places"]
    drawn = dict(boxes(nap("map --svg -")))
    assert list(drawn) == [place["name"] for place in places]
    for one, other in combinations(drawn.values(), 2):
        assert one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]
    text = nap("map")
    assert max(map(cell_len, text.splitlines())) <= 80
    assert all(place["name"][:20] in text for place in places)


def test_north_is_up_and_east_is_right(nap):
    nap("new coalition-1805")
    at = dict(boxes(nap("map --svg -")))
    assert at["Lisbon"][0] < at["Paris"][0] < at["Vienna"][0] < at["Moscow"][0]
    assert at["Stockholm"][1] < at["Berlin"][1] < at["Rome"][1] < at["Tripoli"][1]


def report_of(nap):
    return map_report(load(nap.game.read_text("utf-8"), "game"))


def test_britain_is_an_island_and_tints_none_of_france(nap):
    nap("new coalition-1805")
    places = report_of(nap)["places"]
    sheet = Sheet(places, 100, "")
    spots = {key: shapely.Point(spot) for key, spot in sheet.spots.items()}
    [britain] = [part for part in sheet.land.geoms if part.contains(spots["london"])]
    assert britain.contains(spots["scotland"])
    assert not any(britain.contains(spots[key]) for key in ("picardy", "ireland", "channel"))
    assert not sheet.land.contains(spots["north-sea"])
    cells = {places[number]["id"]: cell for number, cell in sheet.cells.items()}
    assert britain.buffer(1).contains(cells["london"])
    assert not britain.intersects(cells["picardy"])
    assert "Natural Earth" in nap("map --svg -")


@pytest.mark.parametrize(
    "moved",
    [
        lambda north, east: (north - 6, east - 92),  # America
        lambda north, east: (north, east - 36),  # all at sea
        lambda north, east: (100 * north, 70 * east),  # no degrees at all
    ],
)
def test_places_that_are_not_in_europe_get_no_coast(nap, moved):
    nap("new danube-1809")

    def written(found):
        return "coordinates: [{:.1f}, {:.1f}]".format(*moved(float(found[1]), float(found[2])))

    nap.write(re.sub(r"coordinates: \[(.*?), (.*?)\]", written, nap.game.read_text("utf-8")))
    picture = nap("map --svg -")
    assert "Natural Earth" not in picture
    at = dict(boxes(picture))
    assert at["Paris"][0] < at["Munich"][0] < at["Galicia"][0]
    assert at["Posen"][1] < at["Linz"][1] < at["Trieste"][1]


def test_a_grid_that_is_not_degrees_stays_square():
    corners = {"a": [500, 500], "b": [500, 900], "c": [900, 500]}
    place = {"sea": False, "neighbours": [], "crossings": {}}
    places = [place | {"id": key, "coordinates": at} for key, at in corners.items()]
    a, b, c = Sheet(places, 100, "").spots.values()
    assert b[0] - a[0] == pytest.approx(a[1] - c[1])


def label_of(picture, name):
    groups = ElementTree.fromstring(picture).findall(f"{SVG}g[@class='place']")
    texts = ([text.text for text in group.findall(f"{SVG}text")] for group in groups)
    return next(lines for lines in texts if lines[0] == name)


def test_an_objective_shows_its_points_and_its_holder(nap):
    nap("new danube-1809")
    points = nap.get("victory.objectives")
    picture = nap("map --svg -")
    assert f"{points['vienna']} points, Allies" in label_of(picture, "Vienna")
    assert f"{points['ratisbon']} points, French" in label_of(picture, "Ratisbon")


def test_an_overlay_gives_the_likeliest_holder_and_the_battles(nap):
    nap("new danube-1809")
    overlay = Overlay({"linz": {"French": 0.7, "Allies": 0.3}}, {"linz": 1.25}, "battles a game")
    picture = map_svg(report_of(nap), overlay=overlay)
    assert label_of(picture, "Linz")[:4] == [
        "Linz",
        f"{nap.get('victory.objectives.linz')} points",
        "French 70%",
        "1.25 battles a game",
    ]
    assert picture.count('class="battle"') == 1


def test_a_picture_is_cut_down_to_its_focus(nap):
    nap("new coalition-1805")
    picture = map_svg(report_of(nap), overlay=Overlay(focus=["vienna", "munich"]))
    left, top, width, height = map(float, ElementTree.fromstring(picture).get("viewBox").split())
    drawn = dict(boxes(picture))
    assert {"Vienna", "Munich"} < drawn.keys()
    assert not {"Lisbon", "Moscow"} & drawn.keys()
    assert all(left <= box[0] < box[2] <= left + width for box in drawn.values())
    assert all(top <= box[1] < box[3] <= top + height for box in drawn.values())


def test_a_crowd_on_one_spot_and_one_far_place_are_all_labelled(nap):
    crowd = "".join(f"  p{n}: {{coordinates: [48, 11]}}\n" for n in range(60))
    far = "  far: {coordinates: [9000, 9000]}\n  near: {coordinates: [48.001, 11]}\n"
    nap.write(f"format: 1\nrules: [campaign]\nregions:\n{crowd}{far}")
    picture = nap("map --svg -")
    assert len(dict(boxes(picture))) == 62
    assert int(ElementTree.fromstring(picture).get("width")) < 4000


def test_a_map_of_one_place_or_of_places_on_one_spot(nap):
    for regions in (
        "{a: {}}",
        "{a: {}, b: {}}",
        "{a: {coordinates: [1, 1]}, b: {coordinates: [1, 1]}, c: {}}",
        "{a: {coordinates: [48, 11]}, b: {coordinates: [48, 11], adjacent: [a]}}",
        "{}\nseas: {a: {coordinates: [55, 3]}, b: {coordinates: [45, -5]}}",
        "{a: {coordinates: [26, -20]}, b: {coordinates: [65, 60]}}",
    ):
        nap.write(f"format: 1\nrules: [campaign]\nregions: {regions}\n")
        assert "A" in dict(boxes(nap("map --svg -")))
        assert "A" in nap("map")


def test_players_text_stays_text(ulm):
    name = '<script>&"[bold]'
    ulm(["set", "regions.swabia.name", name])
    assert name in dict(boxes(ulm("map --svg -")))
    assert name in ulm("map swabia")


def test_a_side_sees_only_its_own_view(nap):
    nap("new saale-1806")
    nap("play --auto --seed 1")
    nap("play --auto --seed 2")
    for drawn in nap("map --as prussia"), nap("map --as prussia --svg -"):
        assert "Brunswick" in drawn
        assert "Davout" not in drawn
    assert "not among" in nap.fails("status davout --as prussia", 2)
    assert "Davout" in nap("map --as umpire")


def test_a_picture_never_replaces_another_kind_of_file(ulm):
    assert "is a game" in ulm.fails("map --svg game.yaml")
    assert ulm("map --svg map.svg") == ulm("map --svg map.svg") == "Wrote map.svg.\n"


def test_a_game_with_no_map_says_so(nap):
    nap("new impulse-1805")
    assert "has no map" in nap.fails("map")


def test_a_route_is_the_shortest_and_goes_by_sea_only_where_it_must(nap):
    nap("new europe-1805")
    route = nap.json("route paris Baden")["route"]
    assert route == ["paris", "lorraine", "baden"]
    assert nap.json("route paris paris")["route"] == ["paris"]
    by_land = nap.json("route brittany asturias")
    assert not any(place["sea"] for place in by_land["places"])
    for here, there in pairwise(by_land["route"]):
        assert there in nap.json(f"status {here}")["neighbours"]
    assert "channel" in nap.json("route paris london")["route"]


def test_no_route_is_a_refusal(nap):
    nap.write("format: 1\nrules: [campaign]\nregions: {a: {}, b: {}}\n")
    assert "No way leads from A to B" in nap.fails("route a b")


def test_a_place_has_its_neighbours_whichever_side_named_them(ulm):
    assert ulm.get("regions.lorraine.adjacent") == ["baden"]
    assert sorted(ulm.json("status lorraine")["neighbours"]) == ["baden", "paris"]


def test_a_force_is_found_by_its_general_and_a_unit_within_an_army(ulm):
    assert ulm.json("status mack")["path"] == "forces.danube"
    ulm("new pratzen-1805 --force")
    assert ulm.json("status dragoons")["path"].endswith(".units.dragoons")


def test_a_march_may_name_just_its_destination(nap):
    nap("new danube-1809")
    nap("campaign activations france --seed 1")
    refused = nap.fails("campaign move davout paris")
    assert "The way there is by Swabia, Alsace, Lorraine and Paris: 4 regions" in refused
    assert nap.json("campaign move davout alsace --dice 6")["outcome"] == {
        "regions": 2,
        "to": "alsace",
    }


def test_a_corps_finds_its_own_way(nap):
    nap("new jena-1806")
    nap("set corps.davout.at erfurt")
    assert nap.json("corps move davout --to auerstedt --cards 5")["outcome"]["route"][0] == "weimar"
