"""Single values as people type them. Each reader raises ValueError with the cause."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from nap_cli.documents.read.scalars import Spelt
from nap_cli.records.house_words import Grows, HouseWords, added_words, numbers_of
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import nearest, slug

_WHOLE = re.compile(r"[+-]?\d{1,18}(\.0*)?")
_NUMBER = re.compile(r"[+-]?(\d{1,18}([.,]\d{0,18})?|[.,]\d{1,18}|\d{1,18}/0*[1-9]\d{0,17})")
_SCIENTIFIC = re.compile(r"[+-]?\d(\.\d{1,17})?[eE]\+0\d")  # as a spreadsheet writes it
_LARGEST = 10**18
_TRUTH = {
    **dict.fromkeys(("true", "yes", "on", "y", "1"), True),
    **dict.fromkeys(("false", "no", "off", "n", "0"), False),
}


def _digits(value: object) -> str:
    if isinstance(value, Spelt):
        return repr(value)
    return (
        str(value).strip().replace("−", "-")
        if isinstance(value, str) or type(value) in (int, float)
        else ""
    )


def whole_number(value: object, _: object = None) -> int:
    if type(value) is int and -_LARGEST < value < _LARGEST:
        return value
    if _WHOLE.fullmatch(digits := _digits(value)):
        return int(digits.partition(".")[0])
    if _SCIENTIFIC.fullmatch(digits) and Fraction(digits).denominator == 1:
        return int(Fraction(digits))
    raise ValueError(f"must be a whole number, not {quoted(value)}.")


def any_whole_number(value: object) -> int:
    """Of any length, as a seed may be."""
    if type(value) is int or re.fullmatch(r"[+-]?\d{1,4000}", _digits(value)):
        return int(_digits(value))
    return whole_number(value)


def exact_number(value: object, _: object = None) -> Fraction:
    if isinstance(value, Fraction):
        return value
    if _NUMBER.fullmatch(digits := _digits(value)):
        return Fraction(digits.replace(",", "."))
    raise ValueError(f"must be a number, not {quoted(value)}.")


def yes_or_no(value: object, _: object = None) -> bool:
    truth = value if type(value) is bool else _TRUTH.get(_digits(value).lower())
    if truth is None:
        raise ValueError(f"must be true or false, not {quoted(value)}.")
    return truth


def text(value: object, _: object = None) -> str:
    if type(value) is str:
        return value
    if isinstance(value, Spelt | str):
        return str(value)
    if isinstance(value, int | float):
        return str(value).lower()
    raise ValueError(f"must be text, not {quoted(value)}.")


def one_of(
    values: Sequence[object], aliases: Mapping[str, str], grows: Grows | None
) -> Callable[[Any, HouseWords], object]:
    exact = {value for value in values if isinstance(value, str)}
    spellings: dict[str, Any] = {slug(str(value)): value for value in values} | dict(aliases)

    def read(value: Any, words: HouseWords) -> object:
        if type(value) is str and value in exact:
            return words.get(value, value) if grows else value
        if grows and (grows.numbers in numbers_of(value) or (numbers_of(value) and value in exact)):
            return value
        if (spelling := slug(_digits(value).removeprefix("+"))) in spellings:
            return words.get(found := spellings[spelling], found) if grows else spellings[spelling]
        if spelling in (added := added_words(grows, words)):
            return words[spelling]
        close = nearest(spelling, [*spellings, *added])
        hint = f" Did you mean {close}?" if close else ""
        raise ValueError(f"must be {listed([*values, *added], 'or')}, not {quoted(value)}.{hint}")

    return read
