"""What a game's file must give once nap leads it, though players may keep it on their table."""

from collections.abc import Iterable
from typing import Any

from nap_cli.errors import Refusal
from nap_cli.records.load import Problem
from nap_cli.text.english import listed

_NEEDS = "nap cannot lead this game until it gives {}."
_MOST_NAMED = 4


def refuse_if_lacking(lacking: Iterable[str]) -> None:
    """Refuse to lead a game whose file lacks these things, and name the first few."""
    if things := list(lacking):
        more = f" It lacks {len(things) - _MOST_NAMED} more." if things[_MOST_NAMED:] else ""
        raise Refusal(_NEEDS.format(listed(things[:_MOST_NAMED])) + more)


def faults_if_led(game: Any, lacking: Iterable[str]) -> list[Problem]:
    """The same as faults, so that no edit takes them from a game that is led."""
    if game.play is None:
        return []
    lacking = lacking if game.victory else ["its victory section"]
    return [Problem(("play",), _NEEDS.format(one)) for one in lacking]
