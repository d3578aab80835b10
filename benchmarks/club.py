"""A club's procedures: a copy of avoid-battle in a batch, and the odds of a fight to the finish.

usage: python benchmarks/club.py [LINES]
"""

import json
import random
import sys
import time
from pathlib import Path

from batch import measure, request

from nap_cli import api

RULES = str(Path(__file__).with_name("club.yaml"))
TURNS = 3


def clubs_request(number: int, chance: random.Random) -> str:
    return request(number, chance).replace("campaign.avoid-battle", "club.avoid-battle")


def check_the_copy() -> None:
    chance = random.Random(1)
    for number in range(200):
        facts = json.loads(request(number, chance))["facts"]
        ours = api.odds("campaign.avoid-battle", facts=facts, by="result")
        copy = api.odds("club.avoid-battle", facts=facts, by="result", house_rules=RULES)
        assert ours.outcomes == copy.outcomes, facts


def main() -> None:
    lines = int(sys.argv[1]) if sys.argv[1:] else 50_000
    started = time.process_time()
    fight = api.odds("club.assault", by="taken", house_rules=RULES)
    seconds = time.process_time() - started
    print(f"ten against ten: {float(fight.chance(True)):.3f} (published: 0.568)", end=" ")
    print(f"in {seconds:.2f} s (target under 2 s)")
    check_the_copy()
    for name, flags in {"full": (), "brief": ("--brief",)}.items():
        ways = [(request, *flags), (clubs_request, *flags, "--house-rules", RULES)]
        turns = [
            [measure(lines, asked, sys.executable, *more)[0] for asked, *more in ways]
            for _ in range(TURNS)
        ]
        ours, clubs = (lines / min(times) for times in zip(*turns, strict=True))
        print(
            f"avoid-battle, {name}: nap's own {ours:,.0f} a second, a club's {clubs:,.0f},", end=" "
        )
        print(f"{clubs / ours:.2f}× (target 0.5×)")


if __name__ == "__main__":
    main()
