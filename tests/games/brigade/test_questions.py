from fractions import Fraction

import pytest

from nap_cli.errors import FactError
from nap_cli.games.brigade.routes import Route
from tests.support import odds, outcome, ruling


def move(**facts):
    return outcome("brigade.move", {"rate": 20} | facts)


@pytest.mark.parametrize(
    ("features", "distance"),
    [
        ("open field road gentle-hill brook hedge", 20),
        ("rough village light-woods orchard small-river deep-stream high-hill steep-hill", 10),
        ("obstacle fence wall stream", 10),
    ],
)
def test_features_are_classed(features, distance):
    assert {move(terrain=feature)["distance"] for feature in features.split()} == {distance}


# The distance at a rate of 20, then u if it is unformed and t if a test is due.
@pytest.mark.parametrize(
    ("facts", "rough", "steep", "obstacle", "difficult"),
    [
        ({}, "10", "10", "10", "0"),
        ({"formation": "square"}, "10", "10", "10", "0"),
        ({"formation": "column"}, "10", "20t", "10", "0"),
        ({"formation": "open-order"}, "10", "20t", "10", "0"),
        ({"formation": "column", "morale": "retreating"}, "20", "20", "20", "0"),
        ({"morale": "routing"}, "20", "20", "20", "0"),
        ({"troops": "skirmishers"}, "20", "20", "20", "10"),
        ({"troops": "general"}, "20", "20", "20", "10"),
        ({"troops": "cavalry", "formation": "column"}, "10u", "10u", "10", "0"),
        ({"troops": "cossacks"}, "10", "10", "10", "0"),
        ({"troops": "mounted-skirmishers"}, "10", "10", "10", "0"),
        ({"troops": "battalion-gun", "formation": "column"}, "10", "20t", "10", "0"),
        ({"troops": "artillery", "formation": "limbered"}, "0", "0", "10", "0"),
        ({"troops": "artillery", "road": True}, "0", "0", "20", "0"),
        ({"troops": "artillery", "formation": "limbered", "road": True}, "20", "20", "20", "20"),
        ({"troops": "cavalry", "road": True}, "20", "20", "20", "20"),
    ],
)
def test_what_each_ground_does(facts, rough, steep, obstacle, difficult):
    expected = {"rough": rough, "steep": steep, "obstacle": obstacle, "difficult": difficult}
    for terrain, cell in expected.items():
        found = move(terrain=terrain, **facts)
        assert f"{found['distance']}{'u' * found['unformed']}{'t' * found['test']}" == cell
        assert found["allowed"] == (cell != "0")


def test_rates_and_difficult_ground_are_stand_ins_only_where_used():
    def used(**facts):
        return [mark["path"] for mark in ruling("brigade.move", facts)["stand_ins"]]

    assert used(rate=9, terrain="rough") == []
    assert used(terrain="difficult") == ["brigade.move.rates", "brigade.move.difficult"]


@pytest.mark.parametrize(
    ("route", "distance", "arrives"),
    [
        ("10cm open, then rough", 15, True),
        ("12,5cm open,then rough", 16.25, True),
        ("4 rough; 20 open", 16, False),
        ("10cm open, 5cm rough", 15, True),
        ("10cm open, 5.1cm rough", 15, False),
        ("2cm open, 3cm rough", 5, True),
        ("open 5 in and then the woods", 16.35, True),
        ("2bw rough by road, then rough", 14, True),
        ("0cm open, then rough", 10, True),
    ],
)
def test_mixed_ground(route, distance, arrives):
    found = move(route=route)
    assert (found["distance"], found["arrives"]) == (distance, arrives)
    assert Route.parse(Route.parse(route).plain()) == Route.parse(route)


def test_the_answer_is_in_the_rates_unit():
    found = move(rate='12"', route="10.16cm open, then rough")
    assert (found["distance"], found["unit"]) == (8, "in")


def test_a_unit_is_in_rough_as_soon_as_any_part_is():
    assert not move(troops="cavalry", route="20 open, then rough")["unformed"]
    assert move(troops="cavalry", route="19.9 open, then rough")["unformed"]


def test_an_obstacle_slows_a_unit_until_all_of_it_is_clear():
    assert move(route="5 open, 1 wall, open")["distance"] == 19
    assert move(route="5 open, 1 wall, open", depth="3cm")["distance"] == 16
    assert move(route="5 open, 0 fence, open", depth="3cm")["distance"] == 17


def test_a_unit_stops_at_ground_that_it_may_not_enter_unless_forced():
    guns = {"troops": "artillery", "rate": 20, "route": "6 open, then rough"}
    found = outcome("brigade.move", guns)
    assert (found["distance"], found["arrives"], found["ends_in"]) == (6, False, "open")
    forced = ruling("brigade.move", guns, force=True)
    assert (forced["outcome"]["distance"], len(forced["overruled"])) == (13, 1)


@pytest.mark.parametrize(
    ("facts", "fault"),
    [
        ({"route": "10cm open, then ruogh"}, "Did you mean rough"),
        ({"route": "open, then rough"}, "only the last leg"),
        ({"route": "-3cm open"}, "a length and a ground"),
        ({"route": " , "}, "legs such as"),
        ({"route": "3 open", "terrain": "rough"}, "not both"),
    ],
)
def test_a_bad_route_is_explained(facts, fault):
    with pytest.raises(FactError, match=fault):
        move(**facts)


