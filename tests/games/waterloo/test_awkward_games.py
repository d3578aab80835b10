"""Games that track little, or keep no order of play."""

import pytest

ATTACKER_WINS = "--cards 1,0 --cards 0,0 --dice 6,6"
MET = {"u": "french, at: c, from: f", "x": "prussian, at: c"}


def test_the_status_offers_each_attacker_when_the_game_names_none(board):
    nap = board(MET | {"u": "french, at: c"}, top="")
    due = nap.json("status")["due"][:2]
    assert due == [f"nap waterloo combat c --attacker {side}" for side in ("france", "allies")]
    for command in due:
        nap(command.removeprefix("nap ") + " -n")


def test_a_defenders_reinforcement_does_not_hide_who_attacks(board):
    nap = board(MET | {"y": "prussian, at: d"}, top="")
    nap("waterloo reinforce y c --dice 1")
    assert nap("waterloo combat c --seed 1").startswith("The French side attacks")


@pytest.mark.parametrize(
    ("keys", "is_unsure"), [("", True), ("cohesion: 2", True), ("track: 8", False)]
)
def test_a_corps_that_may_be_reduced_is_pointed_out(board, keys, is_unsure):
    nap = board(MET, values=f"cards: 2, reduced_cards: 1, tactical: 2, {keys}")
    assert ("X, taken to be above its mark" in nap("waterloo combat c --seed 1")) == is_unsure


def test_a_combat_with_corps_from_flags_is_still_fought(board):
    nap = board(MET)
    nap.edit("from: f, cards: 2, reduced_cards: 1", "from: f")
    nap(f"waterloo combat c --attacker-corps cards=2 {ATTACKER_WINS} --defender-to d")
    assert (nap.get("corps.x.at"), nap.get("corps.x.cohesion")) == ("d", 6)
    assert nap.json("status")["due"] == ["nap waterloo pass"]


def test_an_unmapped_retreat_says_how_to_place_the_loser(board):
    nap = board(MET, locations="")
    assert "nap set corps.x.at LOCATION" in nap(f"waterloo combat c {ATTACKER_WINS}")
    nap("set corps.x.at wavre")
    nap("check")


def test_one_line_tells_where_the_losses_fell(board):
    nap = board(MET | {"y": "prussian, at: c"})
    command = "waterloo combat c -n --cards 2,1 --cards 0,0,0,0 --dice 6,6"
    assert "Cohesion: X from 8 to 6, Y from 8 to 7 (by doctrine)." in nap(command)
    assert "Cohesion: Y from 8 to 5." in nap(command + " --defender-loss-on y" * 3)
    assert "Loss 1 of 3" not in nap(command)
    assert "Loss 1 of 3" in nap(f"{command} --why")


def test_a_side_cannot_force_the_others_retreat(board):
    nap = board(MET, top="hidden_tracks: true")
    error = nap.fails(f"waterloo combat c {ATTACKER_WINS} --as france --defender-to g --force")
    assert "for the Allied side to say" in error
    nap(f"waterloo combat c {ATTACKER_WINS} --as allies --defender-to b")
    assert nap.get("corps.x.at") == "b"


def test_a_march_behind_a_commander_keeps_the_track_hidden(board):
    logs = []
    for cohesion in 8, 5:
        corps = {"u": f"french, at: a, cohesion: {cohesion}"}
        nap = board(corps, {"n": "french, at: a"}, top="hidden_tracks: true")
        nap.journal.unlink(missing_ok=True)
        nap("waterloo move n u --to c")
        logs.append(nap.json("log 1 --as allies")["steps"])
    assert logs[0] == logs[1]
