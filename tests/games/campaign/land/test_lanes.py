"""Moving and fighting on the lanes board."""

import pytest

from tests.games.campaign.land.fields import CALM, MISS, SAFE, Table, three_lanes, unit


def lanes(own, enemy=(), **state):
    """The units given come first, and each side has one more in each lane, which has acted."""
    held = [one | {"acted": True} for one in three_lanes()]
    return Table([*own, *held], [*enemy, *held, unit()], board="lanes", **state)


def orders_of(own, enemy=()):
    table = lanes([*own, unit()], enemy).play("a1")
    return set(table.options) - {"pass", "back"}


def test_deployment_is_four_to_a_rank_whatever_the_command_with_no_lane_left_empty():
    own = [*[unit(at="left")] * 4, unit(at="centre"), unit(), unit()]
    table = Table(own, three_lanes(), (1, 1), board="lanes", phase="deploy", round=0)
    assert "done" not in table.play().options
    assert [*table.play("a6").options] == ["centre", "right", "back"]
    table.play("centre", then=0.5)
    assert table["a7"].at == "right"


@pytest.mark.parametrize(
    ("at", "places"),
    [
        (None, {"left", "centre", "right"}),
        ("left", {"left-forward", "centre", "reserve"}),
        ("centre", {"centre-forward", "left", "right", "reserve"}),
        ("left-forward", {"left", "d1"}),
    ],
)
def test_a_unit_moves_to_the_next_area_and_attacks_only_the_one_ahead(at, places):
    assert orders_of([unit(at=at)]) == places


def test_no_move_runs_from_one_area_next_to_the_enemy_to_another():
    facing = [unit(at="centre-forward"), unit(at="left-forward")]
    assert orders_of([unit(at="centre")], facing) == {"d1", "right", "reserve"}
    assert "centre" in orders_of([unit(at="right")], facing)


def test_a_full_area_and_a_full_reserve_take_no_more():
    assert "left" not in orders_of([unit(at="centre"), *[unit(at="left")] * 3])
    assert "reserve" in orders_of([unit(at="centre"), *[unit()] * 33])
    assert "reserve" not in orders_of([unit(at="centre"), *[unit()] * 34])


def test_a_disordered_unit_attacks_but_does_not_move():
    assert orders_of([unit(at="left-forward", state="disordered")]) == {"d1"}


def test_the_last_unit_of_a_lane_stays_in_it():
    table = Table(three_lanes(), three_lanes(), board="lanes").play("a1")
    assert [*table.options] == ["left-forward", "pass", "back"]


@pytest.mark.parametrize(
    ("friends", "penalties"),
    [
        ([], {"Range 2": 20}),
        ([unit(at="left-forward")], {"Range 2": 20, "Firing over friends": 10}),
    ],
)
def test_artillery_reaches_two_areas(friends, penalties):
    table = lanes([unit("light-artillery", "left"), *friends, unit()])
    table.play("a1 d1", [MISS, 100, 1])
    assert {k: v for k, v in table.modifiers.items() if k[0] in "RF"} == penalties


def test_support_and_combined_arms_come_from_the_two_areas():
    own = [unit(at="left-forward"), *[unit("light-cavalry", "left-forward", acted=True)] * 2]
    enemy = [unit("light-cavalry", "left", acted=True), unit("light-artillery", "left", acted=True)]
    found = lanes(own, enemy).play("d3", [MISS, CALM]).modifiers
    assert found["Other units in the target's area: 2"] == 20
    assert found["Other arms with the attacker: 1"] == -10
    assert found["Other arms with the target: 2"] == 20


@pytest.mark.parametrize("kind", ["infantry", "heavy-artillery"])
def test_foot_and_guns_move_or_attack(kind):
    assert lanes([unit(kind, "left")]).play("left-forward").fight.turn == "defender"


@pytest.mark.parametrize("kind", ["light-cavalry", "horse-artillery"])
def test_mounted_units_move_twice_or_move_and_attack(kind):
    assert set(lanes([unit(kind, "left")]).play("left-forward").options) == {"d1", "left", "pass"}
    table = lanes([unit(kind)]).play("right right-forward")
    assert (table["a1"].at, table.fight.turn) == ("right-forward", "defender")


def test_horse_artillery_that_stays_put_fires_twice():
    assert lanes([unit("horse-artillery", "left")]).play("d1", [MISS, MISS])["a1"].tired


def test_a_square_stands_while_even_disordered_cavalry_is_ahead():
    horse = unit("light-cavalry", "left-forward", state="disordered")
    assert orders_of([unit(at="left", square=True)], [horse]) == {"d1"}
    table = lanes([unit("light-cavalry", "left-forward")], [unit(at="left", square=True)])
    assert not table.play("left")["d1"].square


def test_a_broken_lane_ends_the_battle_at_once():
    table = lanes([unit(at="left-forward")]).play("d1", [1, 1, CALM, 2, 100])
    assert (table.fight.winner, table.fight.retreat) == ("attacker", "broken-lane")
    assert table.fight.defender.generals[0].lost  # 2%, and not halved
    spared = lanes([unit(at="left-forward")]).play("d1", [1, 1, CALM, 3, 100])
    assert not spared.fight.defender.generals[0].lost


@pytest.mark.parametrize(("fought", "may_retreat"), [(3, False), (4, True)])
def test_nobody_retreats_before_the_round_that_was_rolled(fought, may_retreat):
    table = lanes([unit(at="left")], round=fought, retreat_from=4)
    table.play("pass pass", then=(SAFE - 1) / 100)
    assert (table.fight.phase == "retreat") == may_retreat


def test_doctrine_shores_up_a_lane_that_hangs_by_one_unit():
    table = lanes([unit(), *[unit(at=lane, acted=True) for lane in ("left", "right")]])
    assert table.play().advice == "centre"


def opening(own):
    """Round 2, before the attacker reinforces."""
    return Table([*own, *three_lanes()], three_lanes(), board="lanes", phase="reinforce", round=2)


@pytest.mark.parametrize(
    ("one", "places"),
    [
        (unit(), {"left", "centre", "right"}),
        (unit(at="left"), {"centre", "reserve"}),
        (unit(at="left", state="disordered"), None),
        (unit(at="left-forward"), None),
    ],
)
def test_a_round_opens_with_gaps_filled_and_steady_units_shifted_along_the_rank(one, places):
    table = opening([one, unit()])
    assert ("a1" in table.play().options) == bool(places)
    assert not places or set(table.play("a1").options) == {*places, "back"}


def test_a_unit_that_fills_a_gap_has_made_its_move_for_the_round():
    table = opening([unit(), unit()]).play("a1 left")
    assert "a1" not in table.options
    assert "a1" not in table.play("done", dice=[100, 1]).options


def test_cavalry_that_fills_a_gap_has_one_move_left():
    table = opening([unit("light-cavalry"), unit()]).play("a1 left")
    assert "a1" in table.play("done", dice=[100, 1]).options
    assert "a1" not in table.play("a1 left-forward", dice=[100, 1]).options


def test_doctrine_fills_its_thinnest_lane_as_the_round_opens():
    table = opening([unit(), unit(at="left"), unit(at="centre-forward")])
    assert table.play("a1").advice == "right"
