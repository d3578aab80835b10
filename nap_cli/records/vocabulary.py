"""The words that house rules add to a ruleset's lists, such as a new terrain.

A game's file must be read before its rules are at hand, so the words go with the command instead.
"""

from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from nap_cli.records.annotations import EMPTY
from nap_cli.text.matching import slug


class Grows:
    """A Literal that also takes the keys that house rules add to these numbers of a rule."""

    def __init__(self, numbers: str) -> None:
        self.numbers = numbers


# The value of each house rule that the running command has met, by its full path.
_met: ContextVar[Mapping[str, Any]] = ContextVar("house_rules_met", default=EMPTY)


def learn(values: Mapping[str, Any]) -> None:
    if values:
        _met.set({**_met.get(), **values})


def known_so_far() -> Mapping[str, Any]:
    return _met.get()


def go_back_to(known: Mapping[str, Any]) -> None:
    """Forget what has been learned since, as one request of a batch must before the next."""
    if _met.get() is not known:
        _met.set(known)


def added_words(numbers: str) -> list[str]:
    start = f"{numbers}."
    paths = (path for path, value in _met.get().items() if value is not None)
    found = (path.removeprefix(start) for path in paths if path.startswith(start))
    return list(dict.fromkeys(slug(rest.partition(".")[0]) for rest in found))
