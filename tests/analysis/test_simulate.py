import json
import os
import select
import signal
import subprocess
import sys
from math import comb
from pathlib import Path

import pytest

from nap_cli.analysis import simulate
from nap_cli.analysis.intervals import change_interval, mean_interval, share_interval
from tests.support import environment

CARDS = "combat-cards --attacker-corps infantry=6 --defender-corps infantry=4"
FOG = """\
format: 1
rules: [corps]
fog_of_war: true
areas: {jena: {}}
corps:
  lannes: {nation: france, at: jena, infantry: 6}
  hohenlohe: {nation: prussia, at: jena, infantry: 5, fatigue: SECRET}
"""


def test_intervals_match_published_examples():
    # Newcombe (1998), Wilson's interval for 81 of 263, and for 0 of 20.
    assert share_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    # Five 0s and five 2s: the standard error is 1/3, and Student's t for 9 is 2.262.
    assert mean_interval([(0, 5), (2, 5)], 1) == pytest.approx((0.246, 1.754), abs=2e-3)
    assert mean_interval([(4, 1)], 4) == (None, None)
    low, high = change_interval(0, 0, 100)
    assert low == -high < 0


def test_intervals_hold_the_truth_about_19_times_in_20(nap):
    reports = [nap.json(f"simulate d4 --runs 200 --seed {seed}") for seed in range(100)]
    assert 88 <= sum(r["mean_low"] <= 2.5 <= r["mean_high"] for r in reports) < 100
    assert 88 <= sum(r["odds"][0]["low"] <= 0.25 <= r["odds"][0]["high"] for r in reports) < 100


def test_runs_that_all_agree_give_a_mean_no_interval(nap):
    line = "simulate 'd1000cs>=1000' --runs 50 --seed 1"
    report = nap.json(line)
    assert (report["mean"], report["mean_low"], report["mean_high"]) == (0, None, None)
    assert "Mean 0 ±?" in nap(line) and "±0" not in nap(f"{line} --markdown")


def test_a_house_rule_that_changed_no_run_may_still_change_the_mean(nap):
    Path("same.yaml").write_text("campaign.avoid-battle.terrain.hills: 3\n", encoding="utf-8")
    line = f"simulate {CARDS} --compare same.yaml --runs 20 --seed 1"
    changes = nap.json(line)["compare"]["mean_differences"]
    assert changes and all(row["low"] is None for row in changes)
    assert "±0 " not in nap(line).replace("\n", " ")


@pytest.mark.parametrize("chance", [0.005, 0.02, 0.05])
def test_the_mean_of_a_rare_event_is_held_19_times_in_20(chance):
    held = shown = 0.0
    for hits in range(1, 100):
        likelihood = comb(100, hits) * chance**hits * (1 - chance) ** (100 - hits)
        low, high = mean_interval([(0, 100 - hits), (7, hits)], 7 * hits / 100)
        shown, held = shown + likelihood, held + likelihood * (low <= 7 * chance <= high)
    assert shown - held < 0.05


def test_a_key_that_no_outcome_has_is_named(nap):
    report = nap.json(f"simulate {CARDS} --runs 5 --by attacker.corps.9.name")
    assert any("attacker.corps.9.name has no value" in warning for warning in report["warnings"])


def test_the_json_is_that_of_odds_with_intervals(nap):
    report = nap.json("simulate d2 --runs 250")
    assert (report["exact"], report["runs"]) == (False, 250)
    assert set(report["odds"][0]) == {"outcome", "probability", "low", "high", "count"}
    assert nap.json(f"simulate d2 --runs 250 --seed {report['seed']}") == report


@pytest.mark.parametrize(
    "what", ["4d6kh3", f"{CARDS} --vary woods", "avoid-battle danube grande", "table t.csv"]
)
def test_jobs_do_not_change_the_figures(ulm, what):
    (ulm.folder / "t.csv").write_text("d6,Weather\n1-2,Rain\n3-6,Fair")
    line = f"simulate {what} --runs 333 --seed 5"
    assert ulm.json(line) == ulm.json(f"{line} --jobs 3") != ulm.json(f"{line}0")


