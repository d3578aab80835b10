"""The words that house rules add to a ruleset's lists, such as a new terrain."""

from collections.abc import Mapping
from typing import Any


class Grows:
    """A Literal that also takes the keys that house rules add to these numbers of a rule."""

    def __init__(self, numbers: str) -> None:
        self.numbers = numbers


class HouseWord(str):
    """A word with what its house rules say of it, so that it means the same wherever it goes."""

    numbers: dict[str, Any]  # such as {"campaign.pieces.arms": "cavalry"}


HouseWords = Mapping[str, HouseWord]


def numbers_of(word: str) -> Mapping[str, Any]:
    return word.numbers if isinstance(word, HouseWord) else {}


def added_words(grows: Grows | None, words: HouseWords) -> list[str]:
    return [word for word in words.values() if grows and grows.numbers in word.numbers]
