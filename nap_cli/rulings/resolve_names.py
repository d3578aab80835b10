"""From the names that a player typed to ids in the game."""

from collections.abc import Mapping
from typing import Any, get_args, get_origin

from nap_cli.engine.procedure import Procedure
from nap_cli.errors import UsageError
from nap_cli.records.annotations import FLAG, Field, Refers, fields_of, flag_for, shape_of
from nap_cli.records.load import Invalid, read
from nap_cli.rulings.request import Request
from nap_cli.text.english import counted, listed, titled
from nap_cli.text.matching import find


def name_fields(procedure: Procedure[Any, Any]) -> tuple[Field, ...]:
    return fields_of(procedure.names) if procedure.names else ()


def by_position(procedure: Procedure[Any, Any]) -> list[Field]:
    return [field for field in name_fields(procedure) if FLAG not in field.shape.notes]


def by_flag(procedure: Procedure[Any, Any]) -> list[Field]:
    return [field for field in name_fields(procedure) if FLAG in field.shape.notes]


def takes_many(field: Field) -> bool:
    return get_origin(field.shape.base) is tuple


def usage(procedure: Procedure[Any, Any]) -> str:
    """Its names, as `nap campaign avoid-battle EVADER ATTACKER`."""
    words = ["nap", *procedure.id.split(".")]
    for field in name_fields(procedure):
        word = field.key.upper() + "..." * takes_many(field)
        word = f"{flag_for(field.key)} {word}" if FLAG in field.shape.notes else word
        words.append(word if field.required else f"[{word}]")
    return " ".join(words)


def _refers(field: Field) -> Refers | None:
    each = shape_of(get_args(field.shape.base)[0]) if takes_many(field) else field.shape
    return field.shape.note(Refers) or each.note(Refers)


def candidates(field: Field, state: object) -> Mapping[str, str] | None:
    """{id: name} of all that this name can mean; None if it is a free value."""
    if (refers := _refers(field)) is None:
        return None
    if refers.among:
        return refers.among(state)
    return {
        key: getattr(thing, "name", None) or titled(key)
        for section in refers.sections
        for key, thing in (getattr(state, section) or {}).items()
    }


def _among(field: Field) -> str:
    refers = _refers(field)
    sections = listed(refers.sections, "or").replace("_", " ") if refers else ""
    return f"this game's {sections}" if sections else f"the names that {field.key.upper()} can take"


def resolve_names(request: Request, state: object) -> Any:
    procedure = request.procedure
    positions, words = by_position(procedure), list(request.names)
    typed = {field: list(request.choices.get(field.key, ())) for field in by_flag(procedure)}
    for field in positions:
        taken = len(words) if takes_many(field) else 1
        typed[field], words = words[:taken], words[taken:]
    if words:
        most = counted(len(positions), "name") if positions else "no names"
        raise UsageError(
            f"{procedure.id} takes {most}, not {len(request.names)}: {usage(procedure)}"
        )
    if missing := [field for field, words in typed.items() if field.required and not words]:
        what = listed(
            flag_for(field.key) if FLAG in field.shape.notes else field.key.upper()
            for field in missing
        )
        raise UsageError(f"Missing {what}: {usage(procedure)}")
    values = {}
    for field, words in typed.items():
        if words and (known := candidates(field, state)) is not None:
            words = [find(word, known, _among(field)) for word in words]
        if words:
            values[field.key] = words if takes_many(field) else words[-1]
    try:
        return read(procedure.names, values) if procedure.names else None
    except Invalid as invalid:
        raise UsageError(str(invalid)) from None
