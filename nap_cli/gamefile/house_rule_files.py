"""House rules from a file, with the charts and decks that lie beside it written out."""

from collections.abc import Sequence
from pathlib import Path

from nap_cli.documents.read.nodes import Document
from nap_cli.documents.read.text import read_text
from nap_cli.errors import Faults, FileError
from nap_cli.records.load import KeyPath, Problem
from nap_cli.rulebook.house_rules import (
    CLUB_PARTS,
    DECKS,
    TABLES,
    HouseRule,
    Origin,
    names_a_chart,
    parsed_once,
    read_house_rules,
)
from nap_cli.rulebook.rulebook import Rulebook


def house_rules_in(
    document: Document, data: object, under: KeyPath
) -> tuple[list[HouseRule], list[Problem]]:
    """Those that a document holds under these keys, and their problems by the document's paths."""
    found, problems = read_house_rules(data, Origin(document.source, document.text, under))
    return found, [problem._replace(path=(*under, *problem.path)) for problem in problems]


def load_house_rules(path: Path) -> list[HouseRule]:
    document = parsed_once(read_text(path), str(path))
    data, under = document.data, tuple[str, ...]()
    if isinstance(data, dict) and "house_rules" in data:
        data, under = data["house_rules"], ("house_rules",)
    found, problems = house_rules_in(document, data, under)
    faults = [f"{document.place(p.path, key=p.at_key)}: {p}" for p in problems]
    return with_files_read(found, str(path), faults)


def with_files_read(
    found: list[HouseRule], source: str, faults: Sequence[str] = ()
) -> list[HouseRule]:
    """Their files lie beside `source`, and not beside a game. Raises with these faults and more."""
    rules, faults, written = Rulebook(found, source=source), list(faults), []
    for own in found:
        try:
            written.append(written_out(own, rules))
        except FileError as error:
            faults += error.lines if isinstance(error, Faults) else [str(error)]
            written.append(own._replace(value=None, is_faulty=True))
    if faults and any(own.rule in CLUB_PARTS for own in found):
        from nap_cli.club.ruleset import club_with_faults

        faults += club_with_faults(Rulebook(written, source=source)).faults
    if faults:
        raise Faults(faults)
    return written


def rests_on_a_file(own: HouseRule) -> bool:
    return isinstance(own.value, str) and (own.rule in (TABLES, DECKS) or names_a_chart(own))


def written_out(own: HouseRule, rules: Rulebook) -> HouseRule:
    """With its chart or deck in place of the name of one. Any other house rule stays as it is."""
    if own.rule != TABLES and not rests_on_a_file(own):
        return own
    from nap_cli.charts.lookup import chart_written_out, file_beside

    if own.rule != DECKS:
        return chart_written_out(own, rules)
    from nap_cli.club.deck_sheets import SHEETS, cards_in

    try:
        path, sheet = file_beside(rules.source, own.value, "a list of cards", SHEETS)
    except ValueError as fault:
        raise FileError(f"{own.place}: {own.full_path}: {fault}") from None
    return own._replace(value=cards_in(path, own.path[0], sheet))
