"""A ruling on ulm-1805.yaml as a whole process, against the floor that nap's libraries set.

The floor is the least that any such tool could do: a typer command without options that imports
cattrs and ruamel.yaml and prints a rich table. typer loads pydantic to run a command, which nap
avoids, so the same program is also timed with typer imported but never run.
"""

import compileall
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import nap_cli
from nap_cli.rulebook.catalog import shipped

PAIRS = 30
NAP = str(Path(sys.executable).with_name("nap"))
FLOOR = """
import cattrs, ruamel.yaml, typer
from rich.console import Console
from rich.table import Table

app = typer.Typer(add_completion=False)

@app.command()
def main() -> None:
    table = Table("Modifier", "Reason")
    table.add_row("+2", "Hills")
    Console().print(table)

app()
"""


def seconds(command: list[str], folder: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdin=subprocess.DEVNULL, capture_output=True)
    return time.perf_counter() - start


def timings() -> tuple[float, ...]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(shipped("examples") / "ulm-1805.yaml", Path(folder, "game.yaml"))
        ruling = seconds([NAP, "avoid-battle", "danube", "grande-armee", "--dice", "2"], folder)
        floors = FLOOR, FLOOR.replace("app()", "main()")
        return ruling, *(seconds([sys.executable, "-c", floor], folder) for floor in floors)


if __name__ == "__main__":
    compileall.compile_dir(Path(nap_cli.__file__).parent, quiet=1)
    runs = [timings() for _ in range(PAIRS + 1)][1:]
    print(f"ruling {median(run[0] for run in runs) * 1000:.0f} ms")
    for at, name in ((1, "the floor (target: 1.25 at most)"), (2, "the floor's imports alone")):
        ratio, least = median(run[0] / run[at] for run in runs), median(run[at] for run in runs)
        print(f"{ratio:.2f} times {name}, at {least * 1000:.0f} ms")
