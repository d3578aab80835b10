"""New pieces onto the map."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from nap_cli.games.campaign.rules.pieces import ArmySize
from nap_cli.games.campaign.state.armies import with_force, with_units
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Force, General, Unit
from nap_cli.games.campaign.state.sea_map import with_fleet
from nap_cli.records.evolve import evolve
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import slug


def free_id(section: Iterable[str] | None, wanted: str) -> str:
    """An id like the one wanted that the forces, or the fleets, do not have yet."""
    taken = {slug(key) for key in section or ()}
    tries = (slug(wanted if number == 1 else f"{wanted}-{number}") for number in count(1))
    return next(key for key in tries if key not in taken)


def forces_to_join(game: Campaign, nation: str, region: str | None) -> list[str]:
    """The nation's forces in the region that are free to take new pieces."""
    busy = {key for battle in game.battles.values() for key in battle.forces}
    busy |= {battle.convoy for battle in game.sea_battles.values() if battle.convoy}
    return [
        key
        for key, force in game.forces.items()
        if (force.nation, force.at) == (nation, region) and key not in busy
    ]


def with_recruits(
    game: Campaign,
    rules: Rulebook,
    recruits: Force,
    new_id: str,
    may_join: Callable[[Force], bool] = lambda _: True,
) -> Campaign:
    """The recruits join their nation's forces where they are, or form new ones when none can."""
    size = rules[ArmySize]

    def join(game: Campaign, units: Sequence[Unit], generals: Sequence[General]) -> Campaign:
        for key in forces_to_join(game, recruits.nation, recruits.at):
            force = game.forces[key]
            fits = not units or (force.size is not None and force.size < size.limit(game, force))
            # Forces that the game does not place are not known to be where the recruits are.
            near = recruits.at is not None or key.startswith(slug(new_id))
            if fits and near and may_join(force):
                break
        else:
            key, force = free_id(game.forces, new_id), evolve(recruits, units=(), generals=())
        if units:
            return with_force(game, key, evolve(force, units=with_units(force.units or (), units)))
        return with_force(game, key, evolve(force, generals=(*(force.generals or ()), *generals)))

    for unit in recruits.units or ():
        for _ in range(unit.count):
            game = join(game, [evolve(unit, count=1)], ())
    return join(game, (), recruits.generals) if recruits.generals else game


def commission(
    game: Campaign, nation: str, port: str | None, *, squadrons: int = 0, admirals: int = 0
) -> Campaign:
    """The game with these added to the nation's fleet in that port, or to a new one."""
    if game.fleets is None:
        return game
    for key, fleet in game.fleets.items():
        if port and (fleet.nation, fleet.at) == (nation, port):
            total = None if fleet.squadrons is None else fleet.squadrons + squadrons
            grown = evolve(fleet, squadrons=total, admirals=fleet.admirals + admirals)
            return with_fleet(game, key, grown)
    launched = Fleet(nation, at=port, squadrons=squadrons, admirals=admirals)
    key = free_id(game.fleets, f"{port or nation}-fleet")
    return with_fleet(game, key, launched)
