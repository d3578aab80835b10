"""Rounds as times of day, and the field's shape."""

from math import ceil
from typing import Annotated, Any, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Scene
from nap_cli.games.multitable.clock import Clock
from nap_cli.games.multitable.state import MultitableGame
from nap_cli.records.annotations import Between


@frozen
class Day:
    """Every day of the battle begins at `starts`, and the last ends the game."""

    starts: Clock
    minutes_per_round: Annotated[int, Between(1, 600)]
    days: Annotated[int, Between(1, 5)]


@frozen
class Timetable:
    RULE: ClassVar[str] = "multitable.round"
    day: Day
    ends: Clock

    def __attrs_post_init__(self) -> None:
        if self.day.starts >= self.ends:
            raise ValueError("the day must start before it ends.")

    def round_after(self, hour: Clock) -> int:
        """The first round of the first day that begins at that hour or later."""
        since = hour.minutes - self.day.starts.minutes
        return max(0, ceil(since / self.day.minutes_per_round)) + 1

    @property
    def rounds_per_day(self) -> int:
        return self.round_after(self.ends) - 1

    def is_past_end(self, round: int) -> bool:
        return round > self.rounds_per_day * self.day.days

    def clock(self, round: int) -> Clock:
        """When that round begins."""
        if self.is_past_end(round):
            return self.ends
        return Clock(
            self.day.starts.minutes + (round - 1) % self.rounds_per_day * self.day.minutes_per_round
        )

    def day_of(self, round: int) -> int:
        return min(self.day.days, (round - 1) // self.rounds_per_day + 1)

    def when(self, round: int) -> str:
        if self.is_past_end(round):
            return "after the end of the game"
        clock = str(self.clock(round))
        return f"{clock} on day {self.day_of(round)}" if self.day.days > 1 else clock


@frozen
class Battlefield:
    RULE: ClassVar[str] = "multitable.setup"
    tables: Annotated[int, Between(1, 20)]
    objectives_per_table: Annotated[int, Between(0, 20)]


def check_in_time(scene: Scene[MultitableGame, Any], table: str | None) -> None:
    """Refuses play on a table whose clock has run out."""
    if table and scene.rules[Timetable].is_past_end(scene.game.boards[table].round):
        scene.refuse(f"The game has ended on the {table} table (multitable.round).")


def check_on_table(scene: Scene[MultitableGame, Any], key: str, rule: str) -> None:
    """Refuses play by a division that is in reserve or between tables, or out of time."""
    game = scene.game
    if game.in_reserve(key) or game.divisions[key].entry:
        scene.refuse(f"{game.name(key)} is off the tables ({rule}).")
    check_in_time(scene, game.table_of(key))
