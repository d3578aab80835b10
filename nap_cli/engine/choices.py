"""The players' choices: given ahead, asked for, or left to doctrine."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from nap_cli.engine.decision import Answer, Decision, Option
from nap_cli.engine.modifiers import Modifier
from nap_cli.engine.questions import Ask
from nap_cli.records.annotations import EMPTY, flag_for


class Choice(NamedTuple):
    """Something that a player decides in the course of a procedure."""

    name: str  # its flag, and its key in a request's `choices`
    help: str
    repeats: bool = False  # it may come up several times, and takes its flags in order
    among: object = str  # for completion: a Literal of its answers, or an id that Refers
    says: str = "{}"  # an answer as an order of a led game, such as "retreat to {}"

    @property
    def among_legal(self) -> str:
        return f"the legal choices for {flag_for(self.name)}"

    def text_of(self, answer: str) -> str:
        """The answer as an order. A bare number would be read as a place in the list."""
        text = self.says.format(answer)
        return f"{self.name.replace('_', ' ')} {text}" if text.isdecimal() else text

    def decision(self, side: str, prompt: str, labels: Mapping[str, str], advice: str) -> Decision:
        """This choice, put to a side."""
        options = [answer_option(self.text_of(key), key, label) for key, label in labels.items()]
        return Decision(side, prompt, options, self.text_of(advice), self.name)


def answer_option(text: str, answer: str, label: str) -> Option:
    """An answer as an option, which may also be typed by its id alone."""
    return Option(text, Answer(answer), label, alias="" if answer.isdecimal() else answer)


class LedOrder:
    """An order of a led game: who gave it, and the answers to its choices so far."""

    __slots__ = ("answer_now", "answers", "seat", "seat_of", "side_of", "taken")

    def __init__(
        self,
        seat: str,
        answers: Sequence[str],
        seat_of: Callable[[str], str],
        answer_now: Callable[[str], bool],
        side_of: Callable[[str], str] = str,
    ) -> None:
        self.seat = seat
        self.answers = list(answers)
        self.seat_of = seat_of  # from the owner that a rule names to the seat that chooses
        self.side_of = side_of  # and to the side that shares its secrets
        self.answer_now = answer_now  # whether doctrine answers for a seat without a pause
        self.taken = 0

    def recorded_answer(self, legal: Mapping[str, str]) -> str | None:
        """The next recorded answer. After a hand edit it may be illegal, and is asked again."""
        if self.taken < len(self.answers) and self.answers[self.taken] in legal:
            self.taken += 1
            return self.answers[self.taken - 1]
        del self.answers[self.taken :]
        return None

    def record(self, answer: str) -> None:
        """Keep an answer that was given without a pause, in case a later choice pauses."""
        self.answers.append(answer)
        self.taken += 1


class PlayerInputs(NamedTuple):
    """All that the players and the umpire said, besides facts and dice."""

    choices: Mapping[str, Sequence[str]] = EMPTY
    modifiers: Sequence[Modifier] = ()
    force: bool = False
    auto: bool = False
    ask: Ask | None = None
    resumable: bool = False  # the game will be saved, so a long procedure may stop at a choice
    side: str | None = None  # the side that gave them, with --as; None for the umpire
    led: LedOrder | None = None
    spell: Callable[[str], str] | None = None  # a fact as they would give it, if they can give one


class Paused(Exception):
    """A procedure has reached a decision that a player is still to make."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision
