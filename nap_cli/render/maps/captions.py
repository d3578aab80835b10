"""The words that stand for a place and its pieces, on any kind of map."""

from collections.abc import Sequence
from string import ascii_uppercase

from nap_cli.records.dump import Json
from nap_cli.text.english import counted, titled
from nap_cli.text.matching import slug


def features(place: Json) -> list[str]:
    """Its owner, terrain and marks."""
    return [word for word in (place["owner"], place["terrain"], *place["marks"]) if word]


def objective_text(place: Json) -> str:
    if not (objective := place["objective"]):
        return ""
    worth = counted(objective["points"], "point") if objective["points"] else "objective"
    return f"{worth}, held by {titled(objective['held_by'])}" if objective["held_by"] else worth


def piece_text(piece: Json) -> str:
    return piece["name"] if piece["strength"] is None else f"{piece['name']} {piece['strength']}"


def forces_text(place: Json) -> str:
    """The pieces there, side by side."""
    sides: dict[str, list[str]] = {}
    for piece in place["forces"]:
        sides.setdefault(piece["side"], []).append(piece_text(piece))
    return "; ".join(f"{side}: {', '.join(pieces)}" for side, pieces in sides.items())


def initials(names: Sequence[str]) -> dict[str, str]:
    """A letter of its own for each side, from its name where one is free."""
    found: dict[str, str] = {}
    for name in names:
        letters = (letter for letter in slug(name).upper() + ascii_uppercase if letter.isalpha())
        found[name] = next((letter for letter in letters if letter not in found.values()), "?")
    return found


def map_title(report: Json) -> str:
    parts = [report["title"] or "Untitled game", report["turn"]]
    parts += [f"around {report['names'][report['around']]}"] if report["around"] else []
    return ", ".join(filter(None, parts))
