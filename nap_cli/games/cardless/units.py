"""Units as counts by kind, which are small enough for exact odds to merge."""

from collections.abc import Iterable
from typing import get_args

from nap_cli.games.cardless.state import Unit
from nap_cli.text.english import listed

KINDS: tuple[Unit, ...] = get_args(Unit)
ARMS = 3  # KINDS has the ordinary units of each arm, then the special ones

Counts = tuple[int, ...]


def counts_of(units: Iterable[Unit]) -> Counts:
    return tuple(map(list(units).count, KINDS))


def one_less(counts: Counts, kind: int) -> Counts:
    return (*counts[:kind], counts[kind] - 1, *counts[kind + 1 :])


def without(units: Iterable[Unit], gone: Iterable[str]) -> tuple[Unit, ...]:
    """The units less one for each that is gone, where there is one."""
    left = list(units)
    for unit in gone:
        if unit in left:
            left.remove(unit)
    return tuple(left)


def spelled(unit: str) -> str:
    return unit.replace("-", " ")


def described(counts: Counts) -> str:
    parts = [f"{n} {spelled(kind)}" for kind, n in zip(KINDS, counts, strict=True) if n]
    return listed(parts) or "no units"
