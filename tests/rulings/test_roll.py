import json

import pytest


def test_a_roll_shows_what_became_of_each_die(nap):
    out = nap("roll 4d6kh3 + d6r1 + d6! + 2d6cs ge 5 --dice 1,6,3,3,1,4,6,2,5,2")
    lines = [" ".join(line.split()) for line in out.splitlines()[1:6]]
    assert lines == [
        "4d6kh3 (1 dropped) 6 3 3",
        "d6r1 (1 rerolled) 4",
        "d6! 6! 2",
        "2d6cs ge 5 5* 2",
        "= 25",
    ]


@pytest.mark.parametrize(
    ("words", "total"),
    [("-1+d6", 3), ("-d6", -4), ("-d6kh1", -4), ("-min(d6,9)", -4), ("d6 - 1", 3), ("d6 + -1", 3)],
)
def test_an_expression_may_start_with_a_minus(nap, words, total):
    assert nap.json(f"roll {words} --dice 4")["total"] == total
    assert json.loads(nap(f"--dice 4 roll --json {words}"))["total"] == total


def test_a_negative_value_stays_with_its_option(nap):
    assert nap.json("roll d{-1,0,1} --dice -1 --label -2")["title"] == "-2: d{-1,0,1}"


def test_a_seed_repeats(nap):
    rolls = [nap.json(f"roll 20d20 --seed {seed}")["dice"] for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("roll", "Say what to roll"),
        ("roll 2d6 --dice 3", "Too few dice"),
        ("roll 2d6 --dice 3,4,5", "Too many dice"),
        ("roll 2d6 --dice 3,7", "not 7"),
        ("roll 2d6 1", "^"),
    ],
)
def test_a_wrong_roll_is_not_journalled(ulm, line, cause):
    assert cause in ulm.fails(line, 2)


def test_a_roll_is_journalled_and_the_game_is_unchanged(ulm):
    before = ulm.game.read_bytes()
    assert "Journalled as #1" in ulm("roll 3d6kh2 --label '[red]Weather' --dice 3,1,5")
    assert "[red]Weather: 3d6kh2 = 8" in ulm("log")
    assert "3d6: 3 1 5  Not counting 1" in ulm("log 1")
    assert "all agree" in ulm("replay")
    assert ulm.game.read_bytes() == before


def test_undo_is_no_way_to_roll_again(ulm):
    first = ulm.json("roll 20d20")
    ulm("undo")
    assert ulm.json("roll 20D20")["dice"] == first["dice"]
    ulm("undo")
    afresh = ulm.json("roll 20d20 --reroll")
    assert afresh["dice"] != first["dice"]
    assert afresh["undone_dice"]["replaced_by"] == "--reroll"


def test_a_dry_run_shows_the_odds(ulm):
    report = ulm.json("roll d4 -n")
    assert (report["total"], [row["p"] for row in report["odds"]]) == (None, ["1/4"] * 4)
    assert ulm.json("log") == []


def test_a_piped_game_passes_through(ulm):
    game = ulm.game.read_text(encoding="utf-8")
    ran = ulm.run("-g - roll d6 --dice 2", game)
    assert (ran.out, ran.err.split()[-2:]) == (game, ["=", "2"])


def test_dice_can_be_asked_for(nap):
    assert "= 9" in nap("roll d6! --dice ask", "6\n3\n")
