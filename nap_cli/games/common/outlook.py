"""What the doctrines of all games share: a temper, and the ranking of weighed orders."""

from collections.abc import Iterable
from operator import itemgetter
from random import Random
from typing import Annotated

from attrs import frozen

from nap_cli.engine.decision import OrderSteps
from nap_cli.records.annotations import Between

Weighed = tuple[float, OrderSteps]  # an order, and the points that it is expected to gain

# Weights of doctrine's judgement, and no part of the rules.
WORTH_AN_ORDER = 0.05
_WHIM = 0.3  # the share of an order's gain that a seat's own numbers may take off
_OPENING_WHIM = 0.9
_DECISIVENESS = 4  # how sharply a lead in strength tells


@frozen
class Temper:
    """Each game has a subclass, whose `RULE` is its `doctrine`."""

    aggression: Annotated[int, Between(0, 1000)]
    caution: Annotated[int, Between(0, 1000)]


def chance_to_win(attacking: float, defending: float) -> float:
    """The chance that one strength beats another, where no rule gives a figure."""
    ours, theirs = attacking**_DECISIVENESS, defending**_DECISIVENESS
    return float(ours / (ours + theirs)) if ours else 0.0


def best_first(
    weighed: Iterable[Weighed],
    stop: OrderSteps | None,
    random: Random | None = None,
    *,
    opens: bool = False,
) -> list[OrderSteps]:
    """The orders by their gain. `stop` follows those that gain, but is among the first few.

    With `random`, any order whose gain is near the best may come first. Where a side
    `opens` a game whose set-up never changes, it need not be so near.
    """
    gains: dict[OrderSteps, float] = {}  # an order that serves several plans counts once
    for gain, path in sorted(weighed, key=itemgetter(0), reverse=True):
        gains.setdefault(path, gain)
    ranked = [(gain, path) for path, gain in gains.items()]
    gainful = sum(gain > WORTH_AN_ORDER for gain, _ in ranked)
    if random:
        whim = _OPENING_WHIM if opens else _WHIM
        ranked[:gainful] = sorted(ranked[:gainful], key=lambda one: -varied(one[0], random, whim))
    paths = [path for _, path in ranked]
    if stop:
        paths.insert(min(3, gainful), stop)
    return list(dict.fromkeys(paths))


def varied(gain: float, random: Random | None, whim: float = _WHIM) -> float:
    """A gain as a seat sees it today: a little less, by its own numbers."""
    return gain - whim * abs(gain) * random.random() if random else gain
