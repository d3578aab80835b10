"""The facts of a whole battle, and how a game supplies them."""

from collections.abc import Sequence
from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.campaign.land.battle import saved_state
from nap_cli.games.campaign.land.terms import BoardName
from nap_cli.games.campaign.procedures import battle_size
from nap_cli.games.campaign.procedures.battle_size import Names
from nap_cli.games.campaign.rules import meeting
from nap_cli.games.campaign.state.armies import has_napoleon
from nap_cli.games.campaign.state.battles import ROLES, Players, Role
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.campaign.state.pieces import Command, Unit
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Count, flag_for
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Side:
    units: Annotated[
        tuple[Unit, ...], "Its units, such as '6 infantry' or type=infantry,cv=1,count=6"
    ] = ()
    command: Annotated[Command, "Its best general; 0 with none"] = 0
    routed: Annotated[Count, "Units that start routed, as it was surprised"] = 0
    napoleon: Annotated[bool, "Napoleon commands it"] = False
    en_grandes_bandes: Annotated[bool, "Its line and elite infantry may skirmish"] = False


@frozen
class Facts:
    attacker: Side = Side()
    defender: Side = Side()
    board: Annotated[BoardName | None, "The board; else by the size of the armies"] = None
    deploys_first: Annotated[Role | None, "A side that deploys first and in view"] = None
    players: Annotated[Players | None, "The sides that nap waits for, even in a script"] = None


def board_by_size(referee: Referee, units: int, enemy_units: int) -> BoardName:
    scale = referee.call(battle_size.PROCEDURE, battle_size.Facts(units, enemy_units))
    return "lanes" if scale.board == "lanes" else "line"


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, names = scene.game, scene.names
    check_playing(scene)
    key, *forces = meeting.sides(game, names.where, names.defender)
    sides = dict(zip(ROLES, forces, strict=True))
    battle = game.battles.get(key)
    fight = saved_state.taken_up(game, key, scene.rules) if battle and battle.fight else None
    known: Known = {role: side_facts(game, keys) for role, keys in sides.items()}
    if fight:
        _check_resumption(scene)
        for army in fight.armies:
            known[army.role]["command"] = army.rating
        known["board"] = fight.board
    elif battle and battle.board in ("line", "lanes"):
        known["board"] = battle.board
    elif "board" in scene.given:
        sizes = battle_size.gather(scene)
        known["board"] = _usual_board(sizes, scene.rules)
    if "deploys_first" in scene.given:
        scene.refuse("In a game it is the initiative that settles who deploys first.")
    return known


def _usual_board(sizes: Known, rules: Rulebook) -> BoardName | None:
    if any(isinstance(size, Unknown) for size in sizes.values()):
        return None
    return "lanes" if rules[battle_size.Rules].board_for(min(sizes.values())) == "lanes" else "line"


def side_facts(game: Campaign, keys: Sequence[str]) -> Known:
    """One side of the battle as the game has it, from its forces with the leading one first."""
    leading, *others = keys
    for key in others:
        if game.forces[key].units is None:
            raise Refusal(f"The game must list the units of {name_in(game.forces, key)}.")
    force = game.forces[leading]
    unlisted = Unknown(f"The game does not list the units of {name_in(game.forces, leading)}", True)
    return {
        "units": unlisted if force.units is None else force.units,
        "command": meeting.ForceFacts(game, keys).command,
        "routed": 0,
        "napoleon": any(has_napoleon(game.forces[key]) for key in keys),
        "en_grandes_bandes": nation_of(game, force.nation).en_grandes_bandes,
    }


def _check_resumption(scene: Scene[Campaign, Names]) -> None:
    settled_facts = (".units", ".routed", "deploys_first")
    if late := [path for path in scene.given if path.endswith(settled_facts)]:
        raise FactError(f"The battle is under way, so it is too late for {flag_for(late[0])}.")
