"""The grammar of dice expressions, and their limits."""

from collections.abc import Callable
from functools import lru_cache

from nap_cli.dice.die import Die, d, with_faces
from nap_cli.dice.scanner import Scanner
from nap_cli.dice.syntax import (
    AVERAGE_DIE,
    D66,
    DIVISIONS,
    OPERATORS,
    Chain,
    Condition,
    Dice,
    Explode,
    Expression,
    Keep,
    Modifier,
    Node,
    Reroll,
    Step,
    error_at,
)
from nap_cli.errors import DiceError

MAX_CHARACTERS = 1_000
MAX_BRACKETS = 50
MAX_DICE = 10_000
MAX_FACES = 1_000_000

_DIE_LETTERS = ("d", "w", "k", "д")
_COMPARISON_SPELLINGS = {"==": "=", "ge": ">=", "le": "<=", "gt": ">", "lt": "<"}
_COMPARISON_WORDS = (*_COMPARISON_SPELLINGS, ">=", "<=", "!=", ">", "<", "=")


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """The tree of an expression, or a DiceError that points at what is wrong with it."""
    if len(text) > MAX_CHARACTERS:
        message = f"An expression may have at most {MAX_CHARACTERS:,} characters."
        raise error_at(text, MAX_CHARACTERS, message)
    return _Parser(text).expression()


