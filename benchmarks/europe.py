"""A ruling on the Europe game against the same ruling on the Ulm game, each a whole process."""

import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from timing import Timed, best_in_turns, duration

MOST = 1.5
TURNS = 15

# These bring Europe to the position in which the Ulm game starts.
TO_ULM = (
    "campaign activations france",
    "campaign activations austria",
    "campaign move danube munich swabia --dice 6",
    "campaign move grande-armee baden swabia --dice 6",
    "set date 1805-09",
)
RULINGS = (
    "avoid-battle danube grande-armee --dice 2",
    "initiative grande-armee danube --dice 3,4,2,2",
    "production france",
)


def nap(folder: Path, command: str) -> None:
    line = [sys.executable, "-m", "nap_cli", *command.split()]
    subprocess.run(line, cwd=folder, check=True, stdin=subprocess.DEVNULL, capture_output=True)


def ruled(game: Path, command: str) -> Timed:
    """The time to rule on a fresh copy of the game and its journal, and save."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(game, Path(scratch, "game"))
        started = time.perf_counter()
        nap(folder, command)
        return Timed(time.perf_counter() - started, "")


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        ulm, europe = Path(scratch, "ulm-1805"), Path(scratch, "europe-1805")
        for folder in (ulm, europe):
            folder.mkdir()
            nap(folder, f"new {folder.name}")
        for command in TO_ULM:
            nap(europe, command)
        ratios = []
        for command in RULINGS:
            rivals = (partial(ruled, game, command) for game in (ulm, europe))
            small, large = best_in_turns(*rivals, turns=TURNS)
            ratios.append(large.seconds / small.seconds)
            print(
                f"{command.split()[0]:<13} Ulm {duration(small.seconds):>10}"
                f"  Europe {duration(large.seconds):>10} {ratios[-1]:5.2f}× (at most {MOST}×)"
                f" {'ok' if ratios[-1] <= MOST else 'TOO SLOW'}"
            )
    return int(max(ratios) > MOST)


if __name__ == "__main__":
    sys.exit(main())