@pytest.mark.parametrize(
    ("facts", "allowed", "bonus", "morale"),
    [
        ({"troops": "cavalry"}, True, True, 0),
        ({"troops": "cavalry", "from": "rough"}, False, False, 0),
        ({"troops": "cavalry", "into": "steep"}, False, False, 0),
        ({"troops": "cavalry", "route": "3 open, 1 wood, 3 open"}, False, False, 0),
        ({"troops": "cavalry", "route": "3 open, 1 wall, 3 open"}, True, True, 0),
        ({"troops": "cossacks"}, True, True, 0),
        ({"troops": "cossacks", "from": "rough"}, True, False, 0),
        ({"troops": "mounted-skirmishers", "into": "rough"}, True, False, 0),
        ({"troops": "cossacks", "into": "village"}, False, False, 0),
        ({"into": "village"}, True, True, 0),
        ({"into": "difficult"}, False, False, 0),
        ({"into": "steep"}, True, False, 1),
        ({"into": "steep", "target": "artillery"}, True, False, 0),
        ({"from": "steep", "into": "steep", "uphill": False}, True, True, 0),
        ({"uphill": True}, True, False, 0),
        ({"rate": 10, "route": "6 open, 2 rough"}, True, True, 0),
        ({"rate": 10, "route": "6 open, 2.1 rough"}, False, False, 0),
        ({"troops": "artillery"}, False, False, 0),
    ],
)
def test_charges(facts, allowed, bonus, morale):
    found = outcome("brigade.charge", facts)
    assert (found["allowed"], found["charge_bonus"]) == (allowed, bonus)
    assert found["defender_morale"] == morale


def test_a_no_gives_every_reason(nap):
    printed = nap("brigade charge --troops cavalry --from wood --into village")
    assert "No. Cavalry cannot charge from rough" in printed
    assert "No. Cavalry cannot charge into built-up" in printed


@pytest.mark.parametrize(
    ("facts", "time"),
    [
        ({}, 1),
        ({"terrain": "rough"}, 2),
        ({"terrain": "obstacle"}, 1),
        ({"terrain": "rough", "troops": "artillery"}, 0),
        ({"terrain": "rough", "troops": "battalion-gun"}, 2),
        ({"to": "limbered"}, 0),
    ],
)
def test_changes_of_formation(facts, time):
    found = outcome("brigade.change-formation", facts)
    assert (found["allowed"], found["time"]) == (time > 0, time)


def test_recruits_are_unformed_on_a_one_when_they_form_line():
    assert [outcome("brigade.recruits", {}, [die])["unformed"] for die in (1, 2)] == [True, False]
    assert odds("brigade.change-formation", {"recruits": True}, "unformed")[True] == Fraction(1, 6)
    assert odds("brigade.change-formation", {"recruits": True, "to": "square"}, "unformed") == {
        False: 1
    }


def test_the_formation_test_is_a_stand_in_that_routing_units_skip():
    report = ruling("brigade.formation-test", {}, [2])
    assert report["outcome"]["unformed"]
    assert report["stand_ins"]
    assert not outcome("brigade.formation-test", {}, [3])["unformed"]
    assert not outcome("brigade.formation-test", {"morale": "routing"}, [])["tested"]


HORSE = {"troops": "cavalry", "melee": True}


@pytest.mark.parametrize(
    ("facts", "holds"),
    [
        (HORSE, "allowed unformed"),
        (HORSE | {"ranks": 3}, ""),
        (HORSE | {"friend_ranks": 3}, ""),
        (HORSE | {"formation": "column"}, ""),
        (HORSE | {"friend_formation": "column"}, ""),
        (HORSE | {"friend": "infantry"}, ""),
        ({"melee": True, "built_up": True}, "allowed unformed"),
        ({"melee": True}, ""),
        ({"morale": "retreating"}, "allowed friend_unformed"),
        ({"morale": "routing", "ends_inside": True}, "allowed friend_unformed goes_on"),
        ({"friend_morale": "routing"}, "allowed"),
        ({}, "allowed test"),
    ],
)
def test_interpenetration(facts, holds):
    found = outcome("brigade.interpenetrate", facts)
    assert [field for field, value in found.items() if value] == holds.split()


@pytest.mark.parametrize(
    ("facts", "legal"),
    [
        *(({"nation": n}, False) for n in ("austria", "britain", "prussia", "russia", "hesse")),
        ({"formations": "line,line"}, True),
        ({"formations": "column,column"}, True),
        ({"nation": "France"}, True),
        ({"year": 1807}, False),
        ({"year": 1808}, True),
        ({"excellent_chief": True}, False),
        ({"excellent_brigadier": True}, False),
        ({"excellent_chief": True, "excellent_brigadier": True}, True),
    ],
)
def test_historical_deployment(facts, legal):
    mixed = {"nation": "russia", "formations": "line,column"}
    assert outcome("brigade.deploy", mixed | facts)["legal"] == legal


def test_a_misspelled_france_is_pointed_out():
    report = ruling("brigade.deploy", {"nation": "frnace", "formations": "line,column"})
    assert "Did you mean france" in report["warnings"][0]
