"""What drawing a large map costs beside checking it, and a story beside playing its game.

Every figure is the processor time of a whole command, the least of a few runs taken in turns.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from nap_cli.documents.emit import dump

NAP = str(Path(sys.executable).with_name("nap"))
TURNS = 3
MOST_TIMES_CHECK, MOST_SHARE_OF_PLAY = 10, 0.5
MOST_GROWTH = 1.5  # in the cost of a place, from the middle size to the largest
SIZES = (1, 15, 31)  # places along each side of a square; the first shows the fixed cost


def seconds(command: str, folder: str) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    subprocess.run([NAP, *command.split()], cwd=folder, check=True, **quiet)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def least(commands: list[str], folder: str) -> list[float]:
    rounds = [[seconds(command, folder) for command in commands] for _ in range(TURNS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def square(side: int, located: bool) -> str:
    """Places in rows over eastern Europe, with three owners and a force in every tenth."""
    regions, forces = {}, {}
    for number in range(side * side):
        row, column = divmod(number, side)
        near = [number - 1] * bool(column) + [number - side] * bool(row)
        owner = ("france", "austria", "russia")[3 * column // side]
        regions[f"place-{number}"] = {"owner": owner, "adjacent": [f"place-{n}" for n in near]}
        if located:
            regions[f"place-{number}"]["coordinates"] = [46 + row / 4, 16 + column / 2]
        if number % 10 == 0:
            forces[f"army-{number}"] = {"nation": owner, "at": f"place-{number}"}
    return dump({"format": 1, "rules": ["campaign"], "regions": regions, "forces": forces})


def large_maps(folder: str) -> bool:
    met = True
    for located in True, False:
        times = []
        for side in SIZES:
            Path(folder, "game.yaml").write_text(square(side, located), encoding="utf-8")
            times.append(least(["check", "map --svg -", "map"], folder))
        for column, name in (1, "picture"), (2, "terminal"):
            fixed, middle, large = (row[column] for row in times)
            ratio = large / times[-1][0]
            growth = (large - fixed) / SIZES[2] ** 2 / ((middle - fixed) / SIZES[1] ** 2)
            ok = ratio <= MOST_TIMES_CHECK and growth <= MOST_GROWTH
            print(
                f"{name:<8} {'with' if located else 'without':<7} coordinates: "
                f"{SIZES[1] ** 2} places {middle:.2f} s, {SIZES[2] ** 2} places {large:.2f} s, "
                f"{ratio:.1f}× nap check; a place costs {growth:.1f}× as much",
                "ok" if ok else "TOO SLOW",
            )
            met &= ok
    return met


def story(folder: str) -> bool:
    commands = ["new coalition-1805 --force", "play --seat all=doctrine --seed 1", "log --html -"]
    _, play, told = least(commands, folder)
    ok = told <= MOST_SHARE_OF_PLAY * play
    print(
        f"coalition-1805: play {play:.2f} s, story {told:.2f} s, {told / play:.2f} of the game",
        "ok" if ok else "TOO SLOW",
    )
    return ok


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as maps, tempfile.TemporaryDirectory() as game:
        sys.exit(not (large_maps(maps) & story(game)))
