"""A ruleset in a package of its own, found through its entry point."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import EXAMPLES, environment


@pytest.fixture
def run(tmp_path):
    """Python, with the example plug-in and a broken one installed."""
    info = tmp_path / "site/games-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[nap.rulesets]\noutposts = nap_outposts\nbad = bad\n")
    (tmp_path / "site/bad.py").write_text("raise RuntimeError('no good')")
    paths = os.pathsep.join(map(str, [tmp_path / "site", EXAMPLES / "nap-outposts"]))

    def python(line, *options):
        command = [sys.executable, *options, "-m", "nap_cli", *line.split()]
        env = environment() | {"PYTHONPATH": paths}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, input=""
        )

    return python


def test_it_gets_commands_odds_house_rules_and_search(run, tmp_path):
    (tmp_path / "c.yaml").write_text("outposts.raid.needs: 6")
    odds = json.loads(
        run("odds outposts raid --men 2 --by taken --house-rules c.yaml --json").stdout
    )
    assert [row["p"] for row in odds["odds"]] == ["1/2", "1/2"]
    assert run("new --rules outposts").returncode == 0
    assert "The post is taken" in run("raid ford --men 2 --dice 3").stdout
    run("simulate game --seat all=random --runs 3 --seed 1 --records g.jsonl --html s.html")
    outcome = json.loads((tmp_path / "g.jsonl").read_text().splitlines()[0])["outcome"]
    assert outcome["reason"] == "last-turn" and "ford" in outcome["held"]
    assert outcome["battles"] == sum(outcome["battles_at"].values()) > 0
    assert "Who wins, and why" in (tmp_path / "s.html").read_text(encoding="utf-8")
    played = json.loads(run("play --seat all=search:10 --seed 1 --json").stdout)
    assert played["result"]["reason"] == "Dawn has come."


def test_a_broken_one_gives_a_warning_and_harms_no_other(run):
    overview = run("--help")
    assert overview.returncode == 0
    assert "outposts" in overview.stdout
    assert "the plug-in 'bad' is broken" in overview.stderr


def test_a_ruling_that_uses_none_does_not_look_for_any(run, tmp_path):
    run("new ulm-1805")
    for line in "avoid-battle danube grande-armee --dice 2", "engage swabia --seed 1", "status":
        ran = run(line, "-X", "importtime")
        assert ran.returncode == 0
        assert "nap_outposts" not in ran.stderr
        assert "broken" not in ran.stderr


def test_a_game_file_never_names_code_to_load(run, tmp_path):
    (tmp_path / "evil.py").write_text("open('ran', 'w')")
    (tmp_path / "game.yaml").write_text("format: 1\nrules: [evil]\n")
    assert "'evil' is no ruleset" in run("status").stderr
    assert not (tmp_path / "ran").exists()
