from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest

from nap_cli.errors import FactError, FileError, Refusal
from nap_cli.games.italy.procedures import bombard, combat, pursuit
from nap_cli.rulebook.rulebook import PRINTED
from tests.support import ROOT, modifiers, odds, outcome, ruling

# One hit for each pip above 1, in any column, so that a test's dice say what they do.
PIPS = {"dice": "d6", "columns": ["1+"], "rows": [[roll, roll - 1] for roll in range(1, 10)]}
PLAIN = {"italy": {"combat": {"table": PIPS}, "bombard": {"table": PIPS}}}
FOOT = {"infantry": 4}


def fight(dice, attacker=(FOOT, FOOT), defender=(FOOT, FOOT), choices=None, rules=PLAIN, **facts):
    facts |= {"attacker.units": list(attacker), "defender.units": list(defender)}
    return outcome("italy.combat", facts, dice, choices=choices or {}, house_rules=rules)


def shell(dice, attacker, defender, **request):
    facts = {"attacker.units": attacker, "defender.units": defender}
    return ruling("italy.bombard", facts, dice, **request)


def told(report):
    return [step["label"] for step in report["steps"]]


@pytest.mark.parametrize("module", [bombard, combat, pursuit])
def test_no_table_gives_fewer_hits_for_a_better_column_or_roll(module):
    table = PRINTED[module.Rules].table
    assert table.dice.text == "d6"
    for line in (*table.rows, *zip(*table.rows, strict=True)):
        assert all(worse <= better for worse, better in pairwise(line))


def test_the_side_with_more_guns_rolls_on_the_difference():
    report = shell([6], [{"artillery": 2}], [{"artillery": 2}, {"artillery": 3, "infantry": 9}])
    assert "Row 6, column 3: 2" in told(report)
    assert report["outcome"]["fired"] == "defender"
    assert report["outcome"]["attacker"]["hits"] == [2]
    assert "italy.bombard.table" in [mark["path"] for mark in report["stand_ins"]]


def test_equal_guns_roll_nothing():
    assert shell([], [{"artillery": 2}], [{"artillery": 2}])["outcome"]["fired"] == "none"


def test_the_firer_places_the_hits_on_any_units():
    guns, town = [{"artillery": 1}], [FOOT, FOOT, {"infantry": 1, "garrison": True}]
    report = shell([4], guns, town, choices={"target": [2, 3, 2]}, house_rules=PLAIN)
    assert report["outcome"]["defender"] == {"hits": [0, 2, 1], "eliminated": 1}
    with pytest.raises(Refusal):
        shell([6], guns, town, choices={"target": 3}, house_rules={"italy.spares_garrisons": True})


@pytest.mark.parametrize(("infantry", "column"), [(3, "3-5"), (4, "6-9"), (7, "6-9"), (8, "10-14")])
def test_the_column_is_that_of_all_the_strength_points(infantry, column):
    facts = {
        "attacker": {"units": [{"infantry": infantry}, {"cavalry": 1, "artillery": 1}]},
        "defender": {"units": [{"artillery": 1}]},
    }
    assert f"Row 1, column {column}: 0" in told(ruling("italy.combat", facts, [1, 1, 1, 1]))


def test_more_hits_in_two_rounds_win():
    result = fight([3, 2, 1, 3])
    assert (result["winner"], result["decided_by"], result["rounds"]) == ("defender", "hits", 2)
    assert (result["attacker"]["inflicted"], result["defender"]["inflicted"]) == (2, 3)


@pytest.mark.parametrize("side", ["attacker", "defender"])
def test_the_initiative_wins_a_tie(side):
    result = fight([3, 2, 1, 2], initiative=side)
    assert (result["winner"], result["decided_by"]) == (side, "initiative")


def test_the_bombardment_counts_towards_victory():
    guns, dice = [FOOT, {"artillery": 1}], [3, 1, 2, 1, 1]
    assert fight(dice, guns)["winner"] == "attacker"
    assert (
        fight(dice, guns, rules=PLAIN | {"italy.bombardment_counts": False})["winner"] == "defender"
    )
    assert fight(dice[1:], guns, bombardment=False)["winner"] == "defender"


