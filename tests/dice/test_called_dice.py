"""Dice as players call them."""

import pytest

from nap_cli.dice.die import TOTAL, d, hits_from
from nap_cli.engine.typed_dice import answered_faces
from nap_cli.errors import DiceError


@pytest.mark.parametrize(
    ("command", "total"),
    [
        ("2d6+1 --dice total=7", 8),
        ("2d6 --dice total=2", 2),
        ("2d6 --dice total=12", 12),
        ("2dAv --dice total=9", 9),
        ("2d6+d8 --dice total=7,3", 10),
        ("5d6cs>=5 --dice hits=3", 3),
        ("5d6cs>=5 --dice '0 hits'", 0),
        ("4d6 --dice 4411", 10),
        ("3d10 --dice 100", 21),
        ("d100 --dice 100", 100),
    ],
)
def test_a_call_or_a_run_of_faces_is_taken(nap, command, total):
    assert nap.json(f"roll {command}")["total"] == total


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("2d6 --dice total=1", "cannot give"),
        ("2d6 --dice total=13", "cannot give"),
        ("5d6cs>=5 --dice hits=6", "cannot give"),
        ("2d6 --dice 11", "not 11"),
        ("4d6kh3 --dice total=12", "needs each face"),
        ("2d6 --dice hits=1", "or its total"),
        ("3d6 --dice 2,total=7", "a whole roll"),
        ("3d6 --dice 4411", "Too many dice"),
    ],
)
def test_a_call_that_cannot_be_is_an_error(nap, command, cause):
    assert cause in nap.fails(f"roll {command}", 2)


def test_a_prompt_takes_a_bare_total_or_so_many_hits():
    assert sum(answered_faces("7", d(6), 2, TOTAL)) == 7
    assert sum(answered_faces("11", d(6), 2, TOTAL)) == 11
    assert answered_faces("611", d(6), 3, TOTAL) == [6, 1, 1]
    assert sum(face >= 5 for face in answered_faces("3 hits", d(6), 6, hits_from(5))) == 3
    with pytest.raises(DiceError, match="as in 2 hits"):
        answered_faces("3", d(6), 6, hits_from(5))


def test_the_report_and_the_journal_show_the_call_and_no_faces(ulm):
    ulm("set tables.weather '{dice: 2d6, rows: {2-7: Fair, 8-12: Rain}}'")
    assert "2d6: total 8" in ulm("table weather --dice total=8")
    assert "2d6: total 8" in ulm("log 2")
    assert ulm.json("log 2")["outcome"]["result"] == "Rain"
    assert ulm.json("replay")["differences"] == []
