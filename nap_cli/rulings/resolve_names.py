"""From the names that a player typed to ids in the game."""

from typing import Any

from nap_cli.engine.names import (
    by_flag,
    by_position,
    candidates,
    name_fields,
    reference_of,
    takes_many,
)
from nap_cli.engine.procedure import Procedure
from nap_cli.errors import UsageError
from nap_cli.records.annotations import FLAG, Field, flag_for
from nap_cli.records.load import Invalid, read
from nap_cli.rulings.request import Request
from nap_cli.text.english import counted, listed
from nap_cli.text.matching import find


def usage(procedure: Procedure[Any, Any]) -> str:
    """Its names, as `nap campaign avoid-battle EVADER ATTACKER`."""
    words = ["nap", *procedure.id.split(".")]
    for field in name_fields(procedure):
        word = field.key.upper() + ("..." if takes_many(field) else "")
        word = f"{flag_for(field.key)} {word}" if FLAG in field.shape.notes else word
        words.append(word if field.required else f"[{word}]")
    return " ".join(words)


def _among(field: Field) -> str:
    refers = reference_of(field)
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
