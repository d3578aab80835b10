"""Who may take a seat in a led game: a human, or one of the machine's players."""

import re
from collections.abc import Sequence
from functools import partial
from random import Random

from nap_cli.agents.search import MOST_EFFORT, search_plan
from nap_cli.agents.simple import (
    Agent,
    Planner,
    doctrine_order,
    doctrine_plan,
    machines_order,
    random_order,
)
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import HUMAN
from nap_cli.engine.play.seating import NOBODY, seats_of
from nap_cli.errors import UsageError
from nap_cli.text.english import quoted
from nap_cli.text.matching import find, slug

__all__ = [
    "DOCTRINE",
    "HUMAN",
    "SEATS",
    "agent_for",
    "doctrine_order",
    "leaves_choices",
    "machines_order",
    "random_order",
    "read_seats",
    "seats_random",
]

RANDOM, DOCTRINE, SEARCH = "random", "doctrine", "search"
SEATS = (HUMAN, RANDOM, DOCTRINE, SEARCH)


def agent_for(seat: str) -> Agent | None:
    """A new agent for a seat, or None for a human. It remembers its plan for the turn."""
    name, _, effort = read_seat(seat).partition(":")
    if name == SEARCH:
        return Planner(partial(search_plan, effort=int(effort) if effort else None))
    if name == DOCTRINE:
        return Planner(doctrine_plan)
    return random_order if name == RANDOM else None


def seats_random(seed: int) -> Random:
    """The machine chooses by a stream of its own, so that its thinking does not move the dice."""
    return Random(f"seats {seed}")


def leaves_choices(seat: str) -> bool:
    """Whether doctrine makes this seat's choices inside a ruling, with no pause."""
    return read_seat(seat).partition(":")[0] in (DOCTRINE, SEARCH)


def read_seat(typed: str) -> str:
    """A seat in its own spelling."""
    name, colon, effort = (part.strip() for part in typed.partition(":"))
    seat = find(name, {seat: seat for seat in SEATS}, "the seats")
    if not colon:
        return seat
    if seat != SEARCH:
        raise UsageError(f"Only search takes an effort, as in search:200, and {seat} takes none.")
    if not (re.fullmatch(r"[0-9]{1,9}", effort) and 1 <= int(effort) <= MOST_EFFORT):
        raise UsageError(f"An effort is from 1 to {MOST_EFFORT:,} playouts, not {quoted(effort)}.")
    return f"{seat}:{int(effort)}"


def read_seats(typed: Sequence[str], position: Position) -> dict[str, str]:
    """Each seat and its player, from words such as `allies=doctrine` or `all=random`.

    `all` is every seat that there is, and gives no nation a new one.
    """
    players: dict[str, str] = {}
    nations = position.play.nations(position.state) if typed else {}
    names = {key: key for key in (*position.sides, *nations)}
    among = "this game's sides and major nations" if nations else "this game's sides"
    for word in (word for text in typed for word in re.split(r"\s*,\s*", text.strip())):
        name, equals, player = word.partition("=")
        if not equals:
            example = f"{position.sides[0]}=doctrine"
            raise UsageError(f"Write a seat as SEAT=PLAYER, such as {example}, not {quoted(word)}.")
        if slug(name) == "all":
            seats = (key for key in (*seats_of(position), *players) if players.get(key) != NOBODY)
            players |= dict.fromkeys(seats, read_seat(player))
        elif (seat := find(name, names, among)) in nations and slug(player) == NOBODY:
            players[seat] = NOBODY
        else:
            players[seat] = read_seat(player)
    return players
