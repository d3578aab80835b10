"""A named modifier's `when` as a formula, over the facts, the counters, the turn and the place."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args, get_origin

from nap_cli.errors import FileError
from nap_cli.formulas.conditions import condition
from nap_cli.formulas.formula import Name, Scope
from nap_cli.formulas.kinds import NUMBER, TEXT
from nap_cli.formulas.values import Unworkable, name_key
from nap_cli.records.annotations import leaves_of, shape_of
from nap_cli.records.dotted_paths import fact_at
from nap_cli.rulebook.fields import read_fields, rulesets_field
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.spot import Findings, Spot


def formula_test(
    own: HouseRule,
    when: object,
    facts: type,
    declared: Sequence[HouseRule],
    held: Mapping[str, Any],
) -> Callable[[object, Any], bool]:
    """Raises BadFormula. Of two things with one name, a fact comes first, and then a counter."""
    names = {"turn": Name("turn", NUMBER), "place": Name("place", TEXT)}
    counters = read_fields(Spot(one.value, one, Findings()) for one in declared)
    names |= {key: Name(f"counter {key}", one.kind) for key, one in counters.items()}
    fixed = {f"counter {key}": held.get(key, one.default) for key, one in counters.items()}
    for path, leaf in leaves_of(facts).items():
        many = get_origin(leaf.shape.base) is tuple
        item = leaf._replace(shape=shape_of(get_args(leaf.shape.base)[0])) if many else leaf
        if field := rulesets_field(item):
            key = ".".join(map(name_key, path.split(".")))
            names[key] = Name(f"fact {path}", field.kind._replace(many=many))
    found = condition(when, Scope(names))
    paths = {key: key.removeprefix("fact ") for key in found.reads if key.startswith("fact ")}

    def test(given: object, scene: Any) -> bool:
        values = fixed | {key: _plain(fact_at(given, path)) for key, path in paths.items()}
        values["turn"] = scene.turn if scene and "turn" in found.reads else 0
        values["place"] = scene.place if scene and "place" in found.reads else ""
        try:
            return bool(found.value(values))
        except Unworkable as fault:
            raise FileError(f"{own.place}: {own.full_path}: {fault}") from None

    return test


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return 0 if value is None else str(value) if isinstance(value, str) else value
