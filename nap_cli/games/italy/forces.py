"""The two forces in an area, for the bombardment and the combat alike."""

from collections.abc import Iterable
from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.common.given_by_flag import all_in_game
from nap_cli.games.common.sides import SideName
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.games.italy import hits, leaders, queries
from nap_cli.games.italy.hits import Limits, Losses, Stack, Units, survivors, troops_with_strength
from nap_cli.games.italy.leaders import Overrun
from nap_cli.games.italy.queries import AreaName
from nap_cli.games.italy.state import Combat, ItalyGame, Nation
from nap_cli.records.annotations import CONTEXT, FLAG
from nap_cli.text.english import titled

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
OTHER: dict[Role, Role] = {"attacker": "defender", "defender": "attacker"}


@frozen
class Force:
    """One side's units in a fight."""

    units: Units = ()
    name: Annotated[str, CONTEXT] = ""
    exposed: Annotated[tuple[Overrun, ...], CONTEXT] = ()  # its leaders, if no unit is left


@frozen
class Names:
    area: Annotated[AreaName, "where they fight"]
    attacker: Annotated[SideName | None, FLAG, "Who attacks; else the moving side"] = None


def checked_units(force: Force, role: Role, referee: Referee) -> Stack:
    """Check one side's units, and refuse a garrison that attacks."""
    units = hits.checked_units(force.units, force.name, f"--{role}-units", referee)
    if role == "attacker":
        referee.refuse(
            *(f"{u.name} is a garrison, and cannot attack." for u in units if u.garrison)
        )
    return units


def attacker_at(game: ItalyGame, area: str, named: Nation | None) -> Nation:
    """The attacker as named, or else as the game shows."""
    if nation := named or queries.known_attacker(game, area):
        return nation
    raise UsageError("The game does not say which side is moving: give --attacker.")


def gather_forces(scene: Scene[ItalyGame, Names]) -> Known:
    """The facts about both sides in the area, with the refusals of any fight there."""
    game, area, where = scene.game, scene.names.area, name_in(scene.game.areas, scene.names.area)
    attacker = attacker_at(game, area, scene.names.attacker)
    known: Known = {"terrain": game.area(area).terrain, "where": f" at {where}"}
    for role, nation in zip(ROLES, (attacker, game.enemy_of(attacker)), strict=True):
        keys = queries.fighting_units(game, area, nation, attacks=role == "attacker")
        if not keys:
            raise Refusal(f"There is no combat at {where}: {titled(nation)} has no units to fight.")
        guarded = len(keys) < len(game.units_at(area, nation))
        known[role] = {
            "units": troops_with_strength(game, keys),
            "name": titled(nation),
            "exposed": () if guarded else leaders.escapes(game, area, nation),
        }
    queries.check_phase(scene, "fight", "movement", "combat")
    queries.check_moving_side(scene, attacker, "attack")
    if area in game.combats and game.combats[area].loser:
        scene.refuse(f"The combat at {where} has been fought.")
    return known


def overrun_if_alone(force: Force, units: Stack, referee: Referee) -> tuple[Overrun, ...]:
    """Overrun the force's leaders if none of its units is left."""
    return (
        () if survivors(units, referee.rules[Limits]) else leaders.overrun(force.exposed, referee)
    )


def after_fighting(
    scene: Scene[ItalyGame, Names],
    fates: Iterable[tuple[Force, Losses]],
    overrun: tuple[Overrun, ...],
    combat: Combat | None,
) -> ItalyGame:
    """Write a fight's hits, overruns and combat record to the game.

    The record is written even where flags gave the units, so that play can go on.
    """
    game = leaders.with_overrun(scene.game, overrun)
    for force, losses in fates:
        if all_in_game(force.units, scene, "Units"):
            game = hits.with_hits(game, losses.units, scene.rules[Limits])
    combats = with_entry(game.combats, scene.names.area, combat)
    return evolve(queries.in_combat_phase(game), combats=combats)


def combat_at(game: ItalyGame, area: str, named: Nation | None) -> Combat:
    """The record of the combat in this area, or a new one."""
    attacker = attacker_at(game, area, named)
    return evolve(game.combats.get(area, Combat(attacker)), attacker=attacker)
