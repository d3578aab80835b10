from fractions import Fraction

import pytest

from nap_cli.errors import FactError, Refusal
from nap_cli.games.battalion.state import Description
from tests.support import modifiers, odds, outcome, ruling

ADVANCED = {"battalion.advanced_rules": True}


def test_a_unit_is_its_description():
    lancers = Description.parse("valiant experienced guard shock lancers")
    assert lancers == ("cavalry", "valiant", "experienced", "small", ("guard", "shock", "lancers"))
    assert lancers.plain() == "valiant experienced guard shock lancers"
    assert Description.parse("Lancer, SHOCK guards  valiant") == lancers
    assert Description.parse("artillery")[:3] == ("artillery", None, "experienced")


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("valient", "Did you mean valiant"),
        ("valiant shaky", "both valiant and shaky"),
        ("valiant artillery", "no esprit"),
        ("amateur artillery", "always experienced"),
        ("pursuit infantry", "trait of cavalry"),
    ],
)
def test_a_description_must_make_sense(words, fault):
    with pytest.raises(ValueError, match=fault):
        Description.parse(words)


def test_irregulars_keep_to_open_order_even_under_force():
    with pytest.raises(Refusal, match="only in open order"):
        outcome("battalion.act", {"unit": "irregular", "formation": "line"}, force=True)


def test_regular_infantry_is_fielded_as_irregular_only_by_the_advanced_rule():
    fielded = outcome("battalion.field-irregular", {"unit": "shaky"}, house_rules=ADVANCED)
    assert fielded == {"unit": "shaky irregular infantry"}
    with pytest.raises(Refusal, match="advanced rule"):
        outcome("battalion.field-irregular")
    with pytest.raises(Refusal, match="not regular infantry"):
        outcome("battalion.field-irregular", {"unit": "cavalry"}, house_rules=ADVANCED)


@pytest.mark.parametrize(
    ("facts", "arc"),
    [
        ({"behind": 1}, "front"),
        ({"behind": 2}, "flank"),
        ({"behind": 2, "bases": 5}, "front"),
        ({"behind": 3, "directly_ahead": True}, "front"),
        ({"behind": 4, "directly_behind": True}, "rear"),
        ({"behind": 4, "formation": "square"}, "front"),
        ({"behind": 4, "formation": "limbered"}, "front"),
    ],
)
def test_flanking_needs_half_behind_and_nothing_directly_ahead(facts, arc):
    found = outcome("battalion.arc", facts)
    assert (found["arc"], found["flanking"]) == (arc, arc != "front")


@pytest.mark.parametrize(
    ("facts", "officer"),
    [
        ({"subcommander": "6bw", "commander": "1bw"}, "subcommander"),
        ({"subcommander": "24.1cm", "commander": "40cm"}, "commander"),
        ({"subcommander": "7bw", "commander": "40.1cm"}, "none"),
        ({"commander": "10bw"}, "commander"),
    ],
)
def test_command_ranges(facts, officer):
    assert outcome("battalion.command", facts)["command"] == officer


def test_command_needs_a_distance():
    with pytest.raises(FactError, match="--subcommander"):
        outcome("battalion.command")


@pytest.mark.parametrize(
    ("facts", "needed"),
    [
        ({}, 3),
        ({"discipline": "amateur"}, 4),
        ({"discipline": "irregular", "vigour": 1}, 4),
        ({"vigour": 1}, 2),
        ({"vigour": -1}, 4),
        ({"vigour": -1, "recovering": True}, 3),
        ({"vigour": 1, "independent": True}, 3),
        ({"vigour": 1, "command": "commander"}, 3),
        ({"vigour": 1, "command": "none"}, 4),
    ],
)
def test_the_discipline_roll_needed(facts, needed):
    assert outcome("battalion.discipline", facts, [needed])["passed"]
    assert not outcome("battalion.discipline", facts, [needed - 1])["passed"]


def test_no_roll_passes_or_fails_by_itself():
    assert odds("battalion.discipline", by="passed", modifiers=["+2"]) == {True: 1}
    assert odds("battalion.discipline", by="passed", modifiers=["-4"]) == {False: 1}


@pytest.mark.parametrize(
    ("unit", "points", "broken"),
    [("small", 3, False), ("small", 4, True), ("large", 5, False), ("large", 6, True)],
)
def test_a_unit_breaks_when_disruption_reaches_its_bases(unit, points, broken):
    found = outcome("battalion.disrupt", {"unit": unit, "disruption": 1, "points": points - 1})
    assert found == {"disruption": points, "broken": broken}


def test_artillery_is_whole_or_gone():
    guns = {"unit": "artillery", "points": 9}
    assert outcome("battalion.disrupt", guns) == {"disruption": 0, "broken": False}
    assert outcome("battalion.disrupt", guns | {"eliminated": True})["broken"]


