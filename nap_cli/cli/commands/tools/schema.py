from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import print_json
from nap_cli.reference.schemas import SCHEMAS
from nap_cli.text.matching import find


def command(
    kind: Annotated[str, Argument(metavar="KIND", help="game, request or report.")] = "game",
    as_json: options.AsJson = False,
) -> None:
    """Print JSON Schema, so that an editor can complete and check your files.

    $ nap schema game
    """
    print_json(SCHEMAS[find(kind, {name: f"{name}s" for name in SCHEMAS}, "the schemas")]())
