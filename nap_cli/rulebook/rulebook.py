"""The numbers in force: the rulesets' own, under any house rules."""

import json
from collections.abc import Mapping, Sequence
from operator import is_
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    Protocol,
    TypeVar,
    cast,
    get_args,
    get_origin,
)

from nap_cli.errors import FileError
from nap_cli.records.annotations import EMPTY, fields_of, is_record, shape_of
from nap_cli.records.house_words import OwnLists
from nap_cli.records.load import Invalid, Problem, dotted, read
from nap_cli.rulebook.catalog import CLUB, rule
from nap_cli.rulebook.house_rules import (
    CLUB_PARTS,
    COUNTERS,
    MODIFIERS,
    PROCEDURES,
    TABLES,
    HouseRule,
    leaves,
    words_of,
)
from nap_cli.rulebook.rule import NO_TEXT, Rule
from nap_cli.rulebook.usage_tracking import Marks, UsedOverride, watched
from nap_cli.text.matching import slug


class Numbers(Protocol):
    """An attrs class for the `numbers` of the rule that it names."""

    RULE: ClassVar[str]


if TYPE_CHECKING:
    from nap_cli.rulebook.named_modifiers import Counters, NamedModifier

N = TypeVar("N", bound=Numbers)


class ClubsGame(NamedTuple):
    """What a club's rules need to know of the game that uses them."""

    hosts: tuple[str, ...]  # its other rulesets, whose pieces may be the club's too
    counters: dict[str, Any]


