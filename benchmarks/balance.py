"""Who wins each shipped scenario, with doctrine in every seat.

python benchmarks/balance.py [GAMES [SCENARIO...]]
"""

import sys
from collections import Counter
from functools import partial

from games import CAMPAIGNS, SMALL, on_every_core, result_of, start_of


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 200
    for name in sys.argv[2:] or SMALL + CAMPAIGNS:
        sides = start_of(name).sides
        results = on_every_core(
            partial(result_of, name, dict.fromkeys(sides, "doctrine")), range(games)
        )
        wins = Counter(result.winner for result in results)
        shares = ", ".join(f"{side} {wins[side] / (games - wins[None]):.0%}" for side in sides)
        print(f"{name:<16}{shares} of those decided; {wins[None] / games:.0%} drawn", flush=True)


if __name__ == "__main__":
    main()
