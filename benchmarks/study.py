"""What a study adds to the processor time of its games, and to the memory of a longer run.

python benchmarks/study.py [GAMES [SCENARIO...]]
"""

import pickle
import sys
from time import process_time

from games import SMALL, example

from nap_cli.agents.playout import play_to_end
from nap_cli.agents.seats import seats_random
from nap_cli.analysis.game_experiment import game_experiment
from nap_cli.analysis.study.tally import Tally
from nap_cli.engine.dice_source import seeded
from nap_cli.rulings.request import GameRequest


def measure(name: str, games: int) -> str:
    """Each game is played both ways, and each way goes first in turn, since caches warm up."""
    experiment, tally = game_experiment(GameRequest((), ()), example(name), None), Tally()

    def bare(seed: int) -> None:
        play_to_end(experiment.start, experiment.seats, seeded(seed).random, seats_random(seed))

    def studied(seed: int) -> None:
        outcome, scores = experiment.play(seed)
        tally.add(outcome, scores)
        experiment.key(outcome)

    bare(-1)
    seconds, sizes = {bare: 0.0, studied: 0.0}, []
    for seed in range(games):
        for play in (bare, studied) if seed % 2 else (studied, bare):
            started = process_time()
            play(seed)
            seconds[play] += process_time() - started
        sizes.append(len(pickle.dumps(tally)) / 1000)
    return (
        f"{name:<16}{seconds[studied] / seconds[bare]:.2f} times the time; the tally is "
        f"{sizes[games // 2]:.1f} KB after half of {games} games, and {sizes[-1]:.1f} KB after all"
    )


if __name__ == "__main__":
    for scenario in sys.argv[2:] or (*SMALL, "danube-1809"):
        print(measure(scenario, int(sys.argv[1]) if sys.argv[1:] else 30), flush=True)
