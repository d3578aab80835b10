"""nap from Python. These names, and nothing else in the package, are promised to stay.

>>> adjudicate("avoid-battle", facts={"terrain": "hills", "command": 6}, dice=[4]).outcome["result"]
'escaped'
>>> odds("2d6").chance(7)
Fraction(1, 6)
"""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Integral
from typing import Any, TypedDict, Unpack

from attrs import field, frozen

from nap_cli.analysis.vary import MOST_CASES
from nap_cli.api.game import Advice, Game, Seat
from nap_cli.api.seats import own_player, own_players
from nap_cli.engine.play.progress import GameResult as Result
from nap_cli.errors import (
    DiceError,
    FactError,
    FileError,
    NapError,
    Refusal,
    SeatError,
    TooCostly,
    UsageError,
)
from nap_cli.games import procedure_rules
from nap_cli.session.batch import Batch
from nap_cli.session.session import Session

__all__ = [
    "Advice",
    "DiceError",
    "Estimate",
    "FactError",
    "FileError",
    "Game",
    "NapError",
    "Odds",
    "Refusal",
    "Result",
    "Roll",
    "Ruling",
    "Seat",
    "SeatError",
    "Simulation",
    "Situation",
    "TooCostly",
    "UsageError",
    "adjudicate",
    "odds",
    "procedures",
    "roll",
    "simulate",
]


class Situation(TypedDict, total=False):
    """The keywords that rulings, odds and simulations share. They mean what they do in a batch."""

    facts: Mapping[str, object]
    game: str | os.PathLike[str]
    choices: Mapping[str, str | Sequence[str]]
    modifiers: Sequence[str]
    apply: Sequence[str]
    house_rules: Mapping[str, object] | str | os.PathLike[str]
    force: bool


@frozen
class Ruling:
    outcome: dict[str, Any]
    dice: tuple[int, ...]
    saved: bool
    report: dict[str, Any]  # all that --json gives


@frozen
class Roll:
    total: int
    dice: tuple[int, ...]
    report: dict[str, Any]


@frozen
class Odds:
    """With `vary` it has no outcomes of its own, and `sweep` has the odds of each case."""

    outcomes: tuple[tuple[Any, Fraction], ...]
    report: dict[str, Any]
    sweep: tuple["Odds", ...] = ()
    values: dict[str, Any] = field(factory=dict)  # in a case of a sweep, those that were varied

    def chance(self, outcome: object) -> Fraction:
        _check_one_case(self.report)
        return next((p for possible, p in self.outcomes if possible == outcome), Fraction(0))


@frozen
class Estimate:
    """A share of the runs, with its 95% interval."""

    outcome: Any
    probability: float
    low: float
    high: float


@frozen
class Simulation:
    """With `vary` it has no outcomes of its own, and `sweep` has a simulation of each case."""

    outcomes: tuple[Estimate, ...]
    runs: int
    report: dict[str, Any]
    sweep: tuple["Simulation", ...] = ()
    values: dict[str, Any] = field(factory=dict)

    def chance(self, outcome: object) -> float:
        _check_one_case(self.report)
        return next((one.probability for one in self.outcomes if one.outcome == outcome), 0.0)


def procedures() -> list[str]:
    return [rule.id for rule in procedure_rules()]


def adjudicate(
    procedure: str,
    *names: str,
    dice: Sequence[int] | None = None,
    cards: Sequence[Sequence[str]] | None = None,
    seed: int | None = None,
    note: str | None = None,
    save: bool = False,
    **situation: Unpack[Situation],
) -> Ruling:
    """Rules one procedure. The game changes, and is journalled, only with `save`."""
    request = {
        "do": procedure,
        "names": names,
        "dice": dice and list(dice),
        "cards": cards,
        "seed": seed,
    }
    report = _answer(request | {"note": note}, situation, save)
    return Ruling(report.get("outcome", {}), _faces(report), report["saved"], report)


def roll(expression: str, *, dice: Sequence[int] | None = None, seed: int | None = None) -> Roll:
    report = _answer(
        {"do": "roll", "expression": expression, "dice": dice and list(dice), "seed": seed}, {}
    )
    return Roll(report["total"], _faces(report), report)


