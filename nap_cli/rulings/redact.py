"""Reports and journal entries as one viewer may read them. Nothing else decides who sees what."""

import json
from collections.abc import Mapping
from typing import Any

from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.gamefile.in_force import is_clubs
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.phrases import Cause
from nap_cli.gamefile.side_view import (
    fogs_of,
    have_views,
    hides,
    seen_changes,
    seen_in_words,
    side_for,
)
from nap_cli.records.dump import Json
from nap_cli.rulebook.catalog import rules_file
from nap_cli.rulings.context import steps_seen, typed_in
from nap_cli.rulings.report import Report, Seen, summary, without_bookkeeping
from nap_cli.text.english import counted

_WHO_SEES = {
    key: kind.__metadata__[0]
    for key, kind in Report.__annotations__.items()
    if hasattr(kind, "__metadata__")
}
_HEADING = (
    "n",
    "kind",
    "time",
    "nap",
    "target",
    "undone",
    "as",
    "reveals",
    "began",
    "written_by",
    "sheets_told",
)
# These read nothing secret, and are made in the open.
_OPEN_KINDS = ("roll", "table", "seats")
_OF_OPEN_KINDS = (
    *("summary", "title", "label", "expression", "terms", "total", "totals", "table", "outcome"),
    *("saved", "dice", "steps", "facts", "given", "assumed", "warnings", "undone_dice", "seats"),
)
_AUTHORS = ("command", "note")
_VAGUE = {
    "snapshot": "The journal starts",
    "edit": "Edited by hand",
    "set": "A value was corrected",
    "abandoned": "A ruling was left unfinished",
    "ruling": "A ruling from flags, which left the game as it was",
    "undo": "Undid #{target}",
    "redo": "Redid #{target}",
}


def as_seen(report: Mapping[str, Any], viewer: str, before: Game, after: Game) -> Json | None:
    """A `Report` made between these games. None if all of it is another's secret."""
    if viewer == UMPIRE or not (hides(before) or hides(after)):
        return dict(report)
    viewer = side_for(before, viewer)
    if viewer not in report.get("seen_by", [viewer]):
        return None
    shown: Json = {}
    for key, value in report.items():
        if (who := _WHO_SEES.get(key)) is Seen.BY_ALL:
            shown[key] = value
        elif who is Seen.BY_PART:
            shown[key] = steps_seen(value, viewer)
        elif who is Seen.BY_GIVER:
            shown[key] = value if value and side_for(before, report["given_by"]) == viewer else None
    shown["outcome"] = _open_outcome(report, before if hides(before) else after)
    shown["changes"] = without_bookkeeping(seen_changes(before, after, viewer))
    told = report.get("in_words_for", {}).get(viewer)
    if told is None:
        led = report["procedure"] if "given_by" in report else ""
        told = seen_in_words(before, after, viewer, procedure=led)
    shown["in_words"] = told
    shown["warnings"] = ["A flag contradicted the game."] if report.get("what_if") else []
    if report.get("overruled"):
        shown["overruled"] = ["a refusal by the rules."]
    return shown | _possible_marks(shown, before)


def entry_seen(entry: Json, viewer: str, before: Game | None, after: Game | None) -> Json:
    """A journal entry of a game that has secrets now. A game is None where it does not load."""
    is_own = entry.get("as") == viewer
    if viewer == UMPIRE or (is_own and entry["kind"] == "ruling" and not entry.get("saved")):
        return dict(entry)  # all of a ruling from flags came from the side that made it
    if not (before and after and have_views(before, after)):
        before = after = None
    elif not (hides(before) or hides(after)):
        return dict(entry)
    shown = _only(entry, *_HEADING, *(_AUTHORS if is_own else ()))
    shown |= {"typed": typed_in(entry), "seeded": "seed" in entry}
    if entry["kind"] in _OPEN_KINDS:
        return shown | _only(entry, *_OF_OPEN_KINDS)
    is_saved_ruling = entry["kind"] == "ruling" and entry.get("saved")
    vague = _VAGUE.get(entry["kind"], "The game was changed").format(target=entry.get("target"))
    shown["summary"] = "A ruling changed the game" if is_saved_ruling else vague
    if not (before and after):
        return shown | {"changes": [], "in_words": []}
    if is_saved_ruling and (seen := as_seen(entry, viewer, before, after)):
        shown |= seen
        return shown | {"summary": summary(shown)}
    is_play = entry["kind"] == "play"
    shown["changes"] = seen_changes(before, after, viewer)
    cause: Cause = "undo" if entry["kind"] in ("undo", "redo") else "rule" if is_play else "edit"
    shown["in_words"] = seen_in_words(before, after, viewer, cause=cause)
    return shown | _orders_seen(entry, shown, viewer, before, after) if is_play else shown


