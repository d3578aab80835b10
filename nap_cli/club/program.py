"""One of a club's procedures, read from its file: its names, facts, steps and outcome."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from nap_cli.club import chance_steps, loop_steps, plain_steps
from nap_cli.club.chance_steps import label_of, nothing
from nap_cli.club.pieces import Section
from nap_cli.club.scope import StepScope, Things, one_among
from nap_cli.club.step_kinds import STEP_KEYS, kind_of
from nap_cli.club.steps import MOST_STEPS, Action, Block, Call, Run, Step, When
from nap_cli.formulas import values as v
from nap_cli.formulas.formula import Formula
from nap_cli.formulas.kinds import UNKNOWN
from nap_cli.formulas.sentences import capital
from nap_cli.formulas.values import Piece, Unworkable, Values, name_key
from nap_cli.records.scalars import yes_or_no
from nap_cli.rulebook.fields import Field, read_fields
from nap_cli.rulebook.spot import Findings, Spot
from nap_cli.rulebook.usage_tracking import UsedOverride, note_used
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import slug, suggestion

_DEEPEST = 100
_KEYS = ("title", "text", "names", "facts", "steps", "outcome", "stand_in")
_SIMPLE: dict[str, Callable[[Spot, StepScope], Step]] = {
    "let": plain_steps.let,
    "roll": chance_steps.roll,
    "look_up": chance_steps.look_up,
    "draw": chance_steps.draw,
    "shuffle": chance_steps.shuffle,
    "set": plain_steps.set_,
    "remove": plain_steps.remove,
    "stop": plain_steps.stop,
    "say": plain_steps.say,
    "refuse": plain_steps.refuse,
}
_LOOPS = {"each": loop_steps.each, "repeat": loop_steps.repeat}


class Role(NamedTuple):
    """One of the names that a command gives."""

    name: str
    section: Section | None  # None if the file names none that exists
    many: bool
    spot: Spot


class Program:
    """Reads itself from its spot. `callee` gives another procedure, or None after a fault."""

    def __init__(
        self,
        spot: Spot,
        things: Things,
        callee: Callable[[Spot], "Program | None"],
        draft: "Program | None" = None,
    ) -> None:
        """A `draft` of the same procedure tells what lies ahead of each step."""
        self.spot, self.callee, self.draft = spot, callee, draft
        self.name = name_key(spot.key.value).replace("_", "-")
        self.id, self.scope = f"club.{self.name}", StepScope(self.name, things)
        self.choices: dict[str, tuple[tuple[str, ...], Spot]] = {}  # its callees' too
        self.totals: list[Spot] = []
        self.called: dict[str, Program] = {}
        self.depth = 0
        spot.has_only(_KEYS, "A procedure")
        self.text = spot.at("text").text()
        self.is_stand_in = spot.at("stand_in").read(yes_or_no, False)
        self.stand_in = UsedOverride("stand_ins", self.id, self.id, f"club {self.name}")
        self.roles = dict(self._roles(spot.at("names")))
        self.facts = read_fields(one for _, one in spot.at("facts").entries("{long_range: false}"))
        for key, fact in self.facts.items():
            self.scope.give(key, fact.kind)
        title = self.scope.sentence(spot.at("title"), label_of(self.name.replace("-", " ")))
        if draft:
            self.scope.later, self.scope.after_loops = (
                set(draft.scope.names),
                draft.scope.after_loops,
            )
        steps = self._steps(spot) if isinstance(spot.value, Mapping) else []
        self.body = Block(spot, [self._opening(title), *steps], is_whole=True)
        self.outcome = dict(self._outcome(spot.at("outcome")))
        if self.body.fewest > MOST_STEPS:
            spot.key.fault(f"This would take more than the limit of {MOST_STEPS:,} steps a ruling.")
        elif self.body.depth > _DEEPEST:
            spot.key.fault("Its steps and the procedures that it calls are nested too deeply.")

    @property
    def heading(self) -> str:
        """Its title, as help gives it: with no pieces to name."""

        def named(braces: re.Match[str]) -> str:
            words = braces[1].strip().replace("_", " ")
            return f"the {words}" if name_key(words) in self.roles else words.upper()

        title = str(self.spot.at("title").value or self.name.replace("-", " "))
        return capital(re.sub(r"\{([^{}]*)\}", named, title)).rstrip(".")

    @property
    def family(self) -> list["Program"]:
        """Itself, and every procedure that it may come to call."""
        return [self, *self.called.values()]

    def outcome_in(self, values: Values) -> list[Any]:
        try:
            return [formula.value(values) for formula in self.outcome.values()]
        except Unworkable as fault:
            nothing(self.spot.at("outcome")).fail(fault)

    def _opening(self, title: Formula) -> Step:
        def do(run: Run) -> None:
            if self.is_stand_in:
                note_used([self.stand_in])
            if run.referee.explaining:
                run.referee.title("{}", title.value(run.values))

        return Action(self.spot.at("title"), do, counts=False)

    def _roles(self, spot: Spot) -> Iterator[tuple[str, Role]]:
        if isinstance(spot.value, list):
            first = next(iter(self.scope.things.sections), "units")
            pairs = ", ".join(f"{name}: {first}" for name in spot.value)
            spot.fault(f"Say which pieces each name is one of: names: {{{pairs}}}.")
            for name in spot.value:
                self.scope.give(name_key(str(name)), UNKNOWN)
            return
        for _, one in spot.entries("{firer: units, targets: [units]}"):
            many = isinstance(one.value, list) and len(one.value) == 1
            if not one.given:
                one.fault(f"Say which pieces this is one of, as in {one.key.value}: units.")
            sections = self.scope.things.sections
            section = one_among(
                one.items()[0] if many else one, sections, "kind of piece", "pieces"
            )
            if name := one.key.name():
                self.scope.give(
                    name_key(name), section.kind._replace(many=many) if section else UNKNOWN
                )
                yield name_key(name), Role(name, section, many, one)

    def _outcome(self, spot: Spot) -> Iterator[tuple[str, Formula]]:
        if isinstance(spot.value, Mapping):
            entries = [] if spot.is_split() else [one for _, one in spot.entries("")]
            pairs = [(one.key, one if one.given else one.key) for one in entries]
        else:
            pairs = [
                (one._replace(value=one.text().replace(".", "_")), one) for one in spot.items()
            ]
        seen = set()
        for key, written in pairs:
            if not isinstance(spot.value, Mapping) and re.search(r"[-+*/=<>(,] ", str(key.value)):
                key.fault(f"Give this formula a name, as in outcome: {{result: {written.value}}}.")
            elif name_key(name := key.name()) in seen:
                key.fault(f"{quoted(name)} is in the outcome twice.")
            elif name:
                seen.add(name_key(name))
                yield name, self.scope.formula(written)

    def _steps(self, owner: Spot) -> list[Step]:
        spot = owner.needs("steps", "steps: [{roll: hits, dice: 2d6}]")
        if isinstance(spot.value, Mapping):
            spot.fault("Steps are a list: start each one with a dash and a space.")
        elif self.depth < _DEEPEST:
            self.depth += 1
            steps = [self._step(one) for one in spot.items()]
            self.depth -= 1
            return steps
        return []

    def _step(self, spot: Spot) -> Step:
        kind = kind_of(spot)
        if kind is None or not spot.has_only((kind, *STEP_KEYS[kind], "when"), f"A {kind} step"):
            return self._faulty(spot, kind)
        when = self.scope.condition(spot.at("when"))
        if kind in _SIMPLE:
            step = _SIMPLE[kind](spot, self.scope)
        elif kind in _LOOPS:
            step = _LOOPS[kind](spot, self.scope, self._steps)
        elif kind == "steps":
            step = Block(spot, self._steps(spot))
        else:
            step = {"total": self._total, "choose": self._choose, "call": self._call}[kind](spot)
        return When(spot.at("when"), when, step) if when else step

    def _faulty(self, spot: Spot, kind: str | None) -> Step:
        """Whatever the step meant to give is taken as given, so that one slip is one error."""
        entries = spot.value if isinstance(spot.value, Mapping) else {}
        for at, (key, value) in enumerate(entries.items()):
            gives = isinstance(value, str) and (at == 0 or name_key(key) in (*STEP_KEYS, "as"))
            if gives and name_key(value) not in self.scope.names:
                self.scope.give(name_key(value), UNKNOWN)
        if isinstance(spot.at("steps").value, list):
            self._steps(spot)
        return nothing(spot)

    def _total(self, spot: Spot) -> Step:
        mark = spot.at("umpire")
        if (umpire := slug(mark.text())) not in ("", "plus", "minus"):
            mark.fault(f"umpire must be plus or minus, not {quoted(mark.value)}.")
        is_any_marked = self.draft and any(one.at("umpire").given for one in self.draft.totals)
        if not (is_any_marked or self.totals):
            umpire = umpire or "plus"
        self.totals.append(spot)
        return plain_steps.total(spot, self.scope, umpire)

    def _choose(self, spot: Spot) -> Step:
        written = spot.needs("from", "{choose: stance, from: [hold, retire]}")
        words = written.words() if written.given else ()
        self._offer(name_key(str(spot.at("choose").value)), words, spot.at("choose"))
        return chance_steps.choose(spot, self.scope, words)

    def _offer(self, name: str, words: tuple[str, ...], spot: Spot) -> None:
        known, first = self.choices.get(name, ((), spot))
        self.choices[name] = tuple(dict.fromkeys(known + words)), first

    def _call(self, spot: Spot) -> Step:
        name = self.scope.new_name(spot.at("as")) if spot.at("as").given else None
        if (other := self.callee(spot.at("call"))) is None:
            return self._faulty(spot, "call")
        self.called |= {one.name: one for one in other.family}
        for choice, (words, where) in other.choices.items():
            self._offer(choice, words, where)
        enter = _entry_to(other, spot, self.scope)
        fields = {f"{name}.{name_key(key)}": one for key, one in other.outcome.items()}
        # The name alone is the headline.
        fields = {name: next(iter(fields.values()))} | fields if name and fields else {}
        if name and not fields:
            spot.at("as").fault(f"{other.name} has no outcome to give. Add one to it.")
        keys = [self.scope.give(key, one.kind) for key, one in fields.items()]

        def leave(run: Run) -> None:
            if keys:
                outcome = other.outcome_in(run.values)
                run.values.update(zip(keys, [outcome[0], *outcome], strict=True))

        return Call(
            spot,
            other.id,
            [enter, other.body, Action(spot, leave, fields.values(), gives=keys, counts=False)],
        )


def _entry_to(other: Program, spot: Spot, scope: StepScope) -> Action:
    """The step that gives a called procedure its pieces and facts, and none of its old values."""
    named = dict(_arguments(spot.at("names"), other.roles, f"{other.name} has no name"))
    stated = dict(_arguments(spot.at("facts"), other.facts, f"{other.name} has no fact"))
    if (lacking := [key for key in other.roles if key not in named]) and len(named) == len(
        spot.at("names").value or ()
    ):
        example = ", ".join(f"{key}: ..." for key in other.roles)
        spot.at("names").fault(f"{other.name} needs {listed(lacking)}: names: {{{example}}}.")
    pieces = [
        (other.roles[key], _pieces_for(other.roles[key], one, scope)) for key, one in named.items()
    ]
    facts = [
        (other.facts[key], scope.value_for(other.facts[key], one)) for key, one in stated.items()
    ]
    fresh = other.scope.unset | {
        other.scope.key(key): one.default for key, one in other.facts.items()
    }

    def enter(run: Run) -> None:
        values, seen = run.values, list[Piece]()
        given = {fact.key: fact.held(found.value(values)) for fact, found in facts}
        for role, found in pieces:
            those = v.items(found.value(values))
            if not those or any(type(one) is not Piece for one in those):
                raise Unworkable(f"There is no piece to be the {role.name} of {other.name}.")
            given[name_key(role.name)] = those if role.many else those[0]
            seen += those
        if len(set(seen)) < len(seen):
            raise Unworkable(f"This names one piece twice to {other.name}.")
        values.update(fresh)
        values.update({other.scope.key(key): value for key, value in given.items()})

    return Action(spot, enter, [found for _, found in (*pieces, *facts)], gives=fresh)


def _arguments(
    spot: Spot, known: Mapping[str, Role | Field], lack: str
) -> Iterator[tuple[str, Spot]]:
    for key, one in () if spot.is_split() else spot.entries("{unit: target}"):
        if name_key(key) not in known:
            one.key.fault(f"{lack} {quoted(key)}.{suggestion(key, known)}")
        else:
            yield name_key(key), one if one.given else one.key


def _pieces_for(role: Role, spot: Spot, scope: StepScope) -> Formula:
    found = scope.pieces(spot)
    if found.kind.unknown or role.section is None:
        return found
    if found.kind.sections != (name_key(role.section.name),):
        spot.fault(f"{role.name} is one of the {role.section.name}, and this may not be.")
    elif found.kind.many and not role.many:
        spot.fault(f"{role.name} is one piece, but this is several. Call it under an each step.")
    return found


def read_program(spot: Spot, things: Things, callee: Callable[[Spot], Program | None]) -> Program:
    """It is read twice, since a step can depend on what lies below it. Faults are told once."""
    draft = Program(spot._replace(findings=Findings()), things, callee)
    return Program(spot, things, callee, draft)