class Rulebook:
    def __init__(
        self,
        house_rules: Sequence[HouseRule] = (),
        tables: Mapping[str, Any] | None = None,
        source: str = "",
        lists: OwnLists = EMPTY,
        clubs_game: ClubsGame | None = None,
    ) -> None:
        self.house_rules = tuple(house_rules)
        self.tables = dict(tables or {})  # the players' own charts, or the names of their files
        self.tables |= {own.path[0]: own.value for own in self.house_rules if own.rule == TABLES}
        self.modified = {own.path[0] for own in self.house_rules if own.rule == MODIFIERS}
        self._named_modifiers: dict[str, list[NamedModifier]] = {}
        self.lists = dict(lists)  # such as the game's own `sides`
        self.words = words_of(self.house_rules, lists)
        self.source = source  # the game's file, beside which those files lie
        self._numbers_by_class: dict[type, Any] = {}
        self._overlay: tuple[Sequence[HouseRule], str, Rulebook] = (), "", self
        self.clubs_game = clubs_game
        self.has_club = any(own.rule in CLUB_PARTS for own in self.house_rules)
        self.club: Any = None  # kept here once `nap_cli.club` has read it

    def __reduce__(self) -> tuple[Any, ...]:
        return Rulebook, (self.house_rules, self.tables, self.source, self.lists, self.clubs_game)

    def rule(self, rule_id: str) -> Rule:
        """One of nap's rules, or a club's procedure with only its text."""
        ruleset, _, key = rule_id.partition(".")
        for own in self.changes_to(PROCEDURES)[::-1] if ruleset == CLUB else ():
            if slug(own.path[0]) == key and isinstance(own.value, Mapping):
                return Rule(rule_id, key, str(own.value.get("text") or NO_TEXT))
        return rule(rule_id)

    @property
    def counters(self) -> "Counters":
        return self.changes_to(COUNTERS), self.clubs_game.counters if self.clubs_game else {}

    def named_modifiers(self, procedure: str, facts: type) -> "list[NamedModifier]":
        """A club's modifiers to a procedure, which has these facts."""
        if procedure in self.modified and procedure not in self._named_modifiers:
            from nap_cli.rulebook.named_modifiers import NamedModifier

            own = (one for one in self.changes_to(MODIFIERS) if one.path[0] == procedure)
            self._named_modifiers[procedure] = [
                NamedModifier.of(one, facts, self.words, self.counters) for one in own
            ]
        return self._named_modifiers.get(procedure, [])

    def overlaid(self, more: Sequence[HouseRule]) -> "Rulebook":
        if not more:
            return self
        # A batch brings the same overlay with every request, and reading numbers is slow.
        last, spelled, rules = self._overlay
        if len(last) != len(more) or not all(map(is_, last, more)):
            if spelled != (spelled := repr([(own[:3], hash(own.origin)) for own in more])):
                every = *self.house_rules, *more
                rules = Rulebook(every, self.tables, self.source, self.lists, self.clubs_game)
            self._overlay = tuple(more), spelled, rules
        return rules

    def __getitem__(self, cls: type[N]) -> N:
        numbers: Any = self._numbers_by_class.get(cls)
        if numbers is None:
            numbers = self._numbers_by_class[cls] = self._build(cls)
        return numbers  # type: ignore[no-any-return]  # `cast` is a call, in every rule's path

    def changes_to(self, rule_id: str) -> list[HouseRule]:
        """The house rules on one rule; of two on the same number, the later."""
        return list({own.path: own for own in self.house_rules if own.rule == rule_id}.values())

    def numbers(self, rule_id: str) -> Mapping[str, Any]:
        numbers = rule(rule_id).numbers
        for change in self.changes_to(rule_id):
            numbers = _with_value(numbers, change.path, change.value)
        return numbers

    def stand_ins(self, rule_id: str) -> dict[str, str]:
        """The rule's stand-ins that house rules have not wholly replaced."""
        shipped = rule(rule_id)
        changed = [change.path for change in self.changes_to(rule_id)]
        return {
            path: label
            for path, label in shipped.stand_ins.items()
            if not changed or not _is_wholly_replaced(shipped, tuple(path.split(".")), changed)
        }

    def misfit(self, rule_id: str) -> FileError | None:
        """The house rules to blame if a rule fails: a value of the right type can be senseless."""
        ruleset = rule_id.partition(".")[0]
        own = self.changes_to(rule_id) or [
            h for h in self.house_rules if h.rule.startswith(ruleset)
        ]
        suspects = ", ".join(change.full_path for change in own[:5])
        return (
            FileError(f"{own[0].place}: {rule_id} cannot be worked with {suspects} as given.")
            if own
            else None
        )

    def _build(self, cls: type[N]) -> N:
        name = cls.RULE
        try:
            numbers: N = read(cls, self.numbers(name), self.words)
        except Invalid as invalid:
            lines = [self._placed_message(name, problem) for problem in invalid.problems]
            raise FileError("\n".join(lines)) from None
        for change in self.changes_to(name):
            if change.value is None and _has_fixed_keys(cls, change.path[:-1]):
                raise FileError(f"{change.place}: {change.full_path}: the rule needs a value here.")
        marks: Marks = [
            (tuple(path.split(".")), UsedOverride("stand_ins", name, f"{name}.{path}", label))
            for path, label in self.stand_ins(name).items()
        ]
        for change in self.changes_to(name):
            value = json.dumps(change.value, ensure_ascii=False)
            marks.append((change.path, UsedOverride("house_rules", name, change.full_path, value)))
        return cast(N, watched(numbers, marks))

    def _placed_message(self, name: str, problem: Problem) -> str:
        changes = self.changes_to(name)
        path = tuple(map(str, problem.path))
        near = [c for c in changes if c.path[: len(path)] == path[: len(c.path)]] or changes
        place = near[0].place if near else f"rulesets/{name.partition('.')[0]}.yaml"
        return f"{place}: {dotted((name, *path))}: {problem.message}"


PRINTED = Rulebook()


def _has_fixed_keys(annotation: Any, path: tuple[str, ...]) -> bool:
    base = shape_of(annotation).base
    is_mapping = get_origin(base) is Mapping
    if not path:
        return is_mapping and get_origin(shape_of(get_args(base)[0]).base) is Literal
    if is_mapping:
        return _has_fixed_keys(get_args(base)[1], path[1:])
    fields = fields_of(base) if is_record(base) else ()
    return any(f.key == path[0] and _has_fixed_keys(f.annotation, path[1:]) for f in fields)


def _with_value(numbers: Any, path: tuple[str, ...], value: Any) -> Any:
    if not path:
        return value
    if isinstance(numbers, list) and path[0].isdecimal() and int(path[0]) < len(numbers):
        at = int(path[0])
        return [*numbers[:at], _with_value(numbers[at], path[1:], value), *numbers[at + 1 :]]
    inner = numbers if isinstance(numbers, Mapping) else {}
    return {**inner, path[0]: _with_value(inner.get(path[0]), path[1:], value)}


def _is_wholly_replaced(
    shipped: Rule, path: tuple[str, ...], changed: list[tuple[str, ...]]
) -> bool:
    parts = [leaf for leaf, _ in leaves(shipped.numbers) if leaf[: len(path)] == path]
    return all(any(leaf[: len(change)] == change for change in changed) for leaf in parts)
