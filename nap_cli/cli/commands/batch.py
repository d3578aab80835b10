import gc
import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.umpire.batch import Batch
from nap_cli.umpire.desk import Desk


def command(
    file: Annotated[str | None, Argument(metavar="FILE", help="Else standard input.")] = None,
    game: options.GameFile = None,
    write: Annotated[bool, Option("--write", help="Play the requests in order, and save.")] = False,
    house_rules: options.HouseRules = None,
) -> int:
    """Answer requests in JSON Lines, one line for each."""
    gc.enable()
    batch = Batch(Desk(Path(game) if game else None), write, options.overlay(house_rules))
    with Path(file).open("rb") if file else sys.stdin.buffer as lines:
        for line in filter(bytes.strip, lines):
            print(json.dumps(batch.reply(json.loads(line))), flush=True)
    return int(batch.failed)
