"""Rolls an expression, with dice from any thrower."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nap_cli.dice.die import TOTAL, Called, Reading, Thrower, d
from nap_cli.dice.syntax import (
    DIGITS,
    OPERATORS,
    Clamp,
    Dice,
    Explode,
    Expression,
    Keep,
    Modifier,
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


class _Pool:
    """Every face thrown for one term. The other fields hold indexes into `faces`."""

    __slots__ = ("exploded", "faces", "kept", "parts_of", "rerolled", "values")

    def __init__(self, faces: list[int]) -> None:
        self.faces = faces
        self.values = faces[:]  # what each counts as
        self.kept: Sequence[int] = range(len(faces))
        self.rerolled: list[int] = []
        self.exploded: list[int] = []
        self.parts_of: dict[int, int] = {}  # the die that each compounded one adds to


def roll(expression: Expression, thrower: Thrower) -> Rolled:
    """The total, and what became of each die."""
    roller = _Roller(expression, thrower)
    value = roller.value(expression.root)
    dice = []
    for index, term in enumerate(expression.terms):
        dice += _described(term, index, roller.pools[index])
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
        self.pools: list[_Pool] = []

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
        number = self.value(term.rolled_number) if term.rolled_number else term.number
        pool = _Pool(self.throw(term, number, term.text, _needs(term)))
        for modifier in term.modifiers:
            self.modify(term, pool, modifier)
        self.pools.append(pool)
        counted = [pool.values[index] for index in pool.kept] if term.modifiers else pool.faces
        return sum(map(term.success.met_by, counted) if term.success else counted)

    def modify(self, term: Dice, pool: _Pool, modifier: Modifier) -> None:
        if isinstance(modifier, Keep):
            start, stop = modifier.window(len(pool.kept))
            pool.kept = sorted(pool.kept, key=pool.values.__getitem__, reverse=True)[start:stop]
            return
        if isinstance(modifier, Clamp):
            for index in pool.kept:
                pool.values[index] = modifier.applied(pool.values[index])
            return
        added = self.rounds(term, pool, modifier)
        if isinstance(modifier, Reroll):
            pool.rerolled += added.values()
            pool.kept = sorted({*pool.kept, *added}.difference(added.values()))
            return
        pool.exploded += added.values()
        if not modifier.compounds:
            pool.kept = [*pool.kept, *added]
            return
        for index, cause in added.items():
            whole = pool.parts_of[index] = pool.parts_of.get(cause, cause)
            pool.values[whole] += pool.faces[index]

    def rounds(self, term: Dice, pool: _Pool, modifier: Reroll | Explode) -> dict[int, int]:
        """Throw a die for each that meets the test, round by round. Gives each new die's cause."""
        meets, values, among = modifier.condition.met_by, pool.values, pool.kept
        reason = "reroll" if isinstance(modifier, Reroll) else "explosion"
        added: dict[int, int] = {}
        while due := [index for index in among if meets(values[index])]:
            self.extra_dice += len(due)
            if self.extra_dice > MAX_EXTRA_DICE:
                message = f"Rerolls and explosions went on past {MAX_EXTRA_DICE:,} extra dice."
                raise error_at(self.expression.text, term.place, message)
            among = range(len(values), len(values) + len(due))
            added.update(zip(among, due, strict=True))
            faces = self.throw(term, len(due), f"{term.text} {reason}")
            pool.faces += faces
            values += faces
            if modifier.once:
                break
        return added

    def throw(
        self, term: Dice, number: int, purpose: str, needs: Reading | None = None
    ) -> list[int]:
        if not number:
            return []
        if size := DIGITS.get(term.die.name):
            digits = "".join(map(str, self.thrower.throw(d(6), size * number, purpose)))
            return [int(digits[at : at + size]) for at in range(0, len(digits), size)]
        faces = self.thrower.throw(term.die, number, purpose, needs)
        # A copy, since rerolls extend it and the thrower may have kept its own list.
        return faces[:] if term.modifiers else faces


def _needs(term: Dice) -> Reading | None:
    if term.modifiers:
        return None
    return Reading("hits", term.success.met_by) if term.success else TOTAL


def _described(term: Dice, term_index: int, pool: _Pool) -> list[dict[str, Any]]:
    name = term.die.name
    called: dict[str, str] = {"called": pool.faces.call} if isinstance(pool.faces, Called) else {}
    dice: list[dict[str, Any]] = [
        {"die": name, "value": face, "kept": False, "term": term_index, **called}
        for face in pool.faces
    ]
    for index in pool.kept:
        dice[index]["kept"] = True
        if pool.values[index] != pool.faces[index]:
            dice[index]["counts_as"] = pool.values[index]
        if term.success:
            dice[index]["success"] = term.success.met_by(pool.values[index])
    for index, whole in pool.parts_of.items():
        dice[index] |= {"kept": dice[whole]["kept"], "compounded": True}
    for index in pool.rerolled:
        dice[index]["rerolled"] = True
    for index in pool.exploded:
        dice[index]["exploded"] = True
    if name in DIGITS:
        return [
            {**die, "die": "d6", "value": int(digit)} for die in dice for digit in str(die["value"])
        ]
    return dice
