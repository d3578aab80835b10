"""Fits the weights with which search estimates a position, to games that doctrine plays.

    python benchmarks/fit.py SCENARIO [GAMES] [SCENARIO GAMES...]

One order in eight is random, so that the positions include the mistakes that search looks at.
Paste what it prints into the `weights` of the game's `Play`.
"""

import sys
from functools import partial
from random import Random

from games import on_every_core, start_of
from sklearn.linear_model import LogisticRegression

from nap_cli.agents.seats import doctrine_order, machines_order, random_order
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner

SAMPLED, RANDOM = 0.2, 0.125


def samples(name: str, seed: int) -> list[tuple[list[float], bool]]:
    random, start = Random(seed), start_of(name)
    runner = Runner(UntrackedDice(random.random), start.sides)
    position, seen = start.settled(runner), []
    while position.result is None:
        if random.random() < SAMPLED:
            seen.append(position.play.features(position.state, position.rules.book))
        agent = random_order if random.random() < RANDOM else doctrine_order
        position = position.take(machines_order(position, agent, random), runner)
    winner = position.result.winner
    return [(features, winner == start.sides[0]) for features in seen if winner]


def main() -> None:
    names, counts, rows = sys.argv[1::2], map(int, sys.argv[2::2] or ["600"]), []
    for name, games in zip(names, counts, strict=True):
        played = on_every_core(partial(samples, name), range(games))
        # Each of several scenarios has a bias of its own, which is fitted and then left out.
        own = [float(name == other) for other in names if names[1:]]
        rows += [([*features, *own], won) for game in played for features, won in game]
    features, wins = zip(*rows, strict=True)
    model = LogisticRegression(fit_intercept=False, max_iter=2000).fit(features, wins)
    weights = model.coef_[0][: len(features[0]) - len(own)]
    print(f"weights = ({', '.join(f'{weight:.3f}' for weight in weights)})")
    print(f"Right in {model.score(features, wins):.0%} of {len(rows)} positions")


if __name__ == "__main__":
    main()
