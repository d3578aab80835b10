"""The units and forces that a single step can take its facts from."""

from typing import TYPE_CHECKING, Annotated, Any

from attrs import frozen

from nap_cli.engine.procedure import Scene, Unknown
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.campaign.rules.meeting import ForceFacts
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Refers

if TYPE_CHECKING:
    from nap_cli.games.campaign.land.battle.state import Army, Fight, Piece


def units_in_battle(game: Campaign) -> dict[str, str]:
    """Their ids, such as `a03`; with several battles under way, `swabia/a03`."""
    from nap_cli.games.campaign.land.battle.saved_state import unchecked

    keys = [key for key, battle in game.battles.items() if battle.fight]
    if not keys:
        raise UsageError("No battle is under way. Leave the names out, and give facts as flags.")
    return {
        (f"{key}/" if len(keys) > 1 else "") + piece.id: piece.name or piece.id
        for key in keys
        for army in unchecked(game, key).armies
        for piece in army.pieces
    }


UnitId = Annotated[str, Refers(among=units_in_battle)]


@frozen
class OneUnit:
    unit: Annotated[UnitId, "a unit of a battle under way, such as a03"]


@frozen
class TwoUnits:
    attacker: Annotated[UnitId, "a unit of a battle under way, such as a03"]
    target: Annotated[UnitId, "the unit that it attacks"]


@frozen
class TwoForces:
    attacker: Annotated[ForceId, "the force that attacks on the field"]
    defender: Annotated[ForceId, "the force that defends"]


def unit_named(scene: Scene[Campaign, Any], name: str) -> tuple["Fight", "Army", "Piece"]:
    from nap_cli.games.campaign.land.battle.saved_state import taken_up

    key, _, unit = name.rpartition("/")
    key = key or next(key for key, battle in scene.game.battles.items() if battle.fight)
    fight = taken_up(scene.game, key, scene.rules)
    army = next(army for army in fight.armies if unit in army.units)
    scene.warn("The battle itself is unchanged: only nap land battle plays it.")
    return fight, army, army.units[unit]


def command_of(scene: Scene[Campaign, Any], key: str) -> int | Unknown:
    """A force's command: this round's, if it is in a battle under way."""
    for place, battle in scene.game.battles.items():
        if battle.fight and key in battle.forces:
            from nap_cli.games.campaign.land.battle.saved_state import taken_up

            role = "attacker" if key in battle.forces_of("attacker") else "defender"
            return int(getattr(taken_up(scene.game, place, scene.rules), role).command)
    return ForceFacts(scene.game, [key]).command


def types_in(game: Campaign, key: str) -> list[str] | Unknown:
    """The type of each of a force's units."""
    units = game.forces[key].units
    if units is None:
        return Unknown(f"The game does not list the units of {name_in(game.forces, key)}", True)
    return [unit.type for unit in units for _ in range(unit.count)]


def _fighting(game: Campaign, key: str) -> str | None:
    for place, battle in game.battles.items():
        if battle.fight and key in battle.forces:
            name = name_in(game.forces, key)
            return f"{name} is in a battle under way, which rolls this itself: {place}."
    return None


def check_may_change(scene: Scene[Campaign, Any], key: str) -> None:
    """Before the dice of a step that writes to this force. Its odds can still be asked."""
    check_playing(scene)
    if reason := _fighting(scene.game, key):
        scene.refuse(reason)


def refuse_if_fighting(game: Campaign, key: str) -> None:
    """Not even the umpire may change a force from under a fight that names its pieces."""
    if reason := _fighting(game, key):
        raise Refusal(reason)
