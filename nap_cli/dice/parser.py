"""The grammar of dice expressions, and their limits."""

from collections.abc import Callable
from functools import lru_cache

from nap_cli.dice.bounds import bounds
from nap_cli.dice.die import Die, d, with_faces
from nap_cli.dice.pool_parser import COMPARISON_WORDS, PoolParser
from nap_cli.dice.syntax import (
    AVERAGE_DIE,
    COMPARISONS,
    D66,
    D666,
    DIVISIONS,
    FUDGE_DIE,
    OPERATORS,
    Chain,
    Dice,
    Expression,
    Modifier,
    Node,
    Step,
    error_at,
)
from nap_cli.errors import DiceError

MAX_CHARACTERS = 1_000
MAX_BRACKETS = 50
MAX_DICE = 10_000
MAX_FACES = 1_000_000

_DIE_LETTERS = ("d", "w", "k", "д")
_MOST_IN_A_RUN = 1000
_FUNCTIONS = ("min", "max", "abs", "floor", "ceil")
# Other rollers' spellings, and nap's own for each.
_FOREIGN = {
    "xo": "For dice that explode once, nap writes !o.",
    r"x(?!\d)": "For exploding dice, nap writes !.",
    "e[\\d><=]": "For exploding dice, nap writes !, as in 2d6!>=5.",
    "p[hl]": "To drop dice, nap writes dh and dl.",
    "(cf|f)[\\d><=]": "To count failures, give cs their test, as in 5d6cs<=1.",
    "t\\d": "To count successes, nap writes cs, as in 5d6cs>=5.",
    "b\\d": "To keep the best dice, nap writes kh, as in 4d6kh3.",
    "round": "nap rounds down with / and up with /^.",
    r"\{": "For the higher or lower of two totals, nap writes max(a,b) and min(a,b).",
    r"\[": "This remark is never closed.",
}


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """The tree of an expression, or a DiceError that points at what is wrong with it."""
    if len(text) > MAX_CHARACTERS:
        message = f"An expression may have at most {MAX_CHARACTERS:,} characters."
        raise error_at(text, MAX_CHARACTERS, message)
    return _Parser(text).expression()


