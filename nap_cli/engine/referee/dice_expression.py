"""A dice expression thrown through a referee, as part of a rule."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

from nap_cli.dice.die import TOTAL, Die, Reading
from nap_cli.dice.parser import parse
from nap_cli.dice.roll import total
from nap_cli.dice.syntax import DIGITS, Dice, Expression
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.exact_odds import OddsReferee, Unfollowed

A = TypeVar("A", bound=Hashable)


class _Thrower:
    def __init__(self, referee: Referee, label: str, in_order: bool) -> None:
        self.referee, self.label, self.in_order = referee, label, in_order

    def throw(
        self, die: Die, count: int, purpose: str = "", needs: Reading | None = None
    ) -> list[int]:
        if needs is TOTAL and not self.in_order:  # so that a player may call it
            return [self.referee.roll(die, count, "{}", self.label), *[0] * (count - 1)]
        if self.in_order:
            return [self.referee.roll(die, 1, "{}", self.label) for _ in range(count)]
        return list(self.referee.read_pool(die, count, lambda faces: faces, "{}", self.label))


def read_total(
    referee: Referee,
    expression: Expression,
    reading: Callable[[int], A],
    label: str = "",
    *words: object,
) -> A:
    """What the expression's total means, which must not be None."""
    root = expression.root
    has_digits = any(term.die.name in DIGITS for term in expression.terms)
    if isinstance(root, Dice) and not (
        root.modifiers or root.success or root.rolled_number or has_digits
    ):
        return referee.read(root.die, root.number, reading, label, *words)
    if not isinstance(referee, OddsReferee):
        return reading(total(expression, _Thrower(referee, label.format(*words), has_digits)))
    read: A | None = referee.read_weighted(
        lambda: _totals(expression.text), lambda rolled: None if rolled is None else reading(rolled)
    )
    if read is None:
        raise Unfollowed
    return read


@lru_cache(maxsize=4)
def _totals(text: str) -> list[tuple[int | None, int]]:
    """The ways to make each total. None stands for the explosions that are not followed."""
    from nap_cli.dice.odds.distribution import distribution

    odds = distribution(parse(text))
    return [*odds.weights.items(), (None, odds.remainder)]
