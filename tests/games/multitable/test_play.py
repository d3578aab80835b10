import json
import subprocess
import sys

import pytest
from ruamel.yaml import YAML

from tests.support import environment, run_script


@pytest.fixture
def game(nap):
    nap("new three-tables")
    return nap


def set_round(game, table, round):
    game(f"set boards.{table}.round {round}")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            "kleist: {side: allies, table: east}",
            "kleist: {side: allies, table: west}",
            "2, 1 and 0",
        ),
        ("sector: sw, orders: Hold the mill", "sector: nw, orders: x", "unlike horn"),
        ("sector: nw, orders: Take the chapel", "sector: sw, orders: x", "unlike souham"),
        ("sector: sw, orders: Hold the mill", "orders: x", "No place is recorded for horn"),
        (", orders: Hold the mill", "", "no orders for horn"),
        ("table: centre, sector: sw", "table: centre, sector: nw", "assigned to yermolov"),
        ("table: centre, sector: sw", "sector: sw", "assigned to yermolov"),
        ("mill: allies, ", "", "3 on each of 3 tables"),
    ],
)
def test_each_setup_check(game, old, new, fault):
    game.edit(old, new)
    (found,) = game.json("multitable setup")["outcome"]["faults"]
    assert fault in found
    assert game.json("status")["due"][0] == "nap multitable setup"


def test_each_table_keeps_its_own_round_and_clock(game):
    assert game.json("multitable setup")["outcome"]["ready"]
    game("multitable round east")
    boards = game.json("status")["multitable"]["boards"]
    assert [board["clock"] for board in boards.values()] == ["09:00", "09:00", "09:30"]


def test_the_game_ends_when_every_table_reaches_six(game):
    for table in ("west", "centre", "east"):
        assert not game.json("status")["multitable"]["over"]
        set_round(game, table, 18)
        assert game.json(f"multitable round {table}")["outcome"]["over"]
    assert "has ended" in game.fails("multitable round west")
    assert "has ended" in game.fails("multitable objective mill french")
    assert game.json("status")["due"] == ["nap multitable score"]


def test_a_side_names_one_reserve_for_each_hour(game):
    set_round(game, "centre", 6)
    assert "nap multitable reserve yermolov" in game.json("status")["due"]
    assert game.json("multitable reserve yermolov")["outcome"]["release"] == "12:30"
    assert "already named" in game.fails("multitable reserve depreradovich --release 12:30")
    assert game.json("multitable reserve depreradovich")["outcome"]["release"] == "15:00"
    set_round(game, "centre", 7)
    assert "named by 11:30" in game.fails("multitable reserve barrois --release 12:30")
    assert "not of the reserve" in game.fails("multitable reserve horn --force")


@pytest.mark.parametrize(
    ("table", "sector", "delay"),
    [("centre", "se", 0), ("west", "se", 0), ("centre", "ne", 1), ("east", "ne", 3)],
)
def test_a_reserve_is_a_round_late_for_each_sector_crossed(game, table, sector, delay):
    found = game.json(f"multitable reserve yermolov --table {table} --sector {sector}")["outcome"]
    assert (found["delay"], found["round"]) == (delay, 8 + delay)


def test_a_reserve_enters_in_its_round_at_a_forced_march(game):
    game("multitable reserve yermolov")
    assert "round 8" in game.fails("multitable enter yermolov")
    set_round(game, "centre", 8)
    assert "nap multitable enter yermolov" in game.fails("multitable round centre")
    game("multitable enter yermolov")
    game("multitable forced-march yermolov --rate 15 --enemy 91")
    game("multitable forced-march yermolov --rate 15 --enemy 61")
    assert "not on a forced march" in game.fails("multitable forced-march yermolov --rate 15")


def test_times_survive_old_and_new_yaml(game):
    game("multitable reserve yermolov")
    text = game.game.read_text()
    for version in ("1.1", "1.2"):
        data = YAML(typ="safe", pure=True).load(f"%YAML {version}\n---\n{text}")
        assert data["divisions"]["yermolov"]["release"] == "12:30"
    game.edit('"12:30"', "12:30")
    assert "already named" in game.fails("multitable reserve depreradovich --release 12:30")


