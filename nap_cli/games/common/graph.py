"""Walking a map, whatever its places are called."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache, wraps
from heapq import heappop, heappush
from itertools import count
from typing import Any, TypeVar, cast

Borders = Mapping[str, tuple[str, ...]]
Route = tuple[str, ...]  # the places entered, in order

T = TypeVar("T")

_MOST_MAPS = 16


def per_map(work_out: Callable[[Any], T]) -> Callable[[Any], T]:
    """Cache a function of a game's map section. States share that object until the map changes."""
    known: dict[int, tuple[object, T]] = {}
    latest: tuple[object, T] = object(), cast(T, None)

    @wraps(work_out)
    def cached(section: object) -> T:
        nonlocal latest
        last_section, last_result = latest
        if last_section is section:
            return last_result
        if (entry := known.get(id(section))) is None:
            if len(known) >= _MOST_MAPS:
                known.clear()
            # Holding the section keeps its id from being used again.
            entry = known[id(section)] = section, work_out(section)
        latest = entry
        return entry[1]

    return cached


def borders(named: Mapping[str, Iterable[str] | None]) -> Borders:
    """Each place's neighbours, in the file's order. A border needs naming on one side only."""
    found: dict[str, dict[str, None]] = {
        place: dict.fromkeys(others or ()) for place, others in named.items()
    }
    for place, others in named.items():
        for other in others or ():
            found.setdefault(other, {})[place] = None
    return {
        place: tuple(other for other in near if other != place) for place, near in found.items()
    }


def steps_from(
    starts: Iterable[str],
    neighbours: Borders,
    may_enter: Callable[[str], bool] | None = None,
    until: str | None = None,
) -> dict[str, int]:
    """How many steps each reachable place is from the nearest start.

    With `until`, places that are further off than that one may be left out.
    """
    steps = dict.fromkeys(starts, 0)
    waiting = list(steps)
    for place in waiting:
        if place == until:
            break
        further = steps[place] + 1
        for other in neighbours.get(place, ()):
            if other not in steps and (may_enter is None or may_enter(other)):
                steps[other] = further
                waiting.append(other)
    return steps


def shortest_way(
    neighbours: Borders, start: str, end: str, may_pass: Callable[[str], bool] = lambda _: True
) -> list[str]:
    """The places from `start` to `end`, with both; none if there is no way."""
    if start != end and end in neighbours.get(start, ()) and start in neighbours.get(end, ()):
        return [start, end]
    left = steps_from([end], neighbours, lambda place: place == start or may_pass(place), start)
    way = [start] if start in left else []
    while way and way[-1] != end:
        here = way[-1]
        way.append(next(near for near in neighbours[here] if left.get(near) == left[here] - 1))
    return way


@per_map
def distances(neighbours: Borders) -> dict[str, dict[str, int]]:
    """The steps between any two places that are joined."""
    return {place: steps_from([place], neighbours) for place in neighbours}


@lru_cache(maxsize=_MOST_MAPS)
def steady_borders(named: tuple[tuple[str, tuple[str, ...] | None], ...]) -> Borders:
    """As `borders`, but one object for each map, however often its places change hands."""
    return borders(dict(named))


def shortest_routes(
    start: str, neighbours: Borders, longest: int, stops: Callable[[str], bool]
) -> dict[str, Route]:
    """The places entered on the way to each place within reach. No route goes on past a stop."""
    routes: dict[str, Route] = {start: ()}
    waiting = [start]
    for here in waiting:
        route = routes[here]
        if len(route) < longest and not (route and stops(here)):
            for near in neighbours.get(here, ()):
                if near not in routes:
                    routes[near] = (*route, near)
                    waiting.append(near)
    del routes[start]
    return routes


def cheapest_ways(
    start: str,
    neighbours: Borders,
    cost_with: Callable[[Any, Route], Any],
    free: T,
    kind: Callable[[Route], Hashable] = lambda way: way[-1],
) -> Iterator[tuple[T, Route]]:
    """The cheapest way of each kind with its cost, the cheapest first. A way begins with `start`.

    `cost_with` is given the cost so far and the way with one step more. It gives the new cost,
    which may be anything that sorts, or None to bar that step.
    """
    seen, order = set[Hashable](), count()
    waiting: list[tuple[T, int, Route]] = [(free, next(order), (start,))]
    while waiting:
        cost, _, way = heappop(waiting)
        if (its_kind := kind(way)) not in seen:
            seen.add(its_kind)
            yield cost, way
            for near in neighbours.get(way[-1], ()):
                if (dearer := cost_with(cost, longer := (*way, near))) is not None:
                    heappush(waiting, (dearer, next(order), longer))
