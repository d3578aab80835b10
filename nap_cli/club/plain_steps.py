"""The steps that need no dice: total, let, set, remove, stop, say and refuse."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from nap_cli.club.chance_steps import label_of, nothing
from nap_cli.club.scope import StepScope, counter_key
from nap_cli.club.steps import REMOVED, STOPPED, Action, Run, Step
from nap_cli.engine.modifiers import Tally
from nap_cli.formulas import values as v
from nap_cli.formulas.conditions import value_for
from nap_cli.formulas.formula import FAULTY, Formula, constant
from nap_cli.formulas.kinds import NUMBER
from nap_cli.formulas.sentences import capital
from nap_cli.formulas.values import Piece, Unworkable, Values, name_key
from nap_cli.records.scalars import yes_or_no
from nap_cli.rulebook.fields import Field
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import suggestion

_NOTHING = constant(0)
_LINE = "{label: Long range, value: -1, when: long_range}"


class _Line(NamedTuple):
    label: Formula
    when: Formula | None
    value: Formula

    def add_to(self, tally: Tally, values: Values, explaining: bool) -> None:
        if self.when is None or self.when.value(values):
            value, label = self.value.value(values), self.label.value(values) if explaining else ""
            if type(value) is Fraction:
                tally.add_share(*value.as_integer_ratio(), "{}", label)
            else:
                tally.add(value if type(value) is int else v.number(value), "{}", label)
        elif explaining:
            try:
                tally.add(
                    v.number(self.value.value(values)), "{}", self.label.value(values), when=False
                )
            except Unworkable:  # its `when` may be there to guard a division
                return


def total(spot: Spot, scope: StepScope, umpire: str | None) -> Step:
    """`umpire` is plus or minus, if `--modifier` joins this total."""
    written = spot.needs("modifiers", f"modifiers: [{_LINE}]")
    lines = [line for one in written.items() if (line := _line(one, scope))]
    label = scope.sentence(spot.at("label"), label_of(str(spot.at("total").value)))
    key, procedure = scope.give(scope.new_name(spot.at("total")), NUMBER), scope.procedure

    def do(run: Run) -> None:
        values, explaining, tally = run.values, run.referee.explaining, run.referee.tally()
        for line in lines:
            line.add_to(tally, values, explaining)
        if umpire and run.procedure == procedure:
            tally.add_umpires(lower_is_better=umpire == "minus")
        values[key] = v.within_limit(tally.total)
        if explaining:
            tally.close("{}", label.value(values))

    formulas = [one for line in lines for one in (line.when, line.value)]
    return Action(spot, do, formulas, gives=[key], shows=True)


def _line(spot: Spot, scope: StepScope) -> _Line | None:
    if not spot.has_only(("label", "when", "value", "by", "values"), "A line of a total"):
        return None
    label, when = scope.sentence(spot.needs("label", _LINE)), scope.condition(spot.at("when"))
    if not spot.at("by").given:
        if spot.at("values").given:
            spot.at("values").key.fault("values needs by, to say what it goes by: by: cover.")
            return None
        return _Line(label, when, scope.number(spot.needs("value", _LINE)))
    if spot.at("value").given:
        spot.at("value").key.fault("A line with by takes values: values: {militia: -1, elite: 1}.")
        return None
    return _Line(label, when, _by(spot, scope))


def _by(spot: Spot, scope: StepScope) -> Formula:
    by, example = scope.formula(spot.at("by")), "{militia: -1, elite: 1}"
    name, cases = str(spot.at("by").value), []
    if by.kind.many and not by.kind.unknown:
        spot.at("by").fault(f"{quoted(name)} is a list, but by needs one word.")
    if not (written := spot.needs("values", f"values: {example}")).is_split():
        for _, one in written.entries(example):
            word = one.key.read(lambda written: value_for(written, name, by.kind), None)
            cases.append((word, scope.number(one)))

    @lru_cache(maxsize=64, typed=True)
    def amount_for(found: object) -> Formula:
        return next((amount for word, amount in cases if v.same(found, word)), _NOTHING)

    def value(values: Values) -> Any:
        return amount_for(by.value(values)).value(values)

    return Formula(value, NUMBER, by.reads.union(*(amount.reads for _, amount in cases)))


def let(spot: Spot, scope: StepScope) -> Step:
    if "." in str(spot.at("let").value):
        spot.at("let").fault(f"Change a field with set: {{set: {spot.at('let').value}, to: ...}}.")
        return nothing(spot)
    found = scope.formula(spot.needs("be", "{let: dice, be: firer.figures // 4}"))
    key, value = scope.give(scope.new_name(spot.at("let")), found.kind), found.value

    def do(run: Run) -> None:
        run.values[key] = value(run.values)

    return Action(spot, do, [found], gives=[key])


def set_(spot: Spot, scope: StepScope) -> Step:
    target, to = spot.at("set"), spot.needs("to", "{set: target.figures, to: 0}")
    whose, dot, name = (typed := target.text()).rpartition(".")
    if dot:
        return _set_field(spot, scope, target._replace(value=whose), name)
    if counter := scope.things.counters.get(name_key(name)):
        return _set_counter(spot, counter, scope.value_for(counter, to), scope)
    owners = [f"{k}.{name}" for k, one in scope.names.items() if name_key(name) in one.kind.fields]
    if name_key(name) in scope.names and not scope.names[name_key(name)].kind.sections:
        hint = f" To give {name} a new value, write {{let: {name}, be: ...}}."
    elif owners:
        hint = f" Did you mean {listed(owners, 'or')}?"
    else:
        hint = suggestion(typed, scope.things.counters)
    target.fault(f"set changes a piece's field or a counter, and {quoted(typed)} is neither.{hint}")
    return nothing(spot)


def _change(field: Field, was: object, now: object) -> str:
    if isinstance(now, bool):
        return field.label if now else f"no longer {field.label}"
    return f"{field.label} {v.told(was)} → {v.told(now)}"


def _set_counter(spot: Spot, counter: Field, to: Formula, scope: StepScope) -> Step:
    scope.used.add(key := counter_key(counter))

    def do(run: Run) -> None:
        was, now = run.values[key], counter.held(to.value(run.values))
        run.values[key] = now
        if run.referee.explaining and was != now:
            switch = f"{counter.label} is {'on' if now else 'off'}"
            told = switch if isinstance(now, bool) else _change(counter, was, now)
            run.referee.say("{}", capital(told))

    return Action(spot, do, [to], gives=[key], shows=True)


def _set_field(spot: Spot, scope: StepScope, whose: Spot, name: str) -> Step:
    owner, key = scope.pieces(whose), name_key(name)
    sections = {one: scope.things.sections[one].fields for one in owner.kind.sections}
    fields: Mapping[str, Field] = {one: own[key] for one, own in sections.items() if key in own}
    if not fields:
        scope.formula(spot.at("to"), [str(spot.at("to").value)])
        scope.lacking |= {(section, key) for section in sections}
        if sections:
            hint = suggestion(name, [field for own in sections.values() for field in own])
            whose.fault(f"{whose.value} has no field {quoted(name)} that can be set.{hint}")
        return nothing(spot)
    if owner.kind.many:
        whose.fault(
            f"{whose.value} is several pieces. Set each in turn, under "
            f"{{each: unit, in: {whose.value}, steps: [...]}}."
        )
        return nothing(spot)
    to = scope.value_for(next(iter(fields.values())), spot.at("to"))
    scope.used.add(column := v.column_key(key))

    def do(run: Run) -> None:
        values, piece = run.values, owner.value(run.values)
        if type(piece) is not Piece or piece.section not in fields:
            raise Unworkable(f"{whose.value} is no piece with {name} just now.")
        field, at, before = fields[piece.section], piece.index, values[column]
        now = field.held(to.value(values))
        values[column] = (*before[:at], now, *before[at + 1 :])
        if run.referee.explaining and before[at] != now:
            run.referee.say("{}: {}", capital(piece.told), _change(field, before[at], now))

    return Action(spot, do, [owner, to], changes=[column], shows=True)


def remove(spot: Spot, scope: StepScope) -> Step:
    if not spot.at("remove").given:
        spot.at("remove").fault("Name the piece, as in {remove: target}.")
    found = scope.pieces(spot.at("remove"))

    def do(run: Run) -> None:
        for piece in v.items(found.value(run.values)):
            if type(piece) is Piece and piece not in run.values[REMOVED]:
                run.values[REMOVED] += (piece,)
                run.referee.say("{} is removed", capital(piece.told))

    return Action(spot, do, [found], changes=[REMOVED], shows=True)


def stop(spot: Spot, scope: StepScope) -> Step:
    written = spot.at("stop")
    try:
        if written.given and not yes_or_no(written.value):
            return nothing(spot)
    except ValueError:
        written.fault(f"To stop on a test, write {{stop: true, when: {written.value}}}.")
    return Action(spot, lambda run: run.values.__setitem__(STOPPED, True), changes=[STOPPED])


def _sentence(spot: Spot, scope: StepScope) -> Formula:
    if isinstance(spot.value, bool) or not spot.given:
        spot.fault(f'Give the sentence, as in {spot.key.value}: "It is out of range."')
        return FAULTY
    return scope.sentence(spot)


def say(spot: Spot, scope: StepScope) -> Step:
    words = _sentence(spot.at("say"), scope).value

    def do(run: Run) -> None:
        if run.referee.explaining:
            run.referee.say("{}", words(run.values))

    return Action(spot, do, shows=True)


def refuse(spot: Spot, scope: StepScope) -> Step:
    words = _sentence(spot.at("refuse"), scope)
    return Action(spot, lambda run: run.referee.refuse(words.value(run.values)), [words])
