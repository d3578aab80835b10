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
from random import Random
from typing import Any, TypedDict, Unpack

from attrs import frozen

from nap_cli.documents.read.text import home_path
from nap_cli.engine.dice_source import UntrackedDice, randomness
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import GameResult as Result
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.typed_orders import read_order
from nap_cli.errors import DiceError, FactError, FileError, NapError, Refusal, TooCostly, UsageError
from nap_cli.gamefile.led import position_of
from nap_cli.games import procedure_rules
from nap_cli.session.batch import Batch
from nap_cli.session.session import Session

__all__ = [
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


class Game:
    """A led game in memory. It is immutable, and its file is never touched.

    The caller gives every side's orders. Under fog, `orders` follows from `side`'s view alone.
    """

    __slots__ = ("_position",)

    def __init__(self, position: Position) -> None:
        self._position = position

    @classmethod
    def open(cls, file: str | os.PathLike[str]) -> "Game":
        """The game in a file, which begins to be led if it is not yet. Opening it rolls nothing."""
        return cls(position_of(Session(home_path(os.fspath(file))).game()).settled_without_dice())

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self._position.sides)

    @property
    def side(self) -> str | None:
        """The side that must decide, or None once the game is over."""
        return None if self.result else self._position.side

    @property
    def prompt(self) -> str | None:
        decision = self._position.decision
        return decision.prompt if decision else None

    @property
    def orders(self) -> list[str]:
        """The legal orders. A big one comes in steps, each of which is listed as an order."""
        decision = self._position.decision
        return [option.text for option in decision.options] if decision else []

    @property
    def result(self) -> Result | None:
        return self._position.result

    def after(self, order: str, rng: Random | None = None) -> "Game":
        """The game after an order, with its dice and cards from `rng`, or else from the system."""
        position, options = read_order(self._position, order)
        dice = UntrackedDice(rng.random if rng else randomness(None))
        return Game(position.take(options, Runner(dice)) if options else position)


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
    seats: Mapping[str, str] | None = None,
    **situation: Unpack[Situation],
) -> Simulation:
    """Play a procedure, a dice expression or the whole `"game"` many times."""
    asked = {"runs": runs, "seed": seed, "by": by, "jobs": jobs, "seats": seats}
    report = _answer(_subject(what, names) | asked, situation)
    rows = report["odds"]
    estimates = (Estimate(r["outcome"], r["probability"], r["low"], r["high"]) for r in rows)
    return Simulation(tuple(estimates), report["runs"], report)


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
