"""How one seat scores against another, with the sides taken in turn and a draw counted as half.

    python benchmarks/strength.py SEAT RIVAL [GAMES [SCENARIO...]]

`search:fifth` is search at a fifth of the game's default effort.
"""

import sys
import time
from functools import partial

from games import SMALL, on_every_core, result_of, start_of

from nap_cli.analysis.intervals import share_interval


def score(name: str, seat: str, rival: str, number: int) -> float:
    sides = start_of(name).sides
    seed, place = divmod(number, len(sides))
    seats = dict.fromkeys(sides, rival) | {sides[place]: seat}
    winner = result_of(name, seats, seed).winner
    return 1 / len(sides) if winner is None else float(winner == sides[place])


def main() -> None:
    typed, rival, *rest = sys.argv[1:]
    games = int(rest[0]) if rest else 100
    for name in rest[1:] or SMALL:
        seat = typed.replace("fifth", str(start_of(name).play.effort // 5))
        started = time.perf_counter()
        total = sum(on_every_core(partial(score, name, seat, rival), range(games)))
        low, high = share_interval(round(total), games)
        print(
            f"{name:<16}{seat} against {rival}: {total / games:.0%} ({low:.0%} to {high:.0%})"
            f" in {games} games, {time.perf_counter() - started:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
