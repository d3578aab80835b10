"""A game's own house rules: written in it, or in a file in its folder or below."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from nap_cli.documents.read.nodes import Document
from nap_cli.errors import FileError
from nap_cli.gamefile.house_rule_files import (
    house_rules_in,
    load_house_rules,
    rests_on_a_file,
    written_out,
)
from nap_cli.records.load import Problem
from nap_cli.rulebook.house_rules import PROCEDURES, TABLES, HouseRule, Origin
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import key_like, slug


class GamesHouseRules(NamedTuple):
    rules: list[HouseRule]
    tables: Mapping[str, Any]  # under the game's own key
    problems: list[Problem]
    from_files: Sequence[HouseRule] = ()  # those among them that other files gave
    is_unread: bool = False  # their file is not to be had


def games_house_rules(
    document: Document, from_files: Sequence[HouseRule] | None = None
) -> GamesHouseRules:
    """With `from_files`, no other file is read. Raises for a fault in another file."""
    data = document.data if isinstance(document.data, dict) else {}
    key, tables = key_like("house_rules", data) or "", data.get(key_like("tables", data))
    written, tables = data.get(key), tables if isinstance(tables, dict) else {}
    own, problems = house_rules_in(document, None if isinstance(written, str) else written, (key,))
    if from_files is None and isinstance(written, str):
        from nap_cli.charts.lookup import file_beside

        try:
            path, _ = file_beside(document.source, written, "a mapping", (".yaml", ".yml", ".json"))
        except ValueError as fault:
            return GamesHouseRules([], tables, [Problem((key,), str(fault))], is_unread=True)
        filed = load_house_rules(path)
        from_files = [*filed, *_read_out(filed, tables, document.source)]
    elif from_files is None:
        from_files = _read_out(own, tables, document.source) if own else ()
    replaced = {one.full_path for one in from_files}
    rules = [*(one for one in own if one.full_path not in replaced), *from_files]
    return GamesHouseRules(rules, tables, problems, from_files)


def _read_out(own: list[HouseRule], tables: Mapping[str, Any], source: str) -> list[HouseRule]:
    """The charts and decks that these rules use, where those are files."""
    rules = Rulebook(own, tables, source)
    found = [written_out(one, rules) for one in own if one.rule != TABLES and rests_on_a_file(one)]
    steps = slug(repr([one.value for one in own if one.rule == PROCEDURES]))
    for name, table in rules.tables.items():
        if isinstance(table, str) and slug(name) in steps:
            with suppress(FileError):  # told with the club's faults, if a step does look it up
                found.append(written_out(HouseRule(TABLES, (name,), table, Origin(source)), rules))
    return found
