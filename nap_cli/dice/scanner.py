"""Reads an expression piece by piece, blind to case and spaces but remembering places."""

import re

from nap_cli.dice.syntax import error_at
from nap_cli.errors import DiceError

_PLAIN_SPELLING = {"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<=", "≠": "!="}
_REMARK = re.compile(r"\[[^]]*]|#.*", re.DOTALL)
_DIGITS = re.compile("[0-9]+")


class Scanner:
    def __init__(self, text: str) -> None:
        self.text = text
        bare = _REMARK.sub(lambda remark: " " * len(remark[0]), text)
        letters = [
            (plain, place)
            for place, letter in enumerate(bare)
            if not letter.isspace()
            for plain in _PLAIN_SPELLING.get(letter) or letter.lower()
        ]
        self._plain = "".join([plain for plain, _ in letters])
        self._places = [place for _, place in letters] + [len(bare.rstrip())]
        self._cursor = 0

    @property
    def place(self) -> int:
        """Where the next piece begins in the text as it was typed."""
        return self._places[self._cursor]

    @property
    def finished(self) -> bool:
        return self._cursor == len(self._plain)

    def typed_since(self, place: int) -> str:
        return " ".join(self.text[place : self.place].split())

    def sees_pattern(self, pattern: str) -> bool:
        return re.compile(pattern).match(self._plain, self._cursor) is not None

    def sees(self, *words: str) -> bool:
        return self._plain.startswith(words, self._cursor)

    def take(self, *words: str) -> str:
        """Consume the first of `words` that comes next, or return "" if none does."""
        if self._plain.startswith(words, self._cursor):
            for word in words:
                if self._plain.startswith(word, self._cursor):
                    self._cursor += len(word)
                    return word
        return ""

    def number(self) -> int | None:
        digits = _DIGITS.match(self._plain, self._cursor)
        if digits is None:
            return None
        for index in range(digits.start() + 1, digits.end()):
            # Closing the gap would quietly turn "2d6 1" into 2d61.
            if self._places[index] != self._places[index - 1] + 1:
                raise self.error("Expected an operator between two numbers.", self._places[index])
        self._cursor = digits.end()
        return int(digits[0])

    def error(self, message: str, place: int | None = None) -> DiceError:
        return error_at(self.text, self.place if place is None else place, message)
