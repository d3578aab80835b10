"""A club's pieces, counters and decks in `nap status` and `nap check`."""

from collections.abc import Iterator
from typing import Any

from nap_cli.club.decks import ClubDeck
from nap_cli.club.pieces import Section
from nap_cli.club.ruleset import club_of
from nap_cli.engine.status import Listing, Status
from nap_cli.formulas.sentences import capital
from nap_cli.formulas.values import told
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import quoted
from nap_cli.text.matching import key_like, suggestion


def status(game: Any, rules: Rulebook) -> Status:
    if not rules.has_club:
        return Status()
    things = club_of(rules).things
    counters = {one.name: one.of(game.counters) for one in things.counters.values()}
    left = {deck: sum(deck.left_in(game.cards_left)) for deck in things.decks.values()}
    line = ", ".join(f"{name.replace('_', ' ')} {told(value)}" for name, value in counters.items())
    return Status(
        lines=[*[capital(line)] * bool(line), *map(_deck_line, left, left.values())],
        listings=[_listing(section, game) for section in things.sections.values()],
        fields={
            "club": {
                "counters": counters,
                "cards_left": {deck.name: count for deck, count in left.items()},
            }
        },
    )


def warnings(game: Any, rules: Rulebook) -> Iterator[str]:
    """No fault, since the club may take a card or a deck out of a game under way."""
    declared = club_of(rules).things.decks.values() if rules.has_club else ()
    decks = {one.name: one for one in declared}
    for typed, left in game.cards_left.items() if decks else ():
        if (name := key_like(typed, decks)) is None:
            yield f"cards_left: there is no deck {quoted(typed)}.{suggestion(typed, decks)}"
            continue
        for card in (card for card in left if not key_like(card, decks[name].names)):
            hint = suggestion(card, decks[name].names)
            yield f"cards_left: the {name} deck has no {quoted(card)}, so it is not drawn.{hint}"


def _deck_line(deck: ClubDeck, left: int) -> str:
    return f"The {deck.name} deck has {left} of its {sum(deck.whole)} cards."


def _cell(value: object) -> object:
    return told(value) if isinstance(value, bool) else value


def _listing(section: Section, game: Any) -> Listing:
    """Where a ruleset has the section, its own status shows the rest."""
    fields, entries = section.own.values(), section.entries(game).items()
    has_names = not section.host and any(record.name for _, (_, record) in entries)
    rows = [
        [key, *([piece.name or ""] if has_names else []), *(_cell(f.of(piece)) for f in fields)]
        for key, (_, piece) in entries
    ]
    headings = ["Id", *["Name"] * has_names, *(capital(one.label) for one in fields)]
    return Listing(capital(section.name.replace("_", " ")), headings, rows)
