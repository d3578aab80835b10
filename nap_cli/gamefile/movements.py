"""What a ruling did on the map: who marched where, and where a battle fell and what it cost."""

from collections import Counter as Tally
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from nap_cli.engine.game_map import Counter, GameMap
from nap_cli.records.dump import Json


class Leg(NamedTuple):
    side: str
    start: str
    end: str
    piece: str


def marches(before: GameMap, after: GameMap, goal: object, route: Sequence[str]) -> Iterator[Leg]:
    """Each leg of each piece's move, given the goal and the route that the ruling names, if any.

    Troops that are detached, or that join a force, do not keep their counter as they march. So
    what a side lacks in one place, and has gained at the goal, has gone there.
    """
    gained = {
        new.side
        for key, new in after.counters.items()
        if new.at == goal and _strength(new) > _strength(before.counters.get(key))
    }
    for key, old in before.counters.items():
        new = after.counters.get(key)
        end = new and new.at
        if end in (None, old.at) and old.side in gained and _strength(new) < _strength(old):
            end = str(goal)
        if old.at and end and old.at != end and old.at in after.places and end in after.places:
            passed = takewhile(end.__ne__, route) if end in route or end == goal else ()
            way = [old.at, *(at for at in passed if at in after.places and at != old.at), end]
            yield from (Leg(old.side, *ends, old.name) for ends in pairwise(way))


def _strength(counter: Counter | None) -> int:
    return -1 if counter is None else counter.strength or 0


def losses(before: GameMap, after: GameMap) -> Tally[str]:
    """How much less each side's counters show."""
    lost = Tally[str]()
    for game_map, sign in (before, 1), (after, -1):
        for counter in game_map.counters.values():
            lost[counter.side] += sign * (counter.strength or 0)
    return +lost


def battlefield(names: Json, game_map: GameMap) -> str | None:
    """The place that a battle names, or else the place of the last piece that it names."""
    named = [
        name
        for value in names.values()
        for name in (value if isinstance(value, list) else [value])
        if isinstance(name, str)
    ]
    if named and named[0] in game_map.places:
        return named[0]
    pieces = [game_map.counters[name].at for name in named if name in game_map.counters]
    return next((at for at in (*reversed(pieces), *named) if at in game_map.places), None)
