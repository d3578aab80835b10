"""Each step on its own. Expected values are worked from the rules."""

from fractions import Fraction

import pytest

from nap_cli.errors import Refusal
from tests.support import modifiers, odds, outcome, ruling


def commands(attacker, defender):
    return {"attacker": {"command": attacker}, "defender": {"command": defender}}


@pytest.mark.parametrize(("dice", "acts"), [([41, 50], "attacker"), ([40, 50], "defender")])
def test_turn_order_adds_five_a_point_and_gives_ties_to_the_defender(dice, acts):
    assert outcome("land.turn-order", commands(8, 6), dice)["acts"] == acts


def test_a_countdown_gives_both_scores_and_names_its_stand_in():
    option = {"land.turn-order.countdown": True}
    report = ruling("land.turn-order", commands(8, 6), [40, 30], house_rules=option)
    assert report["outcome"] == {"acts": "attacker", "attacker_score": 80, "defender_score": 60}
    assert [mark["path"] for mark in report["stand_ins"]] == ["land.turn-order.countdown_drop"]
    assert ruling("land.turn-order", commands(8, 6), [40, 30])["stand_ins"] == []


@pytest.mark.parametrize(("die", "first"), [(2, "attacker"), (3, "defender")])
def test_the_lower_total_deploys_first_and_the_attacker_on_a_tie(die, first):
    scouts = {"light": 2, "medium": 1, "heavy": 1, "command": 3}
    facts = {"attacker": scouts, "defender": {"command": 5}}
    assert outcome("land.deploy-order", facts, [die, 6]) == {"first": first}


@pytest.mark.parametrize(
    ("facts", "needs"),
    [
        ({"command": 3}, 25),
        ({"command": 4}, 20),
        ({"command": 9}, 20),
        ({"command": 10}, 15),
        ({"command": 3, "cv": 2}, 5),
        ({"command": 3, "tired": True}, 35),
        ({"command": 3, "disordered": True}, 75),
    ],
)
def test_square(facts, needs):
    assert outcome("land.square", facts, [needs])["formed"]
    assert not outcome("land.square", facts, [needs - 1])["formed"]


CAVALRY, GUNS = {"arm": "cavalry"}, {"arm": "artillery"}
SQUARE, SHAKEN, SKIRMISHERS = {"in_square": True}, {"disordered": True}, {"skirmishers": True}


def to_hit(attacker, target, **facts):
    """The sum of the modifiers, for a target that fails any roll for square."""
    facts |= {"attacker": attacker, "target": target}
    charged = attacker.get("arm") == "cavalry" and not {"arm", "in_square"} & set(target)
    dice = [1] * charged + [1, 1] + [100] * (attacker.get("arm") != "artillery")
    steps = ruling("land.attack", facts, dice[: len(dice) - ("disordered" in attacker)])["steps"]
    return next(s["value"] for s in steps if s["kind"] == "total" and s["label"].endswith("hits"))


@pytest.mark.parametrize(
    ("attacker", "target", "facts", "total"),
    [
        ({}, {"tired": True}, {}, -10),
        ({}, SHAKEN, {}, -20),
        ({"cv": 3}, {"cv": 1}, {}, -20),
        ({"command": 9}, {"command": 5}, {}, -8),
        ({"command": 9}, {"command": 5}, {"board": "lanes"}, -12),
        ({"command": 5}, {"command": 9}, {}, 0),
        ({}, {"same_neighbours": 1, "other_neighbours": 1, "stackmates": 2}, {}, 25),
        ({}, {"same_neighbours": 2, "stackmates": 1}, {"board": "lanes"}, 10),
        ({}, {"stackmates": 3}, {"board": "lanes"}, 20),
        ({"other_arms": 2}, {"other_arms": 1}, {"board": "lanes"}, -10),
        (GUNS | {"other_arms": 2}, {"other_arms": 1}, {"board": "lanes", "range": 2}, 20),
        (GUNS, {"stackmates": 1}, {"board": "lanes", "range": 2, "overhead": True}, 40),
        (SKIRMISHERS, {}, {}, -30),
        (SKIRMISHERS, SHAKEN, {}, -30),
        (SKIRMISHERS, GUNS, {}, -30),
        (SKIRMISHERS, SKIRMISHERS, {}, 0),
        (SKIRMISHERS, CAVALRY, {}, 40),
        (SKIRMISHERS | SQUARE, SQUARE, {}, -50),
        (CAVALRY, {}, {}, -50),
        (CAVALRY, SHAKEN, {}, -95),
        (CAVALRY, SQUARE, {}, 50),
        (CAVALRY, GUNS, {}, 0),
        (GUNS, CAVALRY, {}, -10),
        (GUNS, SQUARE, {}, -50),
        (SHAKEN, {}, {}, 30),
    ],
)
def test_the_modifiers_to_hit(attacker, target, facts, total):
    assert to_hit(attacker, target, **facts) == total


@pytest.mark.parametrize(("cv", "highest"), [(0, 70), (1, 60), (6, 10)])
def test_a_hit_needs_70_and_a_natural_10_always_does(cv, highest):
    target = {"cv": cv, "same_neighbours": 2 * (cv == 6)}
    assert odds("land.attack", {"target": target}, "hit")[True] == Fraction(highest, 100)


