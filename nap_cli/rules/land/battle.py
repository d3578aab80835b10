"""The whole battle: its facts, the way in from the campaign, and the way back."""

from typing import Annotated, Literal, NamedTuple

from attrs import evolve, field, frozen

from nap_cli.engine.performing import perform
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee import Referee
from nap_cli.engine.shapes import CONTEXT, Count, Refers, flag_for
from nap_cli.engine.words import counted
from nap_cli.errors import FactError, Refusal
from nap_cli.game.campaign.armies import has_napoleon
from nap_cli.game.campaign.battles import ForceId, Role, Winner
from nap_cli.game.campaign.diplomacy import nation_of
from nap_cli.game.campaign.nations import check_playing
from nap_cli.game.campaign.pieces import Unit
from nap_cli.game.campaign.state import Campaign
from nap_cli.game.entries import name_in, with_fields
from nap_cli.rules.campaign import battle_size, engage, initiative, meeting, retreat
from nap_cli.rules.land import muster, record
from nap_cli.rules.land.drawing import waiting_for
from nap_cli.rules.land.field import Army, Fight, Leader, Players
from nap_cli.rules.land.limits import BattleRules
from nap_cli.rules.land.named import best_command
from nap_cli.rules.land.playing import play
from nap_cli.rules.land.settling import settled
from nap_cli.rules.land.sitting import CHOOSE, Sitting
from nap_cli.rules.land.terms import ROLES, BoardName, Command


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
class Names:
    where: Annotated[str, Refers(among=engage.places), "the region, or the force that attacks"]
    defender: Annotated[ForceId | None, "the force that it attacks"] = None


class Theatre(NamedTuple):
    game: Campaign
    names: Names
    key: str
    leading: dict[Role, str]  # each side's first force
    commands: dict[Role, int | None]  # as the game has them


@frozen
class Facts:
    attacker: Side = Side()
    defender: Side = Side()
    board: Annotated[BoardName | None, "The board; else by the size of the armies"] = None
    deploys_first: Annotated[Role | None, "A side that deploys first and in view"] = None
    players: Annotated[Players | None, "The sides that nap waits for, even in a script"] = None
    theatre: Annotated[Theatre | None, CONTEXT] = None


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
    game: Annotated[Campaign | None, CONTEXT] = field(default=None, eq=False)


def resolve(facts: Facts, rules: BattleRules, referee: Referee) -> Outcome:
    if facts.theatre is None:
        referee.title("A land battle")
        fight = from_flags(facts, referee)
        _fight(fight, facts, referee, fresh=True)
        return _outcome(fight, referee)

    game, _, key, leading, commands = facts.theatre
    if game.forces[leading["defender"]].at:
        referee.title("The battle of {}", name_in(game.regions, key))
    else:
        referee.title("{} fights {}", *(name_in(game.forces, leading[role]) for role in ROLES))
    before = game.battles[key].fight if key in game.battles else None
    if before:
        fight = record.unchecked(game, key)
    else:
        game, winner = _engaged(facts, facts.theatre, referee)
        if key not in game.battles:
            return Outcome(winner, finished=True, ending="small-action", game=game)
        board = facts.board or ("lanes" if game.battles[key].board == "lanes" else "line")
        fight = muster.fight_of(game, key, board, referee.rules)
        _override_surprise(fight, facts)
    muster.brief(fight, game)
    for army in fight.armies:
        if (command := getattr(facts, army.role).command) != (commands[army.role] or 0):
            muster.give_command(army, command)

    _fight(fight, facts, referee, fresh=not before)
    if fight.phase == "over":
        game, went_to = settled(game, fight, referee)
        return evolve(_outcome(fight, referee), to=went_to, game=game)
    battles = with_fields(game.battles, key, fight=record.as_saved(fight, before))
    return evolve(_outcome(fight, referee), game=evolve(game, battles=battles))


def from_flags(facts: Facts, referee: Referee) -> Fight:
    attacker, defender = (_army(role, getattr(facts, role), referee) for role in ROLES)
    sizes = battle_size.Facts(units=len(attacker.pieces), enemy_units=len(defender.pieces))
    board = facts.board
    if board is None:
        on_lanes = referee.call(battle_size.PROCEDURE, sizes).board == "lanes"
        board = "lanes" if on_lanes else "line"
    fight = Fight(
        board=board,
        phase="surprise",
        turn="attacker",
        secret=True,
        attacker=attacker,
        defender=defender,
    )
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
    army = muster.army_of(role, role.title(), [muster.Group(side.units)], generals, referee.rules)
    army.grandes_bandes = frozenset([None] * side.en_grandes_bandes)
    return army


