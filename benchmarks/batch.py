"""Stateless rulings through `nap batch`, full and brief, written to a pipe.

usage: python benchmarks/batch.py [LINES [PYTHON]]

PYTHON is an interpreter with another release of nap installed, to compare with.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable

TURNS = 3
FORMS = ((), ("--brief",))


Request = Callable[[int, random.Random], str]


def request(number: int, chance: random.Random) -> str:
    facts = {
        "terrain": chance.choice(["plains", "forest", "hills", "mountains"]),
        "command": chance.randint(1, 12),
        "enemy_command": chance.randint(1, 12),
        "friendly_region": chance.random() < 0.5,
    }
    return json.dumps({"id": number, "do": "campaign.avoid-battle", "facts": facts}) + "\n"


def fixed(procedure: str, **facts: object) -> Request:
    return lambda number, _: json.dumps({"id": number, "do": procedure, "facts": facts}) + "\n"


# A ruling's cost follows the length of its report.
LONGER = {
    "initiative": fixed("initiative", attacker={"general": 4, "cavalry": 2}),
    "land.attack": fixed("land.attack", attacker={"arm": "cavalry", "cv": 2}, target={"cv": 1}),
}


def measure(lines: int, request: Request, python: str, *flags: str) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of one process, start-up included."""
    chance, command = random.Random(1), [python, "-I", "-m", "nap_cli", "batch", *flags]
    with tempfile.TemporaryFile("w+") as requests:
        requests.writelines(request(number, chance) for number in range(lines))
        requests.seek(0)
        nap = subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE)
        assert nap.stdout and sum(b'"outcome"' in reply for reply in nap.stdout) == lines
        usage = os.wait4(nap.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    lines = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    ways = [(python, *flags) for python in (sys.executable, *sys.argv[2:3]) for flags in FORMS]
    for name, workload in {"avoid-battle": request, **LONGER}.items():
        count = lines if workload is request else lines // 10
        turns = [[measure(count, workload, *way)[0] for way in ways] for _ in range(TURNS)]
        full, brief, *older = (count / min(seconds) for seconds in zip(*turns, strict=True))
        print(f"{name}: {full:,.0f} rulings a second, and {brief:,.0f} brief")
        if older:
            print(f"  {full / older[0]:.2f}× the other, and brief {brief / older[1]:.2f}×")
    small, large = (measure(count, request, sys.executable)[1] for count in (1_000, lines))
    print(f"peak memory {small:.0f} MB for 1,000 lines and {large:.0f} MB for {lines:,}")


if __name__ == "__main__":
    main()
