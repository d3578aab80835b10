"""The whole battle: the way in from the campaign or from flags, and the way back."""

from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.campaign.land.battle import saved_state, setup
from nap_cli.games.campaign.land.battle.controller import CHOOSE, BattleController
from nap_cli.games.campaign.land.battle.display import casualties, waiting_for
from nap_cli.games.campaign.land.battle.facts import Facts as Facts
from nap_cli.games.campaign.land.battle.facts import Side, board_by_size, gather, side_facts
from nap_cli.games.campaign.land.battle.run import play
from nap_cli.games.campaign.land.battle.state import Army, Fight, Leader
from nap_cli.games.campaign.land.battle.write_back import settled
from nap_cli.games.campaign.land.boards.limits import BattleRules
from nap_cli.games.campaign.procedures import battle_size, engage, initiative, retreat
from nap_cli.games.campaign.procedures.battle_size import Names
from nap_cli.games.campaign.rules import meeting
from nap_cli.games.campaign.state.battles import ROLES, Role, Winner
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.text.english import counted


@frozen
class Outcome:
    winner: Annotated[Winner, "None while the battle waits for a player, or if Napoleon falls"]
    finished: bool
    rounds: int = 0
    attacker_losses: int = 0
    defender_losses: int = 0
    attacker_generals_lost: int = 0
    defender_generals_lost: int = 0
    ending: Literal["orderly", "rout", "broken-lane", "napoleon-fell", "small-action"] | None = None
    to: Annotated[str | None, "Where the loser retreated to"] = None


def resolve(facts: Facts, rules: BattleRules, referee: Referee) -> Outcome:
    """Fight a battle between two armies that the flags describe."""
    referee.title("A land battle")
    fight = from_flags(facts, referee)
    _fight(fight, facts, referee, fresh=True)
    return _outcome(fight, referee)


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    """Open a battle of the game, or go on with it, until it ends or waits for a player."""
    game = scene.game
    met = meeting.sides(game, scene.names.where, scene.names.defender)
    key, attacker, defender = met.key, met.attackers[0], met.defenders[0]
    if game.forces[defender].at:
        referee.title("The battle of {}", name_in(game.regions, key))
    else:
        referee.title(
            "{} fights {}", name_in(game.forces, attacker), name_in(game.forces, defender)
        )
    known = side_facts(game, met.attackers), side_facts(game, met.defenders)
    before = game.battles[key].fight if key in game.battles else None
    if before:
        fight = saved_state.unchecked(game, key)
        for army, side in zip((fight.attacker, fight.defender), known, strict=True):
            side["command"] = army.commander.command if army.commander else 0
    else:
        game, winner = _engage(scene, met, facts, referee)
        if key not in game.battles:
            return Outcome(winner, finished=True, ending="small-action"), game
        board = facts.board or ("lanes" if game.battles[key].board == "lanes" else "line")
        fight = setup.fight_of(game, key, board, referee.rules)
        _override_surprise(fight, facts)
    setup.add_nations(fight, game)
    _apply_flags(fight.attacker, facts.attacker, known[0])
    _apply_flags(fight.defender, facts.defender, known[1])

    _fight(fight, facts, referee, fresh=not before)
    if fight.phase == "over":
        game, went_to = settled(game, fight, referee)
        return evolve(_outcome(fight, referee), to=went_to), game
    battles = with_fields(game.battles, key, fight=saved_state.as_saved(fight, before))
    return _outcome(fight, referee), evolve(game, battles=battles)


def from_flags(facts: Facts, referee: Referee) -> Fight:
    attacker, defender = (_army(role, getattr(facts, role), referee) for role in ROLES)
    board = facts.board or board_by_size(referee, len(attacker.pieces), len(defender.pieces))
    fight = setup.new_fight(board, attacker, defender)
    _override_surprise(fight, facts)
    return fight


