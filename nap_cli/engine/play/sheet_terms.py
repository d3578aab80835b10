"""What a game says about order sheets: the phases of a seat's turn, and the words of its orders."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from nap_cli.engine.status import Listing
from nap_cli.records.diff import members
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import words_of

S = TypeVar("S")

MOVES = "moves"
ANSWER = ""  # in place of a phase, for a line that answers a question whenever it is asked
_NUMBERED = re.compile(r"[a-z]{0,2}\d[\d/]*[a-z]?")  # an amount, a card, or a unit on a board


class Phase(NamedTuple):
    """A part of a seat's own turn."""

    name: str
    end: str = "pass"  # the order that ends it


class OrderTime(NamedTuple):
    """When a kind of order can be given, for a player who tries it at another time."""

    words: str  # any of these marks an order of the kind, with spaces between
    when: str  # a sentence without its full stop


class Placed(NamedTuple):
    """A line of a sheet, as the game understands it."""

    order: str
    phase: str


class Briefing(NamedTuple):
    """What a dispatch tells a seat of its own position, and what it might order."""

    lines: Sequence[str]
    listings: Sequence[Listing]
    examples: Mapping[str, Sequence[str]]  # orders that are legal as things stand, by heading


class SheetTerms(Generic[S]):
    """By default a turn has one phase, which `pass` ends, and any word may be in an order."""

    verbs = ""  # every word of its orders that is no name, with spaces between
    answers = ""  # those that mark a line as the answer to a question
    hand_over = ""  # the order that leaves many decisions to doctrine at once
    usual_standing: Sequence[str] = ()  # the standing orders that a dispatch suggests
    order_times: Sequence[OrderTime] = ()

    def phase_now(self, view: S, rules: Rulebook) -> str:
        """What is going on, as a sentence without its full stop. Empty if the prompt will do."""
        return ""

    def own_phase(self, state: S, rules: Rulebook) -> Phase | None:
        """The phase of the deciding seat's turn, or None if it is only being asked a question."""
        return Phase(MOVES)

    def phases_ahead(self, view: S, rules: Rulebook, seat: str, *, later: bool) -> Sequence[str]:
        """The seat's phases that are not over in this turn, or all those of the `later` one."""
        return [MOVES] if later or not self.has_moved(view, rules, seat) else []

    def has_moved(self, view: S, rules: Rulebook, seat: str) -> bool:
        """Whether the seat's move of this turn is over."""
        return False

    def placed(self, view: S, rules: Rulebook, seat: str, text: str) -> Placed:
        """The phase that a line belongs to. Raises Refusal if it is no order for this seat."""
        return Placed(text, ANSWER if set(words_of(text)) & set(self.answers.split()) else MOVES)

    def rehearsal(self, view: S, rules: Rulebook, phase: str, *, later: bool) -> S | None:
        """The game as it stands, but in this phase, so that a sheet's lines can be tried ahead."""
        return None

    def prefix(self, view: S, rules: Rulebook, seat: str, phase: str) -> str:
        """What must stand before an order for `placed` to put it in this phase, if anything."""
        return ""

    def why_no_phase(self, view: S, rules: Rulebook, phase: str, turn: str) -> str:
        """Why a line of this phase cannot be on the sheet for the turn so named."""
        return f"There is no {phase} phase left for it in {turn}."

    def needs_player(self, state: S, rules: Rulebook) -> bool:
        """Whether the question now is too grave for `else doctrine`."""
        return False

    def turn_name(self, state: S, rules: Rulebook, now: int, turn: int) -> str:
        """What the players call a turn. `now` is the number of this one."""
        return f"turn {turn}"

    def briefing(self, view: S, rules: Rulebook, seat: str, *, later: bool) -> Briefing | None:
        """For a sheet of this turn or the `later` one. None if the game's status will do."""
        return None

    def names(self, view: S, rules: Rulebook) -> Iterable[str]:
        """All that an order may name. By default, the id and name of each entry of the file."""
        for section in (members(view) or {}).values():
            if isinstance(section, Mapping):
                yield from names_of(section)

    def vocabulary(self, view: S, rules: Rulebook, sides: Iterable[str]) -> set[str] | None:
        """Every word that an order may have, but for numbers. None if the game does not say."""
        if not self.verbs:
            return None
        texts = (self.verbs, self.answers, self.hand_over, *sides, *self.names(view, rules))
        return {word for text in texts for word in words_of(text)}


def names_of(section: Mapping[Any, Any]) -> Iterator[str]:
    for key, entry in section.items():
        yield from (str(key), getattr(entry, "name", None) or "")


def unknown_words(text: str, vocabulary: set[str] | None) -> list[str]:
    """The words that no order has, whole or cut short."""
    if vocabulary is None:
        return []
    odd = (
        word for word in words_of(text) if word not in vocabulary and not _NUMBERED.fullmatch(word)
    )
    return [word for word in odd if not any(known.startswith(word) for known in vocabulary)]