def touches_sheets(entry: Json) -> bool:
    """Whether a journal entry holds anything of an order sheet."""
    return "sheets" in entry or "written_by" in entry or _edits_sheets(entry)


def without_others_sheets(entry: Json, reader: str) -> Json:
    """The entry with no word of another seat's sheet. Even its command may quote one."""
    shown = dict(entry)
    if "sheets" in entry:
        shown["sheets"] = {k: one for k, one in entry["sheets"].items() if reader in (UMPIRE, k)}
    if reader == UMPIRE:
        return shown
    if entry.get("written_by", reader) != reader:
        shown = {key: value for key, value in shown.items() if key not in _AUTHORS}
    if _edits_sheets(entry):
        shown = _only(entry, *_HEADING) | {"summary": _VAGUE["set"], "changes": [], "in_words": []}
    return shown


def is_of_sheets(change: Json) -> bool:
    return bool(change["path"] == "play" or change["path"].startswith("play.sheets"))


def _edits_sheets(entry: Json) -> bool:
    return entry["kind"] != "play" and any(map(is_of_sheets, entry.get("changes", ())))


def _orders_seen(entry: Json, shown: Json, viewer: str, before: Game, after: Game) -> Json:
    game = after if hides(after) else before
    told = [seen for one in entry["rulings"] if (seen := as_seen(one, viewer, game, game))]
    parts = ["Play begins"] if entry["began"] else []
    parts += [entry["sheets_told"]] if "sheets_told" in entry else []
    parts += [ruling["title"] for ruling in told[:1]]
    parts += [counted(len(told) - 1, "more ruling")] if told[1:] else []
    return {
        "summary": "; ".join(parts) or "An order was given in secret",
        "rulings": told,
        "changes": without_bookkeeping(shown["changes"]),
        "result": entry["result"],
        **_only(entry, "sheets"),
    }


def _only(report: Json, *keys: str) -> Json:
    return {key: report[key] for key in keys if key in report}


def _open_outcome(report: Mapping[str, Any], game: Game) -> Json:
    if is_clubs(report["procedure"]):  # its own pieces have no secrets
        return dict(report["outcome"] or {})
    shown: Json = {}
    for fog in fogs_of(game).values():
        for path in fog.open_outcomes.get(report["procedure"], ()):
            *groups, key = path.split(".")
            source: Any = report["outcome"] or {}
            target = shown
            for group in groups:
                source, target = source.get(group) or {}, target.setdefault(group, {})
            target[key] = source.get(key)
    return shown


def stand_ins_told(ruling: Json, viewer: str, game: Game) -> list[Json]:
    """The stand-ins that a ruling in the journal named to this viewer."""
    if viewer == UMPIRE or "in_words_for" not in ruling:  # only one made under fog has that
        return list(ruling.get("stand_ins", []))
    side = side_for(game, viewer)
    if side not in ruling.get("seen_by", [side]):
        return []
    seen = {"procedure": ruling["procedure"], "steps": steps_seen(ruling["steps"], side)}
    return list(_possible_marks(seen, game)["stand_ins"])


def _possible_marks(report: Json, game: Game) -> Json:
    """All that the ruling might have read, since what it did read may follow from a secret."""
    name = report["procedure"].partition(".")[0]
    cited = [report["procedure"], *(step["rule"] for step in report["steps"])]
    shared = [other.id for other in rules_file(name).rules.values() if not other.example]
    rules = dict.fromkeys([*shared, *cited])
    return {
        "stand_ins": [
            {"rule": rule_id, "path": f"{rule_id}.{path}", "label": label}
            for rule_id in rules
            for path, label in game.rules.stand_ins(rule_id).items()
        ],
        "house_rules": [
            {
                "rule": rule_id,
                "path": own.full_path,
                "label": json.dumps(own.value, ensure_ascii=False),
            }
            for rule_id in rules
            for own in game.rules.changes_to(rule_id)
        ],
    }
