from fractions import Fraction

from tests.support import ROOT, odds, outcome, run_script

CHIEF = "a, rank: 2, tactical: 3"


def test_a_rally_succeeds_at_or_under_the_tactical_rating():
    facts = {"tactical": 3, "hits": 2}
    assert outcome("italy.rally", facts, [3]) == {"result": "rallied", "hits": 1}
    assert outcome("italy.rally", facts, [4]) == {"result": "failed", "hits": 2}
    assert odds("italy.rally", facts, "result", modifiers=["+1"])["rallied"] == Fraction(2, 3)


def test_a_unit_rallies_once_a_turn_and_only_with_its_leader(board):
    nap = board({"m": CHIEF, "u": "a, formation: m, hits: 3", "stranger": "a"})
    error = nap.fails("italy rally stranger")
    assert "has no hits" in error
    assert "not stacked with its formation or army leader" in error
    nap("italy rally u --dice 3")
    assert "one try" in nap.fails("italy rally u --dice 1")
    nap("italy end-turn")
    nap("italy rally u --dice 1")
    assert nap.get("units.u.hits") == 1


def test_a_generic_leader_replaces_a_formation_leader_by_option(board):
    french = {"m": CHIEF, "b": "g, rank: 1", "u": "a, formation: m"}
    nap = board(french)
    nap("italy leader-casualty m")
    assert list(nap.get("leaders")) == ["b"]
    nap = board(french, top="house_rules: {italy.generic_leaders: true}")
    nap("italy leader-casualty b")
    assert "Stand-in: a generic leader" in nap("italy leader-casualty m")
    assert (list(nap.get("leaders")), nap.get("leaders.m.tactical")) == (["m"], 0)
    assert nap.json("italy command")["outcome"]["in_command"] == ["u"]


def test_the_order_of_play(board):
    french = {"u": "b, infantry: 1", "v": "a, infantry: 1"}
    austrian = {"x": "c, infantry: 1", "y": "d, infantry: 1"}
    nap = board(french, austrian, top="initiative: austria\nphase: command")
    assert "command phase" in nap.fails("italy move x --to b")
    nap("italy command")
    nap("italy move x --to b")
    assert "still to be fought" in nap.fails("italy pass")
    nap("italy combat b --dice 1,1,1,1")
    assert "combat phase" in nap.fails("italy move y --to c")
    assert "still to retreat" in nap.fails("italy pass")
    nap("italy retreat b")
    nap("italy pass")
    assert "no time to end the turn" in nap.fails("italy end-turn")
    nap("italy move u --to paris")
    nap("italy pass")
    assert nap.json("status")["due"] == ["nap italy end-turn"]
    nap("italy end-turn --initiative france")
    status = nap.json("status")
    assert (status["turn"], status["phase"], status["initiative"]) == (2, "command", "france")


def test_faults_in_the_file_are_found(board):
    nap = board({"u": "a, hits: 4", "g": "a, garrison: true, hits: 1"})
    nap.edit("a: {roads", "a: {terrain: twon, roads")
    error = nap.fails("check")
    assert all(path in error for path in ("units.u.hits", "units.g.hits", "areas.a.terrain"))
    assert "needs initiative" in board({}, top="phase: rally").fails("status")
    assert "a leader has this id" in board({"m": CHIEF}, {"m": "b"}).fails("status")


def test_the_blank_game_plays(nap):
    nap.write((ROOT / "nap_cli/games/italy/blank.yaml").read_text(encoding="utf-8"))
    for _ in range(4):
        nap(nap.json("status")["due"][-1].removeprefix("nap "))
    assert nap.get("turn") == 2


def test_the_example_script_plays_a_turn(tmp_path):
    assert "Turn 2, command phase" in run_script("italy-1796.sh", tmp_path)
