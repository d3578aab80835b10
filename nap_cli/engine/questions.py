"""Questions that nap puts to a player."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nap_cli.records.annotations import EMPTY


class Question(NamedTuple):
    prompt: str
    check: Callable[[str], object]  # raises NapError to have the question asked again
    options: Mapping[str, str] = EMPTY
    default: str | None = None
    repeats: str = ""  # the name of its choice, if that may come up several times running


Ask = Callable[[Question], str]
