"""Units as a fight sees them, and placing cohesion hits on them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, Any, ClassVar, NamedTuple

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.common.hit_allocation import HitAllocation
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields
from nap_cli.games.italy.state import ItalyGame, Points, Unit
from nap_cli.records.annotations import CONTEXT, Between, Refers
from nap_cli.text.english import counted, listed


@frozen
class Troops:
    infantry: Points = 0
    cavalry: Points = 0
    artillery: Points = 0
    hits: Points = 0
    garrison: bool = False
    id: Annotated[str, CONTEXT] = ""
    name: Annotated[str, CONTEXT] = ""

    @property
    def strength(self) -> int:
        return self.infantry + self.cavalry + self.artillery


UnitId = Annotated[str, Refers("units")]
Stack = tuple[Troops, ...]
Units = Annotated[Stack, Between(0, 60), "A unit: infantry=4,cavalry=1,artillery=1,hits=0,garrison"]


@frozen
class Limits:
    RULE: ClassVar[str] = "italy.pieces"
    eliminated_at: Annotated[int, Between(1, 99)]
    garrison_eliminated_at: Annotated[int, Between(1, 99)]

    def spare(self, hits: int, garrison: bool = False) -> int:
        """The hits that would now eliminate a unit."""
        return (self.garrison_eliminated_at if garrison else self.eliminated_at) - hits


class Placing(NamedTuple):
    """Who places hits, and which units must take them while any such is left."""

    choice: Choice
    first: Callable[[Troops], bool]
    by_enemy: bool = False


@frozen
class Losses:
    hits: tuple[int, ...]  # that each unit now has, in the order given
    eliminated: int
    units: Annotated[Stack, CONTEXT]


def mustered(units: Stack, whose: str, flag: str, referee: Referee) -> Stack:
    """Those given by flag get numbers for names."""
    if not units:
        raise FactError(f"{whose} has no units. Give each as {flag} infantry=4,cavalry=1.")
    named = tuple(
        unit if unit.id else evolve(unit, id=str(number), name=f"Unit {number}")
        for number, unit in enumerate(units, 1)
    )
    if gone := [unit.name for unit in named if not standing([unit], referee.rules[Limits])]:
        raise FactError(f"{whose}: {listed(gone)} would already be eliminated by so many hits.")
    return named


def check_standing(name: str, hits: int, referee: Referee) -> None:
    if hits and referee.rules[Limits].spare(hits) <= 0:
        raise FactError(f"{name} would already be eliminated by {counted(hits, 'hit')}.")


def standing(units: Iterable[Troops], limits: Limits) -> list[Troops]:
    return [unit for unit in units if not unit.hits or limits.spare(unit.hits, unit.garrison) > 0]


def place_hits(units: Stack, hits: int, placing: Placing, referee: Referee, verb: str) -> Stack:
    """`verb` opens the line that tells where they fell, as in "France takes"."""
    limits, now = referee.rules[Limits], {unit.id: unit for unit in units}
    spreading, taken = HitAllocation(referee), Counter[str]()

    def harm(unit: Troops) -> tuple[int, int]:
        return -limits.spare(unit.hits, unit.garrison), unit.strength

    with referee.folded():
        for number in range(1, hits + 1):
            if not (left := standing(now.values(), limits)):
                break
            among = [unit for unit in left if placing.first(unit)] or left
            doctrine = (max if placing.by_enemy else min)(among, key=harm)
            question = "{} hit {} of {} on:", verb, number, hits
            key = referee.choose(placing.choice, partial(_options, among), doctrine.id, *question)
            now[key] = evolve(now[key], hits=now[key].hits + 1)
            taken[key] += 1
    if referee.explaining:
        struck = listed(now[key].name + f" ({n})" * (n > 1) for key, n in taken.items())
        fallen = listed(now[key].name for key in taken if not standing([now[key]], limits))
        where = f", on {struck}{spreading.credit()}" if struck else ""
        fate = f", which eliminates {fallen}" if fallen else ""
        referee.say("{} {}{}{}.", verb, counted(hits, "hit"), where, fate)
    return tuple(now.values())


def _options(units: Iterable[Troops]) -> dict[str, str]:
    return {u.id: u.name + f", which has {counted(u.hits, 'hit')}" * bool(u.hits) for u in units}


def losses_of(units: Stack, referee: Referee) -> Losses:
    gone = len(units) - len(standing(units, referee.rules[Limits]))
    return Losses(tuple(unit.hits for unit in units), gone, units)


def troops_of(game: ItalyGame, keys: Iterable[str]) -> Stack:
    return tuple(
        Troops(
            unit.infantry or 0,
            unit.cavalry or 0,
            unit.artillery or 0,
            unit.hits,
            unit.garrison,
            key,
            name_in(game.units, key),
        )
        for key in keys
        for unit in [game.units[key]]
    )


def is_counted(unit: Unit) -> bool:
    return (unit.infantry, unit.cavalry, unit.artillery) != (None, None, None)


def counted_troops(game: ItalyGame, keys: Sequence[str]) -> Stack | Unknown:
    """For a rule that strength decides."""
    if blank := [name_in(game.units, key) for key in keys if not is_counted(game.units[key])]:
        return Unknown(f"The game does not give the strength of {listed(blank)}", decides=True)
    return troops_of(game, keys)


def are_the_games(units: Stack, scene: Scene[ItalyGame, Any]) -> bool:
    """Units given by flag have no place in the file, so a ruling on them cannot change it."""
    warning = "Units given by flag are not the game's, so record their fate by hand."
    if not (known := all(unit.id for unit in units)) and warning not in scene.warnings:
        scene.warn(warning)
    return known


def with_hits(game: ItalyGame, units: Stack, limits: Limits) -> ItalyGame:
    left, section = {unit.id for unit in standing(units, limits)}, game.units
    for unit in units:
        if unit.id in left:
            section = with_fields(section, unit.id, hits=unit.hits)
        else:
            section = with_entry(section, unit.id, None)
    return evolve(game, units=section)
