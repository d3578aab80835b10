import pytest

from nap_cli.errors import FactError, Refusal
from nap_cli.games.multitable.clock import Clock
from tests.support import outcome, ruling


@pytest.mark.parametrize("typed", ["12:30", "12h30", 12.3, "12.30", "12:30 PM", "12:30:00"])
def test_a_time_however_it_is_written(typed):
    assert Clock.parse(typed).plain() == "12:30"


@pytest.mark.parametrize("typed", [750, "24:00", "12:60", "13pm", "noon", True, None])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(ValueError, match="must be a time"):
        Clock.parse(typed)


def test_rounds_are_half_hours_until_six():
    found = [outcome("multitable.round", {"round": round}) for round in (1, 8, 18, 19)]
    assert [f["clock"] for f in found] == ["09:00", "12:30", "17:30", "18:00"]
    assert [f["over"] for f in found] == [False, False, False, True]
    assert ruling("multitable.round", {"round": 1})["stand_ins"]


def test_a_house_rule_makes_it_two_days():
    two = {"multitable.round.day.days": 2}
    found = outcome("multitable.round", {"round": 19}, house_rules=two)
    assert (found["clock"], found["day"], found["over"]) == ("09:00", 2, False)
    assert outcome("multitable.round", {"round": 37}, house_rules=two)["over"]


def test_setup_from_flags():
    assert outcome("multitable.setup", {"allied_corps": "1,1,1"})["ready"]
    found = outcome("multitable.setup", {"french_corps": "2,1,0", "without_orders": "Souham"})
    assert (found["ready"], len(found["faults"])) == (False, 2)


@pytest.mark.parametrize(
    ("facts", "enters"),
    [
        ({"clock": "11:30"}, "12:30"),
        ({"clock": "11:31"}, "15:00"),
        ({"clock": "15:00"}, "15:00"),
        ({"release": "3pm"}, "15:00"),
        ({"crossed": 2}, "13:30"),
    ],
)
def test_when_a_reserve_enters(facts, enters):
    assert outcome("multitable.reserve", facts)["clock"] == enters


@pytest.mark.parametrize("facts", [{"clock": "11:31", "release": "12:30"}, {"clock": "15:01"}])
def test_a_reserve_cannot_be_named_late(facts):
    with pytest.raises(Refusal, match="had to be named by"):
        outcome("multitable.reserve", facts)


def test_a_reserve_waits_for_the_first_round_after_its_hour():
    slow = {"multitable.round.day.minutes_per_round": 60}
    assert outcome("multitable.reserve", house_rules=slow)["clock"] == "13:00"
    with pytest.raises(FactError, match="12:30 or 15:00"):
        outcome("multitable.reserve", {"release": "13:00"})


@pytest.mark.parametrize(
    ("enemy", "distance", "continues"),
    [(None, 30, True), (90.1, 30, True), (90, 30, False), (80, 25, False), (60, 15, False)],
)
def test_reserves_move_double_until_within_sixty(enemy, distance, continues):
    found = outcome("multitable.forced-march", {"rate": 15, "enemy": enemy})
    assert (found["distance"], found["continues"]) == (distance, continues)


def test_a_flank_march_enters_two_rounds_later():
    assert outcome("multitable.flank-entry", {"round": 5}) == {"round": 7}


@pytest.mark.parametrize(
    ("facts", "enters", "sector"),
    [
        ({"enemy": "30.1cm"}, "together", "nw"),
        ({"enemy": "30cm"}, "one-by-one", "nw"),
        ({"room": "some"}, "one-by-one", "nw"),
        ({"room": "none"}, "next-sector", "sw"),
        ({"room": "none", "next_room": False}, "centre", "centre"),
        ({"room": "none", "side": "french"}, "centre", "centre"),
        ({"room": "none", "side": "french", "sector": "south east"}, "next-sector", "ne"),
    ],
)
def test_entering_where_there_is_room(facts, enters, sector):
    found = outcome("multitable.enter", {"side": "allies", "sector": "nw"} | facts)
    assert found == {"enters": enters, "sector": sector}


def test_no_unit_enters_within_thirty():
    with pytest.raises(Refusal, match="within 30 cm"):
        outcome("multitable.enter", {"enemy": "11in", "room": "all"})


@pytest.mark.parametrize(
    ("facts", "allowed"),
    [
        ({"distance": 30}, False),
        ({"distance": 30.1}, True),
        ({"distance": 5, "already_there": True}, True),
        ({"distance": 5, "announced": False}, True),
        ({"distance": 5, "announced": False, "picket": True}, False),
    ],
)
def test_approaching_an_edge(facts, allowed):
    assert outcome("multitable.edge", facts)["allowed"] == allowed


@pytest.mark.parametrize(
    ("facts", "distance"),
    [
        ({}, 7.5),
        ({"troops": "cavalry", "crossing": 1}, 7.5),
        ({"crossing": 2}, 0),
        ({"troops": "artillery"}, 0),
        ({"formation": "line"}, 0),
        ({"troops": "cavalry", "formation": "line"}, 0),
    ],
)
def test_the_ford(facts, distance):
    found = outcome("multitable.terrain", {"action": "ford", "rate": 15} | facts)
    assert (found["allowed"], found["distance"]) == (distance > 0, distance)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"action": "fire", "troops": "artillery"}, (True, -1, 0)),
        ({"action": "fire", "troops": "artillery", "ammunition": "canister"}, (False, 0, 0)),
        ({"action": "fire"}, (True, -1, 0)),
        ({"action": "charge"}, (True, 0, 1)),
        ({"action": "charge", "troops": "cavalry"}, (False, 0, 0)),
        ({"action": "charge", "troops": "cavalry", "open_side": True}, (True, 0, 0)),
    ],
)
def test_a_redoubts_fortified_side(facts, expected):
    found = outcome("multitable.terrain", facts)
    assert (found["allowed"], found["fire"], found["defender_melee"]) == expected


@pytest.mark.parametrize(
    ("facts", "state"),
    [
        ({"lost": 44}, "holds"),
        ({"lost": 45, "awaiting_reserves": True}, "demoralised"),
        ({"level": "army", "lost": 39}, "holds"),
        ({"level": "army", "lost": 40}, "broken"),
        ({"level": "army", "lost": 60, "awaiting_reserves": True}, "holds"),
    ],
)
def test_morale(facts, state):
    assert outcome("multitable.morale", {"total": 60} | facts)["state"] == state


@pytest.mark.parametrize(
    ("allies", "french", "expected"),
    [
        ({}, {"infantry_broken": 2}, (40, -40, "draw", "none")),
        ({"objectives": 1}, {"cavalry_broken": 2}, (70, -20, "partial", "allies")),
        ({}, {"objectives": 3}, (0, 150, "partial", "french")),
        ({"infantry_broken": 4}, {}, (-80, 80, "total", "french")),
        ({"objectives": 9, "army_broken": True}, {}, (450, 0, "total", "french")),
        ({"objectives": 1, "army_broken": True}, {"army_broken": True}, (50, 0, "draw", "none")),
    ],
)
def test_the_score(allies, french, expected):
    found = outcome("multitable.score", {"allies": allies, "french": french})
    assert tuple(found.values()) == expected


def test_there_are_only_nine_objectives():
    with pytest.raises(FactError, match="there are 9"):
        outcome("multitable.score", {"allies": {"objectives": 5}, "french": {"objectives": 5}})