class _Parser(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.terms: list[Dice] = []
        self.dice_so_far = 0
        self.open_brackets = 0

    def expression(self) -> Expression:
        if self.finished:
            raise DiceError("The dice expression is empty. Try 2d6+1.")
        root = self.comparison()
        if self.sees(")"):
            raise self.error("This bracket was never opened.")
        if not self.finished:
            raise self.error("Expected an operator or the end of the expression.")
        return Expression(self.text, root, tuple(self.terms))

    def comparison(self) -> Node:
        left = self.sum()
        comparison = self.comparison_sign()
        if not comparison:
            return left
        step = self.step(comparison, self.sum)
        if self.sees(*_COMPARISON_WORDS):
            raise self.error("A second comparison needs brackets around the first.")
        return _chain(left, [step])

    def comparison_sign(self) -> str:
        word = self.take(*_COMPARISON_WORDS)
        return _COMPARISON_SPELLINGS.get(word, word)

    def sum(self) -> Node:
        return self.series(self.product, "+", "-")

    def product(self) -> Node:
        return self.series(self.signed, "*", "/^", "/")

    def series(self, operand: Callable[[], Node], *operators: str) -> Node:
        first = operand()
        steps = []
        while operator := self.take(*operators):
            steps.append(self.step(operator, operand))
        return _chain(first, steps)

    def step(self, operator: str, read_operand: Callable[[], Node]) -> Step:
        place = self.place
        operand = read_operand()
        if operator in DIVISIONS and operand == 0:
            raise self.error("This divides by zero.", place)
        return Step(operator, operand, place)

    def signed(self) -> Node:
        place = self.place
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        operand = self.operand()
        return _chain(0, [Step("-", operand, place)]) if negative else operand

    def operand(self) -> Node:
        place = self.place
        if self.sees("(", "min", "max"):
            return self.brackets(self.take("min", "max"))
        number = self.number()
        if self.take(*_DIE_LETTERS):
            return self.dice(1 if number is None else number, place)
        if number is None:
            raise self.error("Expected a number, dice such as 2d6, or a bracket.")
        return number

    def brackets(self, function: str) -> Node:
        opened = self.place
        if not self.take("("):
            raise self.error(f"Expected a bracket, as in {function}(1, d6-2).")
        self.open_brackets += 1
        if self.open_brackets > MAX_BRACKETS:
            raise self.error(f"Brackets may go at most {MAX_BRACKETS} levels deep.", opened)
        first = self.comparison()
        steps = []
        while function and self.take(","):
            steps.append(self.step(function, self.comparison))
        if self.finished:
            raise self.error("This bracket is never closed.", opened)
        if function and not steps:
            raise self.error(f"Expected a comma: {function} takes two values or more.")
        if not self.take(")"):
            raise self.error("Expected an operator or a closing bracket.")
        self.open_brackets -= 1
        return _chain(first, steps)

    def dice(self, number: int, place: int) -> Dice:
        self.dice_so_far += number
        if self.dice_so_far > MAX_DICE:
            raise self.error(f"An expression may have at most {MAX_DICE:,} dice.", place)
        die = self.die()
        modifiers: list[Modifier] = []
        while modifier := self.modifier(die, modifiers):
            modifiers.append(modifier)
        success = self.required_condition("cs>=5") if self.take("cs") else None
        after = self.place
        if success and (self.sees("cs") or self.modifier(die, [])):
            raise self.error("Counting with cs must be the last modifier.", after)
        term = Dice(number, die, tuple(modifiers), success, self.typed_since(place), place)
        self.terms.append(term)
        return term

    def die(self) -> Die:
        place = self.place
        if self.take("%"):
            return d(100)
        if self.take("av"):
            return AVERAGE_DIE
        if self.take("{"):
            return self.listed_faces(place)
        sides = self.number()
        if sides is None:
            raise self.error("Expected the die's faces, as in d6, d%, dAv or d{1,2,2}.")
        if sides == 0:
            raise self.error("A die needs at least one face.", place)
        if sides > MAX_FACES:
            raise self.error(f"A die may have at most {MAX_FACES:,} faces.", place)
        return D66 if sides == 66 else d(sides)

    def listed_faces(self, opened: int) -> Die:
        if self.sees("}"):
            raise self.error("A die needs at least one face.", opened)
        faces: list[int] = []
        while not faces or self.take(","):
            faces.append(self.whole_number("Expected a whole number for this face."))
        if not self.take("}"):
            raise self.error("Expected a comma or a closing brace.")
        return with_faces(faces)

    def modifier(self, die: Die, earlier: list[Modifier]) -> Modifier | None:
        place = self.place
        # "kle5" and "klt5" are a bare k and then a comparison.
        word = self.take("k") if self.sees("kle", "klt") else self.take("kh", "kl", "k", "dh", "dl")
        if word:
            number = self.number()
            return Keep(1 if number is None else number, word[-1] != "l", word[0] == "d")
        if self.take("ro"):
            return Reroll(self.required_condition("ro1"), once=True)
        if self.take("r"):
            condition = self.required_condition("r1")
            if all(map(condition.met_by, _telling_faces(die, condition))):
                raise self.error("Every face would be rerolled, so this could never end.", place)
            return Reroll(condition, once=False)
        if self.sees("!=") or not self.take("!"):
            return None
        if any(isinstance(modifier, Explode) for modifier in earlier):
            raise self.error("These dice already explode: a pool takes one '!'.", place)
        return self.explosion(die, place)

    def explosion(self, die: Die, place: int) -> Explode:
        # In "d6!!=7" the second "!" begins a comparison of totals.
        condition = None if self.sees("!=") else self.condition()
        if condition is None:
            top = die.faces[-1] if isinstance(die.faces, range) else max(die.faces)
            condition = Condition("=", top)
        exploding = [condition.met_by(face) for face in _telling_faces(die, condition)]
        if all(exploding):
            raise self.error("Every face would explode, so this could never end.", place)
        if not any(exploding):
            message = "No face would explode. To compare the total, bracket it: (2d6!) >= 8."
            raise self.error(message, place)
        return Explode(condition)

    def condition(self) -> Condition | None:
        if comparison := self.comparison_sign():
            return Condition(comparison, self.whole_number("Expected a number to test against."))
        face = self.number()
        return None if face is None else Condition("=", face)

    def required_condition(self, example: str) -> Condition:
        condition = self.condition()
        if condition is None:
            raise self.error(f"Expected a face or a test, as in {example}.")
        return condition

    def whole_number(self, complaint: str) -> int:
        sign = self.take("+", "-")
        number = self.number()
        if number is None:
            raise self.error(complaint)
        return -number if sign == "-" else number


def _telling_faces(die: Die, condition: Condition) -> list[int]:
    """Enough faces to tell whether all or none meet a test, without trying a million."""
    if isinstance(die.faces, range):
        return [face for face in (1, condition.target, die.faces[-1]) if face in die.faces]
    return list(die.faces)


def _chain(first: Node, steps: list[Step]) -> Node:
    """Join the steps, working out plain numbers so that `d6/(1-1)` is refused before any roll."""
    for index, step in enumerate(steps):
        if not (isinstance(first, int) and isinstance(step.operand, int)):
            return Chain(first, tuple(steps[index:]))
        first = int(OPERATORS[step.operator](first, step.operand))
    return first
