"""The result of a battle that the players fought with figures."""

from collections.abc import Iterable
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, Known, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.campaign.procedures import retreat
from nap_cli.games.campaign.procedures.battle_size import Names
from nap_cli.games.campaign.procedures.small_action import retreat_loser, with_battle
from nap_cli.games.campaign.rules import awards
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.losses import reduced
from nap_cli.games.campaign.rules.meeting import (
    Sides,
    in_place,
    meeting_place,
    sides,
    why_unfinished,
)
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.rules.select_pieces import describe_pieces, detachment, pick_pieces
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Role
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import while_playing
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import quoted
from nap_cli.text.matching import find


@frozen(kw_only=True)
class Facts:
    winner: Annotated[Role, "Who won; the attacker is the side that moved in"]
    lost: Annotated[tuple[str, ...], 'A force\'s losses, as "danube: 3 infantry, Mack"'] = ()


@frozen
class Outcome:
    winner: Role
    units_lost: int
    generals_lost: int


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    met = sides(scene.game, scene.names.where, scene.names.defender)
    names = {key: name_in(scene.game.forces, key) for key in met.attackers + met.defenders}
    where = in_place(scene.game, meeting_place(scene.game, met.attackers[0], met.defenders[0]))
    referee.title("Result of the battle{}", where)
    referee.refuse(*why_unfinished(scene.game, met))

    game, units, generals = with_battle(scene.game, met), 0, 0
    for key, phrases in _by_force(facts.lost, names).items():
        force = game.forces[key]
        pick = pick_pieces(force, names[key], phrases, referee.rules[Pieces])
        referee.say("{} loses {}.", names[key], describe_pieces(detachment(force, pick)))
        trains = force.supply_trains - pick.supply_trains
        game = with_force(game, key, evolve(force, supply_trains=trains))
        game = reduced(game, key, pick.units, pick.generals, referee)
        units, generals = units + len(pick.units), generals + len(pick.generals)

    game = retreat_loser(game, met.key, OTHER[facts.winner], referee)
    game = _with_awards(scene.game, game, met, facts.winner, referee)
    referee.say("{} wins.", names[met.forces_of(facts.winner)[0]])
    return Outcome(facts.winner, units, generals), apply_consequences(scene, game)


def _with_awards(
    before: Campaign, game: Campaign, met: Sides, winner: Role, referee: Referee
) -> Campaign:
    """The game with the political points that each side has earned."""

    def pieces(state: Campaign, keys: Iterable[str]) -> int:
        forces = [state.forces[key] for key in keys if key in state.forces]
        return sum((force.size or 0) + len(force.generals or ()) for force in forces)

    is_major = met.key in before.battles and before.battles[met.key].size == "major"
    for role in ROLES:
        nations = [before.forces[key].nation for key in met.forces_of(role)]
        enemy = met.forces_of(OTHER[role])
        destroyed = pieces(before, enemy) - pieces(game, enemy)
        won = is_major and role == winner
        game = awards.for_land_battle(game, nations, won, destroyed, referee)
    return game


def _by_force(lost: Iterable[str], names: dict[str, str]) -> dict[str, list[str]]:
    """The losses by force. One that names no force belongs to the force named before it."""
    losses: dict[str, list[str]] = {}
    key = None
    for loss in lost:
        force, colon, pieces = loss.rpartition(":")
        key = find(force.strip(), names, "the forces in this battle", FactError) if colon else key
        if key is None:
            example = f"{next(iter(names))}: {loss}"
            raise FactError(f"Say whose loss {quoted(loss)} is, as in {quoted(example)}.")
        if pieces.strip():
            losses.setdefault(key, []).append(pieces)
    return losses


def gather(scene: Scene[Campaign, Names]) -> Known:
    sides(scene.game, scene.names.where, scene.names.defender)  # no question if nobody met
    return while_playing(scene) | {
        "winner": Unknown("The game does not hold the result", decides=True)
    }


PROCEDURE = GameProcedure("campaign.result", change=change, choices=[retreat.TO], gather=gather)
