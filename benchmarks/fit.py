"""Fits the weights with which search estimates a position, to games that doctrine plays.

    python benchmarks/fit.py SCENARIO [GAMES] [SCENARIO GAMES...]

One order in eight is random, so that the positions include the mistakes that search looks at.
Paste what it prints into the `weights` of the game's `Play`.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import log
from random import Random
from statistics import fmean

from games import on_every_core, start_of
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from nap_cli.agents.seats import doctrine_order, machines_order, random_order
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import Runner
from nap_cli.games.common.estimate import chances

SAMPLED, RANDOM = 0.2, 0.125

BySide = tuple[dict[str, list[float]], str]  # each side's features, and the winner


def positions(name: str, random: Random) -> Iterator[Position]:
    """Every position of one game, its end included."""
    start = start_of(name)
    runner = Runner(UntrackedDice(random.random), start.sides)
    position = start.settled(runner)
    while position.result is None:
        yield position
        agent = random_order if random.random() < RANDOM else doctrine_order
        position = position.take(machines_order(position, agent, random), runner)
    yield position


def samples(name: str, seed: int) -> list[tuple[list[float], bool]]:
    random, seen = Random(seed), []
    for position in positions(name, random):
        if position.result is None and random.random() < SAMPLED:
            seen.append(position.play.features(position.state, position.rules.book))
    winner = position.result.winner
    return [(features, winner == position.sides[0]) for features in seen if winner]


def samples_by_side(name: str, seed: int) -> list[BySide]:
    """The positions at which a playout would stop."""
    *game, end = positions(name, Random(seed))
    play, winner = end.play, end.result.winner
    return [
        (play.features_by_side(after.state, after.rules.book), winner)
        for before, after in pairwise(game)
        if winner and play.stops_playout(before.state, after.state, 1)
    ]


def fit_two_sides(games: dict[str, int]) -> tuple[Sequence[float], float, int]:
    """The weights, the share of positions whose winner they name, and the number of those."""
    names, rows = list(games), []
    for name, count in games.items():
        played = on_every_core(partial(samples, name), range(count))
        # Each of several scenarios has a bias of its own, which is fitted and then left out.
        own = [float(name == other) for other in names if names[1:]]
        rows += [([*features, *own], won) for game in played for features, won in game]
    features, wins = zip(*rows, strict=True)
    model = LogisticRegression(fit_intercept=False, max_iter=2000).fit(features, wins)
    return model.coef_[0][: len(features[0]) - len(own)], model.score(features, wins), len(rows)


def fit_more_sides(games: dict[str, int]) -> tuple[Sequence[float], float, int]:
    """The same, for a game whose `Play` has `features_by_side`."""
    rows: list[BySide] = []
    for name, count in games.items():
        played = on_every_core(partial(samples_by_side, name), range(count))
        rows += [row for game in played for row in game]

    def surprise(weights: Sequence[float]) -> float:
        return -fmean(log(chances(weights, features)[won] + 1e-12) for features, won in rows)

    features, winner = rows[0]
    weights = minimize(surprise, [0.0] * len(features[winner])).x
    guesses = ((chances(weights, features), won) for features, won in rows)
    return weights, fmean(max(guess, key=guess.get) == won for guess, won in guesses), len(rows)


def main() -> None:
    games = dict(zip(sys.argv[1::2], map(int, sys.argv[2::2] or ["600"]), strict=True))
    fit = fit_two_sides if len(start_of(sys.argv[1]).sides) == 2 else fit_more_sides
    weights, right, count = fit(games)
    print(f"weights = ({', '.join(f'{weight:.3f}' for weight in weights)})")
    print(f"Right in {right:.0%} of {count} positions")


if __name__ == "__main__":
    main()