class _Parser(PoolParser):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.terms: list[Dice] = []
        self.dice_so_far = 0
        self.open_brackets = 0
        self.warnings: list[str] = []

    def expression(self) -> Expression:
        if self.finished:
            raise DiceError("The dice expression is empty. Try 2d6+1.")
        root = self.comparison()
        if self.sees(")"):
            raise self.error("This bracket was never opened.")
        if not self.finished:
            raise self.unexpected("Expected an operator or the end of the expression.")
        notes = tuple(self.readings), tuple(self.warnings)
        return Expression(self.text, root, tuple(self.terms), *notes)

    def unexpected(self, complaint: str) -> DiceError:
        hint = next((hint for form, hint in _FOREIGN.items() if self.sees_pattern(form)), None)
        return self.error(hint or complaint)

    def comparison(self) -> Node:
        left = self.sum()
        comparison = self.comparison_sign()
        if not comparison:
            return left
        step = self.step(comparison, self.sum)
        if self.sees(*COMPARISON_WORDS):
            raise self.error("A second comparison needs brackets around the first.")
        if isinstance(left, Dice) and isinstance(step.operand, int) and not left.success:
            self.check_meant_as_total(left, comparison, step.operand)
        return _chain(left, [step])

    def check_meant_as_total(self, pool: Dice, comparison: str, target: int) -> None:
        low, high = bounds(pool)
        answers = {
            COMPARISONS[comparison](one, target)
            for one in (low, high, target)
            if low <= one <= high
        }
        if pool.number > 1 and len(answers) == 1:
            self.warnings.append(
                f"This compares the total, and is {'always' if True in answers else 'never'} true. "
                f"To count the dice that pass, write {pool.text}cs{comparison}{target}."
            )

    def sum(self) -> Node:
        first, steps = self.product(), []
        while operator := self.take("+", "-"):
            steps.append(self.step(operator, self.product))
        return _chain(first, steps)

    def product(self) -> Node:
        first, steps = self.signed(), []
        while operator := self.factor_sign():
            steps.append(self.step(operator, self.signed))
        return _chain(first, steps)

    def factor_sign(self) -> str:
        if self.sees_pattern(r"x\d") and self.take("x"):
            self.read_as("x multiplies. Foundry's x, which explodes, is ! here.")
            return "*"
        sign = self.take("*", "/^", "//", "/", "%")
        return "/" if sign == "//" else sign

    def quotient(self, function: str) -> Node:
        """What floor or ceil holds. Totals are whole, so only a last division can be rounded."""
        first, steps = self.signed(), list[Step]()
        while not (steps and steps[-1].operator in DIVISIONS) and (sign := self.factor_sign()):
            steps.append(
                self.step("/^" if (sign, function) == ("/", "ceil") else sign, self.signed)
            )
        if not (self.finished or self.sees(")")):
            raise self.error(f"{function} takes one division, as in {function}((d6+1)/2).")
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
        if self.sees("(", *_FUNCTIONS):
            inner = self.brackets(self.take(*_FUNCTIONS))
            if not self.sees_pattern(r"[dwkд][\d%{af]") or not self.take(*_DIE_LETTERS):
                return inner
            fewest, most = bounds(inner)
            if fewest < 0:
                raise self.error("The number of dice may not fall below 0. Try max(0, ...).", place)
            return self.dice(most, place, None if isinstance(inner, int) else inner)
        number = self.number()
        if self.take(*_DIE_LETTERS):
            return self.dice(1 if number is None else number, place)
        if number is None:
            raise self.unexpected("Expected a number, dice such as 2d6, or a bracket.")
        return number

    def brackets(self, function: str) -> Node:
        opened = self.place
        if not self.take("("):
            example = "1, d6-2" if function in ("min", "max") else "d6/2"
            raise self.error(f"Expected a bracket, as in {function}({example}).")
        self.open_brackets += 1
        if self.open_brackets > MAX_BRACKETS:
            raise self.error(f"Brackets may go at most {MAX_BRACKETS} levels deep.", opened)
        first = self.quotient(function) if function in ("floor", "ceil") else self.comparison()
        steps = [Step("abs", 0, opened)] if function == "abs" else []
        while function in ("min", "max") and self.take(","):
            steps.append(self.step(function, self.comparison))
        if self.finished:
            raise self.error("This bracket is never closed.", opened)
        if function in ("min", "max") and not steps:
            raise self.error(f"Expected a comma: {function} takes two values or more.")
        if not self.take(")"):
            raise self.unexpected("Expected an operator or a closing bracket.")
        self.open_brackets -= 1
        return _chain(first, steps)

    def dice(self, number: int, place: int, rolled: Node | None = None) -> Dice:
        self.dice_so_far += number
        if self.dice_so_far > MAX_DICE:
            raise self.error(f"An expression may have at most {MAX_DICE:,} dice.", place)
        die = self.die()
        modifiers: list[Modifier] = []
        while modifier := self.modifier(die, modifiers):
            modifiers.append(modifier)
        success = self.required_condition("cs>=5") if self.take("cs") else None
        if success:
            self.read_as("cs counts successes, as in Foundry. Roll20's cs only marks them.")
        after = self.place
        if success and (self.sees("cs") or self.modifier(die, [])):
            raise self.error("Counting with cs must be the last modifier.", after)
        term = Dice(number, die, tuple(modifiers), success, self.typed_since(place), place, rolled)
        self.terms.append(term)
        return term

    def die(self) -> Die:
        place = self.place
        if self.take("%"):
            return d(100)
        if self.take("f"):
            return FUDGE_DIE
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
        return {66: D66, 666: D666}.get(sides) or d(sides)

    def listed_faces(self, opened: int) -> Die:
        if self.sees("}"):
            raise self.error("A die needs at least one face.", opened)
        faces: list[int] = []
        while not faces or self.take(","):
            faces.append(self.whole_number("Expected a whole number for this face."))
        if len(faces) == 1 and self.take(".."):
            last = self.whole_number("Expected the last face, as in d{0..9}.")
            if not 0 <= last - faces[0] < _MOST_IN_A_RUN or not self.take("}"):
                raise self.error(
                    f"Write a run of up to {_MOST_IN_A_RUN:,} faces like d{{0..9}}.", opened
                )
            return Die(f"d{{{faces[0]}..{last}}}", tuple(range(faces[0], last + 1)))
        if not self.take("}"):
            raise self.error("Expected a comma or a closing brace.")
        return with_faces(faces)


def _chain(first: Node, steps: list[Step]) -> Node:
    """Join the steps, working out plain numbers so that `d6/(1-1)` is refused before any roll."""
    for index, step in enumerate(steps):
        if not (isinstance(first, int) and isinstance(step.operand, int)):
            return Chain(first, tuple(steps[index:]))
        first = int(OPERATORS[step.operator](first, step.operand))
    return first
