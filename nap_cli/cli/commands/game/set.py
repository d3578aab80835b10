from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import renderer, report_change
from nap_cli.errors import UsageError
from nap_cli.session.get_set import correct, set_paths
from nap_cli.text.english import quoted


def command(
    words: Annotated[
        list[str],
        Argument(
            metavar="PATH VALUE...",
            help="Such as nations.spain.treasury 9. A value is as in the file; null removes it.",
        ),
    ],
    game: options.GameFile = None,
    note: options.Note = None,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Correct values of the game.

    Several pairs make one entry, and the game is checked once, after the last.

    $ nap set nations.spain.treasury 9
    $ nap set regions.tyrol.revolt yes --note "Hofer rises"
    """
    if len(words) % 2:
        raise UsageError(
            f"{quoted(words[-1])} has no value. Give PATH VALUE pairs, "
            "and put quotes round a value that has spaces."
        )
    edit = set_paths(list(zip(words[::2], words[1::2], strict=True)))
    session = options.open_session(game)
    done = correct(session, "set", edit, command_line.get(), note, dry_run)
    report_change(session, done, as_json, renderer("ruling", "show_ruling"))


# A negative value is not an option.
command.context_settings = {"ignore_unknown_options": True}  # type: ignore[attr-defined]
