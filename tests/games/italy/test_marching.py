from fractions import Fraction

import pytest

from nap_cli.errors import Refusal
from tests.support import modifiers, odds, outcome, ruling


def move(distance, dice=None, forced=False, **piece):
    facts = {"pieces": [piece], "distance": distance, "forced_march": forced, "strategic": 3}
    return outcome("italy.move", facts, dice)


@pytest.mark.parametrize(
    ("piece", "points"),
    [
        ({"kind": "leader"}, 4),
        ({"kind": "infantry"}, 2),
        ({"kind": "cavalry"}, 4),
        ({"kind": "infantry", "out_of_command": True}, 1),
        ({"kind": "cavalry", "out_of_command": True}, 2),
    ],
)
def test_movement_points(piece, points):
    assert move(points, **piece)["cost"] == points
    with pytest.raises(Refusal, match=f"costs {points + 1}"):
        move(points + 1, **piece)


@pytest.mark.parametrize(
    ("distance", "piece", "why"),
    [
        (5, {"kind": "leader"}, "Leaders gain none"),
        (2, {"out_of_command": True}, "Out of command"),
        (4, {}, "3 by a forced march"),
        (3, {"hits": 3}, "too many hits"),
    ],
)
def test_who_cannot_force_a_march(distance, piece, why):
    with pytest.raises(Refusal, match=why):
        move(distance, [1], forced=True, **piece)


def test_a_forced_march_rolls_against_the_strategic_rating(board):
    assert move(3, [3], forced=True, hits=2)["straggling"] == []
    assert move(2, [], forced=True)["straggling"] == []
    nap = board(
        {"m": "a, rank: 1, strategic: 3", "foot": "a, infantry: 1", "horse": "a, cavalry: 1"}
    )
    nap("italy move m --with-units --to d --forced-march --dice 4")
    assert (nap.get("units.foot.hits"), nap.get("units.horse.hits")) == (1, 0)
    assert nap.get("units.foot.from") == "c"


def test_refusals_name_each_piece_and_force_overrules_them(board):
    nap = board({"u": "a, from: paris", "g": "a, garrison: true"}, {"x": "b"})
    error = nap.fails("italy move u g --to c")
    assert "U has already moved" in error
    assert "G is a garrison" in error
    assert "Enemy units at B bar the way" in error
    assert "France is the moving side" in nap.fails("italy move x --to c")
    nap("italy move u g --to d --forced-march --dice 6 --force")
    assert (nap.get("units.g.at"), nap.get("units.g.hits")) == ("d", 0)
    nap("check")


def test_routes_avoid_enemies_and_follow_via(board):
    nap = board({"u": "b, cavalry: 1", "v": "b, cavalry: 1"}, {"x": "c"})
    nap("italy move u --to f")
    nap("italy move v --via f --to c")
    assert (nap.get("units.u.from"), nap.get("units.v.from")) == ("e", "f")


def test_a_destroyed_bridge_costs_a_move_more(board):
    nap = board({"u": "a"})
    nap.edit("b: {roads", "b: {destroyed_bridges: [a], roads")
    assert "costs 3" in nap.fails("italy move u --to c")
    assert nap.json("italy move u --to b")["outcome"]["cost"] == 2


def test_leaders_alone_are_overrun_and_cannot_walk_into_the_enemy(board):
    nap = board({"u": "a", "m": "a, rank: 2"}, {"p": "b, rank: 2", "near": "d", "far": "vienna"})
    assert "Leaders without units" in nap.fails("italy move m --to d")
    nap("italy move u --to c")
    assert nap.get("leaders.p.at") == "d"


def test_a_game_with_no_map_takes_any_place(board):
    nap = board({"u": "Verona"}, areas="")
    assert "does not map" in nap("italy move u --to 'San Martino'")
    assert nap.get("units.u.at") == "san-martino"


@pytest.mark.parametrize(("distance", "strategic", "needed"), [(1, 0, 5), (2, 0, 6), (2, 3, 3)])
def test_the_roll_to_reach_the_guns(distance, strategic, needed):
    facts = {"distance": distance, "strategic": strategic, "hits": 2}
    assert outcome("italy.march-to-guns", facts, [needed])["result"] == "arrived"
    assert outcome("italy.march-to-guns", facts, [needed - 1])["result"] == "failed"
    assert odds("italy.march-to-guns", facts, "result")["arrived"] == Fraction(7 - needed, 6)


def test_the_umpire_helps_the_marcher():
    report = ruling("italy.march-to-guns", {}, [4], modifiers=["+1 wind"])
    assert report["outcome"]["result"] == "arrived"
    assert report["stand_ins"][0]["path"] == "italy.march-to-guns.roll"


COMBAT = {"x": "c"}


@pytest.mark.parametrize(
    ("piece", "others", "why"),
    [
        ("paris", {}, "3 areas away"),
        ("b, hits: 3", {}, "has 3 hits"),
        ("a", {"y": "b"}, "no path free"),
        ("b", {"y": "b"}, "shares its area"),
        ("b, tried_guns: true", {}, "one try"),
        ("b, garrison: true", {}, "garrison"),
    ],
)
def test_who_may_not_march_to_the_guns(board, piece, others, why):
    nap = board(COMBAT | others, {"held": "c", "u": piece})
    assert why in nap.fails("italy march-to-guns u c --dice 6")


def test_only_the_side_not_moving_marches_and_only_to_a_combat(board):
    nap = board(COMBAT | {"own": "b"}, {"held": "c", "u": "d"})
    assert "moving side" in nap.fails("italy march-to-guns own c")
    assert "no combat" in nap.fails("italy march-to-guns u vienna")


def test_bridges_do_not_stop_it_and_a_failure_uses_the_try(board):
    nap = board(COMBAT, {"held": "c", "u": "vienna, hits: 2", "p": "vienna, rank: 2, strategic: 1"})
    nap.edit("d: {roads", "d: {destroyed_bridges: [c, vienna], roads")
    nap("italy march-to-guns p c --dice 4")
    assert "one try" in nap.fails("italy march-to-guns p c --dice 6")
    nap("italy march-to-guns u c --dice 6")
    assert (nap.get("leaders.p.at"), nap.get("units.u.at")) == ("vienna", "c")


def test_a_unit_adds_its_own_leaders_rating(board):
    austria = {"held": "c", "u": "d, formation: p", "p": "g, rank: 2, strategic: 2"}
    nap = board(COMBAT, austria | {"stranger": "d, rank: 2, strategic: 5"})
    assert modifiers(nap.json("italy march-to-guns u c -n"))["P, strategic rating"] == 2
    nap = board(COMBAT, austria | {"chief": "d, rank: 1, strategic: 1"})
    assert modifiers(nap.json("italy march-to-guns u c -n"))["Chief, strategic rating"] == 1
