"""What an unquoted word means, by the core schema of YAML 1.2."""

import re

_WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_NUMBER = re.compile(
    r"(?P<whole>[-+]?[0-9]+)|(?P<based>0o[0-7]+|0x[0-9a-fA-F]+)"
    r"|[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?"
)
# Python refuses to print very long integers, so longer runs of digits stay text.
_LONGEST_NUMBER = 1000


class Spelt:
    """A number that remembers how it was written, since `1.10` or `0101` may be an id."""

    spelling = ""

    def __str__(self) -> str:
        return self.spelling


class SpeltInt(Spelt, int):
    pass


class SpeltFloat(Spelt, float):
    pass


def as_spelt(number: int | float, spelling: str) -> int | float:
    return number if str(number) == spelling else spelt(number, spelling)


def spelt(number: int | float, spelling: str) -> int | float:
    found = SpeltInt(number) if isinstance(number, int) else SpeltFloat(number)
    found.spelling = spelling
    return found


def resolve(word: str) -> str | int | float | bool | None:
    """The value of a plain scalar. Numbers that JSON cannot hold, such as `.inf`, stay text."""
    if word in _WORDS:
        return _WORDS[word]
    number = word[0] <= "9" and len(word) <= _LONGEST_NUMBER and _NUMBER.fullmatch(word)
    if not number:
        return word
    if number.lastgroup:
        return as_spelt(int(word, 10 if number.lastgroup == "whole" else 0), word)
    return word if abs(float(word)) == float("inf") else as_spelt(float(word), word)
