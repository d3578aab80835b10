"""Rolls an expression, with dice from any thrower."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nap_cli.dice.die import Thrower, d
from nap_cli.dice.syntax import (
    COMPARISONS,
    D66,
    OPERATORS,
    Condition,
    Dice,
    Expression,
    Keep,
    Node,
    Reroll,
    error_at,
)

MAX_EXTRA_DICE = 100_000


class Rolled(NamedTuple):
    total: int
    dice: list[dict[str, Any]]
    """Each physical die in the order thrown; its "term" is an index into `terms`."""
    terms: list[str]


class _Pool(NamedTuple):
    """Every face thrown for one term. The other fields hold indexes into `faces`."""

    faces: list[int]
    kept: Sequence[int]
    rerolled: Sequence[int]
    exploded: Sequence[int]


def roll(expression: Expression, thrower: Thrower) -> Rolled:
    """The total, and what became of each die."""
    roller = _Roller(expression, thrower)
    value = roller.value(expression.root)
    dice = []
    for index, term in enumerate(expression.terms):
        dice += _described(term, index, _Pool(*roller.pools[index]))
    return Rolled(value, dice, [term.text for term in expression.terms])


def total(expression: Expression, thrower: Thrower) -> int:
    """The total that `roll` would give, without the cost of describing the dice."""
    return _Roller(expression, thrower).value(expression.root)


class _Roller:
    __slots__ = ("expression", "extra_dice", "pools", "thrower")

    def __init__(self, expression: Expression, thrower: Thrower) -> None:
        self.expression = expression
        self.thrower = thrower
        self.extra_dice = 0
        # Bare tuples in the shape of _Pool: a simulation never reads them.
        self.pools: list[tuple[list[int], Sequence[int], Sequence[int], Sequence[int]]] = []

    def value(self, node: Node) -> int:
        if isinstance(node, int):
            return node
        if isinstance(node, Dice):
            return self.score(node)
        value = self.value(node.first)
        for operator, operand, place in node.steps:
            right = self.value(operand)
            try:
                value = OPERATORS[operator](value, right)
            except ZeroDivisionError:
                message = "This came to zero, and nothing can be divided by zero."
                raise error_at(self.expression.text, place, message) from None
        return int(value)

    def score(self, term: Dice) -> int:
        faces = self.throw(term, term.number, term.text)
        kept: Sequence[int] = range(term.number)
        rerolled: list[int] = []
        exploded: list[int] = []
        for modifier in term.modifiers:
            if isinstance(modifier, Keep):
                start, stop = modifier.window(len(kept))
                kept = sorted(kept, key=faces.__getitem__, reverse=True)[start:stop]
            elif isinstance(modifier, Reroll):
                thrown = len(faces)
                spent = self.rounds(term, faces, kept, modifier.condition, "reroll", modifier.once)
                kept = sorted({*kept, *range(thrown, len(faces))}.difference(spent))
                rerolled += spent
            else:
                thrown = len(faces)
                exploded += self.rounds(term, faces, kept, modifier.condition, "explosion", False)
                kept = [*kept, *range(thrown, len(faces))]
        self.pools.append((faces, kept, rerolled, exploded))
        counted = [faces[index] for index in kept] if term.modifiers else faces
        return sum(map(term.success.met_by, counted) if term.success else counted)

    def rounds(
        self,
        term: Dice,
        faces: list[int],
        pool: Sequence[int],
        condition: Condition,
        reason: str,
        once: bool,
    ) -> list[int]:
        """Add to `faces` a die for each that meets the test, round by round; say which met it."""
        compare, target = COMPARISONS[condition.comparison], condition.target
        met: list[int] = []
        while due := [index for index in pool if compare(faces[index], target)]:
            met += due
            self.extra_dice += len(due)
            if self.extra_dice > MAX_EXTRA_DICE:
                message = f"Rerolls and explosions went on past {MAX_EXTRA_DICE:,} extra dice."
                raise error_at(self.expression.text, term.place, message)
            pool = range(len(faces), len(faces) + len(due))
            faces += self.throw(term, len(due), f"{term.text} {reason}")
            if once:
                break
        return met

    def throw(self, term: Dice, number: int, purpose: str) -> list[int]:
        if not number:
            return []
        if term.die.name == D66.name:
            digits = self.thrower.throw(d(6), 2 * number, purpose)
            return [10 * digits[tens] + digits[tens + 1] for tens in range(0, 2 * number, 2)]
        # A copy, since rerolls extend it and the thrower may have kept its own list.
        return self.thrower.throw(term.die, number, purpose)[:]


def _described(term: Dice, term_index: int, pool: _Pool) -> list[dict[str, Any]]:
    name = term.die.name
    dice: list[dict[str, Any]] = [
        {"die": name, "value": face, "kept": False, "term": term_index} for face in pool.faces
    ]
    for index in pool.kept:
        dice[index]["kept"] = True
        if term.success:
            dice[index]["success"] = term.success.met_by(pool.faces[index])
    for index in pool.rerolled:
        dice[index]["rerolled"] = True
    for index in pool.exploded:
        dice[index]["exploded"] = True
    if term.die.name == D66.name:
        return [
            {**die, "die": "d6", "value": digit}
            for die in dice
            for digit in divmod(die["value"], 10)
        ]
    return dice
