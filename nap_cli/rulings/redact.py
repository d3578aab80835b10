"""Reports and journal entries as one side may read them.

Only fields that are named here get through, so a field that reports gain later is secret.
"""

import json
from typing import Any

from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import seen_changes, seen_in_words, view_of_ruleset
from nap_cli.records.dump import Json
from nap_cli.rulebook.catalog import rules_file
from nap_cli.rulings.context import typed_in
from nap_cli.rulings.run import summary

_HEADING = ("n", "kind", "time", "nap", "target", "undone", "as", "reveals")
_RULING = ("procedure", "title", "saved", "dry_run", "undone_dice")
# Plain rolls and the players' own tables read nothing secret, and are made in the open.
_ROLL = (
    "summary",
    "title",
    "label",
    "expression",
    "terms",
    "total",
    "totals",
    "table",
    "outcome",
    "saved",
)
_ROLL_DETAIL = ("dice", "steps", "facts", "given", "assumed", "warnings", "undone_dice")
_AUTHORS = ("command", "note")
_PRIVATE_LISTS = ("steps", "dice", "cards", "choices", "not_applied")
_VAGUE = {
    "snapshot": "The journal starts",
    "edit": "Edited by hand",
    "set": "A value was corrected",
    "abandoned": "A ruling was left unfinished",
    "ruling": "A ruling from flags, which left the game as it was",
    "undo": "Undid #{target}",
    "redo": "Redid #{target}",
}


def redacted(report: Json, side: str, before: Game, after: Game) -> Json:
    """A ruling that was made on the master game."""
    shown = _only(report, *_RULING)
    shown |= {key: _visible(report[key], side) for key in _PRIVATE_LISTS if key in report}
    shown["steps"] = _adding_up(report["steps"], side)
    shown["outcome"] = _open_outcome(report)
    shown["changes"] = seen_changes(before, after, side)
    shown["in_words"] = seen_in_words(before, after, side)
    shown |= _marks(shown, before)
    shown["warnings"] = ["A flag contradicted the game."] if report.get("what_if") else []
    if report.get("overruled"):
        shown["overruled"] = ["a refusal by the rules."]
    return shown


def redacted_entry(entry: Json, side: str, before: Game | None, after: Game | None) -> Json:
    """The games are None where they cannot be viewed."""
    is_own = entry.get("as") == side
    if is_own and not entry.get("saved"):  # all of it came from the side's own flags
        return dict(entry)
    shown = _only(entry, *_HEADING, *(_AUTHORS if is_own else ()))
    shown |= {"typed": typed_in(entry), "seeded": "seed" in entry}
    if entry["kind"] in ("roll", "table"):
        return shown | _only(entry, *_ROLL, *_ROLL_DETAIL)
    if entry["kind"] == "ruling" and entry.get("saved") and before and after:
        shown |= redacted(entry, side, before, after)
        return shown | {"summary": summary(shown)}
    vague = _VAGUE.get(entry["kind"], "The game was changed")
    if entry["kind"] == "ruling" and entry.get("saved"):
        vague = "A ruling changed the game"
    return shown | {
        "summary": vague.replace("{target}", str(entry.get("target"))),
        "changes": seen_changes(before, after, side) if before and after else [],
        "in_words": seen_in_words(before, after, side, by_rule=False) if before and after else [],
    }


def _only(report: Json, *keys: str) -> Json:
    return {key: report[key] for key in keys if key in report}


def _visible(parts: list[Json], side: str) -> list[Json]:
    return [part for part in parts if side in part.get("seen_by", [side])]


def _adding_up(steps: list[Json], side: str) -> list[Json]:
    """The steps that a side may see, and a line for the secret part of any total that it sees."""
    seen, hidden = [], 0
    for step in steps:
        if side not in step.get("seen_by", [side]):
            hidden += step["value"] if step["kind"] == "modifier" else 0
            continue
        if step["kind"] == "total" and hidden:
            marks = _only(step, "rule", "depth", "detail")
            seen.append(marks | {"kind": "modifier", "label": "Secret modifiers", "value": hidden})
        hidden = 0 if step["kind"] in ("total", "heading") else hidden
        seen.append(step)
    return seen


def _open_outcome(report: Json) -> Json:
    view = view_of_ruleset(report["procedure"].partition(".")[0])
    shown: Json = {}
    for path in view.open_outcomes.get(report["procedure"], ()) if view else ():
        *groups, key = path.split(".")
        source: Any = report["outcome"] or {}
        target = shown
        for group in groups:
            source, target = source.get(group) or {}, target.setdefault(group, {})
        target[key] = source.get(key)
    return shown


def _marks(report: Json, game: Game) -> Json:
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
