"""The dice of a `roll` step: an expression with `@name` in it, thrown through the referee."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from nap_cli.club.scope import StepScope
from nap_cli.dice.die import Die, Reading
from nap_cli.dice.parser import MAX_CHARACTERS, parse
from nap_cli.dice.roll import total
from nap_cli.dice.syntax import DIGITS, Dice, Explode, Expression, Reroll
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.dice_expression import read_total
from nap_cli.engine.referee.exact_odds import OddsReferee
from nap_cli.errors import DiceError, TooCostly
from nap_cli.formulas.formula import Formula
from nap_cli.formulas.values import Unworkable, Values, name_key, whole
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import counted, quoted

_NAME = r"@(\w+(?:\.\w+)*)"
_DIE = r"\s*[dwkд][\d%{af@]"
_MOST_ENDLESS_DICE = 4
_NEEDS = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "{}"}


class DiceFormula(NamedTuple):
    parts: Sequence[str]  # the text around the names
    names: Sequence[Formula]
    sample: Expression | None = None  # with some number for each name

    def filled(self, numbers: Sequence[int]) -> str:
        pairs = zip(numbers, self.parts[1:], strict=True)
        return self.parts[0] + "".join([f"{number}{text}" for number, text in pairs])

    def expression(self, values: Values) -> Expression:
        if self.sample and not self.names:
            return self.sample
        text = self.filled([whole(name.value(values)) for name in self.names])
        try:
            return parse(text)
        except DiceError as error:
            raise Unworkable(f"The dice came to {quoted(text)}. {_cause(error)}") from None


def _cause(error: DiceError) -> str:
    return str(error).partition("\n")[0]


def read_dice(spot: Spot, scope: StepScope) -> DiceFormula:
    typed = spot.text()
    parts = re.split(_NAME, _never_fewer_than_none(typed[: MAX_CHARACTERS + 1]))
    for name in parts[1::2]:
        if (run := re.fullmatch(r"(.+?)(d\d.*)", name)) and name_key(name) not in scope.names:
            spot.fault(f"Put brackets around the number of dice: (@{run[1]}){run[2]}.")
            return DiceFormula(["0"], [])
    dice = DiceFormula(parts[::2], [scope.number(spot._replace(value=n)) for n in parts[1::2]])
    if not typed:
        return dice
    if pool := re.fullmatch(rf"(\(.*@.*\)|{_NAME} )\s*d\d+(?P<test>\s*[<>=].*)", typed):
        counting = f"{typed[: pool.start('test')]}cs{pool['test'].replace(' ', '')}"
        spot.warn(f"This tests the total of the dice. To count those that hit, write {counting}.")
    for number in 2, 6, 1:
        with suppress(DiceError):
            sample = parse(dice.filled([number] * len(dice.names)))
            for warning in () if dice.names[1:] else sample.warnings:
                spot.warn(warning)
            return dice._replace(sample=sample)
    try:
        parse(dice.filled([2] * len(dice.names)))
    except DiceError as error:
        spot.fault(f"{quoted(typed)} is no dice expression. {_hint(typed, scope) or _cause(error)}")
    return dice


def _hint(typed: str, scope: StepScope) -> str:
    for word in re.findall(r"(?<![@\w.])[^\W\d][\w.]*", typed):
        if name_key(word.partition(".")[0]) in scope.names:
            return f"In dice, a name has @ before it: @{word}."
    return ""


def _never_fewer_than_none(text: str) -> str:
    """With `max(0, ...)` around each number of dice that a name has a part in."""
    text = re.sub(rf"(?<![\d)@])(?<!abs)(?<!floor)(?<!ceil)\(\s*{_NAME}\s*\)(?!\w)", r"@\1", text)
    text = re.sub(rf"{_NAME}(?=\s{_DIE})", r"(@\1)", text, flags=re.IGNORECASE)
    opened, found = [], ""
    for at, letter in enumerate(text):
        if letter == "(":
            function = re.search(r"(min|max|abs|floor|ceil)\s*$", found[-12:], re.IGNORECASE)
            opened.append(len(found) - len(function[0] if function else ""))
        found += letter
        if letter == ")" and opened:
            start = opened.pop()
            if "@" in found[start:] and re.match(_DIE, text[at + 1 :], re.IGNORECASE):
                found = f"{found[:start]}max(0,{found[start:]})"
    return found


def needs_of(expression: Expression) -> str:
    """What each die needs, where a roll only counts those that get it."""
    root = expression.root
    if isinstance(root, Dice) and root.success and root.success.comparison in _NEEDS:
        return _NEEDS[root.success.comparison].format(root.success.target)
    return ""


def rolled(referee: Referee, expression: Expression, label: str) -> int:
    root = expression.root
    if isinstance(root, Dice) and not (root.modifiers or root.rolled_number):
        test = root.success
        if test and test.comparison == ">=" and root.die.name not in DIGITS:
            return referee.hits(root.die, root.number, test.target, "{}", label)
    return read_total(referee, expression, int, "{}", label)


class _FaceKeeper:
    def __init__(
        self, referee: Referee, label: str, words: tuple[str, ...], in_order: bool
    ) -> None:
        self.referee, self.label, self.words, self.in_order = referee, label, words, in_order
        self.is_endless = False  # in odds, where any throw may call for another
        self.fallen: list[tuple[int, int | str]] = []

    def throw(
        self, die: Die, count: int, purpose: str = "", needs: Reading | None = None
    ) -> list[int]:
        if self.words:
            if len(self.words) != len(die.faces):
                raise Unworkable(faces_fault(die, self.words))
            die = die._replace(words=self.words)
        if self.is_endless:
            cast(OddsReferee, self.referee).leave_if_rare()
        if self.in_order:
            faces = [self.referee.roll(die, 1, "{}", self.label) for _ in range(count)]
        else:
            faces = list(self.referee.read_pool(die, count, tuple, "{}", self.label))
        self.fallen += [(f, self.words[die.faces.index(f)] if self.words else f) for f in faces]
        return faces


def faces_fault(die: Die, words: Sequence[str]) -> str:
    return f"A {die.name} has {counted(len(die.faces), 'side')}, but faces lists {len(words)}."


def _is_endless(term: Dice) -> bool:
    return any(isinstance(one, Explode | Reroll) and not one.once for one in term.modifiers)


def rolled_with_faces(
    referee: Referee, expression: Expression, label: str, words: tuple[str, ...]
) -> tuple[int, tuple[int | str, ...]]:
    """The total, and the faces or their words, the highest first."""
    keeper = _FaceKeeper(referee, label, words, any(t.die.name in DIGITS for t in expression.terms))
    if isinstance(referee, OddsReferee) and any(map(_is_endless, expression.terms)):
        if sum(term.number for term in expression.terms) > _MOST_ENDLESS_DICE:
            raise TooCostly(
                f"Exact odds can list the faces of at most {_MOST_ENDLESS_DICE} dice that explode "
                "or are rolled again and again. cs counts any number of them."
            )
        keeper.is_endless = True
    found = total(expression, keeper)
    return found, tuple([face for _, face in sorted(keeper.fallen, reverse=True)])
