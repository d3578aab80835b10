"""The grammar of what follows a pool's die: its modifiers and their tests."""

from nap_cli.dice.die import Die
from nap_cli.dice.scanner import Scanner
from nap_cli.dice.syntax import Clamp, Condition, Explode, Keep, Modifier, Reroll

_COMPARISON_SPELLINGS = {"==": "=", "ge": ">=", "le": "<=", "gt": ">", "lt": "<"}
COMPARISON_WORDS = (*_COMPARISON_SPELLINGS, ">=", "<=", "!=", ">", "<", "=")
_MOST_TESTS = 100


class PoolParser(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.readings: dict[str, None] = {}

    def read_as(self, reading: str) -> None:
        """Note how a spelling was taken, where Roll20 and Foundry differ on it."""
        self.readings[reading] = None

    def comparison_sign(self) -> str:
        word = self.take(*COMPARISON_WORDS)
        return _COMPARISON_SPELLINGS.get(word, word)

    def modifier(self, die: Die, earlier: list[Modifier]) -> Modifier | None:
        place = self.place
        # "kle5" and "klt5" are a bare k and then a comparison, and so with d.
        is_bare = self.sees("kle", "klt", "dle", "dlt")
        if word := self.take("k", "d") if is_bare else self.take("kh", "kl", "k", "dh", "dl", "d"):
            number = self.number()
            return Keep(1 if number is None else number, word in ("k", "kh", "dh"), word[0] == "d")
        if word := self.take("min", "mi", "max", "ma"):
            limit = self.whole_number(f"Expected a number, as in 4d6{word}3.")
            return Clamp(limit, word.startswith("mi"))
        if self.take("ro"):
            return Reroll(self.required_condition("ro1"), once=True)
        if self.sees("r"):
            return self.reroll(die)
        if self.sees("!=") or not self.take("!"):
            return None
        if any(isinstance(modifier, Explode) for modifier in earlier):
            raise self.error("These dice already explode: a pool takes one '!'.", place)
        return self.explosion(die, place)

    def reroll(self, die: Die) -> Reroll:
        place, condition = self.place, None
        while not self.sees("ro") and (word := self.take("rr", "r")):
            condition = self.required_condition("r1")._replace(or_else=condition)
            if len(condition.targets) > _MOST_TESTS:
                raise self.error(f"At most {_MOST_TESTS} tests may stand in a row.", place)
            if word == "r":
                self.read_as("r rerolls again and again, as in Roll20. Foundry's r is ro here.")
        assert condition
        if all(map(condition.met_by, _sample_faces(die, condition))):
            raise self.error("Every face would be rerolled, so this could never end.", place)
        return Reroll(condition, once=False)

    def explosion(self, die: Die, place: int) -> Explode:
        # In "d6!!=7" the second "!" begins a comparison of totals.
        kind = "" if self.sees("!=") else self.take("!", "o")
        condition = None if self.sees("!=") else self.condition()
        if condition is None:
            top = die.faces[-1] if isinstance(die.faces, range) else max(die.faces)
            condition = Condition("=", top)
        exploding = [condition.met_by(face) for face in _sample_faces(die, condition)]
        if all(exploding) and kind != "o":
            raise self.error("Every face would explode, so this could never end.", place)
        if not any(exploding):
            message = "No face would explode. To compare the total, bracket it: (2d6!) >= 8."
            raise self.error(message, place)
        return Explode(condition, once=kind == "o", compounds=kind == "!")

    def condition(self) -> Condition | None:
        if self.sees(">", "<") and not self.sees(">=", "<="):
            self.read_as("< and > leave out the number itself, as in Foundry. Roll20's take it in.")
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


def _sample_faces(die: Die, condition: Condition) -> list[int]:
    """Enough faces to tell whether all or none meet a test, without trying a million."""
    if isinstance(die.faces, range):
        near = (target + step for target in condition.targets for step in (-1, 0, 1))
        return [face for face in (1, *near, die.faces[-1]) if face in die.faces]
    return list(die.faces)
