from fractions import Fraction

import pytest

from tests.games.campaign.boards import force, start, state
from tests.support import odds, outcome

DO, AT_ULM = "campaign.avoid-battle", "avoid-battle danube grande-armee"


@pytest.mark.parametrize(
    ("facts", "highest"),
    [
        ({"terrain": "plains", "command": 3}, 2),
        ({"terrain": "forest"}, 2),
        ({"terrain": "hills"}, 2),
        ({"terrain": "mountains"}, 3),
        ({"all_cavalry": True}, 4),
        ({"friendly_region": True}, 2),
        ({"terrain": "mountains", "command": 12, "enemy_command": 6}, 5),
        ({"terrain": "hills", "command": 5, "enemy_command": 2}, 3),
        ({"terrain": "hills", "command": 6, "enemy_command": 4}, 2),  # 2⅔ is not rounded up
        ({"enemy_command": 12}, 1),  # a natural 1
    ],
)
def test_the_highest_die_that_escapes(facts, highest):
    assert outcome(DO, facts, [highest])["result"] == "escaped"
    assert outcome(DO, facts, [highest + 1])["result"] == "battle"
    assert odds(DO, facts, "result")["escaped"] == Fraction(highest, 8)


@pytest.mark.parametrize(
    ("facts", "dice", "result"),
    [
        ({"units": 2, "enemy_units": 12}, [8], "overrun"),
        ({"units": 2, "enemy_units": 11}, [8], "battle"),
        ({"enemy_units": 60}, [8], "battle"),
        ({"units": 0}, [], "escaped"),
        ({"units": 0, "enemy_units": 9, "cornered": True}, [], "battle"),
        ({"units": 1, "enemy_units": 6, "cornered": True}, [], "overrun"),
    ],
)
def test_overruns_generals_and_corners(facts, dice, result):
    assert outcome(DO, facts, dice)["result"] == result


def test_a_failure_records_the_battle_and_allows_no_second_try(ulm):
    assert "Only a natural 1 escapes, to Tyrol: 1 in 8" in ulm(f"{AT_ULM} --dice 2")
    assert state(ulm).battles["swabia"].forces == ("grande-armee", "danube")
    assert "too late" in ulm.fails(f"{AT_ULM} --dice 1")


def test_an_escape_moves_the_force(ulm):
    ulm(f"{AT_ULM} --dice 1")
    danube = state(ulm).forces["danube"]
    assert (danube.at, danube.from_) == ("tyrol", "swabia")


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ("munich", "Munich holds enemy units"),
        ("baden", "Baden is where the attacker came from"),
        ("franconia", "neutral Prussia"),
        ("vienna", "does not adjoin"),
    ],
)
def test_illegal_ways_out(ulm, to, reason):
    assert reason in ulm.fails(f"{AT_ULM} --to {to} --dice 1")


def test_a_cornered_force_rolls_nothing(nap):
    start(nap, forces__ney=force("france", "tyrol", "infantry"))
    report = nap.json(AT_ULM)
    assert (report["dice"], report["outcome"]["result"]) == ([], "battle")


def test_overrun_partisans_are_counted(nap):
    start(
        nap,
        forces__danube=force("spain", "swabia", "2 partisans"),
        nations__spain__side="x",
        nations__spain__at_war=["france"],
    )
    nap(f"{AT_ULM} --dice 8")
    assert "danube" not in state(nap).forces
    assert state(nap).partisans_eliminated == 2


def test_each_defender_has_its_own_try(nap):
    start(nap, forces__jellacic=force("austria", "swabia", "3 infantry"))
    nap(f"{AT_ULM} --dice 8")
    nap("avoid-battle jellacic grande-armee --dice 8")
    assert state(nap).battles["swabia"].forces_of("defender") == ("danube", "jellacic")


def test_only_enemies_together_and_only_the_defender(nap):
    start(nap, forces__grande_armee__attacking=True)
    assert "not enemies" in nap.fails("avoid-battle bavarians grande-armee")
    assert "not together" in nap.fails("avoid-battle reserve grande-armee")
    assert "Only a defender" in nap.fails("avoid-battle grande-armee danube")


def test_a_game_of_generals_only_is_neither_alone_nor_cornered(nap):
    nap("new generals-only")
    report = nap.json("avoid-battle charles davout --terrain mountains --dice 3")
    assert report["outcome"]["result"] == "battle"  # 3 + 9/3 − 10/3
    assert (report["facts"]["units"], report["facts"]["cornered"]) == (None, False)