def _army(role: Role, side: Side, referee: Referee) -> Army:
    if not side.units:
        raise FactError(
            "Name the battle, as in nap land battle swabia, or give --attacker-units and"
            " --defender-units."
        )
    name = "Napoleon" if side.napoleon else None
    generals = [Leader(name, side.command, napoleon=side.napoleon)] * bool(side.command or name)
    army = setup.army_of(role, role.title(), [setup.Group(side.units)], generals, referee.rules)
    army.grandes_bandes = frozenset([None] * side.en_grandes_bandes)
    return army


def _override_surprise(fight: Fight, facts: Facts) -> None:
    for army in fight.armies:
        if routed := getattr(facts, army.role).routed:
            army.surprised, fight.first, fight.secret = routed, army.role, False
    if facts.deploys_first:
        fight.first, fight.secret = facts.deploys_first, False


def _apply_flags(army: Army, side: Side, known: Known) -> None:
    if side.command != (0 if isinstance(known["command"], Unknown) else known["command"]):
        setup.give_command(army, side.command)
    if side.napoleon != known["napoleon"]:
        for general in army.generals:
            general.napoleon = side.napoleon and general is army.commander
    if side.en_grandes_bandes != known["en_grandes_bandes"]:
        army.grandes_bandes = frozenset(p.force for p in army.pieces if side.en_grandes_bandes)


def _engage(
    scene: Scene[Campaign, Names], met: meeting.Sides, facts: Facts, referee: Referee
) -> tuple[Campaign, Winner]:
    """Roll any preliminaries that are due. Gives the game, and the winner of a small action."""
    game = scene.game
    for force, side in (met.attackers[0], facts.attacker), (met.defenders[0], facts.defender):
        if side.units != game.forces[force].units:
            game = evolve(game, forces=with_fields(game.forces, force, units=side.units))
    if met.key in game.battles and game.battles[met.key].size:
        return game, "none"
    engaged, game = perform(referee, engage.PROCEDURE, game, scene.names)
    return game, engaged.winner or "none"


def _fight(fight: Fight, facts: Facts, referee: Referee, *, fresh: bool) -> None:
    fight.players = facts.players or fight.players
    quick = referee.rules[battle_size.Rules].quick_battles
    controller = BattleController(fight, referee, "none" if quick else fight.players)
    if fresh:
        referee.heading("Deployment on the {} board", fight.board)
        setup.open_battle(controller)
    play(controller)
    if fight.phase != "over":
        fight.players = fight.players or "both"


def _outcome(fight: Fight, referee: Referee) -> Outcome:
    """Says how the battle stands, too."""
    sides, finished = (fight.attacker, fight.defender), fight.phase == "over"
    units = sides[0].units_lost, sides[1].units_lost
    generals = sides[0].generals_lost, sides[1].generals_lost
    if finished and referee.explaining:
        referee.show(casualties(fight))
    if fight.winner:
        winner = fight.side(fight.winner)
        own, theirs = units if fight.winner == "attacker" else reversed(units)
        referee.say(
            "{} wins {}. It has lost {}, and {} has lost {}.{}",
            winner.name,
            f"after {counted(fight.round, 'round')}" if fight.round else "without a fight",
            counted(own, "unit") if own else "no units",
            fight.foe(winner).name,
            theirs or "none",
            (" Napoleon has fallen." if fight.napoleon_fell else ""),
        )
    else:
        referee.say(
            "{}", "Napoleon has fallen, and all is over." if finished else waiting_for(fight)
        )
    ending = None if not finished else "napoleon-fell" if fight.napoleon_fell else fight.retreat
    return Outcome(fight.winner or "none", finished, fight.round, *units, *generals, ending)


PROCEDURE = GameProcedure(
    BattleRules.RULE,
    rules=BattleRules,
    resolve=resolve,
    choices=[CHOOSE, engage.MAIN, initiative.STANCE, retreat.TO],
    headline="winner",
    gather=gather,
    change=change,
)
