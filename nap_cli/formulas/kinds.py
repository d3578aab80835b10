"""What a name or a formula can come to, as far as that is known before any die is rolled."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from nap_cli.records.annotations import EMPTY
from nap_cli.text.matching import key_like


class Kind(NamedTuple):
    """Several of these may hold, since a name can be given more than once."""

    number: bool = False
    flag: bool = False  # a number that is true or false
    words: tuple[str, ...] = ()  # those that it can be
    text: bool = False  # it can be any word
    sections: tuple[str, ...] = ()  # it is a piece from one of these
    card: bool = False
    fields: "Mapping[str, Kind]" = EMPTY  # of a piece or a card, by their names' keys
    many: bool = False  # a list of such
    unknown: bool = False  # it has a fault of its own, so nothing more is said against it

    @property
    def is_word(self) -> bool:
        return self.text or bool(self.words)

    @property
    def described(self) -> str:
        if self.many:
            return "a list"
        if self.sections or self.card:
            return "a piece" if self.sections else "a card"
        return "a word" if self.is_word else "true or false" if self.flag else "a number"

    def may_be(self, word: str) -> bool:
        is_open = self.unknown or self.text or self.card or bool(self.sections)
        return is_open or key_like(word, self.words) is not None


NUMBER = Kind(number=True)
FLAG = Kind(number=True, flag=True)
TEXT = Kind(text=True)
UNKNOWN = Kind(number=True, text=True, unknown=True)


def either(kinds: Iterable[Kind]) -> Kind:
    """The kind of something that may be any of these."""
    first, *others = [*kinds] or [NUMBER]
    for other in others:
        shared = first.fields.keys() & other.fields.keys()
        both = {key: either([first.fields[key], other.fields[key]]) for key in shared}
        first = Kind(
            first.number or other.number,
            (first.flag or other.flag)
            and first.flag == first.number
            and other.flag == other.number,
            tuple(dict.fromkeys(first.words + other.words)),
            first.text or other.text,
            tuple(dict.fromkeys(first.sections + other.sections)),
            first.card or other.card,
            {**first.fields, **other.fields, **both},
            first.many or other.many,
            first.unknown or other.unknown,
        )
    return first
