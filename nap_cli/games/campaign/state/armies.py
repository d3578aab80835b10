"""Pieces into and out of forces, with the battles that name those forces kept true."""

from collections import Counter
from collections.abc import Iterable, Sequence

from nap_cli.games.campaign.state.battles import Battle
from nap_cli.games.campaign.state.game import PARTISANS, Campaign
from nap_cli.games.campaign.state.pieces import Force, General, Unit
from nap_cli.games.common.state_updates import with_entry
from nap_cli.records.evolve import evolve

_MOST_COUNTED = 999


def split_entry(units: Sequence[Unit], index: int, *changed: Unit) -> tuple[Unit, ...]:
    """The units, with some of one counted entry replaced by `changed`, such as a veteran."""
    left = units[index].count - sum(unit.count for unit in changed)
    rest = [evolve(units[index], count=left)] if left else []
    return (*units[:index], *rest, *changed, *units[index + 1 :])


def without_units(units: Sequence[Unit], gone: Iterable[int]) -> tuple[Unit, ...]:
    """`gone` has an entry's index once for each of its units that leaves."""
    counts = Counter(gone)
    left = [(unit, unit.count - counts[index]) for index, unit in enumerate(units)]
    return tuple(u if n == u.count else evolve(u, count=n) for u, n in left if n > 0)


def with_units(units: Iterable[Unit], more: Iterable[Unit]) -> tuple[Unit, ...]:
    """The units and some more, each counted into an entry that is like it."""
    joined = list(units)
    for new in more:
        alike = (
            i
            for i, old in enumerate(joined)
            if old.type == new.type and evolve(old, count=new.count) == new
        )
        index = next(alike, None)
        if index is None or joined[index].count + new.count > _MOST_COUNTED:
            joined.append(new)
        else:
            joined[index] = evolve(new, count=joined[index].count + new.count)
    return tuple(joined)


def with_losses(
    game: Campaign, key: str, units: Sequence[int] = (), generals: Sequence[int] = ()
) -> Campaign:
    """The game after a force loses these pieces, given by index as for `without_units`.

    Partisans are counted, and a force with nothing left is dropped.
    """
    force = game.forces[key]
    partisans = sum((force.units or ())[index].type == "partisans" for index in units)
    if partisans and force.nation in ("spain", PARTISANS):
        eliminated = min(_MOST_COUNTED, game.partisans_eliminated + partisans)
        game = evolve(game, partisans_eliminated=eliminated)
    if units:
        force = evolve(force, units=without_units(force.units or (), units))
    if generals:
        left = (one for index, one in enumerate(force.generals or ()) if index not in generals)
        force = evolve(force, generals=tuple(left))
    return with_force(game, key, force)


def eliminated(game: Campaign, key: str) -> Campaign:
    """The game after a force is lost with all its pieces."""
    units = game.forces[key].units or ()
    game = with_losses(game, key, [i for i, unit in enumerate(units) for _ in range(unit.count)])
    return with_force(game, key, None)


def with_force(game: Campaign, key: str, force: Force | None) -> Campaign:
    """The game with that force changed or added; or dropped, if it is None or has no pieces."""
    if force and (force.size != 0 or force.generals):
        return evolve(game, forces=with_entry(game.forces, key, force))
    at_sea = {
        sea: evolve(battle, convoy=None, route=()) if battle.convoy == key else battle
        for sea, battle in game.sea_battles.items()
    }
    forces = with_entry(game.forces, key, None)
    return evolve(out_of_battle(game, key), forces=forces, sea_battles=at_sea)


def out_of_battle(game: Campaign, key: str) -> Campaign:
    """The game with that force in no battle. A battle with a side left empty is over."""
    battles = {
        place: left
        for place, battle in game.battles.items()
        if (left := _without(battle, key) if key in battle.forces else battle)
    }
    return evolve(game, battles=battles)


def _without(battle: Battle, key: str) -> Battle | None:
    attackers = [other for other in battle.forces_of("attacker") if other != key]
    defenders = [other for other in battle.forces_of("defender") if other != key]
    if not attackers or not defenders:
        return None
    return evolve(
        battle,
        attacker=attackers[0],
        defender=defenders[0],
        with_attacker=tuple(other for other in attackers[1:] if other in battle.with_attacker),
        with_defender=tuple(defenders[1:]),
        arrivals={other: at for other, at in battle.arrivals.items() if other in attackers[1:]},
    )


def combined(forces: Sequence[Force]) -> Force:
    """The first force with the pieces of all. Units that one leaves untracked are unknown."""
    generals: list[General] = [one for force in forces for one in force.generals or ()]
    units = [unit for force in forces[1:] for unit in force.units or ()]
    counted = all(force.units is not None for force in forces)
    return evolve(
        forces[0],
        generals=tuple(generals) if generals else forces[0].generals,
        units=with_units(forces[0].units or (), units) if counted else None,
        supply_trains=sum(force.supply_trains for force in forces),
    )


def is_napoleon(force: Force, general: General) -> bool:
    return force.nation == "france" and general.is_called("napoleon")


def has_napoleon(force: Force) -> bool:
    return any(is_napoleon(force, general) for general in force.generals or ())
