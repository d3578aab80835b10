"""Requests as plain data, one reply for each."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from attrs import define

from nap_cli.analysis.exact_odds import odds_of
from nap_cli.documents.read.jsonl import Unreadable
from nap_cli.errors import NapError, UsageError
from nap_cli.gamefile.check import load_house_rules
from nap_cli.gamefile.side_view import discreet
from nap_cli.games import procedure
from nap_cli.records.annotations import EMPTY
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import Invalid, read
from nap_cli.rulebook.house_rules import HouseRule, read_house_rules
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request, RollRequest, Subject, TableRequest
from nap_cli.session.run_request import run_request
from nap_cli.session.session import Session

ORACLES = ("roll", "table")


@define
class Line:
    do: Annotated[str, "A procedure's id, or roll or table"]
    id: Annotated[Any, "Echoed in the reply"] = None
    game: Annotated[str | None, "The game's file"] = None
    names: Annotated[Any, "Things in the game, or a table's name"] = ()
    facts: Any = EMPTY
    choices: Annotated[Any, "Each choice, or name given by flag, with its answer"] = EMPTY
    expression: Annotated[str | None, "The dice of a roll"] = None
    label: Annotated[str | None, "What a roll is for"] = None
    dice: tuple[Any, ...] | None = None
    cards: Annotated[tuple[tuple[str, ...], ...] | None, "A list for each draw"] = None
    seed: int | None = None
    modifiers: Annotated[Any, 'Such as ["+1 fog"]'] = ()
    house_rules: Annotated[Any, "An overlay, or its file"] = None
    as_: str | None = None
    note: str | None = None
    why: bool = False
    dry_run: bool = False
    auto: bool = False
    force: bool = False
    write: Annotated[bool, "Save though a fact contradicts the game"] = False
    reroll: bool = False
    odds: bool = False
    runs: Annotated[int | None, "Simulate this many times"] = None
    jobs: int = 1
    by: str | None = None
    vary: Annotated[Any, 'Such as {"command": "1..12"}'] = ()
    compare: Annotated[Any, "House rules to compare with"] = None


class Batch:
    def __init__(
        self, session: Session, write: bool, house_rules: Sequence[HouseRule] = ()
    ) -> None:
        self.session, self.write, self.house_rules = session, write, house_rules
        self.failed = False
        self._bare = None if session.path or session.piped else Context()

    def reply(self, data: object, line: int) -> Json:
        echo = {"id": data["id"]} if isinstance(data, dict) and "id" in data else {}
        try:
            if isinstance(data, Unreadable):
                echo = data.echo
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
        session = Session(Path(line.game)) if line.game else self.session
        subject = self._subject(line)
        if line.odds or line.runs is not None:
            return _chances(line, subject, session)
        if line.by or line.vary or line.compare:
            raise UsageError('Bad request: by, vary and compare need "odds": true, or runs.')
        if not self.write:
            bare = None if line.game else self._bare
            return run_request(subject, bare or Context(session.game_if_any())).report
        subject = subject._replace(
            command=f"nap batch {json.dumps(saved(data), ensure_ascii=False)}"
        )
        return session.act(lambda context: run_request(subject, context), save=not line.dry_run)

    def _subject(self, line: Line) -> Subject:
        if not _is_mapping(line.facts) or not _is_mapping(line.choices):
            raise UsageError("Bad request: facts and choices must be mappings.")
        if line.do.lower() in ORACLES:
            return _oracle(line)
        found = procedure(line.do)
        if line.expression or line.label:
            raise UsageError('Bad request: expression and label belong to "do": "roll".')
        choices = line.choices and {
            str(name).replace("-", "_"): _words(answers, "choices")
            for name, answers in line.choices.items()
        }
        own_rules = _house_rules(line.house_rules, "house_rules") if line.house_rules else None
        return Request(
            found,
            _words(line.names, "names"),
            line.facts,
            choices,
            line.dice,
            line.cards,
            line.seed,
            _words(line.modifiers, "modifiers"),
            [*self.house_rules, *own_rules] if own_rules else self.house_rules,
            line.as_,
            line.note,
            line.why,
            line.dry_run,
            line.auto,
            line.force,
            line.write,
            line.reroll,
        )


def _oracle(line: Line) -> Subject:
    shared: Json = {"dice": line.dice, "seed": line.seed, "note": line.note}
    shared |= {"dry_run": line.dry_run, "reroll": line.reroll}
    if line.cards or line.choices:
        raise UsageError(f"Bad request: a {line.do} takes no cards or choices.")
    names, modifiers = _words(line.names, "names"), _words(line.modifiers, "modifiers")
    if line.do.lower() == "table":
        if len(names) != 1 or line.expression:
            raise UsageError('Bad request: a table needs its name alone, as "names": ["weather"].')
        return TableRequest(names[0], facts=line.facts, modifiers=modifiers, why=line.why, **shared)
    if line.expression is None or line.facts or names or modifiers:
        raise UsageError(
            "Bad request: a roll needs an expression, and no facts, names or modifiers."
        )
    return RollRequest(line.expression, label=line.label, **shared)


def _chances(line: Line, subject: Subject, session: Session) -> Json:
    if line.dice or line.cards:
        raise UsageError("Bad request: odds and simulations take no dice or cards.")
    compare = None if line.compare is None else _house_rules(line.compare, "compare")
    vary = line.vary if _is_mapping(line.vary) else _words(line.vary, "vary")
    if line.runs is None:
        return odds_of(subject, session.game_if_any(), line.by, vary, compare)
    from nap_cli.analysis.simulate import simulate

    return simulate(
        subject, session.game_if_any(), line.by, vary, compare, runs=line.runs, jobs=line.jobs
    )


def _is_mapping(value: object) -> bool:
    return type(value) is dict or value is EMPTY or isinstance(value, Mapping)


def _words(value: object, key: str) -> Sequence[str]:
    """One word or a list. A name may hold a comma, so nothing is split."""
    if value == ():
        return ()
    try:
        return read(tuple[str, ...], value if isinstance(value, list | tuple) else [value])
    except Invalid as invalid:
        raise UsageError(f"Bad request: {key}: {invalid.problems[0].message}") from None


def _house_rules(value: object, key: str) -> list[HouseRule]:
    if isinstance(value, str):
        return load_house_rules(Path(value))
    found, problems = read_house_rules(value, lambda path: key)
    if problems:
        raise UsageError("\n".join(str(p._replace(path=(key, *p.path))) for p in problems))
    return found