def _override_surprise(fight: Fight, facts: Facts) -> None:
    for army in fight.armies:
        if routed := getattr(facts, army.role).routed:
            army.surprised, fight.first, fight.secret = routed, army.role, False
    if facts.deploys_first:
        fight.first, fight.secret = facts.deploys_first, False


def _engaged(facts: Facts, theatre: Theatre, referee: Referee) -> tuple[Campaign, Winner]:
    """The game once the preliminaries are over, and who won if they were all there was to it."""
    game, names, key = theatre.game, theatre.names, theatre.key
    for role, force in theatre.leading.items():
        if (units := getattr(facts, role).units) != game.forces[force].units:
            game = evolve(game, forces=with_fields(game.forces, force, units=units))
    if key in game.battles and game.battles[key].size:
        return game, "none"
    engaged, game = perform(
        referee, engage.PROCEDURE, game, engage.Names(names.where, names.defender)
    )
    return game, engaged.winner or "none"


def _fight(fight: Fight, facts: Facts, referee: Referee, *, fresh: bool) -> None:
    fight.players = facts.players or fight.players
    quick = referee.rules[battle_size.Rules].quick_battles
    sitting = Sitting(fight, referee, "none" if quick else fight.players)
    if fresh:
        referee.heading("Deployment on the {} board", fight.board)
        muster.open_battle(sitting)
    play(sitting)
    if fight.phase != "over":
        fight.players = fight.players or "both"


def _outcome(fight: Fight, referee: Referee) -> Outcome:
    """Says how the battle stands, too."""
    sides, finished = (fight.attacker, fight.defender), fight.phase == "over"
    units = sides[0].units_lost, sides[1].units_lost
    generals = sides[0].generals_lost, sides[1].generals_lost
    if fight.winner:
        winner = fight.side(fight.winner)
        own, theirs = units if fight.winner == "attacker" else reversed(units)
        referee.say(
            "{} wins after {}. It has lost {}, and {} {}.{}",
            winner.name,
            counted(fight.round, "round"),
            counted(own, "unit"),
            fight.foe(winner).name,
            theirs,
            " Napoleon has fallen." * fight.napoleon_fell,
        )
    else:
        referee.say(
            "{}", "Napoleon has fallen, and all is over." if finished else waiting_for(fight)
        )
    ending = None if not finished else "napoleon-fell" if fight.napoleon_fell else fight.retreat
    return Outcome(fight.winner or "none", finished, fight.round, *units, *generals, ending)


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, names = scene.game, scene.names
    check_playing(scene)
    key, *forces = meeting.sides(game, names.where, names.defender)
    sides = dict(zip(ROLES, map(list, forces), strict=True))
    battle = game.battles.get(key)
    fight = record.taken_up(game, key, scene.rules) if battle and battle.fight else None
    known: Known = {role: _side(scene, keys) for role, keys in sides.items()}
    if fight:
        _check_resumption(scene)
        for army in fight.armies:
            known[army.role]["command"] = army.rating
        known["board"] = fight.board
    elif battle and battle.board in ("line", "lanes"):
        known["board"] = battle.board
    commands = {role: known[role]["command"] for role in ROLES}
    known["theatre"] = Theatre(
        game,
        names,
        key,
        {role: keys[0] for role, keys in sides.items()},
        {role: None if isinstance(one, Unknown) else one for role, one in commands.items()},
    )
    return known


def _side(scene: Scene[Campaign, Names], keys: list[str]) -> Known:
    game, (leading, *others) = scene.game, keys
    for key in others:
        if game.forces[key].units is None:
            raise Refusal(f"The game must list the units of {name_in(game.forces, key)}.")
    force = game.forces[leading]
    unlisted = Unknown(f"The game does not list the units of {name_in(game.forces, leading)}", True)
    return {
        "units": unlisted if force.units is None else force.units,
        "command": best_command(game, keys),
        "routed": 0,
        "napoleon": any(has_napoleon(game.forces[key]) for key in keys),
        "en_grandes_bandes": nation_of(game, force.nation).en_grandes_bandes,
    }


def _check_resumption(scene: Scene[Campaign, Names]) -> None:
    settled_facts = (".units", ".routed", "deploys_first")
    if late := [path for path in scene.given if path.endswith(settled_facts)]:
        raise FactError(f"The battle is under way, so it is too late for {flag_for(late[0])}.")


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    return outcome.game or scene.game


PROCEDURE = Procedure(
    BattleRules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=BattleRules,
    resolve=resolve,
    choices=[CHOOSE, engage.MAIN, initiative.STANCE, retreat.TO],
    headline="winner",
    names=Names,
    gather=gather,
    apply=apply,
)
