import gc
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.documents.read.jsonl import json_line, requests
from nap_cli.errors import UsageError
from nap_cli.session.batch import Batch
from nap_cli.session.session import PIPE, Session


def command(
    file: Annotated[str | None, Argument(metavar="FILE", help="Else standard input.")] = None,
    game: Annotated[
        str | None, Option("-g", "--game", metavar="FILE", help="For requests that name none.")
    ] = None,
    write: Annotated[bool, Option("--write", help="Play the requests in order, and save.")] = False,
    house_rules: options.HouseRules = None,
    as_json: options.AsJson = False,
) -> int:
    """Answer requests in JSON Lines or a YAML list, with one line of JSON for each.

    A bad request gets an error line, and the exit status is then 1.
    """
    gc.freeze()
    gc.enable()
    from_stdin = file in (None, "-")
    if game == "-" and (from_stdin or write):
        raise UsageError("With -g -, give the requests in a file and leave out --write.")
    batch = Batch(
        options.open_session(game) if game else Session(), write, options.overlay(house_rules)
    )
    out = sys.stdout.buffer
    with nullcontext(sys.stdin.buffer) if from_stdin else Path(str(file)).open("rb") as stream:
        for line, request in requests(stream, PIPE if from_stdin else str(file)):
            out.write(json_line(batch.reply(request, line)))
            out.flush()
    return int(batch.failed)
