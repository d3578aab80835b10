"""Requests as plain data, one reply for each."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import define

from nap_cli.engine.house_rules import HouseRule, read_house_rules
from nap_cli.engine.plain import Json
from nap_cli.engine.reading import Invalid, read
from nap_cli.engine.shapes import EMPTY
from nap_cli.errors import NapError, UsageError
from nap_cli.rules import procedure
from nap_cli.umpire.checking import load_house_rules
from nap_cli.umpire.desk import Desk
from nap_cli.umpire.forecast import odds_of
from nap_cli.umpire.request import Request
from nap_cli.umpire.ruling import Setting, rule_on
from nap_cli.umpire.views import discreet

ORACLES = ("roll", "table")


@define
class Line:
    do: str
    id: Any = None
    game: str | None = None
    names: Any = ()
    facts: Any = EMPTY
    choices: Any = EMPTY
    dice: tuple[Any, ...] | None = None
    cards: tuple[tuple[str, ...], ...] | None = None
    seed: int | None = None
    modifiers: Any = ()
    house_rules: Any = None
    as_: str | None = None
    note: str | None = None
    why: bool = False
    dry_run: bool = False
    auto: bool = False
    force: bool = False
    write: bool = False
    reroll: bool = False
    odds: bool = False
    by: str | None = None


class Batch:
    def __init__(self, desk: Desk, write: bool, house_rules: Sequence[HouseRule] = ()) -> None:
        self.desk, self.write, self.house_rules = desk, write, house_rules
        self.failed = False

    def reply(self, data: object, line: int) -> Json:
        echo = {"id": data["id"]} if isinstance(data, dict) and "id" in data else {}
        try:
            if isinstance(data, NapError):
                raise data
            return echo | self.answer(data)
        except NapError as error:
            self.failed = True
            told = discreet(error) if isinstance(data, dict) and data.get("as") else error
            return echo | {"error": {"kind": told.kind, "message": str(told), "line": line}}

    def answer(self, data: object) -> Json:
        try:
            line: Line = read(Line, data)
        except Invalid as invalid:
            raise UsageError(f"Bad request: {invalid}") from None
        desk = Desk(Path(line.game)) if line.game else self.desk
        request = self._request(line)
        if line.odds:
            return odds_of(request, desk.game_if_any(), line.by)
        if not self.write:
            return rule_on(request, Setting(desk.game_if_any())).report
        request = request._replace(command=f"nap batch: {json.dumps(data)}")
        return desk.act(lambda setting: rule_on(request, setting), save=not line.dry_run)

    def _request(self, line: Line) -> Request:
        if not isinstance(line.facts, Mapping) or not isinstance(line.choices, Mapping):
            raise UsageError("Bad request: facts and choices must be mappings.")
        return Request(
            procedure(line.do),
            names=_words(line.names, "names"),
            facts=line.facts,
            choices={k.replace("-", "_"): _words(v, "choices") for k, v in line.choices.items()},
            dice=line.dice,
            cards=line.cards,
            seed=line.seed,
            modifiers=_words(line.modifiers, "modifiers"),
            house_rules=[*self.house_rules, *_house_rules(line.house_rules)],
            side=line.as_,
            note=line.note,
            why=line.why,
            dry_run=line.dry_run,
            auto=line.auto,
            force=line.force,
            write=line.write,
            reroll=line.reroll,
        )


def _words(value: object, key: str) -> Sequence[str]:
    """One word or a list. A name may hold a comma, so nothing is split."""
    try:
        words = value if isinstance(value, list | tuple) else [value]
        return read(tuple[str, ...], words) if words else ()
    except Invalid as invalid:
        raise UsageError(f"Bad request: {key}: {invalid.problems[0].message}") from None


def _house_rules(value: object) -> list[HouseRule]:
    if isinstance(value, str):
        return load_house_rules(Path(value))
    found, problems = read_house_rules(value, lambda path: "house_rules")
    if problems:
        raise UsageError("\n".join(f"house_rules.{problem}" for problem in problems))
    return found