def odds(
    what: str,
    *names: str,
    by: str | None = None,
    vary: Mapping[str, Iterable[object]] | None = None,
    **situation: Unpack[Situation],
) -> Odds:
    """The exact odds of a procedure or a dice expression."""
    asked = {"odds": True, "by": by, "vary": _varied(vary)}
    return _odds(_answer(_subject(what, names) | asked, situation))


def simulate(
    what: str,
    *names: str,
    runs: int = 10_000,
    seed: int | None = None,
    by: str | None = None,
    jobs: int = 1,
    seats: Mapping[str, str | Seat] | None = None,
    vary: Mapping[str, Iterable[object]] | None = None,
    **situation: Unpack[Situation],
) -> Simulation:
    """Play a procedure, a dice expression or the whole `"game"` many times."""
    asked = {"runs": runs, "seed": seed, "by": by, "jobs": jobs, "vary": _varied(vary)}
    players = {"seats": None if seats is None else own_players(seats, Game)}
    return _simulation(_answer(_subject(what, names) | asked | players, situation))


def _varied(vary: Mapping[str, Iterable[object]] | None) -> dict[str, object] | None:
    """Text is read as `--vary` reads it. A function is a value for `seat.SIDE`."""
    if vary is None:
        return None
    if not isinstance(vary, Mapping) or not all(isinstance(v, Iterable) for v in vary.values()):
        raise UsageError('vary must map each name to its values, such as {"command": [3, 6]}.')
    return {
        name: values
        if isinstance(values, str | range)
        else [_value(name, one) for one in islice(values, MOST_CASES + 1)]
        for name, values in vary.items()
    }


def _value(name: str, value: object) -> object:
    if name.startswith("seat."):
        return own_player(value, Game)
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _odds(report: dict[str, Any]) -> Odds:
    outcomes = tuple((row["outcome"], _fraction(row["p"])) for row in report.get("odds", ()))
    sweep = tuple(map(_odds, report.get("sweep", ())))
    return Odds(outcomes, report, sweep, report.get("values", {}))


def _simulation(report: dict[str, Any]) -> Simulation:
    rows = report.get("odds", ())
    estimates = tuple(Estimate(r["outcome"], r["probability"], r["low"], r["high"]) for r in rows)
    sweep = tuple(map(_simulation, report.get("sweep", ())))
    return Simulation(estimates, report.get("runs", 0), report, sweep, report.get("values", {}))


def _check_one_case(report: Mapping[str, Any]) -> None:
    """A chance of nought would be a wrong answer."""
    if "sweep" in report:
        raise UsageError("A sweep has a chance for each case. Ask each of those in its .sweep.")
    if "refused" in report:
        raise Refusal(report["refused"])


def _subject(what: str, names: Sequence[str]) -> dict[str, Any]:
    """A procedure's name is words alone, as is `game`, which a dice expression never is."""
    if what == "game" and not names:
        return {"do": what}
    if re.fullmatch(r"(?![dwk]av)[a-z]{4}[a-z _.-]*|club[. ].+", what.strip(), re.IGNORECASE):
        return {"do": what, "names": names}
    return {"do": "roll", "expression": what, "names": names}


def _answer(request: Mapping[str, Any], situation: Situation, save: bool = False) -> dict[str, Any]:
    given = {
        key: os.fspath(value) if isinstance(value, os.PathLike) else value
        for key, value in {**request, **situation}.items()
        if value is not None
    }
    if save and "game" not in given:
        raise UsageError("There is nothing to save without a game.")
    return Batch(Session(), write=save).answer(given)


def _faces(report: Mapping[str, Any]) -> tuple[int, ...]:
    return tuple(die["value"] for die in report["dice"])


def _fraction(text: str) -> Fraction:
    """By way of Decimal, since `int` refuses to read very many digits."""
    numerator, _, denominator = text.partition("/")
    return Fraction(int(Decimal(numerator)), int(Decimal(denominator or 1)))
