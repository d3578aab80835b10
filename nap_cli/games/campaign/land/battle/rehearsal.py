"""A step that a simulation repeats, run once for each way that its dice can fall.

The first time, the rule itself runs, and the questions that it puts to the dice are noted. After
that the same dice are thrown and read off the notes, so the result is always the rule's own.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from nap_cli.dice.die import Die
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.modifiers import Number, Tally
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import UsedOverride, in_use, tracking_overrides

A = TypeVar("A", bound=Hashable)
F = TypeVar("F")
R = TypeVar("R")

Answers = tuple[Any, ...]  # for each face of a plain die, from 1


class Question(NamedTuple):
    die: Die
    answers: Answers
    following: "Notes"


class Ending(NamedTuple):
    outcome: Any
    marks: dict[UsedOverride, None]  # the stand-ins and house rules that were read on the way


Notes = dict[Hashable, Question | Ending]


def in_force(rules: Rulebook) -> tuple[tuple[str, str], ...]:
    """What tells one set of numbers from another, for a cache that outlasts a command."""
    return tuple((own.full_path, repr(own.value)) for own in rules.house_rules)


@lru_cache(maxsize=4)
def _notes_for(_: Hashable) -> Notes:
    return {}


@lru_cache(maxsize=1024)
def _shared(answers: Answers) -> Answers:
    return answers


@lru_cache(maxsize=1024)
def _within(die: Die, lowest: int, highest: int) -> Answers:
    return tuple(lowest <= face <= highest for face in die.faces)


class _NoteTaker(Referee):
    """Takes the faces that have already fallen, and then throws on."""

    def __init__(self, referee: Referee, fallen: list[int], notes: Notes, key: Hashable) -> None:
        super().__init__(referee.rules, referee.dice_source, PlayerInputs())
        self.fallen, self.notes, self.key = iter(fallen), notes, key

    def _ask(self, die: Die, answers: Callable[[], Answers]) -> Any:
        if self.key not in self.notes:
            self.notes[self.key] = Question(die, answers(), {})
        question = cast(Question, self.notes[self.key])
        face = next(self.fallen, None) or self.dice_source.throw(die, 1)[0]
        self.notes, self.key = question.following, question.answers[face - 1]
        return self.key

    def read(
        self, die: Die, count: int, reading: Callable[[int], A], label: str = "", *words: object
    ) -> A:
        assert count == 1
        return cast(A, self._ask(die, lambda: _shared(tuple(map(reading, die.faces)))))

    def _test(
        self,
        die: Die,
        lowest: int,
        highest: int,
        by_natural: bool,
        tally: Tally | Number,
        goal: str,
        words: tuple[object, ...],
    ) -> bool:
        return bool(self._ask(die, lambda: _within(die, lowest, highest)))


class Rehearsal:
    """For a referee that keeps no report, and steps that throw one plain die at a time."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.notes = referee, _notes_for(in_force(referee.rules))

    def run(self, step: Procedure[F, R], key: Hashable, facts: Callable[..., F], *of: object) -> R:
        """The outcome for `facts(*of)`. `key` must tell these facts from all others."""
        throw, fallen, note = self.referee.dice_source.throw, [], self.notes.get(key)
        while type(note) is Question:
            die, answers, following = note
            face = throw(die, 1)[0]
            fallen.append(face)
            note = following.get(answers[face - 1])
        if type(note) is not Ending:
            taker = _NoteTaker(self.referee, fallen, self.notes, key)
            with tracking_overrides() as marks:
                note = Ending(taker.call(step, facts(*of)), marks)
            taker.notes[taker.key] = note
        if note.marks:
            in_use.get({}).update(note.marks)
        outcome: R = note.outcome
        return outcome
