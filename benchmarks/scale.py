"""How time and memory grow with a game and its journal, and what a refusal past a limit costs."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from unittest import mock

from nap_cli.documents.emit import dump
from nap_cli.documents.read.parser import parse
from nap_cli.rulebook.catalog import shipped
from nap_cli.store.gamefile import GameFile

TURNS = 25
NAP = str(Path(sys.executable).with_name("nap"))
EUROPE = (shipped("examples") / "europe-1805.yaml").read_text(encoding="utf-8")
RULING = "production france --force"
HEAD = "rules: [campaign]\n"
PAST_THE_LIMITS = {
    "file size": HEAD + "# padding\n" * 600_000,
    "nesting": HEAD + "x-deep: " + "[" * 100_000,
    "aliases": HEAD
    + "x-0: &a0 [1, 1]\n"
    + "".join(f"x-{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
    "line length": HEAD + "title: " + "x" * 3_000_000,
    "keys and values": HEAD + "x-many:\n" + "- 1\n" * 300_000,
    "unit count": HEAD + "forces: {a: {nation: b, units: [{type: guard, count: 1000000000}]}}",
}


def measure(command: str, game: Path, status: int = 0) -> tuple[float, float]:
    """Seconds and peak megabytes. A small launcher keeps this process's memory out of the peak."""
    launcher = (
        "import os, subprocess as s, sys, time; start = time.perf_counter();"
        "_, status, used = os.wait4(s.Popen(sys.argv[1:], stdin=-3, stdout=-3, stderr=-3).pid, 0);"
        "print([os.waitstatus_to_exitcode(status), time.perf_counter() - start, used.ru_maxrss])"
    )
    arguments = [sys.executable, "-c", launcher, NAP, "-g", str(game), *command.split()]
    ended, seconds, kilobytes = json.loads(subprocess.check_output(arguments))
    assert ended == status, command
    return seconds, kilobytes / 1024


def times_europe(copies: int) -> str:
    """Europe with further copies of its map and armies beside it."""
    data = parse(EUROPE, "europe").data
    grown = {**data, "regions": dict(data["regions"]), "forces": dict(data["forces"])}
    for n in range(1, copies):
        for key, region in data["regions"].items():
            near = [f"{other}-{n}" for other in region.get("adjacent", [])]
            grown["regions"][f"{key}-{n}"] = region | {"adjacent": near}
        for key, force in data["forces"].items():
            grown["forces"][f"{key}-{n}"] = force | {"at": f"{force['at']}-{n}"}
    return dump(grown)


def in_turns(command: str, games: list[Path]) -> list[tuple[float, float]]:
    """For each game, the median of its time over the first game's, and its peak megabytes."""
    turns = [[measure(command, game) for game in games] for _ in range(TURNS)]
    return [
        (median(turn[at][0] / turn[0][0] for turn in turns), max(turn[at][1] for turn in turns))
        for at in range(len(games))
    ]


def with_journal(game: Path, entries: int) -> Path:
    game.write_text(EUROPE, encoding="utf-8")
    with mock.patch.object(os, "fsync"), GameFile(game).locked() as transaction:
        for _ in range(entries):
            transaction.commit({"kind": "set", "summary": "x" * 1000})
    return game


def main(folder: Path) -> None:
    sizes = [1, 10, 20]
    games = [folder / f"europe-{size}.yaml" for size in sizes]
    for size, game in zip(sizes, games, strict=True):
        game.write_text(times_europe(size), encoding="utf-8")
    for size, (ratio, megabytes) in zip(sizes, in_turns(RULING, games), strict=True):
        print(f"{size:>2} x Europe: {ratio:.2f} times as long, {megabytes:.0f} MB")

    games = [folder / f"europe-{size}.yaml" for size in (25, 100)]
    for size, game in zip((25, 100), games, strict=True):
        game.write_text(times_europe(size), encoding="utf-8")
    for command in "status", RULING:
        small, large = (min(measure(command, game)[0] for _ in range(3)) for game in games)
        print(f"{command} at 100 x Europe: {large:.1f} s, {large / small:.1f} times that at 25 x")

    for entries in 1_000, 10_000:
        game = with_journal(folder / f"log-{entries}.yaml", entries)
        for command in "log", "log --json":
            seconds, megabytes = measure(command, game)
            print(f"{command} of {entries:,} entries: {seconds:.1f} s and {megabytes:.0f} MB")

    games = [with_journal(folder / f"journal-{n}.yaml", n) for n in (10, 100_000)]
    os.sync()
    for name, command in (("ruling", RULING), ("undo", "undo")):
        print(
            f"{name} with 100,000 entries: {in_turns(command, games)[1][0]:.2f} times that with 10"
        )

    for name, text in PAST_THE_LIMITS.items():
        (folder / "past.yaml").write_text(text, encoding="utf-8")
        seconds, megabytes = measure("status", folder / "past.yaml", status=1)
        print(f"past the limit on {name}: refused in {seconds:.2f} s and {megabytes:.0f} MB")
    seconds, megabytes = measure("roll 1000000000d6", games[0], status=2)
    print(f"past the limit on dice: refused in {seconds:.2f} s and {megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
