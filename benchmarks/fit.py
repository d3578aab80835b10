"""Fits the weights with which search estimates a position, to games that doctrine plays.

    python benchmarks/fit.py SCENARIO [GAMES]

One order in eight is random, so that the positions include the mistakes that search looks at.
A game that search plays on guesses is fitted where playouts stop, to its `value_of_guess`.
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


def samples(name: str, seed: int) -> list[tuple[list[float], float]]:
    """Some positions of one game, each with what its end is worth to the first side."""
    random = Random(seed)
    *game, end = positions(name, random)
    play, rules, first = end.play, end.rules.book, end.sides[0]
    if value := play.value_of_guess(end.state, rules):
        return [(play.features(one.state, rules), value[first]) for one in stops(game)]
    seen = [one for one in game if end.result.winner and random.random() < SAMPLED]
    return [(play.features(one.state, rules), float(end.result.winner == first)) for one in seen]


def stops(game: Sequence[Position]) -> Iterator[Position]:
    """The positions at which a playout would stop."""
    for before, after in pairwise(game):
        if before.play.stops_playout(before.state, after.state, 1):
            yield after


def samples_by_side(name: str, seed: int) -> list[BySide]:
    *game, end = positions(name, Random(seed))
    play, winner = end.play, end.result.winner
    seen = stops(game) if winner else ()
    return [(play.features_by_side(one.state, one.rules.book), winner) for one in seen]


def fit_two_sides(name: str, count: int) -> tuple[Sequence[float], float, int]:
    """The weights, the share of positions whose winner they name, and the number of those."""
    rows = [row for game in on_every_core(partial(samples, name), range(count)) for row in game]
    features, values = zip(*rows, strict=True)
    # Each position counts once as won and once as lost, in the proportions of its value.
    won, shares = [True] * len(rows) + [False] * len(rows), [*values, *(1 - v for v in values)]
    model = LogisticRegression(fit_intercept=False, max_iter=2000).fit(features * 2, won, shares)
    return model.coef_[0], model.score(features, [value > 0.5 for value in values]), len(rows)


def fit_more_sides(name: str, count: int) -> tuple[Sequence[float], float, int]:
    """The same, for a game whose `Play` has `features_by_side`."""
    played = on_every_core(partial(samples_by_side, name), range(count))
    rows = [row for game in played for row in game]

    def surprise(weights: Sequence[float]) -> float:
        return -fmean(log(chances(weights, features)[won] + 1e-12) for features, won in rows)

    features, winner = rows[0]
    weights = minimize(surprise, [0.0] * len(features[winner])).x
    guesses = ((chances(weights, features), won) for features, won in rows)
    return weights, fmean(max(guess, key=guess.get) == won for guess, won in guesses), len(rows)


def main() -> None:
    name, games = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 600
    fit = fit_two_sides if len(start_of(name).sides) == 2 else fit_more_sides
    weights, right, count = fit(name, games)
    print(f"weights = ({', '.join(f'{weight:.3f}' for weight in weights)})")
    print(f"Right in {right:.0%} of {count} positions")


if __name__ == "__main__":
    main()
