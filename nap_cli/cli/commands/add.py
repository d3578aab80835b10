from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import renderer, report_change
from nap_cli.session.add_remove import adding
from nap_cli.session.get_set import correct


def command(
    kind: Annotated[str, Argument(metavar="KIND", help="force, unit, general, region, corps...")],
    name: Annotated[str, Argument(metavar="ID", help="Its id; for a unit, the force it joins.")],
    details: Annotated[
        list[str] | None,
        Argument(metavar="DETAILS", help="Its keys in the file, as --key VALUE or key=VALUE."),
    ] = None,
    game: options.GameFile = None,
    note: options.Note = None,
    dry_run: options.DryRun = False,
    as_json: options.AsJson = False,
) -> None:
    """Put a force, unit, region or anything else into the game.

    $ nap add region styria --owner austria --terrain hills --adjacent vienna,tyrol
    $ nap add force landwehr --nation austria --at styria
    $ nap add unit landwehr militia --count 3
    """
    session = options.open_session(game)
    edit = adding(kind, name, *_described(details or []))
    done = correct(session, "add", edit, command_line.get(), note, dry_run)
    report_change(session, done, as_json, renderer("ruling", "show_ruling"))


# The options depend on the kind, so they arrive among the details.
command.context_settings = {"ignore_unknown_options": True}  # type: ignore[attr-defined]


def _described(details: list[str]) -> tuple[str, dict[str, object]]:
    words, values, waiting = [], dict[str, object](), list(details)
    while waiting:
        word = waiting.pop(0)
        key, equals, value = word.removeprefix("--").partition("=")
        if equals and key.replace("-", "_").isidentifier():
            values[key] = value
        elif not word.startswith("--"):
            words.append(word)
        elif waiting and not waiting[0].startswith("--"):
            values[key] = waiting.pop(0)
        else:
            values[key.removeprefix("no-")] = not key.startswith("no-")
    return " ".join(words), values
