"""A ruling on ulm-1805.yaml as a whole process, against the floor that nap's libraries set.

The floor is the least that any such tool could do: a typer command without options that imports
cattrs and ruamel.yaml and prints a rich table.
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
from nap_cli.engine.rulesets import shipped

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


def pair() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(shipped("examples") / "ulm-1805.yaml", Path(folder, "game.yaml"))
        ruling = seconds([NAP, "avoid-battle", "danube", "grande-armee", "--dice", "2"], folder)
        return ruling, seconds([sys.executable, "-c", FLOOR], folder)


if __name__ == "__main__":
    compileall.compile_dir(Path(nap_cli.__file__).parent, quiet=1)
    pairs = [pair() for _ in range(PAIRS + 1)][1:]
    ruling, floor = (median(times) * 1000 for times in zip(*pairs, strict=True))
    ratio = median(mine / least for mine, least in pairs)
    print(f"ruling {ruling:.0f} ms, floor {floor:.0f} ms: {ratio:.2f} times (target: 1.25 at most)")
