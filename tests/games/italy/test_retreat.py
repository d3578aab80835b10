from fractions import Fraction

import pytest

from nap_cli.errors import Refusal
from tests.support import odds, outcome, ruling

FOOT, HORSE = {"infantry": 4}, {"cavalry": 1}


def retreat(nap, loser, flags=""):
    return nap.json(f"italy retreat c --loser {loser} {flags}")["outcome"]


def test_an_attacker_goes_back_with_its_leaders(board):
    nap = board({"u": "c, from: f", "m": "c, rank: 2"}, {"x": "c"})
    assert "goes back the way it came" in nap.fails("italy retreat c --loser france --to b")
    retreat(nap, "france")
    assert (nap.get("units.u.at"), nap.get("leaders.m.at")) == ("f", "f")
    assert "already moved" in nap.fails("italy move u --to e")


@pytest.mark.parametrize(("flags", "to"), [("", "b"), ("--to f", "f")])
def test_an_attacker_from_several_areas_chooses_one_for_all(board, flags, to):
    nap = board({"u": "c, from: f", "v": "c, from: b"}, {"x": "c"})
    retreat(nap, "france", flags)
    assert {nap.get("units.u.at"), nap.get("units.v.at")} == {to}


def test_a_defender_must_go_towards_supply(board):
    nap = board({"u": "c, from: b"}, {"x": "c"})
    assert "attacker came from there" in nap.fails("italy retreat c --loser austria --to b")
    assert "towards supply" in nap.fails("italy retreat c --loser austria --to f")
    assert retreat(nap, "austria")["to"] == "d"


def test_a_free_area_comes_before_supply(board):
    nap = board({"u": "c, from: b", "v": "d"}, {"x": "c"})
    assert retreat(nap, "austria", "--dice ''")["to"] == "f"


def test_a_defender_never_goes_where_the_attacker_came_from(board):
    nap = board({"u": "c, from: d"}, {"x": "c"})
    assert retreat(nap, "austria", "-n --to f")["to"] == "f"
    assert retreat(nap, "austria", "-n --to b")["to"] == "b"
    assert retreat(nap, "austria", "--to d --force")["to"] == "d"


def test_with_no_free_area_it_goes_on_towards_supply(board):
    nap = board({"u": "c, from: b", "v": "d", "w": "f"}, {"x": "c"})
    result = retreat(nap, "austria", "--dice 4")
    assert (result["to"], nap.get("units.x.hits")) == ("vienna", 2)


def test_each_enemy_area_costs_a_roll(board):
    french = {"u": "c, from: d", "v": "c, from: b", "w": "f", "y": "e", "z": "mantua"}
    nap = board(french, {"x": "c"})
    result = retreat(nap, "austria", "--dice 1,4")
    assert (result["to"], result["hits"]) == ("g", 3)


def test_an_attacker_whose_way_back_is_held_goes_through(board):
    nap = board({"u": "c, from: b"}, {"x": "c", "y": "b"})
    assert retreat(nap, "france", "--dice 1")["to"] == "a"


def test_those_rolls_are_unmodified_on_column_six():
    report = ruling("italy.retreat", {"enemy_areas": 1}, [3], modifiers=["+3"])
    assert "Row 3, column 6+: 1" in [step["label"] for step in report["steps"]]
    chances = odds("italy.retreat", {"enemy_areas": 1}, "hits")
    assert chances == {1: Fraction(1, 2), 2: Fraction(1, 3), 3: Fraction(1, 6)}


def test_enemy_leaders_alone_are_overrun(board):
    french = {"u": "c, from: b", "far": "paris", "m": "d, rank: 2"}
    nap = board(french, {"x": "c"})
    assert retreat(nap, "austria")["to"] == "d"
    assert nap.get("leaders.m.at") == "c"
    nap = board(french, {"x": "c"}, top="house_rules: {italy.leaders_escape: false}")
    retreat(nap, "austria")
    assert nap.get("leaders") == {}


def test_a_garrison_that_must_retreat_is_eliminated(board):
    nap = board({"u": "c, from: b"}, {"x": "c", "w": "c, garrison: true"})
    retreat(nap, "austria")
    assert list(nap.get("units")) == ["u", "x"]


def test_a_garrison_outlasts_a_failed_relief(board):
    austria = {"x": "mantua, infantry: 1, from: f", "w": "mantua, infantry: 9, garrison: true"}
    nap = board({"u": "mantua, infantry: 9"}, austria, top="initiative: france\nactive: austria")
    assert nap.json("status")["combats_due"] == ["mantua"]
    nap("italy combat mantua --dice 1,1,1,1")
    nap("italy retreat mantua")
    assert (nap.get("units.x.at"), nap.get("units.w.at")) == ("f", "mantua")
    assert nap.json("status")["combats_due"] == []


def test_with_no_road_out_the_units_are_lost(board):
    nap = board({"u": "g, from: mantua"}, {"x": "g", "p": "g, rank: 2", "y": "d"})
    nap("italy retreat g --loser austria")
    assert (list(nap.get("units")), nap.get("leaders.p.at")) == (["u", "y"], "d")


def test_pursuit_needs_more_cavalry_and_rolls_on_the_difference():
    assert outcome("italy.pursuit", {"cavalry": 1, "units": [HORSE]}, [])["hits"] == 0
    assert outcome("italy.pursuit", {"cavalry": 2, "units": [HORSE]}, [6])["hits"] == 1
    assert outcome("italy.pursuit", {"cavalry": 4, "units": [HORSE]}, [6])["hits"] == 2
    facts = {"cavalry": 2, "units": [HORSE]}
    assert outcome("italy.pursuit", facts, [5], modifiers=["+1"])["hits"] == 1


def test_the_loser_places_hits_on_cavalry_first():
    facts = {"cavalry": 9, "units": [FOOT, HORSE | {"hits": 2}, FOOT]}
    result = outcome("italy.pursuit", facts, [6], choices={"hit_on": 3})
    assert result["loser"] == {"hits": [0, 4, 1], "eliminated": 1}
    with pytest.raises(Refusal):
        outcome(
            "italy.pursuit", facts | {"units": [FOOT, HORSE, HORSE]}, [6], choices={"hit_on": 1}
        )


def test_a_pursuit_follows_the_retreat_once_and_may_be_given_up(board):
    nap = board({"u": "c, cavalry: 3, from: b"}, {"x": "c, infantry: 2", "y": "d, cavalry: 9"})
    assert "No pursuit" in nap.fails("italy pursuit c")
    retreat(nap, "austria")
    assert nap.json("status")["due"][0] == "nap italy pursuit c"
    nap("italy pursuit c --dice 6")
    assert (nap.get("units.x.hits"), nap.get("units.y.hits")) == (2, 0)
    assert "No pursuit" in nap.fails("italy pursuit c")
    nap("undo")
    nap("italy pass")
    assert "No pursuit" in nap.fails("italy pursuit c")