def test_what_workers_read_is_reported(nap):
    (nap.folder / "h.yaml").write_text("corps.combat-cards.woods: 2")
    report = nap.json(f"simulate {CARDS} --woods --house-rules h.yaml --runs 20 --jobs 2")
    assert [mark["path"] for mark in report["house_rules"]] == ["corps.combat-cards.woods"]
    assert "corps.cards.decks.france" in [mark["path"] for mark in report["stand_ins"]]
    assert (
        report["means"]["defender.losses"]["mean_low"] < report["means"]["defender.losses"]["mean"]
    )


def test_a_comparison_shares_its_seeds(nap):
    (nap.folder / "h.yaml").write_text("campaign.avoid-battle.terrain.hills: 3")
    line = "simulate avoid-battle --command 6 --compare h.yaml --by result --runs 400 --seed 1"
    same = nap.json(f"{line} --terrain plains")
    assert same["odds"] == same["compare"]["odds"]
    escaped = nap.json(f"{line} --terrain hills")["compare"]["differences"][1]
    assert escaped["low"] < 1 / 8 < escaped["high"]
    assert escaped["high"] - escaped["low"] < 0.08  # unpaired runs would give 0.14


def test_ctrl_c_prints_the_figures_so_far(nap, monkeypatch):
    played, play = [], simulate.play_runs

    def interrupted(trials, chunk):
        if len(played) == 2:
            raise KeyboardInterrupt
        played.append(len(chunk.runs))
        return play(trials, chunk)

    monkeypatch.setattr(simulate, "play_runs", interrupted)
    ran = nap.run("simulate 2d6 --runs 100000000 --json")
    report = json.loads(ran.out)
    assert (ran.status, report["interrupted"], report["runs"]) == (130, True, sum(played))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_has_a_progress_bar_and_ctrl_c_stops_the_workers(tmp_path):
    screen, terminal = os.openpty()
    with subprocess.Popen(
        ["nap", "simulate", "2d6", "--runs", "100000000000", "--jobs", "2"],
        cwd=tmp_path,
        env=environment() | {"TERM": "xterm"},
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        seen = b""
        while b"/100000000000" not in seen and select.select([screen], [], [], 60)[0]:
            seen += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        out = process.communicate(timeout=60)[0]
    os.close(screen), os.close(terminal)
    assert b"Simulating" in seen
    assert process.returncode == 130
    assert b"Interrupted" in out


@pytest.mark.parametrize("flags", ["--runs 0", "--jobs 0", "--jobs 257"])
def test_limits(nap, flags):
    assert "must be from 1 to" in nap.fails(f"simulate d6 {flags}", 2)


def test_an_error_in_a_worker_is_told_plainly(nap):
    assert "divided by zero" in nap.fails("simulate 'd6/(d2-1)' --jobs 2", 2)


def test_a_whole_battle_is_simulated_from_the_game(ulm):
    command = ulm.fails("odds land battle swabia", 2).splitlines()[-1].strip()
    assert command == "nap simulate land battle swabia"
    line = "simulate land battle swabia --runs 12 --seed 3"
    report = ulm.json(line)
    assert report == ulm.json(f"{line} --jobs 2")
    assert report["means"]["defender_losses"]["mean"] > 0
    assert report["stand_ins"]


def test_running_totals_have_intervals_too(nap):
    assert nap("simulate d2 --runs 100").splitlines()[2].count("±") == 2


@pytest.mark.parametrize("command", ["odds", "--runs 50 --seed 1 --jobs 2 simulate"])
def test_a_sides_figures_do_not_depend_on_the_enemys_secrets(nap, command):
    combat = "combat-cards jena --attacker france"
    line = f"{command} {combat} --as france --defender-corps infantry=4"
    reports = []
    for fatigue in (2, 7):
        nap.write(FOG.replace("SECRET", str(fatigue)))
        reports.append((nap.json(line), nap.json(f"{command} {combat}")))
    assert reports[0][0] == reports[1][0]
    assert reports[0][1]["odds"] != reports[1][1]["odds"]
