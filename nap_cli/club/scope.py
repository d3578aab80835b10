"""What a procedure's steps can name while they are read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from nap_cli.charts.chart import Chart
from nap_cli.club.decks import ClubDeck
from nap_cli.club.pieces import Section
from nap_cli.formulas.conditions import condition
from nap_cli.formulas.formula import FAULTY, Formula, Name, Scope, constant, formula, number_fault
from nap_cli.formulas.formula import word_fault as never_fault
from nap_cli.formulas.kinds import Kind, either
from nap_cli.formulas.sentences import sentence
from nap_cli.formulas.values import name_key
from nap_cli.records.load import KeyPath
from nap_cli.rulebook.fields import Field
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import quoted
from nap_cli.text.matching import key_like, nearest, suggestion


class Things(NamedTuple):
    """What all of a club's procedures share, by their names' keys."""

    sections: Mapping[str, Section]
    counters: Mapping[str, Field]
    decks: Mapping[str, ClubDeck]
    tables: Mapping[str, Callable[[], Chart | None]]  # None for one that has a fault


def counter_key(counter: Field) -> str:
    return f"counter {counter.key}"


def one_among(spot: Spot, known: Mapping[str, Any], what: str, under: str) -> Any:
    """The thing that the spot names, such as a deck; None if there is none."""
    if not (typed := spot.text()) or name_key(typed) in known:
        return known.get(name_key(typed))
    hint = suggestion(typed, known) or f" Put it under {under}, at the top of the file."
    spot.fault(f"There is no {what} {quoted(typed)}.{hint}")
    return None


class StepScope(Scope):
    """One procedure's names. It shares no others, so each is kept under the procedure's own."""

    def __init__(self, procedure: str, things: Things) -> None:
        counters = {key: Name(counter_key(one), one.kind) for key, one in things.counters.items()}
        super().__init__(counters)
        self.procedure, self.things = procedure, things
        self.unset: dict[str, object] = {}  # each of its own keys, with the value that it starts at
        self.used: set[str] = set()  # every key that a formula reads or a step sets
        self.after_loops: dict[KeyPath, dict[str, Name]] = {}  # the names at the end of each

    def key(self, name: str) -> str:
        return f"{self.procedure}: {name}"

    def give(self, name: str, kind: Kind, unset: object = 0) -> str:
        """Lets later steps use the name, and gives its key."""
        before = self.names.get(name)
        self.names[name] = Name(
            self.key(name), either([before.kind, kind]) if before else kind, unset
        )
        self.unset[self.key(name)] = unset
        return self.key(name)

    def enter_loop(self, spot: Spot) -> None:
        """A name lasts from round to round, so a loop may read it above the step that gives it."""
        for name, one in self.after_loops.get(spot.path, {}).items():
            if one.key == self.key(name):
                is_unset = name not in self.names and not one.kind.is_word
                kind = one.kind._replace(unknown=False, number=one.kind.number or is_unset)
                self.give(name, kind, one.unset)

    def new_name(self, spot: Spot) -> str:
        name = name_key(spot.name())
        if name in self.things.counters:
            spot.fault(f"{quoted(name)} is a counter. Change it with set, or use another name.")
        return "?" if not name or name in self.things.counters else name

    def _read(self, spot: Spot, reader: Callable[[Any, Scope], Formula]) -> Formula:
        found = spot.read(lambda written: reader(written, self), FAULTY)
        self.used |= found.reads
        return found

    def formula(self, spot: Spot, words: Iterable[str] = ()) -> Formula:
        """YAML drops the quotes around a word, so one of `words` alone is that word."""
        if isinstance(spot.value, Mapping):
            spot.fault("Write a formula here, without braces around it.")
            return FAULTY
        if isinstance(spot.value, list):
            spot = spot._replace(value=f"[{', '.join(map(str, spot.value))}]")
        elif spot.given and (word := key_like(str(spot.value), words)):
            return constant(word)
        return self._read(spot, formula)

    def number(self, spot: Spot) -> Formula:
        found = self.formula(spot)
        if fault := number_fault(str(spot.value), found.kind):
            spot.fault(fault)
        return found

    def condition(self, spot: Spot) -> Formula | None:
        if spot.is_split():
            return FAULTY
        return self._read(spot, condition) if spot.given else None

    def sentence(self, spot: Spot, otherwise: str = "") -> Formula:
        return self._read(spot._replace(value=spot.text() or otherwise), sentence)

    def pieces(self, spot: Spot) -> Formula:
        found = self.formula(spot)
        if not (found.kind.sections or found.kind.unknown):
            known = [name for name, one in self.names.items() if one.kind.sections]
            hint = suggestion(str(spot.value), known) or " Name the pieces under names."
            spot.fault(f"{quoted(spot.value)} is no piece.{hint}")
            return FAULTY
        return found

    def value_for(self, field: Field, spot: Spot) -> Formula:
        """A formula whose value the field can hold."""
        if field.kind.number and not field.kind.unknown:
            is_word = field.kind.flag and str(spot.value).lower() in ("yes", "no", "on", "off")
            if field.limits and type(spot.value) is int and spot.value < min(0, field.limits[0]):
                advice = f"To take away, write its name and then - {-spot.value}."
                spot.warn(f"{field.name} cannot be {spot.value}. {advice}")
            return constant(spot.value.lower() in ("yes", "on")) if is_word else self.number(spot)
        typed, words = str(spot.value), field.kind.words
        is_alone = name_key(typed).isidentifier() and name_key(typed) not in self.names
        if is_alone and not key_like(typed, words) and nearest(typed, words):
            spot.fault(f"{field.name} is never {quoted(typed)}.{suggestion(typed, words)}")
            return FAULTY
        found = self.formula(spot, words)
        self._check_words(field, spot, found)
        return found

    def _check_words(self, field: Field, spot: Spot, found: Formula) -> None:
        if field.kind.text or found.kind.unknown:
            return
        odd = [word for word in found.kind.words if not field.kind.may_be(word)]
        for word in found.written or odd:
            if fault := never_fault(str(word), field.name, field.kind):
                # A `when` may keep a table's other results away.
                (spot.fault if found.written or odd == [*found.kind.words] else spot.warn)(fault)
        if found.kind.many or not (found.written or found.kind.is_word):
            spot.fault(f"{field.name} holds a word, but this is {found.kind.described}.")
