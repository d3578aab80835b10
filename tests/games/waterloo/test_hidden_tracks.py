"""Change a secret, and the other side must see the same bytes."""

import re
from random import Random

import pytest

HIDDEN = "active: france\nhidden_tracks: true"
FIGHT = "waterloo combat c --cards 2,1 --cards 0,0,1,0 --dice 6,6"


def set_up(board, x=8, y=7, far=8, top=HIDDEN):
    corps = {"u": "french, at: f, cohesion: 6", "raider": "french, at: ghent"}
    corps["x"], corps["y"] = f"prussian, at: c, cohesion: {x}", f"prussian, at: c, cohesion: {y}"
    corps["far"] = f"anglo-allied, at: a, cohesion: {far}, notes: down to {far}"
    nap = board(corps, top=top)
    nap.journal.unlink(missing_ok=True)
    return nap


def seen(nap, side, lines):
    runs = [nap.run(f"{line} --as {side}{form}") for line in lines for form in ("", " --json")]
    return [(status, re.sub(r"\d{4}-\d\d-\d\d.[\d:]+", "", out), err) for status, out, err in runs]


def test_nothing_before_a_combat_tells_the_enemys_cohesion(board):
    lines = ["status", "view", "get corps.x", "odds waterloo combat c", "odds waterloo end-turn"]
    lines += [
        "waterloo combat c -n",
        "waterloo combat c -n --seed 1",
        "waterloo move far --to g -n",
    ]
    lines += ["waterloo combat c --cards 0 --dice 6,6", "waterloo end-turn -n --force", "log"]
    outputs = []
    for secrets in (8, 7, 8), (1, 3, 2):
        nap = set_up(board, *secrets)
        nap("waterloo move u --to c")
        outputs.append(seen(nap, "france", lines))
    assert outputs[0] == outputs[1]


def test_nor_does_a_whole_turn(board):
    outputs = []
    for secrets in (8, 5, 8), (6, 7, 4):
        nap = set_up(board, *secrets)
        nap("waterloo move u --to c --as france")
        fought = nap(f"{FIGHT} --why --as france")
        nap("waterloo pass --as france")
        nap("waterloo move far --to e --as allies")
        nap("waterloo end-turn --as allies")
        outputs.append([fought, *seen(nap, "france", ["status", "view", "log", "log 2", "log 4"])])
        assert nap.get("corps.far.cohesion") == secrets[2] - 3
    assert outputs[0] == outputs[1]
    assert all(status == 0 for status, _, _ in outputs[0][1:])


def test_the_french_tracks_are_hidden_from_the_allies_too(board):
    outputs = []
    for own in "cohesion: 6", "cohesion: 8":
        nap = set_up(board)
        nap.edit("at: f, cohesion: 6", f"at: f, {own}")
        nap("waterloo move u --to c")
        nap(FIGHT)
        outputs.append(seen(nap, "allies", ["status", "view", "log", "log 2"]))
    assert outputs[0] == outputs[1]


def test_the_seed_stays_secret(board):
    outputs = []
    for seed in [seed for seed in range(50) if Random(seed).random() < 1 / 6][:2]:  # both roll a 1
        nap = set_up(board)
        nap.edit("anglo-allied, at: a", "anglo-allied, at: d")
        nap("waterloo move u --to c")
        nap(f"waterloo reinforce far c --seed {seed} --as allies")
        outputs.append(seen(nap, "france", ["log", "log 2", "view"]))
    assert outputs[0] == outputs[1]


def test_a_side_sees_its_own_tracks_and_what_is_on_the_table(board):
    nap = set_up(board)
    nap("waterloo move u --to c")
    report = nap.json(f"{FIGHT} --as france")
    assert report["outcome"]["defender"] == {
        "cards": 4,
        "counterattacked": False,
        "losses": 3,
        "eliminated": 0,
    }
    tracks = nap.json("status --as france")["cohesion"]
    assert tracks == {"u": 5, "raider": 8, "x": None, "y": None, "far": None}


def test_odds_that_need_a_secret_are_refused_but_a_guess_will_do(board):
    nap = set_up(board)
    nap("waterloo move u --to c")
    assert "is hidden" in nap.fails("odds waterloo combat c --as france")
    assert "guess" in nap("odds waterloo combat c --as france --defender-corps cards=2 --by winner")


def test_a_gap_in_the_file_does_not_tell_who_is_reduced(board):
    outputs = []
    for secret in 8, 2:
        nap = set_up(board, x=secret)
        nap.write(nap.game.read_text().replace(" reduced_cards: 1,", ""))
        nap("waterloo move u --to c")
        outputs.append(nap.fails("waterloo combat c --seed 1 --as france"))
    assert outputs[0] == outputs[1]


def test_a_side_cannot_give_the_others_orders(board):
    nap = set_up(board)
    assert "other side" in nap.fails("waterloo move u --to c --as allies --force")
    nap("waterloo move u --to c")
    nap(f"{FIGHT} --as france" + " --defender-loss-on y" * 3)
    assert (nap.get("corps.x.cohesion"), nap.get("corps.y.cohesion")) == (5, 5)


@pytest.mark.parametrize(("top", "expected"), [(HIDDEN, None), ("", 7)])
def test_a_view_is_a_valid_game_and_open_tracks_hide_nothing(board, top, expected):
    nap = set_up(board, top=top)
    nap.write(nap("view --as france"))
    nap("check")
    assert nap.json("status")["cohesion"]["y"] == expected
