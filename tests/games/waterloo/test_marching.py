from fractions import Fraction

import pytest

from nap_cli.errors import Refusal
from tests.support import ROOT, odds, outcome, run_script


def cohesion(nap):
    return nap.json("status")["cohesion"]


@pytest.mark.parametrize(
    ("piece", "distance", "moves", "cost"),
    [
        ({}, 1, 1, 0),
        ({}, 2, 2, 1),
        ({}, 4, 4, 3),
        ({"moves": 1}, 1, 2, 1),
        ({"moves": 2}, 1, 3, 1),
        ({"kind": "cavalry"}, 2, 1, 0),
        ({"kind": "cavalry"}, 3, 2, 0),
        ({"kind": "commander"}, 6, 3, 0),
    ],
)
def test_moves_and_their_cost(piece, distance, moves, cost):
    result = outcome("waterloo.move", {"pieces": [piece], "distance": distance})
    assert (result["moves"], result["cost"]) == ([moves], cost)


def test_cavalry_cannot_ride_for_ever():
    with pytest.raises(Refusal, match="3 is the most"):
        outcome("waterloo.move", {"pieces": [{"kind": "cavalry"}], "distance": 7})


def test_a_track_starts_full_and_extra_moves_count_by_the_turn(board):
    nap = board({"u": "french, at: a", "horse": "french, at: a, cavalry: true"}, top="")
    nap("waterloo move u horse --to b")
    assert cohesion(nap) == {"u": 8, "horse": 8}
    nap("waterloo move u horse --to d")
    assert cohesion(nap) == {"u": 6, "horse": 8}
    nap("waterloo end-turn")
    nap("waterloo move u --to c")
    assert cohesion(nap)["u"] == 6


def test_below_one_a_corps_is_eliminated(board):
    nap = board({"u": "french, at: a, cohesion: 2", "v": "french, at: a, cohesion: 1"})
    assert "V is eliminated" in nap("waterloo move u v --to c")
    assert cohesion(nap) == {"u": 1}


def test_enemy_corps_bar_the_way_and_stop_a_corps(board):
    nap = board({"u": "french, at: b", "x": "prussian, at: c"}, {"k": "prussian, at: e"})
    assert "at C bars the way" in nap.fails("waterloo move u --to d")
    assert "Only the French side" in nap.fails("waterloo move x --to d")
    nap("waterloo move u --to f")
    assert nap.get("corps.u.from") == "e"
    nap("waterloo move u --to c")
    assert "must stop" in nap.fails("waterloo move u --to d")
    nap("waterloo move u --to d --force")
    assert nap.get("corps.u.at") == "d"


def test_a_game_may_track_neither_map_nor_cohesion(board):
    nap = board({"u": "french, at: Ligny"}, locations="", values="")
    assert "take 1 off the track of U" in nap("waterloo move u --to Wavre --distance 2")
    assert (nap.get("corps.u.at"), cohesion(nap)) == ("wavre", {"u": None})


def test_a_corps_reinforces_at_or_under_its_tactical_rating():
    assert outcome("waterloo.reinforce", {"tactical": 4}, [4])["result"] == "joined"
    assert outcome("waterloo.reinforce", {"tactical": 4}, [5])["result"] == "failed"
    chances = odds("waterloo.reinforce", {"tactical": 4}, "result", modifiers=["-1 mud"])
    assert chances["joined"] == Fraction(1, 2)


def test_only_a_free_adjacent_corps_reinforces_and_only_once(board):
    fronts = {"u": "french, at: c", "x": "prussian, at: c", "v": "french, at: f"}
    others = {"busy": "prussian, at: f", "far": "french, at: a", "near": "anglo-allied, at: d"}
    nap = board(fronts | others | {"slow": "french, at: b"})
    assert "not adjacent" in nap.fails("waterloo reinforce far c")
    assert "faces an enemy" in nap.fails("waterloo reinforce busy c")
    assert "No combat" in nap.fails("waterloo reinforce far b")
    nap("waterloo reinforce slow c --dice 3")
    assert "one try" in nap.fails("waterloo reinforce slow c")
    nap("waterloo reinforce near c --dice 2")
    assert (nap.get("corps.slow.at"), nap.get("corps.near.at")) == ("b", "c")
    assert "too late to move" in nap.fails("waterloo move far --to b")


ALLIES = {"hill": "anglo-allied, at: a", "worn": "anglo-allied, at: a, cohesion: 2"}
ALLIES |= {"weak": "anglo-allied, at: a, cohesion: 3", "zieten": "prussian, at: a"}


@pytest.mark.parametrize(("option", "prussians"), [("false", 8), ("true", 6)])
def test_a_french_corps_in_ghent_costs_each_allied_corps_two(board, option, prussians):
    top = f"house_rules: {{waterloo.ghent_hits_prussians: {option}}}"
    nap = board(ALLIES | {"u": "french, at: Ghent"}, top=top)
    nap("waterloo end-turn")
    assert cohesion(nap) == {"hill": 6, "weak": 1, "zieten": prussians, "u": 8}


def test_a_commander_in_ghent_costs_nothing(board):
    nap = board(ALLIES | {"u": "french, at: d"}, {"napoleon": "french, at: ghent"}, top="")
    assert nap.json("waterloo end-turn")["outcome"]["loss"] == 0
    assert (cohesion(nap)["hill"], nap.get("turn")) == (8, 2)


def test_the_order_of_play(board):
    nap = board({"u": "french, at: c, from: f", "x": "prussian, at: c"})
    assert "still to be fought" in nap.fails("waterloo pass")
    nap("waterloo combat c --cards 0,0 --cards 0,0 --dice 6,6")
    assert "has been fought" in nap.fails("waterloo combat c")
    assert "still to move" in nap.fails("waterloo end-turn")
    nap("waterloo pass")
    assert nap.json("status")["due"] == ["nap waterloo combat c"]
    nap("waterloo move x --to d")
    assert "moves last" in nap.fails("waterloo pass")
    nap("waterloo end-turn")
    assert (nap.get("turn"), nap.get("active")) == (2, "france")


@pytest.mark.parametrize("key", ["cohesion: 9", "cohesion: 0", "mark: 9"])
def test_a_value_off_the_track_is_a_fault(board, key):
    assert f"corps.u.{key.split(':')[0]}" in board({"u": f"french, {key}"}).fails("status")


def test_the_blank_game_plays(nap):
    nap.write((ROOT / "nap_cli/games/waterloo/blank.yaml").read_text(encoding="utf-8"))
    nap("waterloo pass")
    nap("waterloo end-turn")
    assert nap.get("turn") == 2


def test_the_example_script_plays_a_turn(tmp_path):
    assert "Turn 2, the French side moving" in run_script("waterloo-1815.sh", tmp_path)