@pytest.mark.parametrize(
    ("attacker", "target", "bands"),
    [
        ({}, {}, {40: "destroyed", 80: "disordered", 100: "steady"}),
        ({}, SHAKEN, {40: "destroyed", 80: "routed", 100: "disordered"}),
        ({}, {"cv": 2}, {20: "destroyed", 60: "disordered", 100: "steady"}),
        ({}, {"cv": 6}, {10: "destroyed", 20: "disordered", 100: "steady"}),
        (GUNS, {}, {40: "destroyed", 90: "disordered", 100: "steady"}),
        ({}, SQUARE, {75: "destroyed", 95: "disordered", 100: "steady"}),
        (GUNS, SQUARE | {"cv": 2}, {55: "destroyed", 70: "routed", 85: "disordered", 99: "steady"}),
        (CAVALRY, SQUARE, {40: "destroyed", 80: "disordered", 100: "steady"}),
        (CAVALRY, SHAKEN, {50: "destroyed", 90: "routed", 100: "disordered"}),
    ],
)
def test_each_edge_of_the_effects(attacker, target, bands):
    before = [1] * (1 + (attacker == CAVALRY and target != SQUARE))
    facts, lowest = {"attacker": attacker, "target": target}, 1
    for highest, state in bands.items():
        for die in (lowest, highest):
            dice = [*before, die] + [100] * (attacker != GUNS)
            assert outcome("land.attack", facts, dice)["target"] == state
        lowest = highest + 1


@pytest.mark.parametrize(
    ("attacker", "target", "percent"),
    [({}, {}, 25), ({}, SQUARE, 25), (CAVALRY, GUNS, 25), (CAVALRY, SQUARE, 80), (GUNS, {}, 0)],
)
def test_the_attacker_risks_disorder_hit_or_miss(attacker, target, percent):
    chances = odds("land.attack", {"attacker": attacker, "target": target}, "attacker")
    assert chances["steady"] == 1 - Fraction(percent, 100)


def test_a_square_formed_in_the_attack_meets_it():
    result = outcome("land.attack", {"attacker": CAVALRY}, [25, 21, 80])
    assert result == {"square": True, "hit": False, "target": "steady", "attacker": "disordered"}


def test_the_umpires_plus_helps_the_attacker_and_not_the_square():
    report = ruling("land.attack", {"attacker": CAVALRY}, [25, 26, 100], modifiers=["+5 fog"])
    assert [step["value"] for step in report["steps"] if "fog" in step["label"]] == [-5]


def test_only_artillery_reaches_two_areas():
    with pytest.raises(Refusal, match="Only artillery"):
        outcome("land.attack", {"board": "lanes", "range": 2}, [100, 100])


@pytest.mark.parametrize(
    ("do", "facts", "field", "percent"),
    [
        ("land.rally", {"command": 7}, "rallied", 35),
        ("land.rally", {"command": 7, "arm": "cavalry"}, "rallied", 55),
        ("land.recover", {"command": 7, "cv": 3}, "recovered", 65),
        ("land.general-risk", {"battle_losses": 4, "pursuit_losses": 3}, "lost", 11),
        ("land.general-risk", {"battle_losses": 4, "pursuit_losses": 3, "routed": 1}, "lost", 23),
    ],
)
def test_percentages(do, facts, field, percent):
    assert outcome(do, facts, [percent])[field]
    assert not outcome(do, facts, [percent + 1])[field]


def test_napoleon_with_his_guard_rolls_no_die():
    assert not outcome("land.general-risk", {"battle_losses": 50, "protected": True}, [])["lost"]


def test_a_last_general_is_replaced_by_a_stand_in():
    report = ruling("land.general-risk", {"battle_losses": 5, "last_general": True}, [1, 7])
    assert report["outcome"] == {"lost": True, "replacement": 7}
    assert len(report["stand_ins"]) == 1


@pytest.mark.parametrize(
    ("pursuers", "cover", "bonus"),
    [(1, 0, 25), (6, 2, 20), (11, 4, 15), (5, 2, 15), (9, 4, 10), (4, 2, 10), (3, 2, 5), (4, 3, 0)],
)
def test_the_pursuers_bonus(pursuers, cover, bonus):
    facts = {"pursuers": {"light": pursuers}, "cover": {"other": cover}}
    assert sum(modifiers(ruling("land.pursuit", facts, seed=1)).values()) == bonus


def test_light_cavalry_hits_on_70_other_on_85_and_the_cover_adds_nothing():
    facts = {"pursuers": {"light": 4, "other": 4}, "cover": {"light": 2, "other": 2}}
    dice = [60, 59, 1, 1, 75, 74, 1, 1, 70, 69, 85, 84]
    assert outcome("land.pursuit", facts, dice) == {"hits": 2, "cover_hits": 2}


@pytest.mark.parametrize(("retreat", "hits"), [("rout", 4), ("broken-lane", 5)])
def test_a_rout_or_a_broken_lane_rolls_twice_and_has_no_cover(retreat, hits):
    facts = {"retreat": retreat, "pursuers": {"light": 3}, "cover": {"light": 5}}
    result = outcome("land.pursuit", facts, [45, 45, 44, 45, 45, 45])
    assert result == {"hits": hits, "cover_hits": 0}


def test_with_no_pursuers_nobody_rolls():
    assert outcome("land.pursuit", {"cover": {"light": 2}}, []) == {"hits": 0, "cover_hits": 0}


@pytest.mark.parametrize(
    ("facts", "dice", "cv"),
    [
        ({"cv": 2, "kills": 3}, [9, 8], 3),
        ({"cv": 2, "kills": 2, "arm": "cavalry"}, [9, 9], 2),
        ({"cv": 5, "kills": 2, "arm": "artillery"}, [6, 5], 6),
        ({"cv": 6, "kills": 2}, [], 6),
    ],
)
def test_experience_rolls_for_each_kill_until_one_succeeds(facts, dice, cv):
    assert outcome("land.experience", facts, dice) == {"cv": cv}
