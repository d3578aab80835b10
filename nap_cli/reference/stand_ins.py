"""Every stand-in as a house-rule file, to fill in from the printed game."""

from collections.abc import Iterator, Sequence
from typing import Any

from nap_cli.documents.emit import dump
from nap_cli.rulebook.house_rules import FORMAT
from nap_cli.rulebook.rule import Rule
from nap_cli.rulebook.rulebook import Rulebook

_HEADER = f"""\
# nap's stand-ins: numbers that its sources leave out. Type over each with the one in your box.
# Use the file with --house-rules FILE or $NAP_HOUSE_RULES. Whatever it holds is no longer called
# a stand-in, so delete any entry that you have not checked.
format: {FORMAT}
"""


def stand_in_overlay(rules: Sequence[Rule], rulebook: Rulebook) -> dict[str, Any]:
    return {path: value for path, value, _ in _stand_ins(rules, rulebook)}


def stand_in_file(rules: Sequence[Rule], rulebook: Rulebook) -> str:
    entries = (
        f"\n# {label[0].upper()}{label[1:]}\n{dump({path: value})}"
        for path, value, label in _stand_ins(rules, rulebook)
    )
    return _HEADER + "".join(entries)


def _stand_ins(rules: Sequence[Rule], rulebook: Rulebook) -> Iterator[tuple[str, Any, str]]:
    for rule in rules:
        for path, label in rulebook.stand_ins(rule.id).items():
            value: Any = rulebook.numbers(rule.id)
            for key in path.split("."):
                value = value[int(key) if isinstance(value, list) else key]
            yield f"{rule.id}.{path}", value, " ".join(label.split())
