"""Pieces of a force as players name them: `3 infantry`, `2 infantry cv 1`, `Murat`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from nap_cli.errors import FactError, Refusal
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.armies import without_units
from nap_cli.games.campaign.state.pieces import Force, Unit, UnitType
from nap_cli.records.evolve import evolve
from nap_cli.records.load import Invalid, read
from nap_cli.text.english import counted, quoted
from nap_cli.text.matching import slug

_QUALITIES = re.compile(r"(?P<type>.+?)(-cv-?(?P<cv>\d))?(?P<screened>(-with)?-skirmishers)?")


class Picked(NamedTuple):
    units: list[int]  # an entry's index, once for each unit
    generals: list[int]
    supply_trains: int


def parse_counts(phrases: Iterable[str]) -> Iterator[tuple[int, str]]:
    """`2 infantry` and `infantry=2` as (2, `infantry`). The shell may have split off the 2."""
    parts = [part.strip() for phrase in phrases for part in phrase.split(",") if part.strip()]
    while parts:
        part = parts.pop(0)
        if part.isdecimal() and parts:
            part += f" {parts.pop(0)}"
        match = re.fullmatch(r"(?P<n>\d+)\s+(?P<what>.+)", part) or re.fullmatch(
            r"(?P<what>.+?)\s*=\s*(?P<n>\d+)", part
        )
        if match and not (len(match["n"]) < 4 and int(match["n"]) > 0):
            raise FactError(f"{quoted(part)}: a count must be from 1 to 999.")
        yield (int(match["n"]), match["what"]) if match else (1, part)


def pick_pieces(force: Force, name: str, phrases: Iterable[str], pieces: Pieces) -> Picked:
    """The pieces that the phrases name. Of units that fit the same words, the lowest in CV go."""
    units: list[int] = []
    generals: list[int] = []
    trains = 0
    for count, what in parse_counts(phrases):
        if slug(what).removesuffix("s") == "supply-train":
            free = min(count, force.supply_trains - trains)
            trains += free
        else:
            staff = [n for n in _generals(force, what) if n not in generals]
            troops = [
                n
                for n in _entries(force, what, pieces)
                for _ in range((force.units or ())[n].count - units.count(n))
            ]
            # A general goes by his name, unless that is a kind of unit too.
            (units if troops else generals).extend((troops or staff)[:count])
            free = len(troops or staff)
        if free < count and force.units is None:
            raise Refusal(f"The game lists no {what} for {name}, nor any of its units.")
        if free < count:
            raise Refusal(f"{name} does not have {count} {what}. It has {describe_pieces(force)}.")
    return Picked(units, generals, trains)


def _generals(force: Force, what: str) -> list[int]:
    staff = list(enumerate(force.generals or ()))
    exact = [n for n, one in staff if slug(what) == slug(one.name or f"general {n + 1}")]
    anyone = slug(what).removesuffix("s") == "general"
    ranked = sorted(staff, key=lambda entry: entry[1].command or 0)
    return exact or [n for n, one in ranked if anyone or one.is_called(what)]


def _entries(force: Force, what: str, pieces: Pieces) -> list[int]:
    match = _QUALITIES.fullmatch(slug(what))
    kinds = (
        {_unit_type(match["type"]), _unit_type(match["type"].removesuffix("s"))} if match else ()
    )

    def answers(unit: Unit) -> bool:
        if not match or unit.type not in kinds:
            return slug(unit.name or "") == slug(what)
        right_cv = not match["cv"] or pieces.cv_of(unit) == int(match["cv"])
        return right_cv and (unit.skirmishers or not match["screened"])

    units = force.units or ()
    found = [index for index, unit in enumerate(units) if answers(unit)]
    return sorted(found, key=lambda index: (pieces.cv_of(units[index]), units[index].skirmishers))


@lru_cache(maxsize=256)
def _unit_type(word: str) -> str:
    try:
        return read(UnitType, word)
    except Invalid:
        return word  # a club's own type has one spelling


def describe_pieces(force: Force) -> str:
    """The force's generals, units and supply trains, in words."""
    staff = [one.name or f"General {n}" for n, one in enumerate(force.generals or (), 1)]
    kinds = Counter(unit.type for unit in force.units or () for _ in range(unit.count))
    troops = [f"{count} {kind.replace('-', ' ')}" for kind, count in kinds.items()]
    trains = [counted(force.supply_trains, "supply train")] if force.supply_trains else []
    return ", ".join(staff + troops + trains) or "no pieces listed"


def remainder(force: Force, pick: Picked) -> Force:
    """The force without the picked pieces."""
    return evolve(
        force,
        units=force.units and without_units(force.units, pick.units),
        generals=force.generals
        and tuple(one for n, one in enumerate(force.generals) if n not in pick.generals),
        supply_trains=force.supply_trains - pick.supply_trains,
    )


def detachment(force: Force, pick: Picked) -> Force:
    """The picked pieces, as a force that stands where this one does."""
    return evolve(
        force,
        name=None,
        own={},
        generals=force.generals and tuple(force.generals[n] for n in sorted(pick.generals)),
        units=force.units
        and tuple(
            evolve(force.units[n], count=pick.units.count(n)) for n in sorted(set(pick.units))
        ),
        supply_trains=pick.supply_trains,
    )
