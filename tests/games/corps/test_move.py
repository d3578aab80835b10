from fractions import Fraction

import pytest

from tests.games.corps.boards import french, piece, prussian, said, start
from tests.support import odds, outcome

EAST = "hill,field,ford,road,town"


@pytest.mark.parametrize(
    ("card", "at", "fatigue"), [(0, "north", 0), (3, "ford", 0), (4, "road", 1), (9, "town", 2)]
)
def test_the_card_gives_the_points_and_each_beyond_three_tires(nap, card, at, fatigue):
    start(nap, {"a": french("north")})
    report = nap.json(f"corps move a --to {EAST} --cards {card}")
    assert [nap.get(f"corps.a.{key}") for key in ("at", "fatigue", "spent")] == [at, fatigue, True]
    assert [mark["path"] for mark in report["stand_ins"]] == ["corps.move.costs"]


@pytest.mark.parametrize(("stack", "points"), [("a", 5), ("a b", 3), ("a b c chief", 4)])
def test_further_corps_cost_a_point_and_only_a_lone_one_has_its_bonus(nap, stack, points):
    corps = {"a": french("north", move_bonus=1), "b": french("north"), "c": french("north")}
    start(nap, corps, commanders={"chief": piece("france", "north", move_bonus=2)})
    assert nap.json(f"corps move {stack} --to hill --cards 4")["outcome"]["points"] == points


def test_every_reason_for_a_refusal_is_given(nap):
    start(nap, {"a": french("north", spent=True)})
    nap("set areas.island '{adjacent: []}'")
    refusal = nap.fails("corps move a --to island")
    assert "only a ready stack" in refusal
    assert "North connects to Hill, not to Island" in refusal
    nap("corps move a --to field --force --cards 1")
    nap("check")


def test_a_stack_is_one_sides_in_one_area_and_needs_a_route(nap):
    corps = {"a": french("north"), "b": french("hill")}
    start(nap, corps, commanders={"chief": piece("france", "north")})
    assert "no stack" in nap.fails("corps move a b --to field")
    assert "only with a corps" in nap.fails("corps move chief --to hill")
    assert "--to" in nap.fails("corps move a", 2)


def test_the_route_can_be_chosen_area_by_area(nap):
    start(nap, {"a": french("north")})
    found = nap.json("corps move a --next hill --next field --cards 4")["outcome"]
    assert found["route"] == ["hill", "field"]


def test_enemy_corps_stop_and_tire_a_stack_which_leaves_its_axis(nap):
    start(nap, {"a": french("north"), "d": prussian("field")}, {"field": {"control": "prussia"}})
    nap(f"corps move a --to {EAST} --cards 5")
    assert nap.get("corps.a") == french("field", fatigue=1, spent=True)
    assert nap.get("retreat_axes") == {"field": {"france": "hill"}}
    assert (nap.get("areas.field.control"), nap.get("combat")) == ("prussia", None)


@pytest.mark.parametrize(("option", "at"), [(False, "field"), (True, "hill")])
def test_friends_stop_a_move_only_by_option(nap, option, at):
    rules = {"corps.friends_stop_a_move": option}
    start(nap, {"a": french("north"), "b": french("hill")}, house_rules=rules)
    nap("corps move a --to hill,field --cards 3")
    assert nap.get("corps.a.at") == at


@pytest.mark.parametrize(("origin", "fatigue"), [("ford", 1), ("wood", 0)])
def test_crossing_the_enemys_axis_removes_it_and_tires_each_corps(nap, origin, fatigue):
    corps = {"a": french(origin), "b": french("field")}
    corps |= {"d": prussian("field"), "e": prussian("field")}
    start(nap, corps, retreat_axes={"field": {"prussia": "ford"}})
    nap("corps move a --to field --cards 3")
    assert (nap.get("corps.d.fatigue"), nap.get("corps.e.fatigue")) == (fatigue, fatigue)
    assert ("prussia" in nap.get("retreat_axes.field")) == (not fatigue)


def test_a_corps_that_marches_past_eight_fatigue_is_removed_there(nap):
    start(nap, {"a": french("north", fatigue=8)}, {"town": {"control": "prussia"}})
    nap(f"corps move a --to {EAST} --cards 5")
    assert (nap.get("corps"), nap.get("areas.town.control")) == ({}, "prussia")


def test_control_changes_in_passing_and_when_a_contested_area_is_left(nap):
    areas = {"hill": {"control": "prussia"}, "north": {"control": "france"}}
    start(nap, {"a": french("north"), "d": prussian("north")}, areas)
    nap("corps move a --to hill,field --cards 3")
    assert (nap.get("areas.hill.control"), nap.get("areas.north.control")) == ("france", "prussia")


def test_a_moving_attack_has_a_card_fewer_and_no_help_from_friends_there(nap):
    start(nap, {"a": french("hill", infantry=8), "b": french("field"), "d": prussian("field")})
    nap("corps move a --to field --attack --cards 3")
    assert "no other corps can join" in nap.fails("corps combat field b")
    assert nap.json("corps combat field --seed 1")["outcome"]["attacker"]["cards"] == 1
    assert nap.get("corps.b.spent") is False


def test_a_moving_attack_that_falls_short_is_a_plain_move(nap):
    start(nap, {"a": french("north"), "d": prussian("field")})
    report = nap.json("corps move a --to hill,field --attack --cards 1")
    assert "There is no attack, so it was a plain move." in said(report)
    assert (nap.get("corps.a.at"), nap.get("combat")) == ("hill", None)


def test_a_game_with_no_map_or_strengths_is_playable(nap):
    nap.write("format: 1\nrules: [corps]\ncorps:\n  a: {nation: france, at: here, fatigue: 4}\n")
    nap("corps move a --to b,c,d,e --cards 4")
    nap("corps recovery")
    assert nap.get("corps.a") == {"nation": "france", "at": "e", "fatigue": 5}


def test_from_flags_alone():
    facts = {"corps": 2, "distance": 4, "enemy": True, "attack": True}
    found = outcome("corps.move", facts, cards=[["4"]], modifiers=["+1 good roads"])
    assert (found["moved"], found["fatigue"], found["attacks"]) == (4, 2, True)
    # Of France's 36 stand-in cards, 6 are worth 5 points and 2 are worth 6.
    assert odds("corps.move", facts, "attacks")[True] == Fraction(8, 36)