def test_a_flank_march_goes_by_the_other_tables_round_and_changes_headquarters(game):
    set_round(game, "west", 9)
    set_round(game, "centre", 3)
    assert "not next to" in game.fails("multitable flank-entry horn --to east")
    assert "west edge" in game.fails("multitable flank-entry horn --to centre --sector se")
    assert "in reserve" in game.fails("multitable flank-entry yermolov --to west")
    assert game.json("multitable edge compans --distance 9")["outcome"]["allowed"]
    assert "Tell the enemy" in game("multitable flank-entry horn --to centre")
    assert game.get("divisions.horn.entry") == {
        "table": "centre",
        "round": 5,
        "sector": "sw",
        "flank": True,
    }
    for question, allowed in (("compans", False), ("compans --edge east", True), ("lieven", True)):
        assert (
            game.json(f"multitable edge {question} --distance 9")["outcome"]["allowed"] == allowed
        )
    game("multitable round centre")
    assert "off the tables" in game.fails("multitable losses horn --points 1")
    assert game.json("multitable round centre")["outcome"]["arrivals"] == ["horn"]
    assert "under Sacken" in game("multitable enter horn")


def test_tables_named_by_the_compass_keep_their_order_in_a_sorted_file(game):
    game.write(json.dumps(YAML(typ="safe").load(game.game.read_text()), sort_keys=True))
    assert "not next to" in game.fails("multitable flank-entry horn --to east")
    assert "centre table" in game.fails("multitable terrain horn --action ford")
    assert game.json("multitable terrain lieven --action ford")["outcome"]["allowed"]


def test_an_army_breaks_only_once_its_first_reserve_is_on(game):
    for division in ("horn", "jurgass", "lieven", "zieten"):
        found = game.json(f"multitable losses {division} --points 14")["outcome"]
    assert found == {"lost": 12, "broken": True, "corps": "demoralised", "army": "holds"}
    game("multitable reserve yermolov")
    set_round(game, "centre", 8)
    assert game.json("multitable morale allies")["outcome"] == {"state": "holds", "fails_at": 44}
    assert "the other side wins" in game("multitable enter yermolov")
    assert "game is over" in game.fails("multitable round west")
    score = {"allies": 80, "french": 220, "result": "total", "winner": "french"}
    assert game.json("multitable score")["outcome"] == score
    assert game.json("status")["multitable"]["score"] == score


def test_morale_points_left_out_are_not_zero(game):
    game.edit("corps: yorck, morale: 12,", "corps: yorck,")
    assert "--total" in game.fails("multitable morale yorck", 2)
    assert game.json("multitable losses horn --points 50")["outcome"]["army"] is None


@pytest.mark.parametrize("other", ["saalfeld-1806", "pratzen-1805"])
def test_the_tables_share_a_file_with_either_set_of_tactical_rules(game, other):
    tactical = YAML(typ="safe").load(game(f"new {other} -g -"))
    both = tactical | YAML(typ="safe").load(game.game.read_text())
    game.write(json.dumps(both | {"rules": [*tactical["rules"], "multitable"]}))
    game("multitable round west")
    assert {*tactical["rules"], "multitable"} <= game.json("status").keys()


def test_three_umpires_write_at_once_and_lose_nothing(game):
    posts = {"west": "horn", "centre": "lieven", "east": "zieten"}
    script = """
import sys
from nap_cli.cli.main import run
table, division = sys.argv[1:]
print(flush=True)
sys.stdin.read()
for _ in range(5):
    for line in f"round {table}", f"losses {division} --points 1", "losses compans --points 1":
        assert run(["multitable", *line.split()]) == 0
"""
    game.edit("corps: marmont, morale: 14", "corps: marmont, morale: 40")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": environment()}
    umpires = [subprocess.Popen([sys.executable, "-c", script, *p], **pipes) for p in posts.items()]
    for umpire in umpires:
        umpire.stdout.readline()
    for umpire in umpires:  # all three are loaded and waiting, so they start together
        umpire.stdin.close()
    for umpire in umpires:
        with umpire:
            umpire.stdout.read()
        assert umpire.returncode == 0
    assert [board["round"] for board in game.get("boards").values()] == [6, 6, 6]
    assert [game.get(f"divisions.{key}.lost") for key in posts.values()] == [5, 5, 5]
    assert game.get("divisions.compans.lost") == 15
    entries = map(json.loads, game.journal.read_text("utf-8").splitlines())
    assert sum(entry.get("kind") == "ruling" for entry in entries) == 45


def test_the_example_script(tmp_path):
    printed = run_script("three-tables.sh", tmp_path)
    assert "Score so far: allies 160, French 190 (a draw)" in printed