def test_tactical_ratings_terrain_and_the_umpire_change_the_roll():
    assert fight([1, 1, 1, 1], **{"defender.tactical": 2})["defender"]["inflicted"] == 4
    assert fight([3, 3, 3, 3], terrain="Town")["attacker"]["inflicted"] == 2
    facts = {"attacker.units": [FOOT], "defender.units": [FOOT]}
    result = outcome("italy.combat", facts, [1] * 4, modifiers=["+1"], house_rules=PLAIN)
    assert (result["attacker"]["inflicted"], result["defender"]["inflicted"]) == (2, 0)
    with pytest.raises(FactError, match="Did you mean town"):
        fight([1] * 4, terrain="twon")


def test_a_unit_falls_at_four_hits_and_hits_are_simultaneous():
    assert fight([4, 4, 1, 1], [FOOT], [FOOT])["defender"]["eliminated"] == 0
    result = fight([5, 5], [FOOT], [FOOT])
    assert (result["winner"], result["decided_by"], result["rounds"]) == ("none", "elimination", 1)


def test_the_last_side_standing_wins_whatever_the_hits():
    assert fight([6, 2], [FOOT | {"hits": 3}], [FOOT, FOOT])["winner"] == "defender"
    assert fight([5], [{"artillery": 1}], [FOOT])["rounds"] == 0


def test_the_owner_places_hits_as_it_likes():
    result = fight([4, 1, 1, 1], choices={"defender_hit_on": [2, 2, 2]})
    assert result["defender"]["hits"] == [0, 3]
    assert fight([4, 1, 1, 1])["defender"]["hits"] == [2, 1]


def test_a_garrison_is_hit_last_and_falls_to_one_hit():
    town, stay = [{"infantry": 9, "garrison": True}, FOOT], {"defender_stance": "fight"}
    assert fight([5, 1, 1, 1], defender=town, choices=stay)["defender"]["hits"] == [0, 4]
    assert fight([6, 1], defender=town)["defender"] == {
        "hits": [1, 4],
        "eliminated": 2,
        "inflicted": 0,
    }


def test_after_round_one_the_defender_may_retreat_and_then_the_attacker():
    both = {"attacker_stance": "retreat", "defender_stance": "retreat"}
    assert fight([1, 3], choices=both)["winner"] == "attacker"
    result = fight([3, 1], choices={"attacker_stance": "retreat"})
    assert (result["winner"], result["decided_by"], result["rounds"]) == ("defender", "retreat", 1)
    with pytest.raises(Refusal):
        fight([1, 1], defender=[FOOT | {"garrison": True}], choices={"defender_stance": "retreat"})


def test_doctrine_retreats_only_when_behind_and_outnumbered_two_to_one():
    assert fight([2, 1], defender=[FOOT])["decided_by"] == "retreat"
    assert fight([2, 1, 1, 1], defender=[{"infantry": 5}])["rounds"] == 2
    assert fight([2, 2, 1, 1], defender=[FOOT])["rounds"] == 2


def test_odds_agree_with_a_count_of_the_dice():
    column = [0, 0, 0, 1, 1, 1, 2]  # 3 to 5 SP, for rolls of 1 to 7
    wins = Counter(
        "attacker" if column[a] + column[b] > column[c - 1] + column[d - 1] else "defender"
        for a, b, c, d in product(range(1, 7), repeat=4)
    )
    units = [{"infantry": 2}, {"infantry": 2}]
    facts = {"attacker": {"units": units, "tactical": 1}, "defender": {"units": units}}
    chances = odds("italy.combat", facts | {"initiative": "defender"}, "winner")
    assert chances == {side: Fraction(ways, 6**4) for side, ways in wins.items()}


ARMIES = (
    {"u": "c, infantry: 4, artillery: 6, from: b"},
    {"x": "c, infantry: 5", "y": "c, infantry: 5"},
)


def test_the_senior_leader_counts_whatever_his_formation(board):
    chiefs = {"old": "c, rank: 2, tactical: 1", "young": "c, rank: 3, tactical: 4"}
    nap = board(ARMIES[0] | chiefs, ARMIES[1])
    assert modifiers(nap.json("italy combat c -n --seed 1")) == {"Old, tactical rating": 1}
    nap.edit("rank: 3", "rank: 2")
    assert modifiers(nap.json("italy combat c -n --seed 1")) == {"Young, tactical rating": 4}
    report = nap.json("italy combat c --seed 1 --attacker-leader old")
    assert modifiers(report) == {"Old, tactical rating": 1}
    assert report["facts"]["attacker"]["tactical"] == 1


