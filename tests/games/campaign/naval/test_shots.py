"""Ratings, interception and fire."""

from fractions import Fraction

import pytest

from nap_cli.games.campaign.naval.ratings import Ratings
from nap_cli.rulebook.rulebook import PRINTED
from tests.support import odds, outcome, ruling

INDEPENDENT = {"naval.independent_interception": True}


@pytest.mark.parametrize(
    ("rating", "nations"),
    [
        (4, ["britain", "Great Britain"]),
        (3, ["france", "netherlands", "holland", "denmark"]),
        (2, ["spain", "ottomans", "russia"]),
    ],
)
def test_ratings(rating, nations):
    assert {PRINTED[Ratings].of(nation) for nation in nations} == {rating}


@pytest.mark.parametrize(("nation", "stand_ins"), [("spain", []), ("russia", ["naval.ratings"])])
def test_only_an_unlisted_navy_has_a_stand_in(nation, stand_ins):
    report = ruling("naval.battle", {"attacker": {"nation": nation, "squadrons": 1}}, seed=1)
    assert [mark["rule"] for mark in report["stand_ins"]] == stand_ins


@pytest.mark.parametrize(
    ("squadrons", "channel", "needed"), [(1, False, 20), (4, False, 80), (1, True, 50)]
)
def test_interception_thresholds(squadrons, channel, needed):
    facts = {"enemy_squadrons": squadrons, "channel": channel}
    assert outcome("naval.intercept", facts, [needed])["intercepted"]
    assert not outcome("naval.intercept", facts, [needed + 1])["intercepted"]


def test_a_certain_interception_is_still_rolled_and_an_impossible_one_is_not():
    assert outcome("naval.intercept", {"enemy_squadrons": 6}, [100])["intercepted"]
    assert not outcome("naval.intercept", {}, [])["intercepted"]


def test_squadrons_may_roll_one_by_one():
    facts = {"enemy_squadrons": 3}
    chances = odds("naval.intercept", facts, "intercepted", house_rules=INDEPENDENT)
    assert chances[False] == Fraction(4, 5) ** 3
    assert outcome("naval.intercept", facts, [21, 20], house_rules=INDEPENDENT)["intercepted"]


def test_the_umpires_plus_helps_the_fleet_to_slip_past():
    chances = odds("naval.intercept", {"enemy_squadrons": 2}, "intercepted", modifiers=["+10 fog"])
    assert chances[True] == Fraction(3, 10)


@pytest.mark.parametrize(
    ("rating", "damage", "needed"),
    [(4, "intact", 3), (3, "intact", 4), (4, "heavy", 4), (4, "disabled", 5), (2, "disabled", 6)],
)
def test_the_roll_to_hit(rating, damage, needed):
    facts = {"rating": rating, "damage": damage}
    assert outcome("naval.fire", facts, [needed, 12])["hit"]
    assert not outcome("naval.fire", facts, [needed - 1])["hit"]


@pytest.mark.parametrize(
    ("rating", "before", "dice", "after"),
    [
        (3, "intact", [2], "sunk"),
        (3, "intact", [3], "heavy"),
        (3, "intact", [8], "heavy"),
        (3, "intact", [9], "intact"),
        (3, "heavy", [2], "sunk"),
        (3, "heavy", [3], "disabled"),
        (6, "intact", [1], "sunk"),
        (3, "disabled", [1], "sunk"),
        (3, "disabled", [2, 3], "sunk"),
        (3, "disabled", [2, 4], "captured"),
        (3, "disabled", [8, 3], "sunk"),
        (3, "disabled", [8, 4], "captured"),
        (3, "disabled", [9], "disabled"),
    ],
)
def test_the_damage_table(rating, before, dice, after):
    facts = {"target_rating": rating, "target_damage": before}
    assert outcome("naval.fire", facts, [6, *dice])["target"] == after


def test_the_odds_of_a_shot():
    # Four faces of the d6 hit; two of the d12 sink and six damage.
    assert odds("naval.fire", {"rating": 4}, "target") == {
        "sunk": Fraction(4 * 2, 72),
        "heavy": Fraction(4 * 6, 72),
        "intact": Fraction(40, 72),
    }


def test_the_umpires_plus_helps_the_firer():
    assert outcome("naval.fire", {}, [3, 12], modifiers=["+1 raking"])["hit"]


@pytest.mark.parametrize(
    ("dice", "target"), [("3", "intact"), ("4,3", "sunk"), ("4,4", "heavy"), ("4,10", "intact")]
)
def test_a_shot_between_fleets_has_their_ratings_and_changes_nothing(nap, dice, target):
    nap("new trafalgar-1805")
    report = nap.json(f"naval fire nelson gravina --damage heavy --dice {dice}")
    assert (report["outcome"]["target"], report["changes"]) == (target, [])
    assert any("nap set" in warning for warning in report["warnings"]) == (target == "sunk")


@pytest.mark.parametrize(
    ("names", "reason"),
    [("nelson nelson", "not enemies"), ("nelson texel", "same sea"), ("texel keith", "in port")],
)
def test_refused_shots(sea, names, reason):
    assert reason in sea.fails(f"naval fire {names}")
