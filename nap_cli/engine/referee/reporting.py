"""The referee that writes the report as the rule runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from nap_cli.dice.cards import CardReading, Deck, Drawn
from nap_cli.dice.die import Called, Die, Reading
from nap_cli.engine.choices import Choice, PlayerInputs
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.modifiers import Number, Tally, share
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.status import Listing
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import Rulebook

F = TypeVar("F")
R = TypeVar("R")
S = TypeVar("S")


class _ExplainedTally(Tally):
    __slots__ = ("_referee",)

    def __init__(self, referee: "ExplainingReferee") -> None:
        super().__init__(referee.umpires)
        self._referee = referee

    def add(self, value: Number, label: str, *words: object, when: bool = True) -> None:
        referee = self._referee
        if when and value:
            self._whole += value
            referee.steps.append(referee.step("modifier", label.format(*words), value))
        elif referee.keeps_unused:
            referee.unused.append(referee.step("modifier", label.format(*words), value))

    def add_share(self, value: int, divisor: int, label: str, *words: object) -> None:
        if value % divisor == 0:
            self.add(value // divisor, label, *words)
        else:
            Tally.add_share(self, value, divisor, label)
            step = self._referee.step("modifier", label.format(*words), share(value, divisor))
            self._referee.steps.append(step)

    def add_umpires(self, *, lower_is_better: bool = False, side: str | None = None) -> None:
        if self._umpires:
            self._referee.heard_umpire = True
            super().add_umpires(lower_is_better=lower_is_better, side=side)

    def close(self, label: str, *words: object) -> int:
        self._referee.steps.append(self._referee.step("total", label.format(*words), self.total))
        return int(self.total)


class ExplainingReferee(Referee):
    explaining = True

    def __init__(
        self,
        rules: Rulebook,
        dice_source: DiceSource,
        inputs: PlayerInputs,
        keeps_unused: bool = False,
    ) -> None:
        super().__init__(rules, dice_source, inputs)
        self.keeps_unused = keeps_unused
        self.headline = ""
        self.steps: list[Json] = []
        self.unused: list[Json] = []
        self.dice: list[Json] = []
        self.cards: list[Json] = []
        self.choices: list[Json] = []
        self.warnings: list[str] = []
        self.revised: object = None
        self.heard_umpire = False
        self._rule = ""
        self._unseen = ""  # the title of a folded step, for a player who is asked for its dice
        self._depth = -1
        self._folds = 0
        self._marks: Json = {}  # what every step made just now carries: depth, detail, seen_by

    def step(self, kind: str, label: str, value: Number | None = None) -> Json:
        step: Json = {"rule": self._rule, "kind": kind, "label": label, "value": value}
        if value is not None and type(value) is not int:
            whole, parts = value.as_integer_ratio()
            step["value"] = whole if parts == 1 else whole / parts
            if parts != 1:
                step["exact"] = f"{whole}/{parts}"
        return step | self._marks if self._marks else step

    def title(self, label: str, *words: object) -> None:
        if self._depth:
            self._unseen = f"{label.format(*words)}: " if "detail" in self._marks else ""
            self.heading(label, *words)
        else:
            self.headline = label.format(*words)

    def heading(self, label: str, *words: object) -> None:
        self.steps.append(self.step("heading", label.format(*words)))

    def say(self, label: str, *words: object) -> None:
        self.steps.append(self.step("note", label.format(*words)))

    def roll_gives(self, label: str, *words: object) -> None:
        if self.steps and self.steps[-1]["kind"] == "roll":
            self.steps[-1]["label"] += f": {label.format(*words)}"

    def show(self, listing: Listing) -> None:
        self.steps.append(self.step("table", listing.title) | {"table": listing.as_json()})

    def warn(self, warning: str) -> None:
        self.warnings += [warning] * (warning not in self.warnings)

    def revise(self, facts: object) -> None:
        super().revise(facts)
        if not self._depth:
            self.revised = facts

    def skip_report_so_far(self) -> None:
        for told in self.steps, self.unused, self.dice, self.cards, self.choices:
            told.clear()

    def tally(self) -> Tally:
        return _ExplainedTally(self)

    @contextmanager
    def _marked(self, **marks: object) -> Iterator[None]:
        outer, self._marks = self._marks, self._marks | marks
        try:
            yield
        finally:
            self._marks = outer

    @contextmanager
    def folded(self) -> Iterator[int]:
        self._folds += "detail" not in self._marks
        with self._marked(detail=self._folds):
            yield self._folds

    @contextmanager
    def secret(self, *seen_by: str) -> Iterator[None]:
        if led := self.inputs.led:  # a rule may name a nation or a role, and the report has sides
            seen_by = tuple(dict.fromkeys(map(led.side_of, seen_by)))
        already = self._marks.get("seen_by", seen_by)
        with self._marked(seen_by=[side for side in seen_by if side in already]):
            yield

    def _is_hidden_from_player(self) -> bool:
        return self.inputs.side not in self._marks.get("seen_by", [self.inputs.side])

    def _privately(self, entry: Json) -> Json:
        return entry | {"seen_by": self._marks["seen_by"]} if "seen_by" in self._marks else entry

    def _rolled(self, die: Die, faces: list[int], label: str) -> list[int]:
        if faces:
            step = self.step("roll", label, sum(faces))
            step["die"], step["faces"] = die.name, faces
            called: Json = {"called": faces.call} if isinstance(faces, Called) else {}
            self.steps.append(step | called if called else step)
            for face in faces:
                entry = {"die": die.name, "value": face, **called}
                self.dice.append(self._privately(entry) if self._marks else entry)
        return faces

    def _purpose(self, label: str) -> str:
        return (self._unseen + label).removesuffix(": ")

    def _throw(
        self,
        die: Die,
        count: int,
        label: str,
        words: tuple[object, ...],
        needs: Reading | None = None,
    ) -> list[int]:
        label = label.format(*words)
        return self._rolled(
            die, self.dice_source.throw(die, count, self._purpose(label), needs), label
        )

    def _throw_own(self, die: Die, label: str, words: tuple[object, ...]) -> int:
        return self._rolled(die, self.dice_source.throw_own(die, 1), label.format(*words))[0]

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
        needed, needs, prospects = _prospects(die, lowest, highest, by_natural)
        label = f"{needs} {goal.format(*words)}"
        if isinstance(tally, Tally):
            self.steps.append(self.step("total", label, tally.total) | prospects)
        else:
            self.steps.append(self.step("needed", label, needed) | prospects)
        faces = self.dice_source.throw(die, 1, self._purpose(label))
        return lowest <= self._rolled(die, faces, "")[0] <= highest

    def draw(
        self,
        deck: Callable[[], Deck],
        count: int,
        reading: CardReading,
        label: str,
        *words: object,
        keep: bool = False,
    ) -> Drawn:
        drawn = super().draw(deck, count, reading, label, *words, keep=keep)
        if drawn.cards:
            cards = list(drawn.cards)
            self.steps.append(self.step("draw", label.format(*words)) | {"cards": cards})
            name = drawn.deck.name if drawn.deck else None
            self.cards.append(self._privately({"deck": name, "cards": cards}))
        return drawn

    def _chosen(
        self,
        choice: Choice,
        answer: str,
        label: str,
        by: str,
        question: str,
        words: tuple[object, ...],
    ) -> None:
        made = {"choice": choice.name, "answer": answer, "by": by}
        self.choices.append(self._privately(made))
        self.steps.append(self.step("choice", f"{question.format(*words)} {label}") | made)

    def run(
        self, rule_id: str, rule: Callable[[S, F, Referee], R], first: S, second: F, facts: object
    ) -> R:
        outer = self._rule, self._depth, self._marks, self._unseen
        self._rule, self._depth = rule_id, self._depth + 1
        if self._depth:
            self._marks = self._marks | {"depth": self._depth}
        try:
            return super().run(rule_id, rule, first, second, facts)
        finally:
            self._rule, self._depth, self._marks, self._unseen = outer


@lru_cache(maxsize=1024)
def _prospects(die: Die, lowest: int, highest: int, by_natural: bool) -> tuple[int, str, Json]:
    """The face that a test needs, that in words, and its chance as a step's fields."""
    under, sides = lowest < -highest, len(die.faces)
    needed = highest if under else lowest
    ways = sum(lowest <= face <= highest for face in die.faces)
    fields = {"at_most" if under else "at_least": needed, "p": str(Fraction(ways, sides))}
    words = _needs(needed, under, by_natural, ways, sides)
    return needed, words, fields | {"probability": ways / sides}


def _needs(needed: int, under: bool, by_natural: bool, ways: int, sides: int) -> str:
    if ways in (0, sides):
        return "Any roll" if ways else "No roll"
    if ways == 1:
        return f"Only a natural {needed}" if by_natural else f"Only a {needed}"
    span = f"{needed} or {'less' if under else 'more'}"
    return f"Only a natural {span}" if by_natural else span
