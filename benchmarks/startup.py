"""The processor time of a ruling and of a roll as whole processes, as ratios in one run.

The floor is the least that a tool on nap's libraries could do: import attrs, ruamel.yaml and
typer, and print a rich table. To compare with another installation, give the path of its `nap`.
"""

import compileall
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import nap_cli

ROUNDS = 20
NAP = str(Path(sys.executable).with_name("nap"))
COMMANDS = {"ruling": "avoid-battle danube grande-armee --dice 2", "roll": "roll 2d6 --no-game"}
FLOOR = """
import attrs, ruamel.yaml, typer
from rich.console import Console
from rich.table import Table

table = Table("Modifier", "Reason")
table.add_row("+2", "Hills")
Console().print(table)
"""


def seconds(command: list[str], game: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.yaml").write_bytes(game)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            command, cwd=folder, check=True, stdin=subprocess.DEVNULL, capture_output=True
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def new_game(nap: str) -> bytes:
    """Each installation rules on its own copy of the scenario."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([nap, "new", "ulm-1805"], cwd=folder, check=True, capture_output=True)
        return Path(folder, "game.yaml").read_bytes()


if __name__ == "__main__":
    compileall.compile_dir(Path(nap_cli.__file__).parent, quiet=1)
    others = [str(Path(other).absolute()) for other in sys.argv[1:]]
    games = {nap: new_game(nap) for nap in (NAP, *others)}
    for name, line in COMMANDS.items():
        runs = {nap: ([nap, *line.split()], game) for nap, game in games.items()}
        runs["the floor"] = [sys.executable, "-c", FLOOR], b""
        rounds = [{peer: seconds(*run) for peer, run in runs.items()} for _ in range(ROUNDS)]
        print(f"{name}: {median(times[NAP] for times in rounds) * 1000:.0f} ms")
        for peer in list(runs)[1:]:
            print(f"  {median(times[NAP] / times[peer] for times in rounds):.2f} times {peer}")
