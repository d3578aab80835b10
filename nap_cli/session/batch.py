"""Requests as plain data, one reply for each."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import starmap
from typing import Annotated, Any

from attrs import define

from nap_cli.analysis.exact_odds import odds_of
from nap_cli.documents.read.jsonl import Unreadable
from nap_cli.documents.read.text import home_path, read_bytes
from nap_cli.engine.modifiers import with_applied
from nap_cli.engine.procedure import Procedure
from nap_cli.errors import FileError, NapError, UsageError
from nap_cli.gamefile.house_rule_files import load_house_rules, with_files_read
from nap_cli.gamefile.in_force import is_clubs, procedure_in
from nap_cli.games import procedure
from nap_cli.records.annotations import EMPTY
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import Invalid, read
from nap_cli.records.scalars import any_whole_number
from nap_cli.rulebook.house_rules import HouseRule, Origin, read_house_rules
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import (
    NEXT_ORDER,
    GameRequest,
    Request,
    RollRequest,
    Studied,
    Subject,
    TableRequest,
    seating,
)
from nap_cli.session.run_request import run_request
from nap_cli.session.session import Session
from nap_cli.session.viewer import as_heard
from nap_cli.text.english import listed
from nap_cli.text.matching import slug

ORACLES = ("roll", "table")
# The requests on a whole game, and the keys that each takes.
WHOLE_GAMES = {
    "orders": "",
    "play": "order sheet seats dice cards seed note why dry-run auto reroll",
    "advise": "effort seed",
    "game": "seats seed runs precision jobs by vary compare",
}


@define
class Line:
    do: Annotated[str, "A procedure's id, or roll, table, orders, play, advise or game"]
    id: Annotated[Any, "Echoed in the reply"] = None
    game: Annotated[str | None, "The game's file"] = None
    names: Annotated[Any, "Things in the game, or a table's name"] = ()
    facts: Any = EMPTY
    choices: Annotated[Any, "Each choice, or name given by flag, with its answer"] = EMPTY
    expression: Annotated[str | None, "The dice of a roll"] = None
    label: Annotated[str | None, "What a roll is for"] = None
    dice: tuple[Any, ...] | None = None
    cards: Annotated[tuple[tuple[str, ...], ...] | None, "A list for each draw"] = None
    seed: Annotated[Any, "A whole number"] = None
    modifiers: Annotated[Any, 'Such as ["+1 fog"]'] = ()
    apply: Annotated[Any, "Named modifiers of the house rules"] = ()
    roll: Annotated[str | None, "A table's dice, if it does not name them"] = None
    times: Annotated[int | None, "How often to make a roll"] = None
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
    precision: Annotated[float | None, "Stop simulating within these points"] = None
    jobs: int = 1
    by: str | None = None
    vary: Annotated[Any, 'Such as {"command": "1..12"}'] = ()
    compare: Annotated[Any, "House rules to compare with"] = None
    order: Annotated[str | None, "An order of a led game, or its number"] = None
    sheet: Annotated[str | None, "The text of an order sheet to hand in"] = None
    seats: Annotated[Any, 'Such as {"allies": "doctrine"}'] = ()
    effort: Annotated[int | None, "The playouts for advice"] = None


class Batch:
    def __init__(
        self,
        session: Session,
        write: bool,
        house_rules: Sequence[HouseRule] = (),
        brief: bool = False,
    ) -> None:
        self.session, self.write, self.house_rules = session, write, house_rules
        self.failed, self.brief = False, brief
        self._last_rules: tuple[object, Sequence[HouseRule]] = None, ()
        self.before_long_work: Callable[[], object] = lambda: None
        self._bare = None if session.path or session.piped else Context()

    def reply(self, data: object, line: int) -> Json:
        echo = {"id": data["id"]} if isinstance(data, dict) and "id" in data else {}
        try:
            if isinstance(data, Unreadable):
                echo = data.echo
                raise data
            return echo | (_briefly(self.answer(data)) if self.brief else self.answer(data))
        except NapError as error:
            self.failed = True
            return echo | {"error": {"kind": error.kind, "message": str(error), "line": line}}

    def answer(self, data: object) -> Json:
        line = _read_line(data)
        session = Session(home_path(line.game)) if line.game else self.session
        try:
            return self._answer(line, session, data)
        except FileError as error:
            raise as_heard(error, session, line.as_) from None

    def _answer(self, line: Line, session: Session, data: object) -> Json:
        session.overlay = self._own_rules(line) if line.house_rules else self.house_rules
        do, bare = line.do.lower(), None if line.game or self.write else self._bare
        wants_chances = line.odds or line.runs is not None or line.precision
        if wants_chances or not bare:
            self.before_long_work()
        if do in WHOLE_GAMES:
            return self._whole_game(line, session, data)
        if line.order is not None or line.sheet is not None or line.seats or line.effort:
            raise UsageError(
                'Bad request: order, sheet, seats and effort belong to "do": "play" or the like.'
            )
        if not _is_mapping(line.facts) or not _is_mapping(line.choices):
            raise UsageError("Bad request: facts and choices must be mappings.")
        subject = _oracle(line, session.overlay) if do in ORACLES else self._request(line, session)
        if wants_chances:
            return _chances(line, subject, session)
        if line.by or line.vary or line.compare:
            raise UsageError('Bad request: by, vary and compare need "odds": true, or runs.')
        if not self.write:
            return run_request(subject, bare or Context(session.game_if_any())).report
        subject = subject._replace(command=_command(data))
        return session.act(partial(run_request, subject), save=not line.dry_run)

    def _whole_game(self, line: Line, session: Session, data: object) -> Json:
        from nap_cli.analysis.advice import advice_for
        from nap_cli.gamefile.led import position_of
        from nap_cli.session.play.orders import asker, orders_of

        do, own_rules = line.do.lower(), session.overlay
        _check_keys(do, data)
        seats: Any = line.seats  # only Python can give a player that is not text
        seats = [*starmap(seating, seats.items())] if _is_mapping(seats) else _words(seats, "seats")
        if do == "game":
            return _chances(
                line, GameRequest(seats, own_rules, side=line.as_, seed=line.seed), session
            )
        if do == "play":
            request = self._request(line, session)
            request = request._replace(
                order=line.order, sheet=line.sheet, seats=seats, command=_command(data)
            )
            played = session.act(
                partial(run_request, request), save=self.write and not line.dry_run
            )
            self.failed |= "error" in played  # some orders of several were not given
            return played
        game = session.game()
        if do == "orders":
            return orders_of(game, game.rules.overlaid(own_rules), line.as_)
        position = position_of(game, game.rules.overlaid(own_rules))
        return advice_for(position, asker(game, line.as_), line.effort, line.seed)

    def _own_rules(self, line: Line) -> Sequence[HouseRule]:
        """Line after line may bring the same ones, which are read again only if they change."""
        written = line.house_rules
        version = read_bytes(home_path(written)) if isinstance(written, str) else None
        if self._last_rules[0] != (key := (repr(written), version)):
            self._last_rules = key, [*self.house_rules, *_house_rules(written, "house_rules")]
        return self._last_rules[1]

    def _request(self, line: Line, session: Session) -> Request:
        found = NEXT_ORDER if line.do.lower() == "play" else procedure_for(line.do, session)
        if line.expression or line.label:
            raise UsageError('Bad request: expression and label belong to "do": "roll".')
        modifiers: Sequence[str] = ()
        if line.modifiers or line.apply:
            modifiers = with_applied(
                _words(line.modifiers, "modifiers"), _words(line.apply, "apply")
            )
        choices = line.choices and {
            str(name).replace("-", "_"): _words(answers, "choices")
            for name, answers in line.choices.items()
        }
        return Request(
            found,
            _words(_joined(line.names) if line.names else (), "names"),
            line.facts,
            choices,
            line.dice,
            line.cards,
            line.seed,
            modifiers,
            session.overlay,
            line.as_,
            line.note,
            line.why,
            line.dry_run,
            line.auto,
            line.force,
            line.write,
            line.reroll,
            "",
            self.brief,
        )


def _briefly(report: Json) -> Json:
    """Its outcome, and any stand-ins. A roll's outcome is its total."""
    if "outcome" in report:
        kept = {"outcome": report["outcome"]}
    elif "total" in report:
        kept = {"outcome": report.get("totals", report["total"])}
    else:
        return report
    return kept | {"stand_ins": report["stand_ins"]} if report.get("stand_ins") else kept


