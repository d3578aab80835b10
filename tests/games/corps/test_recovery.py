import pytest

from tests.games.corps.boards import french, piece, prussian, start
from tests.support import outcome


def after(corps, **facts):
    left = outcome("corps.recovery", {"corps": [corps], **facts})["corps"]
    return [(c["infantry"], c["cavalry"], c["fatigue"]) for c in left.values()]


def test_a_ready_corps_sheds_everything_before_it_can_waste():
    assert after({"infantry": 4, "fatigue": 8}) == [(4, 0, 0)]


@pytest.mark.parametrize(("fatigue", "infantry"), [(4, 4), (5, 3), (8, 3)])
def test_a_spent_corps_at_five_to_eight_loses_a_point(fatigue, infantry):
    assert after({"infantry": 4, "fatigue": fatigue, "spent": True}) == [(infantry, 0, fatigue)]


@pytest.mark.parametrize(("value", "left"), [(1, (3, 0, 5)), (2, (4, 0, 4)), (9, (4, 0, 0))])
def test_a_card_is_shed_before_the_loss(value, left):
    assert after({"infantry": 4, "fatigue": 6, "spent": True}, shed={"1": value}) == [left]


def test_the_last_point_takes_the_corps_with_it():
    assert after({"cavalry": 1, "fatigue": 5, "spent": True}) == []


def test_the_owner_may_lose_cavalry(nap):
    start(nap, {"a": french("hill", cavalry=2, fatigue=5, spent=True)})
    nap("corps recovery --loss-from cavalry")
    assert (nap.get("corps.a.infantry"), nap.get("corps.a.cavalry")) == (4, 1)


def test_a_corps_takes_one_card_from_its_own_hand(nap):
    hands = {"france": {"hand": ["0/1", "2/0"]}, "prussia": {"hand": ["1/2"]}}
    start(nap, {"a": french("hill", fatigue=3, spent=True)}, cards=hands)
    assert "France's hand" in nap.fails("corps recovery --play a=1/2")
    assert "only one card" in nap.fails("corps recovery --play a=0/1 --shed a=1")
    nap("corps recovery --play a=0/1")
    assert nap.get("corps.a.fatigue") == 1
    assert nap.get("cards.france") == {"hand": ["2/0"], "discards": ["0/1"]}


def test_doctrine_spends_the_weakest_card_that_saves_a_point(nap):
    corps = {"a": french("hill", fatigue=4, spent=True), "b": french("hill", fatigue=6, spent=True)}
    start(nap, corps, cards={"france": {"hand": ["0/0", "0/1", "2/0"]}})
    nap("corps recovery")
    assert nap.get("cards.france.discards") == ["0/1"]
    assert nap.get("corps.b") == french("hill", fatigue=4)


@pytest.mark.parametrize(("held", "points"), [(2, 5), (3, 6), (4, 6)])
def test_all_become_ready_prussia_scores_and_the_turn_advances(nap, held, points):
    prizes = enumerate(["road", "town", "port", "mill"])
    areas = {
        k: {"victory": True, "control": "prussia" if n < held else "france"} for n, k in prizes
    }
    chief = {"chief": piece("prussia", "hill", spent=True)}
    corps = {"d": prussian("hill", spent=True)}
    start(nap, corps, areas, commanders=chief, victory_points={"prussia": 5})
    nap("corps recovery")
    status = nap.json("status")
    assert (status["turn"], status["victory_points"]) == (2, points)
    assert not nap.get("corps.d.spent")
    assert not nap.get("commanders.chief.spent")


def test_an_event_reinforces_a_corps_up_to_eight(nap):
    start(nap, {"a": french("hill")}, cards={"france": {"hand": ["0/1"]}})
    assert "8 is the most" in nap.fails("corps reinforce a --infantry 4 --cavalry 1")
    nap("corps reinforce a --infantry 3 --cavalry 1 --card 0/1")
    assert nap.get("corps.a") == french("hill", infantry=7, cavalry=1)
    assert nap.get("cards.france") == {"discards": ["0/1"]}
