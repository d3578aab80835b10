"""A club's own modifiers to a procedure: applied on request, or whenever the facts match."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from attrs import frozen

from nap_cli.errors import FactError, FileError
from nap_cli.records.annotations import Between, leaves_of, shape_of
from nap_cli.records.dotted_paths import fact_at, flattened
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import Invalid, read
from nap_cli.rulebook.catalog import CLUB
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.usage_tracking import UsedOverride
from nap_cli.text.matching import slug

Counters = tuple[Sequence[HouseRule], Mapping[str, Any]]  # as declared, and a game's values
Test = Callable[[object, Any], bool]  # of the facts, and the scene if there is a game


@frozen
class _Written:
    value: Annotated[int, Between(-9999, 9999)]
    when: Any = None
    side: Literal["attacker", "defender"] | None = None


class NamedModifier(NamedTuple):
    name: str
    value: int
    side: str | None
    when: Sequence[Test] | None  # all must hold; None for one that applies only on request
    mark: UsedOverride

    @classmethod
    def of(
        cls, own: HouseRule, facts: type, words: HouseWords, counters: Counters
    ) -> "NamedModifier":
        """From its house rule, for a procedure with these facts."""
        try:
            data = own.value if isinstance(own.value, Mapping) else {"value": own.value}
            written: _Written = read(_Written, data)
            if written.when is not None and own.path[0].startswith(f"{CLUB}."):
                raise ValueError("in a club's procedure, one with a when is a line of its total.")
            when = (
                None if written.when is None else _tests(own, written.when, facts, words, counters)
            )
        except (ValueError, FactError) as fault:
            raise FileError(f"{own.place}: {own.full_path}: {' '.join(fault.args)}") from None
        mark = UsedOverride("house_rules", own.path[0], own.full_path, str(int(written.value)))
        return cls(own.path[1], written.value, written.side, when, mark)

    def matches(self, facts: object, scene: object = None) -> bool:
        return self.when is not None and all(test(facts, scene) for test in self.when)


def _tests(
    own: HouseRule, when: object, facts: type, words: HouseWords, counters: Counters
) -> list[Test]:
    """A mapping's facts are read as flags are, with their aliases. The rest is a formula's."""
    tests: list[Test] = []
    if isinstance(when, Mapping):
        others = {"turn", "place", *(slug(one.path[0]) for one in counters[0])}
        others -= set(map(slug, leaves_of(facts)))
        wanted = _conditions({k: v for k, v in when.items() if slug(k) not in others}, facts, words)
        tests.append(lambda given, _: all(_is_wanted(fact_at(given, p), wanted[p]) for p in wanted))
        if not (when := {key: value for key, value in when.items() if slug(key) in others}):
            return tests
    from nap_cli.rulebook.modifier_formulas import formula_test

    return [*tests, formula_test(own, when, facts, *counters)]


def _conditions(when: Mapping[str, Any], facts: type, words: HouseWords) -> dict[str, list[Any]]:
    found = {}
    for path, wanted in flattened(facts, when).items():
        annotation = leaves_of(facts)[path].annotation
        if get_origin(base := shape_of(annotation).base) is tuple:
            annotation = get_args(base)[0]
        try:
            found[path] = [
                read(annotation, one, words)
                for one in (wanted if isinstance(wanted, list) else [wanted])
            ]
        except Invalid as invalid:
            raise FactError(f"{path} {invalid}") from None
    return found


def _is_wanted(value: Any, wanted: list[Any]) -> bool:
    """A list of words matches if any of them does, and text in any spelling."""
    spellings = [slug(one) if isinstance(one, str) else one for one in wanted]
    values = value if isinstance(value, tuple) else [value]
    return any((slug(one) if isinstance(one, str) else one) in spellings for one in values)
