"""How fast whole games run on one core, each as a ratio to a rival timed in the same run.

    python benchmarks/play_speed.py [PYTHON]

PYTHON is an interpreter with another release of nap installed, to compare the land battles with.
"""

import subprocess
import sys
import time
from random import Random

from battles import ARMY, children_cpu
from games import result_of
from pettingzoo.classic import connect_four_v3

from nap_cli import api
from nap_cli.rulebook.catalog import shipped

SECONDS, TURNS, BATTLES = 2, 3, 600
SHARES = {"waterloo-1815": 1 / 2, "saale-1806": 1 / 6}


def decisions_a_second(name: str) -> float:
    """Random decisions through `api.Game`, counting only those with a real choice."""
    first, random = api.Game.open(shipped("examples") / f"{name}.yaml"), Random(1)
    started, decisions = time.process_time(), 0
    while time.process_time() - started < SECONDS:
        game = first
        while game.result is None:
            orders = game.orders
            decisions += len(orders) > 1
            game = game.after(random.choice(orders), random)
    return decisions / (time.process_time() - started)


def connect_four_a_second() -> float:
    board, random = connect_four_v3.env(), Random(1)
    started, decisions = time.process_time(), 0
    while time.process_time() - started < SECONDS:
        board.reset()
        for _ in board.agent_iter():
            seen, _, over, cut, _ = board.last()
            legal = [] if over or cut else list(seen["action_mask"].nonzero()[0])
            decisions += len(legal) > 1
            board.step(random.choice(legal) if legal else None)
    return decisions / (time.process_time() - started)


def battles_a_second(python: str, board: str) -> float:
    command = [python, "-I", "-m", "nap_cli", "simulate", "land", "battle", "--no-game", "--csv"]
    command += ["--board", board, "--runs", str(BATTLES), "--jobs", "1", "--seed", "1"]
    for side in ("attacker", "defender"):
        command += [f"--{side}-command=7", *(f"--{side}-units={units}" for units in ARMY)]
    started = children_cpu()
    subprocess.run(command, check=True, capture_output=True)
    return BATTLES / (children_cpu() - started)


def main() -> None:
    for name, share in SHARES.items():
        pairs = [(decisions_a_second(name), connect_four_a_second()) for _ in range(TURNS)]
        ours, theirs = map(max, zip(*pairs, strict=True))
        print(f"{name}: {ours:.0f} a second, {ours / theirs:.2f} of connect four (aim {share:.2f})")
    rates = {}
    for board in "line", "lanes":
        pythons = [sys.executable, *sys.argv[1:2]]
        turns = [[battles_a_second(python, board) for python in pythons] for _ in range(TURNS)]
        rates[board], *older = map(max, zip(*turns, strict=True))
        ratios = "".join(f", {rates[board] / rate:.2f}× the other" for rate in older)
        print(f"{board} battles: {rates[board]:.0f} a second{ratios}")
    started, games = time.process_time(), 10
    for seed in range(games):
        result_of("coalition-1805", {"french": "doctrine", "allies": "doctrine"}, seed)
    seconds = (time.process_time() - started) / games
    print(f"coalition-1805: {seconds:.2f} s, or {seconds * rates['line']:.0f} line battles")


if __name__ == "__main__":
    main()
