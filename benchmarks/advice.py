"""How often the interval of `nap advise` holds the chance that playing the game out gives.

    python benchmarks/advice.py [POSITIONS [GAMES [SCENARIO...]]]

Each position is some way into a game that doctrine plays with one order in five at random, so that
the leads vary. Every order that is advised there is then played out GAMES times from the real
state, with other dice. That count has noise of its own, which counts against the interval.
"""

import sys
from functools import partial
from random import Random
from statistics import fmean

from games import on_every_core, start_of

from nap_cli.agents.playout import play_to_end
from nap_cli.agents.seats import doctrine_order, machines_order, random_order
from nap_cli.analysis.advice import advice_for
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.typed_orders import read_order

EFFORT = 100


def varied_position(name: str, seed: int) -> Position:
    random, start = Random(seed), start_of(name)
    runner = Runner(UntrackedDice(random.random), start.sides)
    game = [start.settled(runner)]
    while not (position := game[-1]).result:
        agent = random_order if random.random() < 0.2 else doctrine_order
        game.append(position.take(machines_order(position, agent, random), runner))
    return random.choice([one for one in game[:-1] if len(one.first_step.options) > 1])


def played_out(position: Position, order: str, seed: int) -> float:
    random, sides = Random(seed).random, position.sides
    start, options = read_order(position, order)
    after = start.take(options, Runner(UntrackedDice(random), sides))
    result = play_to_end(after, dict.fromkeys(sides, "doctrine"), random)[0].result
    assert result
    return 1 / len(sides) if result.winner is None else float(result.winner == position.side)


def trial(name: str, games: int, seed: int) -> list[tuple[float, float, float]]:
    """For each order: the ends of its interval, and the share of the games that it won."""
    position = varied_position(name, seed)
    return [
        (
            row["low"],
            row["high"],
            fmean(played_out(position, row["order"], seed * games + n) for n in range(games)),
        )
        for row in advice_for(position, effort=EFFORT, seed=seed)["advice"]
        if row["low"] is not None  # there is none under fog
    ]


def main() -> None:
    positions, games = (int(word) for word in [*sys.argv[1:3], *["30", "100"][len(sys.argv) - 1 :]])
    for name in sys.argv[3:] or ("waterloo-1815", "cardless-1809", "danube-1809"):
        trials = on_every_core(partial(trial, name, games), range(positions))
        rows = [row for found in trials for row in found]
        if not rows:
            print(f"{name:<16}no intervals, since it has secrets")
            continue
        held = sum(low <= share <= high for low, high, share in rows)
        width = fmean(high - low for low, high, _ in rows)
        print(
            f"{name:<16}{held} of {len(rows)} intervals hold it ({held / len(rows):.0%}), "
            f"{100 * width:.0f} points wide on average",
            flush=True,
        )


if __name__ == "__main__":
    main()
