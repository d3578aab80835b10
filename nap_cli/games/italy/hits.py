"""The units in a fight, and the placing of cohesion hits on them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, ClassVar, NamedTuple

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.common.given_by_flag import numbered
from nap_cli.games.common.hit_allocation import HitAllocation
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields
from nap_cli.games.italy.state import ItalyGame, Points, Unit
from nap_cli.records.annotations import CONTEXT, Between, Refers
from nap_cli.text.english import counted, listed


@frozen
class Troops:
    """One unit's strength and hits, from the game or from a flag."""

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
    """The hits that eliminate a unit."""

    RULE: ClassVar[str] = "italy.pieces"
    eliminated_at: Annotated[int, Between(1, 99)]
    garrison_eliminated_at: Annotated[int, Between(1, 99)]

    def hits_left(self, hits: int, garrison: bool = False) -> int:
        """The hits that would now eliminate a unit."""
        return (self.garrison_eliminated_at if garrison else self.eliminated_at) - hits


class HitPlacement(NamedTuple):
    """Who places hits, and which units must take them while any such is left."""

    choice: Choice
    first: Callable[[Troops], bool]
    owner: str  # attacker, defender or loser
    by_enemy: bool = False


@frozen
class Losses:
    """The state of one side's units after a fight."""

    hits: tuple[int, ...]  # that each unit now has, in the order given
    eliminated: int
    units: Annotated[Stack, CONTEXT]


def checked_units(units: Stack, whose: str, flag: str, referee: Referee) -> Stack:
    """Check that the units can fight, and name by number any that were given by flag."""
    if not units:
        raise FactError(f"{whose} has no units. Give each as {flag} infantry=4,cavalry=1.")
    named = tuple(numbered(units, "Unit"))
    if gone := [unit.name for unit in named if not survivors([unit], referee.rules[Limits])]:
        raise FactError(f"{whose}: {listed(gone)} would already be eliminated by so many hits.")
    return named


def check_not_eliminated(name: str, hits: int, referee: Referee) -> None:
    """Raise an error if a unit was given so many hits that it would be eliminated."""
    if hits and referee.rules[Limits].hits_left(hits) <= 0:
        raise FactError(f"{name} would already be eliminated by {counted(hits, 'hit')}.")


def survivors(units: Iterable[Troops], limits: Limits) -> list[Troops]:
    """The units that their hits have not eliminated."""
    return [
        unit for unit in units if not unit.hits or limits.hits_left(unit.hits, unit.garrison) > 0
    ]


def place_hits(
    units: Stack, hits: int, placement: HitPlacement, referee: Referee, verb: str
) -> Stack:
    """Have the hits placed one at a time, and report them after `verb`, such as "France takes"."""
    limits, now = referee.rules[Limits], {unit.id: unit for unit in units}
    allocation, taken = HitAllocation(referee), Counter[str]()

    def harm(unit: Troops) -> tuple[int, int]:
        return -limits.hits_left(unit.hits, unit.garrison), unit.strength

    with referee.folded():
        for number in range(1, hits + 1):
            if not (left := survivors(now.values(), limits)):
                break
            among = [unit for unit in left if placement.first(unit)] or left
            doctrine = (max if placement.by_enemy else min)(among, key=harm)
            question = "{} hit {} of {} on:", verb, number, hits
            choice, options = placement.choice, partial(_options, among)
            key = referee.choose(choice, options, doctrine.id, *question, owner=placement.owner)
            now[key] = evolve(now[key], hits=now[key].hits + 1)
            taken[key] += 1
    if referee.explaining:
        struck = listed(f"{now[k].name} ({n})" if n > 1 else now[k].name for k, n in taken.items())
        fallen = listed(now[key].name for key in taken if not survivors([now[key]], limits))
        words = verb, counted(hits, "hit"), struck, allocation.credit(), fallen
        if fallen:
            referee.say("{} {}, on {}{}, which eliminates {}.", *words)
        else:
            referee.say("{} {}, on {}{}." if struck else "{} {}.", *words)
    return tuple(now.values())


def _options(units: Iterable[Troops]) -> dict[str, str]:
    return {
        unit.id: f"{unit.name}, which has {counted(unit.hits, 'hit')}" if unit.hits else unit.name
        for unit in units
    }


def losses_of(units: Stack, referee: Referee) -> Losses:
    """Sum up the units' hits and eliminations."""
    gone = len(units) - len(survivors(units, referee.rules[Limits]))
    return Losses(tuple(unit.hits for unit in units), gone, units)


def troops_of(game: ItalyGame, keys: Iterable[str]) -> Stack:
    """These units of the game, as a fight sees them."""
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


def has_strength(unit: Unit) -> bool:
    """Whether the game gives the unit's strength points."""
    return (unit.infantry, unit.cavalry, unit.artillery) != (None, None, None)


def troops_with_strength(game: ItalyGame, keys: Sequence[str]) -> Stack | Unknown:
    """These units of the game, or Unknown if it lacks the strength of any."""
    if blank := [name_in(game.units, key) for key in keys if not has_strength(game.units[key])]:
        return Unknown(f"The game does not give the strength of {listed(blank)}", decides=True)
    return troops_of(game, keys)


def with_hits(game: ItalyGame, units: Stack, limits: Limits) -> ItalyGame:
    """Write the units' hits to the game, and remove those that are eliminated."""
    left, section = {unit.id for unit in survivors(units, limits)}, game.units
    for unit in units:
        if unit.id in left:
            section = with_fields(section, unit.id, hits=unit.hits)
        else:
            section = with_entry(section, unit.id, None)
    return evolve(game, units=section)
