from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from nap_cli.errors import DiceError, FactError
from tests.support import ROOT, odds, outcome, ruling

ONE = {"cards": 1, "cohesion": 8, "tactical": 2}
ATTACKER_WINS = "--cards 1,0 --cards 0,0 --dice 6,6"
DEFENDER_WINS = "--cards 0,0 --cards 1,0 --dice 6,6"


def fight(cards, dice=(6, 6), attacker=(ONE,), defender=(ONE,), choices=None, **facts):
    facts |= {"attacker.corps": list(attacker), "defender.corps": list(defender)}
    return outcome("waterloo.combat", facts, dice, cards=cards, choices=choices or {})


def drawn(nap, role="defender"):
    return nap.json("waterloo combat c -n --seed 1")["outcome"][role]["cards"]


@pytest.mark.parametrize(("cohesion", "cards"), [(5, 4), (4, 2), (1, 2)])
def test_at_or_below_the_mark_a_corps_brings_fewer_cards(cohesion, cards):
    worn = {"cards": 3, "reduced_cards": 1, "mark": 4, "cohesion": cohesion}
    assert fight([[0] * cards, [0]], attacker=[worn, ONE])["attacker"]["cards"] == cards


@pytest.mark.parametrize(("keys", "cards"), [("5", 2), ("4", 1), ("4, mark: 3", 2)])
def test_the_mark_is_halfway_unless_stated(board, keys, cards):
    assert drawn(board({"u": "french, at: c", "x": f"prussian, at: c, cohesion: {keys}"})) == cards


def test_a_reduced_corps_needs_its_smaller_number(board):
    with pytest.raises(FactError, match="needs reduced_cards"):
        fight(None, attacker=[{"cards": 3, "mark": 4, "cohesion": 4}])
    corps = {"u": "french, at: c", "x": "prussian, at: c, cohesion: 4"}
    nap = board(corps, values="cards: 2, track: 8, tactical: 1")
    assert "X no reduced_cards" in nap.fails("waterloo combat c", status=2)


def test_a_river_gives_the_defender_two_cards(board):
    assert fight([[0], [0, 0, 0]], river=True)["defender"]["cards"] == 3
    with pytest.raises(DiceError, match="3 cards, not 1"):
        fight([[0], [0]], river=True)
    crossing = {"u": "french, at: c, from: b", "x": "prussian, at: c"}
    assert drawn(board(crossing)) == 4
    assert drawn(board(crossing | {"v": "french, at: c, from: f"})) == 2


def test_a_counterattack_draws_one_more_card():
    result = fight([[0], [0], [2]], dice=[3, 2])
    assert (result["attacker"]["counterattacked"], result["attacker"]["losses"]) == (False, 2)
    result = fight([[0], [0], [1]], dice=[2, 3])
    assert (result["defender"]["counterattacked"], result["defender"]["losses"]) == (False, 1)


def test_the_commanders_rating_replaces_the_corps_own():
    assert fight([[0], [0], [0]], [4, 6], **{"attacker.commander": 4})["attacker"][
        "counterattacked"
    ]
    assert not fight([[0], [0]], [2, 6], **{"attacker.commander": 1})["attacker"]["counterattacked"]
    pair = [ONE, ONE | {"tactical": 5}]
    assert fight([[0, 0], [0], [0]], [5, 6], attacker=pair)["attacker"]["counterattacked"]


def test_a_commander_must_be_there_with_his_own_army(board):
    chiefs = {"n": "french, at: c, tactical: 4", "w": "anglo-allied, at: c, tactical: 5"}
    corps = {"u": "french, at: c", "x": "prussian, at: c"}
    nap = board(corps, chiefs | {"k": "prussian, at: d, tactical: 3"})
    facts = nap.json("waterloo combat c -n --seed 1")["facts"]
    assert (facts["attacker"]["commander"], facts["defender"]["commander"]) == (4, None)


def test_losses_come_off_cohesion_and_the_loser_pays_to_retreat():
    result = fight([[2], [1, 0]], defender=[ONE, ONE], choices={"defender_loss_on": [2, 2]})
    assert result["winner"] == "attacker"
    assert (result["attacker"]["cohesion"], result["defender"]["cohesion"]) == ([7], [7, 5])
    assert fight([[2], [0, 0]], defender=[ONE, ONE])["defender"]["cohesion"] == [6, 6]


