"""The conformance test at length: every random game must end cleanly.

    python benchmarks/random_games.py [GAMES [SCENARIO...]]

A campaign gets a fifth as many games. One game in fifty is also saved, checked and probed.
"""

import sys
from collections import Counter
from functools import partial

from games import CAMPAIGNS, SMALL, example, on_every_core

from nap_cli.games import procedure_rules
from nap_cli.testing.conformance import play_at_random


def used_in(name: str, seed: int) -> Counter[str]:
    return play_at_random(example(name), seed, inspect_every=0 if seed % 50 else 40)[1]


def main() -> None:
    games, used, rulesets = int(sys.argv[1]) if sys.argv[1:] else 1000, Counter[str](), set[str]()
    for name in sys.argv[2:] or SMALL + CAMPAIGNS:
        count = games // 5 if name in CAMPAIGNS else games
        used += sum(on_every_core(partial(used_in, name), range(count)), Counter())
        rulesets.update(example(name).rulesets)
        print(f"{name:<16}{count:6} games ended cleanly", flush=True)
    unused = [rule.id for rule in procedure_rules(*sorted(rulesets)) if not used[rule.id]]
    print(f"never used: {', '.join(unused) or 'nothing'}")


if __name__ == "__main__":
    main()
