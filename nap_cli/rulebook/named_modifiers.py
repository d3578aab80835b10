"""A club's own modifiers to a procedure: applied on request, or whenever the facts match."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from attrs import frozen

from nap_cli.errors import FactError, FileError
from nap_cli.records.annotations import Between, leaves_of, shape_of
from nap_cli.records.diff import members
from nap_cli.records.dotted_paths import flattened
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import Invalid, read
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.usage_tracking import UsedOverride
from nap_cli.text.matching import slug


@frozen
class _Written:
    value: Annotated[int, Between(-9999, 9999)]
    when: Mapping[str, Any] | None = None
    side: Literal["attacker", "defender"] | None = None


class NamedModifier(NamedTuple):
    name: str
    value: int
    side: str | None
    when: Mapping[str, list[Any]] | None  # the values that each fact may have; None on request
    mark: UsedOverride

    @classmethod
    def of(cls, own: HouseRule, facts: type, words: HouseWords) -> "NamedModifier":
        """From its house rule, for a procedure with these facts."""
        try:
            data = own.value if isinstance(own.value, Mapping) else {"value": own.value}
            written: _Written = read(_Written, data)
            when = None if written.when is None else _conditions(written.when, facts, words)
        except (Invalid, FactError) as fault:
            raise FileError(f"{own.place}: {own.full_path}: {fault}") from None
        mark = UsedOverride("house_rules", own.path[0], own.full_path, str(int(written.value)))
        return cls(own.path[1], written.value, written.side, when, mark)

    def matches(self, facts: object) -> bool:
        return self.when is not None and all(
            _is_wanted(_fact_at(facts, path), wanted) for path, wanted in self.when.items()
        )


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


def _fact_at(facts: Any, path: str) -> Any:
    for key in path.split("."):
        facts = facts and (members(facts) or {}).get(key)
    return facts


def _is_wanted(value: Any, wanted: list[Any]) -> bool:
    """A list of words matches if any of them does, and text in any spelling."""
    spellings = [slug(one) if isinstance(one, str) else one for one in wanted]
    values = value if isinstance(value, tuple) else [value]
    return any((slug(one) if isinstance(one, str) else one) in spellings for one in values)
