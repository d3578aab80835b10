from fractions import Fraction

import pytest

from nap_cli.errors import DiceError, FactError
from tests.games.corps.boards import french, piece, prussian, start
from tests.support import odds, outcome, ruling

DO = "corps.combat-cards"
ONE = {"corps": [{"infantry": 4}]}


def counts(attacker=ONE, defender=ONE, **facts):
    found = outcome(DO, {"attacker": attacker, "defender": defender, **facts}, seed=1)
    return found["attacker"]["cards"], found["defender"]["cards"]


def hit(corps, card, **request):
    """The defender's corps as (infantry, cavalry, fatigue), after one card against them."""
    facts = {"attacker": ONE, "defender": {"corps": corps, "events": -9}}
    after = outcome(DO, facts, cards=[[card]], **request)["defender"]["corps"]
    return [(c["infantry"], c["cavalry"], c["fatigue"]) for c in after]


@pytest.mark.parametrize(
    ("corps", "cards"),
    [
        ({"infantry": 1}, 1),
        ({"infantry": 3, "cavalry": 1}, 1),
        ({"infantry": 3, "cavalry": 2}, 2),
        ({"infantry": 8}, 2),
        ({"infantry": 8, "fatigue": 4}, 2),
        ({"infantry": 8, "fatigue": 5}, 1),
        ({"infantry": 8, "bonus": 1}, 3),
    ],
)
def test_cards_of_one_corps(corps, cards):
    assert counts({"corps": [corps]}) == (cards, 1)


def test_everything_counts_together():
    stack = {"corps": [{"infantry": 5, "bonus": 1}, {"infantry": 2}], "commander": 2, "events": -1}
    assert counts(stack, stack, woods=True, citadel=True, moving=True) == (4, 7)


def test_never_fewer_than_none():
    assert counts(ONE | {"events": -3}, ONE | {"events": -1}) == (0, 0)


def test_the_umpires_modifier_goes_to_the_attacker():
    found = outcome(DO, {"attacker": ONE, "defender": ONE}, seed=1, modifiers=["+2 fog"])
    assert (found["attacker"]["cards"], found["defender"]["cards"]) == (3, 1)


@pytest.mark.parametrize(
    ("blow", "answer", "winner", "retreat"),
    [("2/0", "0/2", "attacker", 2), ("1/0", "2/0", "defender", 1), ("1/2", "1/0", "none", 0)],
)
def test_more_losses_win(blow, answer, winner, retreat):
    found = outcome(DO, {"attacker": ONE, "defender": ONE}, cards=[[blow], [answer]])
    assert (found["winner"], found["retreat"]) == (winner, retreat)


def test_losses_count_beyond_what_the_stack_can_take():
    found = outcome(DO, {"attacker": ONE, "defender": ONE}, cards=[["7/0"], ["1/0"]])
    assert (found["defender"]["losses"], found["retreat"]) == (7, 6)


def test_odd_fatigue_goes_to_the_freshest_and_odd_losses_to_the_strongest():
    stack = [{"infantry": 3, "fatigue": 0}, {"infantry": 6, "fatigue": 2}]
    assert hit(stack, "3/3") == [(2, 0, 2), (4, 0, 3)]


def test_equals_go_by_the_files_order():
    assert hit([{"infantry": 4}] * 2, "1/1") == [(3, 0, 1), (4, 0, 0)]


def test_the_owner_places_the_remainder():
    choices = {"defender_fatigue_on": "2", "defender_loss_on": "2"}
    assert hit([{"infantry": 4}] * 2, "1/1", choices=choices) == [(4, 0, 0), (3, 0, 1)]


def test_only_a_second_loss_must_fall_on_cavalry():
    stack = [{"infantry": 4, "cavalry": 2}]
    assert hit(stack, "1/0") == [(3, 2, 0)]
    assert hit(stack, "2/0") == [(3, 1, 0)]
    assert hit(stack, "1/0", choices={"defender_loss_from": "cavalry"}) == [(4, 1, 0)]


def test_the_cavalry_loss_keeps_the_spread_even():
    stack = [{"infantry": 8}, {"infantry": 7}, {"cavalry": 2}]
    assert hit(stack, "2/0") == [(7, 0, 0), (7, 0, 0), (0, 1, 0)]


def test_a_corps_that_fatigue_removes_takes_no_losses():
    assert hit([{"infantry": 6, "fatigue": 8}, {"infantry": 4}], "2/2") == [(6, 0, 9), (2, 0, 1)]


def test_each_sides_count_of_typed_cards_is_checked():
    with pytest.raises(DiceError, match="the draw is 1 card, not 2"):
        outcome(DO, {"attacker": ONE, "defender": ONE}, cards=[["0/0"], ["0/0", "0/1"]])


def test_no_corps_is_stronger_than_eight():
    with pytest.raises(FactError, match="1 to 8"):
        counts({"corps": [{"infantry": 8, "cavalry": 1}]})


def test_odds_follow_the_stand_in_decks():
    # France deals 0, 1, 2 losses on 20, 14, 2 of 36 cards, and Prussia on 25, 10, 1.
    assert odds(DO, {"attacker": ONE, "defender": ONE}, "winner") == {
        "attacker": Fraction(14 * 25 + 2 * 35, 36**2),
        "defender": Fraction(10 * 20 + 1 * 34, 36**2),
        "none": Fraction(20 * 25 + 14 * 10 + 2 * 1, 36**2),
    }


def test_real_cards_never_touch_the_stand_in_decks():
    facts = {"attacker": ONE, "defender": ONE}
    assert ruling(DO, facts, cards=[["9/9"], ["0/0"]])["stand_ins"] == []
    assert len(ruling(DO, facts, seed=1)["stand_ins"]) == 2


@pytest.mark.parametrize(("control", "cards"), [("prussia", 2), ("france", 1)])
def test_a_citadel_helps_only_the_side_that_controls_it(nap, control, cards):
    areas = {"town": {"citadel": True, "control": control}}
    start(nap, {"a": french("town"), "d": prussian("town")}, areas)
    found = nap.json("combat-cards town --attacker france --seed 1")["outcome"]
    assert found["defender"]["cards"] == cards


@pytest.mark.parametrize(("at", "cards"), [("town", 3), ("road", 1)])
def test_a_commander_counts_only_in_the_stack(nap, at, cards):
    chief = {"chief": piece("france", at, bonus=2)}
    start(nap, {"a": french("town"), "d": prussian("town")}, commanders=chief)
    found = nap.json("combat-cards town --attacker france --seed 1")["outcome"]
    assert found["attacker"]["cards"] == cards


@pytest.mark.parametrize(("card", "left"), [("3/4", True), ("4/0", False), ("0/5", False)])
def test_a_corps_goes_at_no_strength_or_over_eight_fatigue(nap, card, left):
    start(nap, {"a": french("town"), "d": prussian("town", fatigue=4)})
    nap(f"combat-cards town --attacker france --cards {card} --cards 0/0")
    assert ("d" in nap.get("corps")) == left
