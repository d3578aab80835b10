"""A combat that has not come about, and how a ruleset stages it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from nap_cli.engine.order import Order


class Attack(NamedTuple):
    """These pieces attack whatever enemy stands in a place."""

    attackers: tuple[str, ...]
    place: str
    defender: str | None = None  # if one was named
    procedure: str = ""  # the one that was asked for; else the game's usual combat


# The state with the attackers there, and their combat. None if the procedure is no such combat.
Staging = Callable[[Any, Attack], tuple[Any, Order] | None]
