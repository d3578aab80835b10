"""One of a club's procedures, read from its file: its names, facts, steps and outcome."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from nap_cli.club import chance_steps, plain_steps
from nap_cli.club.chance_steps import label_of, nothing
from nap_cli.club.pieces import Section
from nap_cli.club.scope import StepScope, Things, one_among
from nap_cli.club.steps import MOST_STEPS, Action, Block, Call, Loop, Run, Step, When
from nap_cli.formulas import values as v
from nap_cli.formulas.formula import Formula, Name
from nap_cli.formulas.kinds import FLAG, UNKNOWN
from nap_cli.formulas.sentences import capital
from nap_cli.formulas.values import Piece, Unworkable, Values, name_key
from nap_cli.records.load import KeyPath
from nap_cli.records.scalars import yes_or_no
from nap_cli.rulebook.fields import Field, read_fields
from nap_cli.rulebook.spot import Findings, Spot
from nap_cli.rulebook.usage_tracking import UsedOverride, note_used
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import nearest, slug, suggestion

MOST_ROUNDS = 1000
_DEEPEST = 100
_KEYS = ("title", "text", "names", "facts", "steps", "outcome", "stand_in")
# Each kind of step, and its other keys. Any step may also have a `when`.
STEP_KEYS = {
    "total": ("modifiers", "umpire", "label"),
    "let": ("be",),
    "roll": ("dice", "label", "faces"),
    "look_up": ("table", "column", "shift", "modifier", "row", "label"),
    "draw": ("deck", "label"),
    "shuffle": (),
    "choose": ("from", "label"),
    "set": ("to",),
    "remove": (),
    "stop": (),
    "each": ("in", "steps"),
    "repeat": ("until", "steps"),
    "call": ("names", "facts", "as"),
    "say": (),
    "refuse": (),
    "steps": (),
}
_SIMPLE: dict[str, Callable[[Spot, StepScope], Step]] = {
    "let": plain_steps.let,
    "look_up": chance_steps.look_up,
    "draw": chance_steps.draw,
    "shuffle": chance_steps.shuffle,
    "set": plain_steps.set_,
    "remove": plain_steps.remove,
    "stop": plain_steps.stop,
    "say": plain_steps.say,
    "refuse": plain_steps.refuse,
}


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
        self.after_loops: dict[KeyPath, dict[str, Name]] = {}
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
        self.scope.later = set(draft.scope.names) if draft else set()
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

        return Action(self.spot.at("title"), do)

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
        kind = _kind_of(spot)
        if kind is None or not spot.has_only((kind, *STEP_KEYS[kind], "when"), f"A {kind} step"):
            return self._faulty(spot, kind)
        when = self.scope.condition(spot.at("when"))
        if kind in _SIMPLE:
            step = _SIMPLE[kind](spot, self.scope)
        else:
            step = getattr(self, f"_read_{kind}")(spot)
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

    def _read_steps(self, spot: Spot) -> Step:
        return Block(spot, self._steps(spot))

    def _read_roll(self, spot: Spot) -> Step:
        return chance_steps.roll(
            spot, self.scope, lambda key: not self.draft or key in self.draft.scope.used
        )

    def _read_total(self, spot: Spot) -> Step:
        mark = spot.at("umpire")
        if (umpire := slug(mark.text())) not in ("", "plus", "minus"):
            mark.fault(f"umpire must be plus or minus, not {quoted(mark.value)}.")
        is_any_marked = self.draft and any(one.at("umpire").given for one in self.draft.totals)
        if not (is_any_marked or self.totals):
            umpire = umpire or "plus"
        self.totals.append(spot)
        return plain_steps.total(spot, self.scope, umpire)

    def _read_choose(self, spot: Spot) -> Step:
        written = spot.needs("from", "{choose: stance, from: [hold, retire]}")
        words = written.words() if written.given else ()
        self._offer(name_key(str(spot.at("choose").value)), words, spot.at("choose"))
        return chance_steps.choose(spot, self.scope, words)

    def _offer(self, name: str, words: tuple[str, ...], spot: Spot) -> None:
        known, first = self.choices.get(name, ((), spot))
        self.choices[name] = tuple(dict.fromkeys(known + words)), first

    def _enter_loop(self, spot: Spot) -> None:
        """A name lasts from round to round, so a loop may read it above the step that gives it."""
        for name, one in (self.draft.after_loops.get(spot.path, {}) if self.draft else {}).items():
            if one.key == self.scope.key(name):
                is_unset = name not in self.scope.names and not one.kind.is_word
                kind = one.kind._replace(unknown=False, number=one.kind.number or is_unset)
                self.scope.give(name, kind, one.unset)

    def _loop_body(self, spot: Spot) -> Block:
        body = Block(spot, self._steps(spot))
        self.after_loops[spot.path] = dict(self.scope.names)
        return body

    def _counter(self, spot: Spot, word: str) -> str:
        self.scope.unset[key := self.scope.key(f"{word} {spot.path}")] = 0
        return key

    def _read_each(self, spot: Spot) -> Step:
        found = self.scope.formula(spot.needs("in", "{each: unit, in: defenders, steps: [...]}"))
        if not (found.kind.many or found.kind.sections or found.kind.unknown):
            spot.at("in").fault(f"This is {found.kind.described}. To count rounds, use repeat.")
        key = self.scope.give(self.scope.new_name(spot.at("each")), found.kind._replace(many=False))
        self._enter_loop(spot)
        body, left = self._loop_body(spot), self._counter(spot, "left")

        def start(run: Run) -> None:
            run.values[left] = v.items(found.value(run.values))

        def advance(run: Run) -> None:
            run.values[key], run.values[left] = run.values[left][0], run.values[left][1:]
            if body.chance and run.referee.explaining:
                run.referee.heading("{}", capital(v.shown(run.values[key])))

        goes_on = Formula(lambda values: bool(values[left]), FLAG, frozenset([left]))
        loop = Loop(spot, goes_on, Action(spot, advance, reads=[left], gives=[key, left]), body)
        return Block(spot, [Action(spot, start, [found], gives=[left]), loop])

    def _read_repeat(self, spot: Spot) -> Step:
        if not spot.at("repeat").given:
            spot.at("repeat").fault("Give the most rounds that there can be, as in repeat: 10.")
        most = self.scope.number(spot.at("repeat"))
        numbers = [v.whole(one) for one in most.written if not isinstance(one, str)]
        too_many = f"A repeat may have at most {MOST_ROUNDS:,} rounds."
        if max(numbers, default=0) > MOST_ROUNDS:
            spot.at("repeat").fault(too_many)
        self._enter_loop(spot)
        until, body = self.scope.condition(spot.at("until")), self._loop_body(spot)
        left, number = self._counter(spot, "left"), self._counter(spot, "round")

        def start(run: Run) -> None:
            run.values[left], run.values[number] = v.whole(most.value(run.values)), 0
            if run.values[left] > MOST_ROUNDS:
                raise Unworkable(too_many)

        def advance(run: Run) -> None:
            run.values[left] -= 1
            if body.shows and run.referee.explaining:
                run.values[number] += 1
                run.referee.heading("Round {}", run.values[number])

        def goes_on(values: Values) -> bool:
            return values[left] > 0 and not (until and until.value(values))

        test = Formula(goes_on, FLAG, frozenset([left, *(until.reads if until else ())]))
        loop = Loop(spot, test, Action(spot, advance, reads=[left], gives=[left]), body)
        if numbers and not most.reads:
            loop.most, loop.is_sure = (
                min(max(0, min(numbers)), MOST_ROUNDS),
                not (until or body.stops),
            )
            loop.fewest = loop.most * (body.fewest + 1) if loop.is_sure else 1
        return Block(spot, [Action(spot, start, [most], gives=[left]), loop])

    def _read_call(self, spot: Spot) -> Step:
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
            spot, other.id, [enter, other.body, Action(spot, leave, fields.values(), gives=keys)]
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


def _kind_of(spot: Spot) -> str | None:
    if not isinstance(spot.value, Mapping):
        meant = "Write {stop: true}." if spot.value == "stop" else "Is a colon or a space missing?"
        spot.fault(
            f"A step looks like {{roll: hits, dice: 2d6}}, not {quoted(spot.value)}. {meant}"
        )
        return None
    keys = [name_key(key) for key in spot.value]
    kinds = [key for key in keys if key in STEP_KEYS and key != "steps"]
    if kinds[1:] and not spot.is_split():
        spot.at(kinds[1]).key.fault(
            f"One step cannot both {kinds[0]} and {kinds[1]}. Start another, with a dash."
        )
    if kinds[1:]:
        return None
    if kinds or ("steps" in keys and keys[0] in ("steps", "when", "if")):
        return kinds[0] if kinds else "steps"
    first = next((key for key in spot.value if name_key(key) != "when"), None)
    owners = [kind for kind, own in STEP_KEYS.items() if name_key(first or "") in own]
    if first is None or (owners and name_key(first) != "steps"):
        lead = f"This goes with a {listed(owners, 'or')} step." if owners else "This does nothing."
        spot.fault(f"{lead} If it is part of the step above, take away its dash.")
    else:
        close = _OTHER_WORDS.get(name_key(first)) or nearest(first, STEP_KEYS)
        hint = f"Did you mean {close}?" if close else f"There are {listed(STEP_KEYS)}."
        spot.at(first).key.fault(f"There is no step {quoted(first)}. {hint}")
    return None


_OTHER_WORDS = {
    **dict.fromkeys(("if", "else"), "when, beside a step"),
    **dict.fromkeys(("for", "for_each", "foreach"), "each"),
    **dict.fromkeys(("while", "loop"), "repeat"),
    **dict.fromkeys(("print", "show", "tell"), "say"),
    **dict.fromkeys(("add", "subtract", "change"), "set"),
    **dict.fromkeys(("throw", "test"), "roll"),
}


def read_program(spot: Spot, things: Things, callee: Callable[[Spot], Program | None]) -> Program:
    """It is read twice, since a step can depend on what lies below it. Faults are told once."""
    draft = Program(spot._replace(findings=Findings()), things, callee)
    return Program(spot, things, callee, draft)
