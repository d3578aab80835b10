"""nap from Python. These names, and nothing else in the package, are promised to stay.

>>> adjudicate("avoid-battle", facts={"terrain": "hills", "command": 6}, dice=[4]).outcome["result"]
'escaped'
>>> odds("2d6").chance(7)
Fraction(1, 6)
"""

import os
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypedDict, Unpack

from attrs import frozen

from nap_cli.errors import DiceError, FactError, FileError, NapError, Refusal, TooCostly, UsageError
from nap_cli.games import procedure_rules
from nap_cli.session.batch import Batch
from nap_cli.session.session import Session

__all__ = [
    "DiceError",
    "Estimate",
    "FactError",
    "FileError",
    "NapError",
    "Odds",
    "Refusal",
    "Roll",
    "Ruling",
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
    outcomes: tuple[tuple[Any, Fraction], ...]
    report: dict[str, Any]

    def chance(self, outcome: object) -> Fraction:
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
    outcomes: tuple[Estimate, ...]
    runs: int
    report: dict[str, Any]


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


def odds(what: str, *names: str, by: str | None = None, **situation: Unpack[Situation]) -> Odds:
    """The exact odds of a procedure or a dice expression."""
    report = _answer(_subject(what, names) | {"odds": True, "by": by}, situation)
    return Odds(tuple((row["outcome"], _fraction(row["p"])) for row in report["odds"]), report)


def simulate(
    what: str,
    *names: str,
    runs: int = 10_000,
    seed: int | None = None,
    by: str | None = None,
    jobs: int = 1,
    **situation: Unpack[Situation],
) -> Simulation:
    asked = {"runs": runs, "seed": seed, "by": by, "jobs": jobs}
    report = _answer(_subject(what, names) | asked, situation)
    rows = report["odds"]
    estimates = (Estimate(r["outcome"], r["probability"], r["low"], r["high"]) for r in rows)
    return Simulation(tuple(estimates), report["runs"], report)


def _subject(what: str, names: Sequence[str]) -> dict[str, Any]:
    """A procedure's name is words alone, which a dice expression never is."""
    if re.fullmatch(r"(?![dwk]av)[a-z]{4}[a-z _.-]*", what.strip(), re.IGNORECASE):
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
