"""How a fight in rounds can end, with equal states merged."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from math import gcd
from typing import TypeVar

from nap_cli.errors import Refusal, TooCostly

A = TypeVar("A", bound=Hashable)


def endings(
    start: A,
    one_round: Callable[[A], dict[A, int]],
    over: Callable[[A], bool],
    check_time: Callable[[float], None],
) -> dict[A, int]:
    """The weight of each last state. `check_time` is told the share of the work that is done."""
    moves = _moves(start, one_round, over, check_time)
    reached = {start: 1}
    for state in _in_order(start, moves):
        onward = moves.pop(state)
        weight, whole = reached.pop(state), sum(onward.values())
        # All weights share one denominator, which grows only when this one will not divide.
        if (scale := whole // gcd(weight, whole)) > 1:
            reached = {other: ways * scale for other, ways in reached.items()}
            check_time(1)
        share = weight * scale // whole
        for after, ways in onward.items():
            reached[after] = reached.get(after, 0) + share * ways
    return reached


def _moves(
    start: A,
    one_round: Callable[[A], dict[A, int]],
    over: Callable[[A], bool],
    check_time: Callable[[float], None],
) -> dict[A, dict[A, int]]:
    moves: dict[A, dict[A, int]] = {}
    seen, fought = {start}, [] if over(start) else [start]
    for state in fought:
        onward = moves[state] = one_round(state)
        # A round in which nothing happens is fought again, so it only rescales the rest.
        onward.pop(state, None)
        if not onward:
            raise Refusal("This fight can never end.")
        if not seen.issuperset(onward):
            fought += [after for after in onward if after not in seen and not over(after)]
            seen.update(onward)
        if not len(moves) % 8:
            check_time(len(moves) / len(fought))
    return moves


def _in_order(start: A, moves: Mapping[A, Mapping[A, int]]) -> Iterator[A]:
    """Each state that is fought, after all that lead to it."""
    unvisited, order = set(moves) - {start}, list[A]()
    path = {start: iter(moves[start])} if moves else {}
    while path:
        state = next(reversed(path))
        after = next(filter(unvisited.__contains__, path[state]), start)
        if after is not start:
            unvisited.remove(after)
            path[after] = iter(moves[after])
        elif path.keys().isdisjoint(moves[state].keys()):
            order.append(path.popitem()[0])
        else:
            raise TooCostly("This fight can go round in circles.")
    return reversed(order)
