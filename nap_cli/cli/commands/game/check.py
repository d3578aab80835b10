from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from typer import Argument

from nap_cli.cli import options
from nap_cli.cli.output import print_json, print_text
from nap_cli.documents.read.parser import parse
from nap_cli.errors import Faults, FileError
from nap_cli.gamefile.check import faults_of, house_rule_faults, warnings_for, why_unplayable
from nap_cli.gamefile.in_force import club_in
from nap_cli.gamefile.load import InvalidGame, rules_of
from nap_cli.rulebook.rulebook import PRINTED


@contextmanager
def _listing_every_fault() -> Iterator[list[str]]:
    """Raises with all the faults that are put in the list, and all that an error holds."""
    faults: list[str] = []
    try:
        yield faults
    except Faults as error:
        error.args = ("\n".join(Faults([*faults, *error.lines]).lines),)
        raise
    if faults:
        raise FileError("\n".join(faults))


def command(
    file: Annotated[str | None, Argument(metavar="FILE", help="The game, as with -g.")] = None,
    game: options.GameFile = None,
    house_rules: options.HouseRules = None,
    as_json: options.AsJson = False,
) -> None:
    """List every error in a game or in house rules, with its line.

    House rules are tried on every procedure of the games that they touch.

    It also warns of what is valid but cannot work, such as an objective that is not on the map.

    $ nap check
    """
    session = options.open_session(file or game)
    with _listing_every_fault():
        overlay = options.overlay(house_rules)
    with _listing_every_fault() as faults:
        with suppress(FileError):  # the game's own faults are told below
            written = rules_of(parse(*session.text())) if session.path or session.piped else PRINTED
            faults += house_rule_faults(written.overlaid(overlay))
        checked = session.game_if_any() if overlay else session.game()
        club = club_in(rules := (checked.rules if checked else PRINTED).overlaid(overlay))
        if checked and (problems := faults_of(checked)):
            raise InvalidGame(checked.document, problems)
    source = checked.document.source if checked else ""
    warnings = [*warnings_for(checked), *why_unplayable(checked)] if checked else []
    warnings += club.warnings if club else []
    if rules.house_rules:
        from nap_cli.cli.trials import try_house_rules

        warnings += try_house_rules(rules)
    if as_json:
        print_json({"valid": True, "game": source or None, "warnings": warnings})
        return
    if source and overlay:
        print_text(f"No errors in {source} or the house rules.")
    else:
        print_text(f"No errors in {source}." if source else "No errors in the house rules.")
    print_text(*(f"Warning: {warning}" for warning in warnings))