def test_a_recovery_that_passes_removes_a_stand_in_point():
    report = ruling("battalion.recover", {"disruption": 2}, [3])
    assert report["outcome"] == {"passed": True, "disruption": 1}
    assert [mark["path"] for mark in report["stand_ins"]] == ["battalion.recover.points"]
    assert outcome("battalion.recover", {"disruption": 2}, [2])["disruption"] == 2


@pytest.mark.parametrize(
    ("do", "facts"),
    [("recover", {}), ("act", {"action": "charge"}), ("act", {"action": "countercharge"})],
)
def test_out_of_command_a_unit_cannot_recover_or_charge(do, facts):
    with pytest.raises(Refusal, match="out of command"):
        outcome(f"battalion.{do}", facts | {"command": "none"})


@pytest.mark.parametrize(
    ("facts", "tested"),
    [
        ({"action": "shoot", "test": True}, False),
        ({"action": "countercharge"}, True),
        ({"action": "fall-back"}, True),
        ({"action": "fall-back", "phase": "combat"}, False),
        ({"action": "change-facing", "charged": True}, True),
        ({"action": "pass-through"}, True),
        ({"action": "leave-town"}, False),
        ({"action": "leave-town", "test": True}, True),
        ({"formation": "column"}, False),
        ({"formation": "column", "command": "none"}, True),
    ],
)
def test_which_actions_are_tested(facts, tested):
    found = outcome("battalion.act", facts, [1] * tested)
    assert (found["tested"], found["done"]) == (tested, not tested)


def test_shooting_is_no_way_to_move():
    with pytest.raises(FactError, match="stays where it is"):
        outcome("battalion.act", {"action": "shoot", "to": "1,2"})


def dice(attacker, defender, flanking=False, **request):
    sides = [side if isinstance(side, dict) else {"is": side} for side in (attacker, defender)]
    facts = {"attacker": sides[0], "defender": sides[1], "flanking": flanking}
    found = outcome("battalion.combat", facts, seed=1, **request)
    return found["attacker"]["dice"], found["defender"]["dice"]


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        ("infantry", "large", (4, 6)),
        ("valiant", "shaky", (5, 4)),
        ("shaky", "reliable", (4, 5)),
        ("valiant", "artillery", (4, 2)),
        ("guard", "infantry", (5, 4)),
        ("shock", "cavalry", (5, 4)),
        ("shock", "infantry", (4, 4)),
        ("lancers", "infantry", (5, 4)),
        ("lancers", "pursuit", (4, 4)),
        ({"out_of_command": True}, "infantry", (2, 4)),
        ("infantry", {"is": "artillery", "out_of_command": True}, (4, 1)),
    ],
)
def test_each_sides_combat_dice(attacker, defender, expected):
    assert dice(attacker, defender) == expected


def test_flanking_tactics_and_the_umpire_add_dice():
    assert dice("infantry", "infantry", flanking=True, modifiers=["+1"]) == (7, 4)
    assert dice({"tactics": "good"}, {"tactics": "poor"}) == (4, 4)
    assert dice({"tactics": "good"}, {"tactics": "poor"}, house_rules=ADVANCED) == (5, 3)


def test_combat_lists_its_modifiers_and_owns_up_to_its_stand_ins():
    facts = {"attacker": {"is": "guard", "out_of_command": True}, "defender": {"disruption": 2}}
    report = ruling("battalion.combat", facts, [4, 4, 4, 4, 3, 3, 3])
    assert modifiers(report) == {"4 bases": 4, "Guard": 1, "Out of command": -2}
    assert report["outcome"]["defender"] == {"dice": 4, "disruption": 4, "broken": True}
    assert {mark["path"].split(".")[-1] for mark in report["stand_ins"]} == {
        "dice",
        "bonus",
        "result",
    }


def test_the_attacker_must_score_more_hits():
    # Two equal sides tie C(8, 4) times in 256, and share the rest.
    assert odds("battalion.combat", by="winner")["attacker"] == Fraction(256 - 70, 512)


def test_army_morale_is_tested_from_a_third_lost():
    assert outcome("battalion.army-morale", {"units": 12, "broken": 3}, [])["holds"]
    assert odds("battalion.army-morale", {"units": 12, "broken": 4}, "holds")[True] == Fraction(
        1, 2
    )
    assert odds("battalion.army-morale", {"units": 12, "broken": 5}, "holds")[True] == Fraction(
        1, 3
    )


def test_both_players_roll_for_a_bonus_turn_from_the_last_on():
    assert outcome("battalion.bonus-turn", {"turn": 15}, [])["plays_on"]
    assert outcome("battalion.bonus-turn", {"turn": 16}, [3, 4])["plays_on"]
    assert not outcome("battalion.bonus-turn", {"turn": 17}, [3, 3])["plays_on"]
