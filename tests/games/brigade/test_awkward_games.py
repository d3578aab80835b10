"""Routes as people say them, and rosters that are only partly kept."""

import pytest

from tests.support import outcome, ruling


@pytest.fixture
def game(nap):
    nap("new pratzen-1805")
    return nap


@pytest.mark.parametrize(
    "route",
    [
        "10cm open and 5cm rough",
        "open for 10cm, and then into the woods",
        "10cm in the open, then 5cm in woods",
        "10 cm on the road; up the steep slope",
    ],
)
def test_a_route_however_it_is_said(route):
    assert outcome("brigade.move", {"rate": 20, "route": route})["distance"] == 15


def test_a_route_assumes_no_other_ground(nap):
    assert "terrain open" not in nap("brigade move --route '10cm open, then rough'")
    assert ruling("brigade.move")["facts"]["terrain"] == "open"


@pytest.mark.parametrize("way", ["--route open", "--terrain open"])
def test_the_ground_that_a_unit_leaves_slows_it_until_it_is_clear(game, way):
    # 3 cm at half rate costs 6 of its 15.
    assert game.json(f"brigade move fanagoria {way} --depth 3 -n")["outcome"]["distance"] == 12
    assert "stands in heights" in game(f"brigade move fanagoria {way} -n")
    assert "stands in" not in game("brigade move fanagoria --route '1cm heights, open' -n")


def test_a_charge_takes_its_ground_from_the_ends_of_its_route():
    found = outcome("brigade.charge", {"route": "5cm open, 2cm steep"})
    assert (found["charge_bonus"], found["defender_morale"]) == (False, 1)
    found = outcome("brigade.charge", {"route": "2cm steep, 5cm open"})
    assert (found["charge_bonus"], found["defender_morale"]) == (True, 0)


def test_foot_skirmishers_are_infantry_on_a_slope_and_in_a_village():
    found = outcome(
        "brigade.charge", {"troops": "skirmishers", "target": "skirmishers", "into": "steep"}
    )
    assert (found["charge_bonus"], found["defender_morale"]) == (False, 1)
    facts = {"troops": "skirmishers", "melee": True, "built_up": True}
    assert outcome("brigade.interpenetrate", facts)["allowed"]


def test_nobody_charges_a_brigade_of_his_own_nation(game):
    game.edit("nation: austria", "nation: Russia")
    assert "friends" in game.fails("brigade charge fanagoria salzburg")


def test_recruits_who_fail_are_barred_only_from_line(game):
    game("brigade recruits kerpen --dice 1")
    game("brigade change-formation kerpen --to square")
    assert "waits a turn" in game.fails("brigade change-formation kerpen --to line")


def test_cavalry_placed_in_rough_is_unformed(game):
    game.edit("rate: 12in", "in: vineyard")
    assert game.json("status")["brigade"]["unformed"] == ["dragoons"]
    game.edit("in: vineyard", "in: vineyard, road: true")
    assert game.json("status")["brigade"]["unformed"] == []


def test_a_brigade_needs_a_nation_only_to_deploy(game):
    game.edit("    nation: france\n", "")
    game("status")
    game("brigade charge ligne-14 kerpen")
    assert "--nation" in game.fails("brigade deploy thiebault", 2)
    assert game.json("brigade deploy thiebault --nation france")["outcome"]["legal"]


def test_a_piece_may_have_small_words_in_its_name_but_not_a_class_for_one(game):
    game.edit("ponds: difficult", "The High Ground: steep")
    report = game.json("brigade move ligne-36 --route '5cm open, then the high ground'")
    assert report["outcome"]["ends_in"] == "The High Ground"
    game.edit("goldbach: obstacle", "rough: open")
    assert "class of ground" in game.fails("status")


def test_no_warning_where_the_next_ground_is_as_slow(game):
    assert "stands in" not in game("brigade move salzburg --terrain rough")