def test_a_bombardment_made_first_is_not_repeated_but_counts(board):
    nap = board(*ARMIES, top="initiative: austria")
    nap("italy bombard c --dice 1 --target y")
    assert "already been a bombardment" in nap.fails("italy bombard c")
    assert nap.json("italy combat c --dice 1,1,1,1")["outcome"]["winner"] == "attacker"
    assert nap.get("units.y.hits") == 1
    assert "has been fought" in nap.fails("italy combat c")
    assert nap.json("status")["due"] == ["nap italy retreat c"]


def test_leaders_are_overrun_when_their_last_unit_falls(board):
    austria = {"x": "c, infantry: 1, hits: 3", "p": "c, rank: 2, tactical: 0", "z": "vienna"}
    nap = board(ARMIES[0], austria)
    nap("italy combat c --dice 1")
    assert (nap.get("leaders.p.at"), list(nap.get("units"))) == ("vienna", ["u", "z"])
    assert nap.json("status")["retreats_due"] == []


@pytest.mark.parametrize(
    ("outside", "refuge"), [({"z": "paris"}, "paris"), ({}, "mantua")], ids=["friends", "none"]
)
def test_a_leader_flees_into_a_siege_only_if_he_has_no_friends_outside(board, outside, refuge):
    austria = {"x": "c, infantry: 1, hits: 3", "p": "c, rank: 2, tactical: 0"}
    austria |= {"y": "mantua, garrison: true"} | outside
    nap = board(ARMIES[0] | {"v": "mantua"}, austria)
    nap("italy combat c --dice 1")
    assert nap.get("leaders.p.at") == refuge


def test_what_the_game_leaves_out_is_asked_for(board):
    nap = board({"u": "c", "m": "c, rank: 2"}, ARMIES[1], top="active: france")
    error = nap.fails("italy combat c", status=2)
    assert all(
        flag in error for flag in ("--attacker-units", "--attacker-tactical", "--initiative")
    )


def test_a_printed_table_replaces_the_stand_in(nap):
    (nap.folder / "printed.yaml").write_text(
        "italy:\n  combat:\n    table:\n      dice: d10\n      columns: [1-4, 5+]\n"
        "      rows:\n        - [1-9, '-', 1]\n        - [10+, 1, 3]\n"
    )
    report = nap.json(
        "italy combat --attacker-units infantry=5 --defender-units infantry=4 "
        "--dice 10,9,1,1 --house-rules printed.yaml"
    )
    assert report["outcome"]["attacker"] == {"hits": [0], "eliminated": 0, "inflicted": 4}
    assert "italy.combat.table" not in [mark["path"] for mark in report["stand_ins"]]


@pytest.mark.parametrize(
    ("part", "fault"),
    [
        ({"rows": [[1, "R"]]}, "not a number of hits"),
        ({"rows": [[1, -1]]}, "not a number of hits"),
        ({"rows": [[1, 0, 0]]}, "2 results"),
        ({"columns": ["big"]}, "headed by strength points"),
        ({"modifiers": {"fog": 1}}, "italy.terrain"),
    ],
)
def test_a_mistyped_table_is_explained(part, fault):
    with pytest.raises(FileError, match=fault):
        fight([1] * 4, rules={"italy.combat.table": PIPS | part})


def test_the_manuals_house_rules_work_in_a_game(board):
    manual = (ROOT / "docs/italy.md").read_text(encoding="utf-8")
    nap = board(*ARMIES, top="initiative: france\n" + manual.split("```yaml")[1].split("```")[0])
    nap.edit("c: {roads", "c: {terrain: bridge, roads")
    report = nap.json("italy combat c --no-bombardment --dice 10,1,5,1")
    assert report["outcome"]["attacker"]["inflicted"] == 2 + 1
    assert [mark["path"] for mark in report["stand_ins"]] == ["italy.pieces.eliminated_at"]
