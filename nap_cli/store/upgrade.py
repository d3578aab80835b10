"""All that nap knows of what earlier releases stored. Everything else knows one format."""

import json
import re
from collections.abc import Iterable
from typing import Any

from nap_cli.documents.read.text import Encoding
from nap_cli.rulebook.catalog import rules_file
from nap_cli.text.matching import slug

# Up to 0.3 a game could be saved in these, which no mark tells. Each has its label for `decode`.
UNMARKED_ENCODINGS = {
    Encoding("cp1252", bom=False): "cp1252",
    Encoding("utf-16-le", bom=False): "utf-16le",
    Encoding("utf-16-be", bom=False): "utf-16be",
}
# What rolls and charts meant otherwise before 0.3.
_DICE_CORRECTIONS = {
    r"[dwk] ?666\b": "A d666 is three d6 read as digits.",
    r"r[^a-z]*\d ?r[^o]": "Rerolls in a row are one test.",
    r'"column": "': "Odds columns are read as ratios, and a part of a number names no column.",
    r'\{[^"{}]*d[^"{}]*\}': "Dice and tables in a result are rolled.",
}


def predates_seals(entry: dict[str, Any]) -> bool:
    return "seal" not in entry and str(entry.get("nap")).startswith(("0.1.", "0.2."))


def former_ruling_key(procedure_id: str, names: Iterable[object]) -> str:
    """The key under which 0.1 and 0.2 held a ruling's undone dice."""
    return " ".join([procedure_id, *sorted(slug(str(name)) for name in names if name)])


def former_chart_key(name: str) -> str:
    """The key under which 0.1 and 0.2 held a chart's undone dice."""
    return f"table {name}"


def corrections_since(entry: dict[str, Any], game_rulesets: Iterable[str]) -> list[str]:
    """What has been corrected, since the entry was written, in the rules that it used.

    A rule that is no procedure, such as the order of play, bears on every entry of its game.
    """
    try:
        written = _version(entry["nap"])
        if entry["kind"] in ("roll", "table"):
            dice = json.dumps([entry.get("expression"), entry.get("chart"), entry.get("facts")])
            corrections = _DICE_CORRECTIONS.items() if written < [0, 3] else ()
            return [told for form, told in corrections if re.search(form, dice, re.I)]
        rulings = entry.get("rulings", [entry])
        cited = {one["procedure"] for one in rulings}
        cited |= {step["rule"] for one in rulings for step in one["steps"]}
        return [
            rule.corrected.strip()
            for name in sorted({*game_rulesets, *(rule_id.partition(".")[0] for rule_id in cited)})
            for rule in rules_file(name).rules.values()
            if rule.corrected and (rule.id in cited or not rule.example)
            if written < _version(rule.corrected_in)
        ]
    except (KeyError, TypeError, AttributeError, ValueError, OSError):  # a damaged entry
        return []


def _version(text: str) -> list[int]:
    return [int(part) for part in text.split(".")]
