"""The phrases that every game shares, and which of a game's own serve a ruling, edit or undo."""

from collections.abc import Mapping
from typing import Literal

from nap_cli.engine.words import Words

Cause = Literal["rule", "edit", "undo"]

# A field's name alone serves in any section of any game.
_OF_ANY_SECTION = {
    "from": "",
    "at": "now in {to}",
    "at-": "off the map",
    "spent+": "spent",
    "spent-": "ready again",
    "name": "",  # a new name is told as the subject's own change
    "adjacent+": "now adjoins {items}",
    "adjacent-": "no longer adjoins {items}",
    "coordinates": "now drawn at {to}",
    "coordinates-": "now drawn wherever it fits",
    "arrives": "now due in turn {to}",
}
FIELDS_OF_ANY_SECTION = {key.rstrip("+-") for key in _OF_ANY_SECTION}
_USUAL = {"play": "", "cards_left": "", "view_of": "", **_OF_ANY_SECTION}
_OF_RULINGS = {"play.held": "{key} is taken by {to}", "play.held-": ""}
_OF_A_MARCH = {"at": "", "blocks+": "", "blocks-": ""}
# The clock moves on as the last turn ends, but no turn follows.
AFTER_THE_END = dict.fromkeys(("turn", "date", "year", "phase", "active", "initiative"), "")
_OF_EDITS = {
    "title": "The title is now {to}",
    "title-": "The game has no title now",
    "rules+": "The rules now include {items}",
    "rules-": "The rules no longer include {items}",
    "house_rules": "The house rule {path} is now {to}",
    "house_rules-": "The house rule {path} is dropped",
    "tables": "The game's own tables have changed",
    "turn": "It is now turn {to}",
    "round": "It is now round {to}",
    "year": "The year is now {to}",
    "phase": "It is now the {to} phase",
    "phase-": "The turn has no phase now",
    "arrives-": "no longer due later",
    "victory+": "The game now has terms of victory",
    "victory-": "The game has no terms of victory now",
    "victory.last_turn": "The last turn is now {to}",
    "victory.start": "{key} now starts with {to} point{s}",
    "victory.start-": "{key} now starts with no points",
    "victory.objectives": "{key} is now worth {to} point{s}",
    "victory.objectives-": "{key} is no longer an objective",
    "victory.per_loss": "Each loss now scores {to} point{s}",
    "victory.sudden": "The ways to win at once have changed",
    "victory.stand_in+": "The terms of victory are marked as a stand-in",
    "victory.stand_in-": "The terms of victory are no longer marked as a stand-in",
}


def phrases_for(words: Words, cause: Cause, procedure: str = "") -> Mapping[str, str]:
    """`procedure` is the order of a led game that made the change."""
    if cause != "rule":
        own = {key: text for key, text in words.phrases.items() if not _is_event(key, words)}
        phrases = {**_USUAL, **own, **_OF_EDITS, **words.of_edits}
        # Whoever edits the book-keeping is told of it.
        quiet = phrases if cause == "undo" else ("play", "name")
        return {key: text for key, text in phrases.items() if text or key in quiet}
    phrases = {**_USUAL, **_OF_RULINGS, **words.phrases}
    if procedure:
        phrases = {k: text for k, text in phrases.items() if _field(k) not in words.routine}
        phrases |= dict.fromkeys(words.routine, "")
        phrases |= _OF_A_MARCH if procedure in words.marches else {}
    return phrases


def _is_event(key: str, words: Words) -> bool:
    return key in words.events or key.endswith(".arrives-")


def _field(key: str) -> str:
    return key.partition("=")[0].rstrip("+-")
