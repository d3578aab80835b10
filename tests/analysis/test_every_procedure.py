"""Wherever a procedure's example has exact odds, they sum to 1 and a simulation agrees."""

import json
import pickle
import shlex
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from nap_cli.analysis import simulate
from nap_cli.games import procedure_rules

RUNS = 300


def agrees(count, runs, p):
    """Within five deviations, and a little more for rare outcomes."""
    return abs(count - runs * p) <= 5 * sqrt(runs * p * (1 - p)) + 3


def chances(rows, key):
    return {json.dumps(row["outcome"]): row[key] for row in rows}


@pytest.fixture
def trials(monkeypatch):
    """Each trial that a simulation plays."""
    seen, play = [], simulate.play_runs
    monkeypatch.setattr(
        simulate, "play_runs", lambda trials, chunk: seen.extend(trials) or play(trials, chunk)
    )
    return seen


@pytest.mark.parametrize("rule", list(procedure_rules()), ids=lambda rule: rule.id)
def test_odds_and_simulation_agree(nap, rule, trials):
    *before, last = (shlex.split(command)[1:] for command in rule.example.split(" && "))
    for command in before:
        nap(command)
    words = [word for word in last if word not in ("--auto", "--why", "--write")]
    for option in ("--seed", "--dice", "--cards", "--note"):
        while option in words:
            del words[words.index(option) : words.index(option) + 2]
    files = nap._files()
    exact = nap.run(["odds", *words, "--json"])
    odds = json.loads(exact.out)
    runs = RUNS if len(odds.get("odds", ())) > 1 else 3
    sample = json.loads(nap(["simulate", *words, "--json", "--seed", "1", "--runs", str(runs)]))
    assert nap._files() == files
    assert sum(row["count"] for row in sample["odds"]) == runs
    elsewhere = pickle.loads(pickle.dumps(trials[0]))
    assert elsewhere.player(Random(1).random)() == trials[0].player(Random(1).random)()
    if "error" in odds:
        assert odds["error"]["kind"] == "too-costly"
        return
    assert sum(Fraction(row["p"]) for row in odds["odds"]) == 1
    expected, counts = chances(odds["odds"], "probability"), chances(sample["odds"], "count")
    assert counts.keys() <= expected.keys()
    assert all(agrees(counts.get(outcome, 0), runs, p) for outcome, p in expected.items())
    for field in odds["marginals"].keys() & sample["marginals"].keys():
        counts = chances(sample["marginals"][field], "count")
        for outcome, p in chances(odds["marginals"][field], "probability").items():
            assert agrees(counts.get(outcome, 0), runs, p), (field, outcome)
