from typing import Annotated, Any

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.command_line import command_line
from nap_cli.cli.output import renderer, report_change
from nap_cli.documents.read.parser import parse
from nap_cli.errors import UsageError
from nap_cli.games import base_of, blank_game
from nap_cli.records.annotations import fields_of, flag_for
from nap_cli.rulebook.catalog import ruleset_names
from nap_cli.session.add_remove import adding, kind_named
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

    nap add KIND --help lists the keys of that kind.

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


def more_help(kind: str, game: str | None) -> dict[str, list[Any]]:
    """The keys of that kind of thing: in this game, or with none, in each game that has it."""
    from nap_cli.cli.command_info import Flag
    from nap_cli.cli.flags import metavar_of

    session = options.open_session(game)
    if session.path or session.piped:
        documents = {"": parse(*session.text())}
    else:
        bases = dict.fromkeys(map(base_of, ruleset_names()))
        documents = {f" in {base}": parse(blank_game(base), base) for base in bases}
    sections, fault = {}, None
    for where, document in documents.items():
        try:
            noun, found, *_ = kind_named(document, kind, session.overlay)
        except UsageError as error:
            fault = error
            continue
        sections[f"The keys of a {noun}{where}"] = [
            Flag(
                (flag_for(field.key),),
                "" if field.shape.base is bool else metavar_of(field.annotation),
                " ".join([field.help, "(required)" * field.required]).strip(),
            )
            for field in fields_of(found.record)
        ]
    if fault and not sections:
        raise fault
    return sections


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
