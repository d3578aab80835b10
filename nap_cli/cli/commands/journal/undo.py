from typing import Annotated

from typer import Option

from nap_cli.cli import options
from nap_cli.cli.output import renderer, report
from nap_cli.errors import UsageError
from nap_cli.session.undo import Span, undo


def command(
    game: options.GameFile = None,
    battle: Annotated[bool, Option("--battle", help="Take back the whole battle.")] = False,
    turn: Annotated[bool, Option("--turn", help="Take back the whole turn.")] = False,
    force: Annotated[bool, Option("--force", help="Take back a hand edit.")] = False,
    dry_run: options.DryRun = False,
    side: options.AsSide = None,
    as_json: options.AsJson = False,
) -> None:
    """Take back the last command, or its whole battle or turn.

    Its dice are kept for the next try, so an undo is no way to roll again.

    $ nap set nations.spain.treasury 9
    $ nap undo
    """
    if battle and turn:
        raise UsageError("Give --battle or --turn, not both.")
    span: Span | None = "battle" if battle else "turn" if turn else None
    undone = undo(options.open_session(game), force, dry_run, side, span)
    report(undone, as_json, renderer("ruling", "show_ruling"))
