from contextlib import suppress
from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import print_json
from nap_cli.documents.read.parser import parse
from nap_cli.errors import FileError
from nap_cli.gamefile.load import rules_of
from nap_cli.reference.schemas import SCHEMAS
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.text.matching import find


def command(
    kind: Annotated[str, Argument(metavar="KIND", help="game, request or report.")] = "game",
    game: options.GameFile = None,
    no_game: options.NoGame = False,
    house_rules: options.HouseRules = None,
    as_json: options.AsJson = False,
) -> None:
    """Print JSON Schema, so that an editor can complete and check your files.

    It includes the pieces and procedures of any club's rules that are in force.

    $ nap schema game
    """
    schema = SCHEMAS[find(kind, {name: f"{name}s" for name in SCHEMAS}, "the schemas")]
    session, rules = (
        options.open_session(game, no_game),
        PRINTED.overlaid(options.overlay(house_rules)),
    )
    with suppress(FileError):  # a schema is most wanted for a game that has faults
        rules = (
            rules_of(parse(*session.text())).overlaid(session.overlay) if session.path else rules
        )
    print_json(schema(rules))
