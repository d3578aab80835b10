"""The words that a game adds to a ruleset's lists, such as a new terrain or its own sides."""

from collections.abc import Mapping
from typing import Any, get_args

from nap_cli.records.annotations import OwnList, Shape


class Grows:
    """A Literal that also takes the keys that house rules add to these numbers of a rule."""

    def __init__(self, numbers: str) -> None:
        self.numbers = numbers


class HouseWord(str):
    """A word with what its house rules say of it, so that it means the same wherever it goes."""

    numbers: dict[str, Any]  # such as {"campaign.pieces.arms": "cavalry"}


HouseWords = Mapping[str, HouseWord]
OwnLists = Mapping[str, tuple[str, ...]]  # by top-level key, the words that a game lists there


def numbers_of(word: str) -> Mapping[str, Any]:
    return word.numbers if isinstance(word, HouseWord) else {}


def added_words(grows: Grows | None, words: HouseWords) -> list[str]:
    return [word for word in words.values() if grows and grows.numbers in word.numbers]


def listed_words(key: str, words: HouseWords) -> list[str]:
    """The words that the game lists under a top-level key, in its order."""
    found = sorted((word.numbers[key], name) for name, word in words.items() if key in word.numbers)
    return [name for _, name in found]


def allowed_words(shape: Shape, words: HouseWords) -> list[Any]:
    """All that a Literal may be, in a game that has these words."""
    if (own := shape.note(OwnList)) and (listed := listed_words(own.key, words)):
        return [*listed, *own.also]
    return [*get_args(shape.base), *added_words(shape.note(Grows), words)]
