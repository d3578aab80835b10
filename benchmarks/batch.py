"""Stateless rulings through `nap batch`, with full reports flushed to a pipe.

usage: python benchmarks/batch.py [LINES]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

TURNS = 3
NAP = str(Path(sys.executable).with_name("nap"))


def request(number: int, chance: random.Random) -> str:
    facts = {
        "terrain": chance.choice(["plains", "forest", "hills", "mountains"]),
        "command": chance.randint(1, 12),
        "enemy_command": chance.randint(1, 12),
        "friendly_region": chance.random() < 0.5,
    }
    return json.dumps({"id": number, "do": "campaign.avoid-battle", "facts": facts}) + "\n"


def fixed(procedure: str, **facts: object) -> Callable[[int, random.Random], str]:
    return lambda number, _: json.dumps({"id": number, "do": procedure, "facts": facts}) + "\n"


# A ruling's cost follows the length of its report.
LONGER = {
    "initiative": fixed("initiative", attacker={"general": 4, "cavalry": 2}),
    "land.attack": fixed("land.attack", attacker={"arm": "cavalry", "cv": 2}, target={"cv": 1}),
}


def measure(
    lines: int, request: Callable[[int, random.Random], str] = request
) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of one process, start-up included."""
    chance = random.Random(1)
    with tempfile.TemporaryFile("w+") as requests:
        requests.writelines(request(number, chance) for number in range(lines))
        requests.seek(0)
        nap = subprocess.Popen([NAP, "batch"], stdin=requests, stdout=subprocess.PIPE)
        assert nap.stdout and sum(b'"steps"' in reply for reply in nap.stdout) == lines
        usage = os.wait4(nap.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    lines = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    small, turns = measure(1_000)[1], [measure(lines) for _ in range(TURNS)]
    rates = ", ".join(f"{lines / seconds:,.0f}" for seconds, _ in turns)
    large = max(megabytes for _, megabytes in turns)
    print(f"avoid-battle: {rates} rulings a second (target: 15,000)")
    print(f"peak memory {small:.0f} MB for 1,000 lines and {large:.0f} MB for {lines:,}")
    for name, longer in LONGER.items():
        print(f"{name}: {lines // 10 / measure(lines // 10, longer)[0]:,.0f} rulings a second")