def test_even_losses_move_no_one():
    result = fight([[1], [1]])
    assert (result["winner"], result["defender"]["cohesion"]) == ("none", [7])


@pytest.mark.parametrize(("cohesion", "eliminated"), [(3, 0), (2, 1), (1, 1)])
def test_losses_or_the_retreat_may_eliminate(cohesion, eliminated):
    result = fight([[1], [0]], defender=[ONE | {"cohesion": cohesion}])
    assert result["defender"]["eliminated"] == eliminated


def test_a_side_with_no_enemy_left_holds_the_field():
    result = fight([[1], [2]], defender=[ONE | {"cohesion": 1}])
    assert (result["winner"], result["attacker"]["cohesion"]) == ("attacker", [6])


def test_the_umpire_adds_to_the_attackers_cards_and_stand_ins_are_named():
    facts = {"attacker.corps": [ONE], "defender.corps": [ONE]}
    report = ruling("waterloo.combat", facts, seed=1, modifiers=["+2 guns"])
    assert [report["outcome"][role]["cards"] for role in ("attacker", "defender")] == [3, 1]
    assert "waterloo.cards.deck" in [mark["path"] for mark in report["stand_ins"]]


def test_odds_draw_both_sides_from_one_deck():
    losses = Counter(
        (cards[0] + cards[2] * (first <= 2)) - (cards[1] + cards[3] * (second <= 2))
        for cards in permutations([0, 0, 1, 1, 2], 4)
        for first, second in product(range(1, 7), repeat=2)
    )
    facts = {"attacker.corps": [ONE], "defender.corps": [ONE]}
    small = {"waterloo.deck": {"0": 2, "1": 2, "2": 1}}
    chances = odds("waterloo.combat", facts, "winner", house_rules=small)
    assert chances["none"] == Fraction(losses[0], losses.total())
    assert chances["attacker"] == chances["defender"]


def test_the_attacker_falls_back_the_way_it_came(board):
    corps = {"u": "french, at: c, from: f", "x": "prussian, at: c"}
    nap = board(corps, {"n": "french, at: c, tactical: 1"})
    nap(f"waterloo combat c {DEFENDER_WINS}")
    assert (nap.get("corps.u.at"), nap.get("commanders.n.at")) == ("f", "f")
    assert nap.get("corps.u.cohesion") == 6


def test_the_defender_chooses_a_free_location_that_is_not_the_attackers(board):
    nap = board({"u": "french, at: c, from: f", "x": "prussian, at: c", "y": "prussian, at: d"})
    assert "only to D or B" in nap.fails("waterloo combat c --defender-to f")
    assert nap.json(f"waterloo combat c -n {ATTACKER_WINS}")["outcome"]["retreat_to"] == "d"
    nap(f"waterloo combat c {ATTACKER_WINS} --defender-to b")
    assert nap.get("corps.x.at") == "b"


def test_with_nowhere_to_go_the_loser_is_eliminated(board):
    nap = board({"u": "french, at: g, from: f", "x": "prussian, at: g"})
    nap(f"waterloo combat g {ATTACKER_WINS}")
    assert list(nap.get("corps")) == ["u"]


def test_a_commander_who_loses_his_last_corps_gets_away(board):
    corps = {"u": "french, at: c, from: f", "x": "prussian, at: c, cohesion: 1"}
    nap = board(corps, {"k": "prussian, at: c, tactical: 1"})
    nap("waterloo combat c --cards 1,0 --cards 0 --dice 6,6 --defender-to d")
    assert nap.get("commanders.k.at") == "d"


def test_the_manuals_deck_replaces_the_stand_in(board):
    manual = (ROOT / "docs/waterloo.md").read_text(encoding="utf-8")
    corps = {"u": "french, at: c", "x": "prussian, at: c"}
    nap = board(corps, top="active: france\n" + manual.split("```yaml")[1].split("```")[0])
    report = nap.json("odds waterloo combat c --by defender.losses")
    assert max(row["outcome"] for row in report["odds"]) == 3 + 3 + 2
    assert "waterloo.cards.deck" not in [mark["path"] for mark in report["stand_ins"]]
