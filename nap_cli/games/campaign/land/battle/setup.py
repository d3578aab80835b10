"""Two armies take the field: from the game's forces, or from lists of units."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

from nap_cli.dice.die import d
from nap_cli.errors import Refusal
from nap_cli.games.campaign.land.battle.controller import BattleController
from nap_cli.games.campaign.land.battle.state import Army, Fight, Leader, Piece
from nap_cli.games.campaign.land.procedures import turn_order
from nap_cli.games.campaign.land.terms import BoardName
from nap_cli.games.campaign.procedures.initiative import Rules as InitiativeRules
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.armies import is_napoleon
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Battle, Role
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Unit
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook

_MOST_UNITS = 200


class Group(NamedTuple):
    units: Sequence[Unit]
    force: str | None = None
    arrives: int | None = None


def army_of(
    role: Role, name: str, groups: Sequence[Group], generals: Iterable[Leader], rules: Rulebook
) -> Army:
    size = sum(unit.count for group in groups for unit in group.units)
    if size > _MOST_UNITS:
        raise Refusal(f"{name} has {size} units, and nap fights with {_MOST_UNITS} a side at most.")
    cv_of = rules[Pieces].cv_of
    pieces = (
        Piece(unit.type, cv_of(unit), unit.name, unit.skirmishers, group.force, group.arrives)
        for group in groups
        for unit in group.units
        for _ in range(unit.count)
    )
    # Ids are all of one length, so that none is taken for the start of another.
    digits = max(2, len(str(size)))
    units = {f"{role[0]}{number:0{digits}}": piece for number, piece in enumerate(pieces, 1)}
    return Army(name, units, tuple(generals))


def new_fight(board: BoardName, attacker: Army, defender: Army) -> Fight:
    """A battle in which nothing is deployed yet, and both sides will deploy in secret."""
    armies: dict[str, Any] = {"attacker": attacker, "defender": defender}
    return Fight(board=board, round=0, phase="surprise", turn="attacker", secret=True, **armies)


def fight_of(game: Campaign, key: str, board: BoardName, rules: Rulebook) -> Fight:
    """The battle that `campaign.engage` has prepared."""
    battle = game.battles[key]
    attacker, defender = (_army_in(game, battle, role, rules) for role in ROLES)
    fight = new_fight(board, attacker, defender)
    fight.key = key
    if initiative := battle.initiative:
        fight.attacks = fight.first = initiative.attacks
        if initiative.winner != "none" and initiative.effect not in ("secret-setup", "none"):
            fight.first, fight.secret = OTHER[initiative.winner], False
            loser = fight.side(fight.first)
            # There is no count if the units were not listed when the initiative was rolled.
            share = rules[InitiativeRules].effects[initiative.effect].routed
            uncounted = initiative.routed is None
            loser.surprised = (
                ceil(share * len(loser.reserve)) if uncounted else initiative.routed or 0
            )
    return fight


def _army_in(game: Campaign, battle: Battle, role: Role, rules: Rulebook) -> Army:
    keys = battle.forces_of(role)
    groups, generals = [], []
    for key in keys:
        force, own, due = (
            game.forces[key],
            None if key == keys[0] else key,
            battle.arrivals.get(key),
        )
        groups.append(Group(force.units or (), own, due or None))
        generals += [
            Leader(one.name, one.command or 0, own, due or None, is_napoleon(force, one))
            for one in force.generals or ()
        ]
    return army_of(role, name_in(game.forces, keys[0]), groups, generals, rules)


def add_nations(fight: Fight, game: Campaign) -> None:
    """Give each army what the game knows of its nations, which the saved battle does not hold."""
    for army in fight.armies:
        keys = game.battles[fight.key].forces_of(army.role)
        nations = {None if key == keys[0] else key: game.forces[key].nation for key in keys}
        elsewhere = {f.nation for key, f in game.forces.items() if f.generals and key not in keys}
        army.nations = tuple(dict.fromkeys(nations.values()))
        army.grandes_bandes = frozenset(
            force for force, nation in nations.items() if nation_of(game, nation).en_grandes_bandes
        )
        army.replaces = {
            force: nation
            for force, nation in nations.items()
            if nation_of(game, nation).controlled and nation not in elsewhere
        }


def give_command(army: Army, command: int) -> None:
    """Rates its commander as the players say, whatever the game does."""
    commander = army.commander
    for general in army.generals:
        general.command = command if general is commander else min(general.command, command)
    if commander is None and command:
        army.generals = (*army.generals, Leader(command=command, stopgap=True))


def open_battle(controller: BattleController) -> None:
    """The dice before deployment: a stopgap general, who deploys first, and the least length."""
    fight, referee, board = controller.fight, controller.referee, controller.board
    defender = fight.defender
    if defender.commander is None:
        command = referee.roll(d(board.limits.stopgap_die))
        referee.say("{} has no general, and gets one of command {}.", defender.name, command)
        give_command(defender, command)
        board.take_command(defender)

    if fight.board == "line":
        fight.retreat_from = board.limits.line.retreat_from
        waited_for = [army.role for army in fight.armies if controller.is_attended(army)]
        if fight.secret and waited_for:
            fight.first = waited_for[0]  # so that the file never holds what a player must not see
        return

    if fight.secret:
        fight.secret, fight.first = False, _deploys_first(controller)
    lanes = board.limits.lanes
    fight.retreat_from = referee.roll(d(lanes.retreat_die)) + lanes.retreat_plus
    referee.say("Nobody may retreat before the end of round {}.", fight.retreat_from)
    for army in fight.armies:
        for piece in army.reserve[lanes.reserve_holds :]:
            piece.arrives = 1


def _deploys_first(controller: BattleController) -> Role:
    armies, referee = controller.fight.armies, controller.referee
    scouts = [
        turn_order.Scouts(
            *turn_order.cavalry_by_weight(piece.type for piece in army.reserve),
            army.command,
            army.name,
        )
        for army in armies
    ]
    with referee.folded() as part:
        rolled = referee.call(turn_order.DEPLOY_ORDER, turn_order.DeployFacts(*scouts))
    first = armies[rolled.first == "defender"]
    referee.say("{} is to deploy first, in view [{}]", first.name, part)
    return first.role