def _read_line(data: object) -> Line:
    try:
        line: Line = read(Line, data)
    except Invalid as invalid:
        raise UsageError(f"Bad request: {invalid}") from None
    try:
        line.seed = None if line.seed is None else any_whole_number(line.seed)
    except ValueError as fault:
        raise UsageError(f"Bad request: seed: {fault}") from None
    return line


def procedure_for(name: str, session: Session) -> Procedure[Any, Any]:
    if is_clubs(name):
        return procedure_in(session.rules(), name)
    try:
        return procedure(name)
    except UsageError:
        if (game := session.game_if_any()) and (own := game.procedure_called(name)):
            return procedure_in(session.rules(), own)
        raise


def _command(data: object) -> str:
    return f"nap batch {json.dumps(saved(data), ensure_ascii=False)}"


def _check_keys(do: str, data: Any) -> None:
    """A key that means nothing to a request on a whole game is an error, never ignored."""
    known = {"do", "id", "game", "house-rules", "as", *WHOLE_GAMES[do].split()}
    if odd := [key for key in data if slug(str(key)) not in known]:
        raise UsageError(f'Bad request: "do": "{do}" takes no {listed(odd, "or")}.')


def _oracle(line: Line, house_rules: Sequence[HouseRule]) -> Subject:
    shared: Json = {"dice": line.dice, "seed": line.seed, "note": line.note}
    shared |= {"dry_run": line.dry_run, "reroll": line.reroll}
    if line.cards or line.choices:
        raise UsageError(f"Bad request: a {line.do} takes no cards or choices.")
    names, modifiers = _words(line.names, "names"), _words(line.modifiers, "modifiers")
    if line.do.lower() == "table":
        if len(names) != 1 or line.expression:
            raise UsageError('Bad request: a table needs its name alone, as "names": ["weather"].')
        facts = {**line.facts, "apply": line.apply} if line.apply else line.facts
        request = TableRequest(names[0], facts, modifiers, why=line.why, **shared)
        return request._replace(roll=line.roll, house_rules=house_rules)
    if line.expression is None or line.facts or names or modifiers:
        raise UsageError(
            "Bad request: a roll needs an expression, and no facts, names or modifiers."
        )
    return RollRequest(line.expression, label=line.label, times=line.times, **shared)


