"""What the benchmarks of whole games share: the scenarios, and games played on every core."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random
from typing import TypeVar

from nap_cli.agents.playout import play_to_end
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import GameResult
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import Game, load
from nap_cli.rulebook.catalog import shipped

T = TypeVar("T")
SMALL = ("waterloo-1815", "saale-1806", "italy-1796", "cardless-1809")
CAMPAIGNS = ("danube-1809", "russia-1812", "coalition-1805")


@cache
def example(name: str) -> Game:
    return load((shipped("examples") / f"{name}.yaml").read_text(encoding="utf-8"), name)


@cache
def start_of(name: str) -> Position:
    return position_of(example(name))


def result_of(name: str, seats: Mapping[str, str], seed: int) -> GameResult:
    """How one game ends with these seats."""
    result = play_to_end(start_of(name), seats, Random(seed).random)[0].result
    assert result
    return result


def on_every_core(
    work: Callable[[int], T], seeds: Iterable[int], jobs: int | None = None
) -> list[T]:
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(work, seeds))
