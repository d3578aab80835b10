"""A procedure's steps as a tree that can be run.

Each step knows which values it reads and writes, so that exact odds can forget the rest.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn

from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FileError
from nap_cli.formulas.formula import Formula
from nap_cli.formulas.values import Unworkable, Values
from nap_cli.rulebook.spot import Spot

Keys = frozenset[str]

MOST_STEPS = 100_000
STOPPED = "stopped"  # among the values: a stop step has ended the procedure that is running
REMOVED = "removed"  # the pieces that will leave the game


class Run:
    """One ruling under way."""

    __slots__ = ("procedure", "referee", "steps", "values")

    def __init__(self, referee: Referee, values: Values, procedure: str) -> None:
        self.referee, self.values = referee, values
        self.procedure = procedure  # the one that was asked for, which the umpire modifies
        self.steps = 0


class Step:
    spot: Spot
    reads: Keys = frozenset()  # those whose earlier values it uses
    writes: Keys = frozenset()
    gives: Keys = frozenset()  # those that it always writes afresh
    chance = False  # it may roll or draw
    shows = False  # it may add to the report
    stops = False
    loops = False
    fewest = 1  # the steps that it is sure to take
    depth = 1

    def run(self, run: Run) -> None:
        raise NotImplementedError

    def needs(self, wanted: Keys) -> Keys:
        """The values that matter before it, if these are wanted after it."""
        return self.reads | (wanted - self.gives)

    def fail(self, fault: object) -> NoReturn:
        raise FileError(f"{self.spot.place}: {fault} Nothing was changed.") from None

    def holds(self, test: Formula, values: Values) -> bool:
        try:
            return bool(test.value(values))
        except Unworkable as fault:
            self.fail(fault)

    def _around(self, steps: Sequence["Step"]) -> None:
        self.writes = frozenset[str]().union(*(step.writes for step in steps))
        self.chance = any(step.chance for step in steps)
        self.shows = any(step.shows for step in steps)
        self.stops = any(step.stops for step in steps)
        self.loops = any(step.loops for step in steps)
        self.depth = 1 + max((step.depth for step in steps), default=0)


class Action(Step):
    """A step with no others inside it."""

    def __init__(
        self,
        spot: Spot,
        do: Callable[[Run], object],
        formulas: Iterable[Formula | None] = (),
        *,
        reads: Iterable[str] = (),
        gives: Iterable[str] = (),
        changes: Iterable[str] = (),
        chance: bool = False,
        shows: bool = False,
        counts: bool = True,
    ) -> None:
        """Leave out of `formulas` those that only explain. One that nap adds does not `count`."""
        self.fewest = int(counts)
        self.spot, self.do, self.chance, self.shows = spot, do, chance, shows or chance
        self.reads = frozenset(reads).union(*(one.reads for one in formulas if one))
        self.gives = frozenset(gives)
        self.writes = self.gives.union(changes)
        self.stops = STOPPED in self.writes

    def run(self, run: Run) -> None:
        run.steps += self.fewest
        if run.steps > MOST_STEPS:
            self.fail(f"A ruling may take at most {MOST_STEPS:,} steps.")
        try:
            self.do(run)
        except Unworkable as fault:
            self.fail(fault)


class Block(Step):
    """Steps in order. A stop goes no further out than a whole procedure's block."""

    def __init__(self, spot: Spot, steps: Sequence[Step], *, is_whole: bool = False) -> None:
        self.spot, self.steps, self.is_whole = spot, steps, is_whole
        self._around(steps)
        reads, given, may_have_stopped = set[str](), set[str](), False
        self.fewest = 0
        for step in steps:
            reads |= step.reads - given
            given |= step.gives
            if not may_have_stopped:
                self.fewest += step.fewest
                if may_have_stopped := step.stops:
                    self.gives = frozenset(given)
        self.reads = frozenset(reads)
        if not may_have_stopped:
            self.gives = frozenset(given)
        if is_whole:
            self.stops, self.writes = False, self.writes - {STOPPED}

    def run(self, run: Run) -> None:
        for step in self.steps:
            step.run(run)
            if step.stops and run.values[STOPPED]:
                run.values[STOPPED] = not self.is_whole
                return


class When(Step):
    def __init__(self, spot: Spot, test: Formula, step: Step) -> None:
        self.spot, self.test, self.step = spot, test, step
        self._around([step])
        self.reads = test.reads | step.reads

    def run(self, run: Run) -> None:
        if self.holds(self.test, run.values):
            run.steps += not self.step.fewest
            self.step.run(run)
        else:
            run.steps += 1


class Loop(Step):
    """While `goes_on` holds: `advance`, which counts the round off, and then the body."""

    def __init__(self, spot: Spot, goes_on: Formula, advance: Action, body: Step) -> None:
        self.spot, self.goes_on, self.advance, self.body = spot, goes_on, advance, body
        self._around([advance, body])
        self.reads = goes_on.reads | advance.reads | (body.reads - advance.gives)
        self.loops, self.fewest = True, 0
        self.most = 0  # the limit on its rounds, if that is a plain number
        self.is_sure = False  # it always runs to that limit

    def run(self, run: Run) -> None:
        while not run.values[STOPPED] and self.holds(self.goes_on, run.values):
            self.advance.run(run)
            self.body.run(run)


class Call(Block):
    """Another procedure, whose steps the report nests under its title."""

    def __init__(self, spot: Spot, rule_id: str, steps: Sequence[Step]) -> None:
        super().__init__(spot, steps)
        self.rule_id, self.shows = rule_id, True

    def run(self, run: Run) -> None:
        run.referee.run(self.rule_id, lambda run, _, __: Block.run(self, run), run, None, None)