def _chances(line: Line, subject: Studied, session: Session) -> Json:
    if line.dice or line.cards:
        raise UsageError("Bad request: odds and simulations take no dice or cards.")
    compare = None if line.compare is None else _house_rules(line.compare, "compare")
    vary = line.vary if _is_mapping(line.vary) else _words(line.vary, "vary")
    if line.runs is None and not line.precision and not isinstance(subject, GameRequest):
        return odds_of(subject, session.game_if_any(), line.by, vary, compare)
    from nap_cli.analysis.simulate import simulate

    play = partial(simulate, subject, session.game_if_any(), line.by, vary, compare)
    return play(runs=line.runs, precision=line.precision, jobs=line.jobs)


def _is_mapping(value: object) -> bool:
    return type(value) is dict or value is EMPTY or isinstance(value, Mapping)


def _joined(names: Any) -> object:
    """Several pieces in one position may be given as a list."""
    if not isinstance(names, list | tuple):
        return names
    return [",".join(map(str, one)) if isinstance(one, list | tuple) else one for one in names]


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
        return load_house_rules(home_path(value))
    found, problems = read_house_rules(value, Origin(key))
    if problems:
        raise UsageError("\n".join(str(p._replace(path=(key, *p.path))) for p in problems))
    return with_files_read(found, "")
