"""A procedure's names: which go by position or by flag, and what each can mean in a game."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args, get_origin

from nap_cli.engine.order import Order
from nap_cli.engine.procedure import Procedure
from nap_cli.records.annotations import COMMAS, FLAG, Field, Refers, fields_of, flag_for, shape_of
from nap_cli.text.english import titled


def name_fields(procedure: Procedure[Any, Any]) -> tuple[Field, ...]:
    return fields_of(procedure.names) if procedure.names else ()


def by_position(procedure: Procedure[Any, Any]) -> list[Field]:
    return [field for field in name_fields(procedure) if FLAG not in field.shape.notes]


def by_flag(procedure: Procedure[Any, Any]) -> list[Field]:
    return [field for field in name_fields(procedure) if FLAG in field.shape.notes]


def takes_many(field: Field) -> bool:
    """Whether it takes all the words that are left."""
    return get_origin(field.shape.base) is tuple and COMMAS not in field.shape.notes


@cache
def slots_of(procedure: Procedure[Any, Any]) -> tuple[list[tuple[str, bool]], set[str], set[str]]:
    """Its names by position and whether each takes many, its names by flag, and its choices."""
    return (
        [(field.key, takes_many(field)) for field in by_position(procedure)],
        {field.key for field in by_flag(procedure)},
        {choice.name for choice in procedure.choices},
    )


def usage(procedure: Procedure[Any, Any]) -> str:
    """Its names, as `nap campaign avoid-battle EVADER ATTACKER`."""
    words = ["nap", *procedure.id.split(".")]
    for field in name_fields(procedure):
        word = field.key.upper() + ("..." if takes_many(field) else "")
        word += ",..." if COMMAS in field.shape.notes else ""
        word = f"{flag_for(field.key)} {word}" if FLAG in field.shape.notes else word
        words.append(word if field.required else f"[{word}]")
    return " ".join(words)


def reference_of(field: Field) -> Refers | None:
    is_list = get_origin(field.shape.base) is tuple
    each = shape_of(get_args(field.shape.base)[0]) if is_list else field.shape
    return field.shape.note(Refers) or each.note(Refers)


def candidates(field: Field, state: object) -> Mapping[str, str] | None:
    """{id: name} of all that this name can mean; None if it is a free value."""
    if (refers := reference_of(field)) is None:
        return None
    if refers.among:
        return refers.among(state)
    return {
        key: getattr(thing, "name", None) or titled(key)
        for section in refers.sections
        for key, thing in (getattr(state, section) or {}).items()
    }


def missing_names(procedure: Procedure[Any, Any], state: object, order: Order) -> list[str]:
    """The order's names, by position or by flag, that mean nothing in this state."""
    given = [
        (field, order.names[at:] if takes_many(field) else order.names[at : at + 1])
        for at, field in enumerate(by_position(procedure))
    ]
    for field in by_flag(procedure):
        if value := order.flags.get(field.key):
            given.append((field, value if isinstance(value, tuple) else (str(value),)))
    missing: list[str] = []
    for field, names in given:
        if (known := candidates(field, state)) is not None:
            missing += [name for name in names if name not in known]
    return missing
