"""A seed gives the same game on every Python. From 3.12, `sum` rounds floats differently."""

import builtins
import sys
from pathlib import Path
from random import Random

import pytest

from nap_cli.agents.playout import play_to_end
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from tests.conformance import example


@pytest.mark.parametrize(
    "name", ["waterloo-1815", "saale-1806", "italy-1796", "cardless-1809", "danube-1809"]
)
def test_the_machine_adds_floats_only_with_fsum(name, monkeypatch):
    start, plain_sum, callers = position_of(example(name)), sum, set()

    def watched_sum(values, start=0):
        total = plain_sum(values, start)
        if type(total) is float:
            caller = sys._getframe(1)
            callers.add(f"{caller.f_code.co_filename}:{caller.f_lineno}")
        return total

    monkeypatch.setattr(builtins, "sum", watched_sum)
    play_to_end(start, dict.fromkeys(start.sides, "doctrine"), Random(1).random)
    start.play.estimate(start.state, start.rules.book)
    assert not callers


def test_one_game_is_pinned():
    """Python 3.11 and 3.12 both play it so. Only a change of rules or doctrine may change it."""
    path = Path(__file__).parents[1] / "fixtures" / "release-0.3.0" / "waterloo-1815" / "game.yaml"
    start = position_of(load(path.read_text(encoding="utf-8"), "game.yaml"))
    end, turns = play_to_end(start, dict.fromkeys(start.sides, "doctrine"), Random(1).random)
    assert (turns, end.result.scores) == (4, {"france": 62, "allies": 26})
