"""Faults of the kinds that players of other tools report."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from nap_cli.engine.names import by_flag, candidates, name_fields
from nap_cli.errors import NapError
from nap_cli.gamefile.check import check_game
from nap_cli.gamefile.load import load
from nap_cli.games import base_of, procedure, procedure_rules
from nap_cli.records.annotations import flag_for
from tests.support import EXAMPLES, environment, posix_only

MAP = """format: 1
rules: [campaign]
regions:
  1.1: {adjacent: [1.10]}
  1.10: {adjacent: [0101]}
  0101: {}
forces:
  corps: {nation: france, at: 1.10, supply_trains: 02}
"""


def test_an_id_that_looks_like_a_number_keeps_its_spelling(nap):
    nap.write(MAP)
    assert nap.json("route corps 0101")["route"] == ["1.10", "0101"]
    nap("set forces.corps.at 0101")
    assert nap.get("forces.corps") == {"nation": "france", "at": "0101", "supply_trains": 2}
    nap("set forces.corps.at 1.10")
    nap("set forces.corps.at 1.1")
    assert nap.get("forces.corps.at") == "1.1"
    nap("set regions.0101.adjacent [1.10]")
    assert nap.get("regions.0101.adjacent") == ["1.10"]
    nap("set regions.0101.adjacent [1.1]")
    assert nap.get("regions.0101.adjacent") == ["1.1"]


@pytest.mark.parametrize(
    "line",
    ["land battle swabia --note --dry-run", "set weather mud --note -n", "roll d6 --label --json"],
)
def test_a_flag_without_its_value_does_not_swallow_the_next(ulm, line):
    assert "needs a value" in ulm.fails(line, 2)
    assert ulm.json("roll d6 --note=--dry-run")["note"] == "--dry-run"


def test_gits_conflict_marks_are_named(ulm):
    ulm.edit("title:", "<<<<<<< HEAD\nweather: mud\n=======\n>>>>>>> bob\ntitle:")
    assert "merge conflict" in ulm.fails("status")
    (ulm.folder / "t.csv").write_text("d6,R\n<<<<<<< HEAD\n1-6,a\n=======\n1-6,b\n>>>>>>> bob\n")
    assert "t.csv:2:1: this is a merge conflict" in ulm.fails("table t.csv --no-game")


def test_the_home_folder_is_expanded_in_every_path(nap, monkeypatch):
    (home := nap.folder / "home").mkdir()
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    (home / "c.yaml").write_text("campaign.months_per_turn: 2")
    (home / "t.csv").write_text("d6,R\n1-6,a\n")
    for line in (
        "new ulm-1805",
        "status --house-rules ~/c.yaml",
        "table ~/t.csv",
        "map --svg ~/m.svg",
        "export ~/out",
    ):
        nap(f"{line} -g ~/g.yaml")
    assert {"g.yaml", "m.svg", "out"} <= {path.name for path in home.iterdir()}


@pytest.mark.parametrize(
    "fault",
    [
        "  a: {side: x\n  b: c: d",
        "\ta: {}",
        "  a: 'open",
        "  a:\n     b: 1\n    c: 2",
        "  a: {treasury: lots}",
        "  a: [1,\n\nb: 2",
        "  a\n  b: 1",
        "  a:\xa0{}\n  b: {}",
    ],
)
def test_an_error_in_a_crlf_file_points_where_it_does_with_lf(nap, fault):
    text, told = f"format: 1\nrules: [campaign]\n# é\n\n\nnations:\n{fault}\n", set()
    for ending in "\n", "\r\n", "\r":
        nap.game.write_bytes(text.replace("\n", ending).encode())
        told.add(nap.fails("check"))
    assert len(told) == 1


def test_no_correction_leaves_a_game_that_check_refuses(ulm):
    assert "no-such-chart" in ulm.fails("set tables.weather no-such-chart", 2)


def test_check_finds_a_house_rule_that_would_fail_at_the_table(ulm):
    (ulm.folder / "c.yaml").write_text("campaign.initiative.general: 99")
    assert "c.yaml:1:30: campaign.engage fails with" in ulm.fails("check --house-rules c.yaml")


def test_a_fleet_with_no_place_is_named(nap):
    nap("new europe-1805")
    nap("set fleets.channel-fleet.at null")
    nap("campaign turn --force")
    assert "fleets.channel-fleet.at" in nap.fails("economy round", 2)


def test_production_counts_more_than_999_regions(nap):
    assert nap.json("production --nation austria --regions 1000")["steps"][0]["value"] == 2000


@pytest.mark.parametrize("line", ["rules", "log --json", "map", "--help"])
def test_a_closed_pipe_exits_quietly_with_141(ulm, line):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "nap_cli", *line.split()]
    ran = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=environment())
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"")


@posix_only
def test_a_game_that_did_not_reach_stdout_whole_is_a_failure(nap):
    nap("new europe-1805")
    script = "ulimit -f 8; nap -g - production france --force < game.yaml > after.yaml"
    env = environment() | {"PYTHONUNBUFFERED": "1"}
    assert subprocess.run(["bash", "-c", script], env=env, capture_output=True).returncode == 1


def test_a_simulation_in_new_processes_does_not_run_the_callers_script_again(nap):
    script = nap.folder / "mine.py"
    script.write_text(
        "import multiprocessing\nfrom nap_cli import api\nprint('ran')\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print(api.simulate('2d6', runs=500, seed=1, jobs=2).runs)\n"
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, input="")
    assert ran.stdout.split() == ["ran", "500"]


def test_every_way_in_takes_the_same_seeds(nap):
    for seed in 5, -5, 10**25:
        asked = json.dumps({"do": "roll", "expression": "9d100", "seed": seed})
        assert (
            json.loads(nap("batch", asked))["dice"] == nap.json(f"roll 9d100 --seed={seed}")["dice"]
        )
    odds = [nap.json(f"simulate d100 --runs 50 --jobs 1 --seed={seed}")["odds"] for seed in (5, -5)]
    assert odds[0] != odds[1]


@pytest.mark.parametrize("name", [path.stem for path in sorted(EXAMPLES.glob("*.yaml"))])
def test_whatever_is_due_can_be_done_and_leaves_a_valid_game(nap, name):
    """Between the due commands come others at random, which the rules may refuse."""
    nap(f"new {name}")
    whim = Random(name)
    for seed in range(int(os.environ.get("NAP_DUE_STEPS", "3"))):
        game = load(nap.game.read_text("utf-8"), "game.yaml")
        for _ in range(0 if game.rulesets == ("club",) else 4):
            nap.run([*random_command(game, whim), "--seed", str(seed)])
        check_game(load(nap.game.read_text("utf-8"), "game.yaml"))
        due = [shlex.split(line)[1:] for line in nap.json("status")["due"]]
        for command in due[:1] + whim.sample(due[1:], min(2, len(due[1:]))):
            tried = nap.run([*command, "-g", "-", "--seed", "1"], nap.game.read_bytes())
            assert tried.status == 0, (command, tried.err)
        if due:
            nap([*whim.choice(due), "--seed", str(seed)])


def random_command(game, whim):
    found = procedure(whim.choice(list(procedure_rules(*game.rulesets))).id)
    words, state = found.id.split("."), game.states[base_of(found.ruleset)]
    for field in name_fields(found):
        with suppress(NapError):  # some names mean something only during a battle
            if field.required and (known := candidates(field, state)):
                flag = [flag_for(field.key)] if field in by_flag(found) else []
                words += [*flag, whim.choice(list(known))]
    return words
