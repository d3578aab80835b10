"""What a report rests on: its given and assumed facts, stand-ins and house rules."""

from collections.abc import Sequence
from typing import Any

from nap_cli.records.dump import Json
from nap_cli.render.page import WARNING, Page
from nap_cli.render.words import value_text

_WIDEST_HOUSE_RULE = 40  # a table or a deck is only named


def show_basis(page: Page, report: Json) -> None:
    """Where the facts and numbers came from, and anything irregular."""
    for key, heading in (("given", "Given"), ("assumed", "Assumed")):
        if facts := _facts(report, report.get(key, []), even_empty=key == "given"):
            page.line(f"{heading}: {facts}", hang=2)
    stand_ins = "; ".join(dict.fromkeys(mark["label"] for mark in report.get("stand_ins", [])))
    later = " (marked * from now on)" if report.get("named_once") else ""
    notes = [f"Stand-in: {stand_ins}{later}"] if stand_ins else []
    notes += [
        f"House rule: {mark['path']}"
        + (f" = {mark['label']}" if len(mark["label"]) <= _WIDEST_HOUSE_RULE else "")
        for mark in report.get("house_rules", [])
    ]
    notes += [f"Overruled by the umpire: {reason}" for reason in report.get("overruled", [])]
    notes += report.get("warnings", [])
    if undone := report.get("undone_dice"):
        fate = "used again" if undone["reused"] else f"replaced by {undone['replaced_by']}"
        notes.append(f"The dice of #{undone['entry']}, which does not stand, are {fate}.")
    for note in notes:
        page.line(note, WARNING, hang=2)
    for reading in report.get("readings", []):
        page.line(reading, hang=2)
    if report.get("note"):
        page.line(f"Note: {report['note']}", hang=2)


def _facts(report: Json, paths: Sequence[str], *, even_empty: bool) -> str:
    groups: dict[str, tuple[list[str], list[str]]] = {}
    for path in paths:
        value: Any = report["facts"]
        for key in path.split("."):
            value = value.get(key) if value is not None else None
        group, _, name = path.replace("_", " ").rpartition(".")
        stated, off = groups.setdefault(group, ([], []))
        if isinstance(value, bool):
            (stated if value else off).append(name)
        elif isinstance(value, list | dict):
            stated += [f"{name} ({value_text(_said(value))})"] if value or even_empty else []
        elif value is not None:
            stated.append(f"{name} {value_text(value)}")
    parts = {
        group: ", ".join(stated + ([f"off ({', '.join(off)})"] if off else []))
        for group, (stated, off) in groups.items()
    }
    return "; ".join(
        (f"{group}: " if group else "") + text for group, text in parts.items() if text
    )


def _said(value: Any) -> Any:
    """Records in a list, without the fields that say nothing."""
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if item is not None and item is not False}
    return [_said(item) for item in value] if isinstance(value, list) else value


def untold_marks(ruling: Json, told_of: set[str]) -> Json:
    """Its stand-ins and house rules but for those in `told_of`, to which it adds them."""
    marks = {
        kind: [mark for mark in ruling.get(kind, []) if mark["path"] not in told_of]
        for kind in ("stand_ins", "house_rules")
    }
    told_of.update(mark["path"] for found in marks.values() for mark in found)
    return marks
