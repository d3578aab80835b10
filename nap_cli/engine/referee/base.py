"""The referee: a rule's only way to chance, to choice and to the report.

This one rolls and keeps no record, as a simulation needs. `reporting` adds the report and
`exact_odds` follows every branch, so that a rule is written once for all three.

A label is a template for `str.format` with its words after it. Players' text goes in the words.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from math import ceil, floor
from typing import Any, Protocol, TypeVar

from nap_cli.dice.cards import CardReading, Deck, Drawn, deal
from nap_cli.dice.die import TOTAL, Die, Reading, d, hits_from
from nap_cli.engine.choices import Choice, Paused, PlayerInputs
from nap_cli.engine.decision import Decision
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.modifiers import Modifier, Number, Tally
from nap_cli.engine.questions import Question
from nap_cli.engine.status import Listing
from nap_cli.errors import Refusal
from nap_cli.rulebook.rulebook import Numbers, Rulebook
from nap_cli.text.english import titled
from nap_cli.text.matching import find

A = TypeVar("A", bound=Hashable)
F = TypeVar("F")
R = TypeVar("R")
S = TypeVar("S")

Options = Mapping[str, str] | Sequence[str]

_NOTHING = nullcontext()
_UNNUMBERED = nullcontext(0)
_ENDLESS = 10**18
_MOST_ROUNDS = 100_000


class Resolvable(Protocol[F, R]):
    """What the referee needs of a procedure in order to run it."""

    id: str
    rules: type[Numbers] | None
    resolve: Callable[[F, Any, "Referee"], R]


class Referee:
    explaining = False  # guard any label or listing that is costly to build with this

    def __init__(self, rules: Rulebook, dice_source: DiceSource, inputs: PlayerInputs) -> None:
        self.rules, self.dice_source, self.inputs = rules, dice_source, inputs
        self.umpires = inputs.modifiers
        self.overruled: list[str] = []
        self.paused: Decision | None = None  # where a long procedure has stopped
        self.choices_taken: dict[str, int] = {}
        self.scene: Any = None  # that of the procedure under way, for a house rule to look at
        self._may_pause = False
        self._revised: object = None

    # The report

    def title(self, label: str, *words: object) -> None:
        """Who does what: the first line of the ruling, or the heading of a nested one."""

    def heading(self, label: str, *words: object) -> None:
        """Starts a part, such as one side's modifiers or a round."""

    def say(self, label: str, *words: object) -> None:
        """A sentence. After a roll, it is that roll's result."""

    def roll_gives(self, label: str, *words: object) -> None:
        """What the roll just made comes to, on the roll's own line."""

    def show(self, listing: Listing) -> None:
        """A table, such as the board."""

    def warn(self, warning: str) -> None:
        """Something that the players should check."""

    def revise(self, facts: object) -> None:
        """Report and apply these facts instead, where a choice has settled which count."""
        self._revised = facts

    def facts_used(self, facts: F) -> F:
        """The facts of the procedure that has just been resolved, as it revised them."""
        revised, self._revised = self._revised, None
        return revised if isinstance(revised, type(facts)) else facts

    def tally(self) -> Tally:
        return Tally(self.umpires)

    def folded(self) -> AbstractContextManager[int]:
        """Steps inside are detail, shown only on request. Gives the number that calls them up."""
        return _UNNUMBERED

    def secret(self, *seen_by: str) -> AbstractContextManager[None]:
        """Steps, dice, cards and choices inside are for these sides' eyes only."""
        return _NOTHING

    # Chance. Ask the coarsest question that the rule allows: odds branch on answers.

    def roll(self, die: Die, count: int = 1, label: str = "", *words: object) -> int:
        """The sum of the dice."""
        return self.read(die, count, int, label, *words)

    def read(
        self, die: Die, count: int, reading: Callable[[int], A], label: str = "", *words: object
    ) -> A:
        """What the sum of the dice means, such as a table's row."""
        return reading(sum(self._throw(die, count, label, words, TOTAL)))

    def read_pool(
        self,
        die: Die,
        count: int,
        reading: Callable[[tuple[int, ...]], A],
        label: str = "",
        *words: object,
    ) -> A:
        """What the faces mean together. They come sorted."""
        return reading(tuple(sorted(self._throw(die, count, label, words))))

    def hits(
        self,
        die: Die,
        count: int,
        at_least: int,
        label: str = "",
        *words: object,
        most: int = _ENDLESS,
    ) -> int:
        """How many dice show `at_least`, counting no further than `most`."""
        faces = self._throw(die, count, label, words, hits_from(at_least))
        return min(most, sum(face >= at_least for face in faces))

    def at_most(
        self,
        die: Die,
        needed: Tally | Number,
        goal: str,
        *words: object,
        plus: Tally | None = None,
        natural: int | None = None,
    ) -> bool:
        """Whether die + `plus` is `needed` or less. So is a die of `natural` or less.

        `goal` ends the sentence "3 or less ...". Give a Tally as `needed` or as `plus`.
        """
        highest = floor(_target(needed, plus))
        if natural is not None and natural > highest:
            return self._test(die, -_ENDLESS, natural, True, plus or needed, goal, words)
        return self._test(die, -_ENDLESS, highest, False, plus or needed, goal, words)

    def at_least(
        self,
        die: Die,
        needed: Tally | Number,
        goal: str,
        *words: object,
        plus: Tally | None = None,
        natural: int | None = None,
    ) -> bool:
        """Whether die + `plus` is `needed` or more. So is a die of `natural` or more."""
        lowest = ceil(_target(needed, plus))
        if natural is not None and natural < lowest:
            return self._test(die, natural, _ENDLESS, True, plus or needed, goal, words)
        return self._test(die, lowest, _ENDLESS, False, plus or needed, goal, words)

    def pick(self, weights: Mapping[A, int], label: str = "", *words: object) -> A:
        """One at random, by weight. No player has such a die, so nap always rolls it."""
        face = self._throw_own(d(sum(weights.values())), label, words)
        for answer, weight in weights.items():
            face -= weight
            if face <= 0:
                return answer
        raise AssertionError("the die has a face for each unit of weight")

    def draw(
        self,
        deck: Callable[[], Deck],
        count: int,
        reading: CardReading,
        label: str,
        *words: object,
        keep: bool = False,
    ) -> Drawn:
        """Draws cards. The deck is looked at only when the players do not draw their own."""
        if count == 0:
            return Drawn(reading.total(()), (), None)
        typed = self.dice_source.typed_cards(count, reading, label.format(*words))
        if typed is not None:
            return Drawn(reading.total(map(reading.of_typed, typed)), tuple(typed), None)
        _, cards, rest = deal(deck(), count, self.dice_source.pick, keep)
        return Drawn(reading.total(map(reading.of_card, cards)), cards, rest)

    def _throw(
        self,
        die: Die,
        count: int,
        label: str,
        words: tuple[object, ...],
        needs: Reading | None = None,
    ) -> list[int]:
        return self.dice_source.throw(die, count, "", needs)

    def _throw_own(self, die: Die, label: str, words: tuple[object, ...]) -> int:
        return self.dice_source.throw_own(die, 1)[0]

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
        return lowest <= self.dice_source.throw(die, 1)[0] <= highest

    # Choices

    def choose(
        self,
        choice: Choice,
        options: Options | Callable[[], Options],
        doctrine: str | Callable[[], str],
        question: str,
        *words: object,
        player: bool | None = None,
        owner: str | None = None,
        always: bool = False,
        waits: bool = False,
    ) -> str:
        """One of the options (ids, or {id: label}): as given, as answered, or by doctrine.

        `player` is False for a side left to doctrine, and True for one that a long procedure
        waits for even in a script. Options and doctrine may be functions, called only if needed.

        In a led game the choice belongs to `owner`, or else to the seat that gave the order. One
        with a single option is asked only if `always`, as it must be where that is a secret.

        Under `--as` in a free game, another side's choice is doctrine's, unless it `waits` for
        that side's own command. Catch that with `until_paused`.
        """
        inputs = self.inputs
        if waits and owner:
            self.wait_for(owner)
        if led := inputs.led if player is not False else None:
            side = led.seat_of(owner) if owner else led.seat
            is_own, asks = side == led.seat, True
        else:
            side = owner or ""
            is_own = player is not False and not (inputs.side and self._is_hidden_from_player())
            asks = is_own and not inputs.auto and bool(player or inputs.ask)
        given = inputs.choices.get(choice.name, ()) if is_own else ()
        taken = self.choices_taken.get(choice.name, 0) if choice.repeats else 0
        is_given = taken < len(given)
        if not (is_given or asks or self.explaining):
            return doctrine if isinstance(doctrine, str) else doctrine()
        labels = _labelled(options)
        if len(labels) == 1 and not (led and always) and (choice.repeats or not is_given):
            return next(iter(labels))
        if is_given:
            self.choices_taken[choice.name] = taken + 1
            answer, by = find(given[taken], labels, choice.among_legal, Refusal), "given"
        elif led and (recorded := led.recorded_answer(labels)):
            answer, by = recorded, "player"
            if led.taken == len(led.answers):
                self.skip_report_so_far()
        else:
            answer, by = doctrine if isinstance(doctrine, str) else doctrine(), "doctrine"
            if led and led.answer_now(side):
                led.record(answer)
            elif asks:
                answer, by = self._ask(choice, side, question.format(*words), labels, answer)
        self._chosen(choice, answer, labels[answer], by, question, words)
        return answer

    def must_wait_for(self, side: str) -> bool:
        """Whether another side gave this command of a free game, which can be left for this one."""
        inputs = self.inputs
        is_anothers = inputs.side not in (None, side) and not inputs.led
        return is_anothers and inputs.resumable and not inputs.auto

    def wait_for(self, side: str) -> None:
        """Pause for a side's own command, if need be. What it has to choose from is its secret."""
        if self.must_wait_for(side):
            raise Paused(Decision(side, f"It waits for {titled(side)}.", ()))

    def _ask(
        self, choice: Choice, side: str, prompt: str, labels: Mapping[str, str], advice: str
    ) -> tuple[str, str]:
        """The answer, and who gave it. It pauses wherever the game can be left waiting."""
        inputs = self.inputs
        if inputs.led or (self._may_pause and (inputs.resumable or not inputs.ask)):
            raise Paused(choice.decision(side, prompt, labels, advice))
        if inputs.ask is None:
            return advice, "doctrine"
        check = partial(find, names=labels, what=choice.among_legal)
        question = Question(prompt, check, labels, advice, choice.name * choice.repeats)
        return check(inputs.ask(question)), "player"

    def skip_report_so_far(self) -> None:
        """Drop the steps that were already reported, before the order stopped at this choice."""

    def _is_hidden_from_player(self) -> bool:
        """Whether this is a secret kept from the side that gave the orders."""
        return False

    def is_given(self, choice: Choice) -> bool:
        return bool(self.inputs.choices.get(choice.name))

    def _chosen(
        self,
        choice: Choice,
        answer: str,
        label: str,
        by: str,
        question: str,
        words: tuple[object, ...],
    ) -> None:
        pass

    def refuse(self, *reasons: str) -> None:
        """The rules forbid this, for each of these reasons. Returns only under `--force`."""
        if reasons and not self.inputs.force:
            raise Refusal("\n".join(reasons))
        self.overruled += [reason for reason in reasons if reason not in self.overruled]

    # Procedures within procedures

    def call(self, procedure: Resolvable[F, R], facts: F, *, with_umpires: bool = False) -> R:
        """Run another procedure, nesting its steps. `--modifier` reaches it only if told to."""
        if with_umpires or not self.umpires:
            return self.resolve(procedure, facts)
        with self.without_umpires():
            return self.resolve(procedure, facts)

    @contextmanager
    def without_umpires(self) -> Iterator[None]:
        """Keep `--modifier` from the tallies made inside."""
        umpires, self.umpires = self.umpires, ()
        try:
            yield
        finally:
            self.umpires = umpires

    def resolve(self, procedure: Resolvable[F, R], facts: F) -> R:
        """Work out a procedure's outcome from its facts."""
        numbers: Any = self.rules[procedure.rules] if procedure.rules else None
        return self.run(procedure.id, procedure.resolve, facts, numbers, facts)

    def run(
        self, rule_id: str, rule: Callable[[S, F, "Referee"], R], first: S, second: F, facts: object
    ) -> R:
        """Call a rule's function under its id. If it breaks, blame any house rule on it."""
        umpires = self.umpires
        if rule_id in self.rules.modified:
            self.umpires = self._house_modifiers(rule_id, facts)
        try:
            return rule(first, second, self)
        except (LookupError, ArithmeticError, ValueError) as fault:
            raise self.rules.misfit(rule_id) or fault from None
        finally:
            self.umpires = umpires

    def _house_modifiers(self, rule_id: str, facts: object) -> list[Modifier]:
        """The modifiers in force, with those of the club that are asked for or fit the facts."""
        found = [one for one in self.umpires if not (one.mark and one.mark.rule == rule_id)]
        asked = [one.reason for one in found if one.is_request]
        for own in self.rules.named_modifiers(rule_id, type(facts)):
            times = asked.count(own.name) or own.matches(facts, self.scene)
            found += [Modifier(own.value, titled(own.name), own.mark, own.side)] * times
        return found

    def rounds(
        self, state: A, fight: Callable[[A], A], over: Callable[[A], bool], *, numbered: bool = True
    ) -> A:
        """Fights round after round until it is over. Odds merge equal states.

        `fight` must depend on nothing but its state, so keep round numbers out of it.
        """
        for number in range(1, _MOST_ROUNDS):
            if over(state):
                return state
            if numbered:
                self.heading("Round {}", number)
            state = fight(state)
        raise Refusal("This fight can never end.")

    def play(self, state: S, step: Callable[[S], S], over: Callable[[S], bool]) -> S:
        """Steps a long procedure until it is over, or until a choice waits for a player.

        A step asks at most one choice, before its dice and before changing its state, so the
        state returned can be saved and resumed.
        """
        outer, self._may_pause = self._may_pause, True
        try:
            with self.until_paused():
                while not over(state):
                    state = step(state)
        finally:
            self._may_pause = outer
        return state

    @contextmanager
    def until_paused(self) -> Iterator[None]:
        """A pause ends the block and is left in `paused`, for a procedure that saves its board."""
        try:
            yield
        except Paused as paused:
            self.paused = paused.decision


def _labelled(options: Options | Callable[[], Options]) -> Mapping[str, str]:
    legal = options() if callable(options) else options
    if type(legal) is dict or isinstance(legal, Mapping):
        return legal
    return {key: titled(key) for key in legal}


def _target(needed: Tally | Number, plus: Tally | None) -> Number:
    target = needed.total if isinstance(needed, Tally) else needed
    return target if plus is None else target - plus.total
