"""The whole combat: events, cards, retreat and pursuit."""

from contextlib import nullcontext
from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal, UsageError
from nap_cli.games.common.sides import SideName
from nap_cli.games.corps.board import Board, adopt_board, blank, refuse_out_of_turn, require_own
from nap_cli.games.corps.combat import stacks
from nap_cli.games.corps.combat.in_progress import EVENTS, CombatInProgress
from nap_cli.games.corps.combat.retreat import RETREAT_TO, Rules, pursue, retreat
from nap_cli.games.corps.combat.stacks import ROLES, Role, Stack, nation_of
from nap_cli.games.corps.procedures import combat_cards
from nap_cli.games.corps.procedures.combat_cards import Suffered
from nap_cli.games.corps.state import Bonus, Combat, Corps, CorpsGame, Nation
from nap_cli.records.annotations import CONTEXT, FLAG, Refers
from nap_cli.text.english import counted, titled


@frozen
class Facts(combat_cards.Facts):
    pursuit: Annotated[bool, "The area allows a pursuit"] = True
    retreat_events: Annotated[Bonus, "Connections that events add to the retreat, or take"] = 0
    pursuit_events: Annotated[Bonus, "Fatigue that events add to the pursuit, or take"] = 0
    declare: Annotated[bool, "Only start it, so that the blocks are revealed"] = False
    game: Annotated[CorpsGame, CONTEXT] = CorpsGame()
    combat: Annotated[Combat | None, CONTEXT] = None


@frozen
class Outcome:
    attacker: Suffered | None  # None if this command drew no combat cards
    defender: Suffered | None
    winner: Literal["attacker", "defender", "none"] | None  # None until they are drawn
    retreat: int | None  # connections owed by the cards
    route: tuple[str, ...]
    pursuit: int | None  # the fatigue that it dealt
    waiting_for: Nation | None
    game: Annotated[CorpsGame, CONTEXT]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    if facts.combat is None:
        facts = combat_cards.with_own_sides(evolve(facts, game=blank(referee.rules)), referee.rules)
    if (
        facts.game.play
        and facts.combat
        and facts.combat.stage == "events"
        and not facts.defender.corps
    ):
        return _find_no_corps(facts, facts.combat, referee)
    fight = _take_up(facts, referee)
    board, start = fight.board, fight.combat
    attacker, defender = (titled(fight.nation(role)) for role in ROLES)
    referee.title("{} attacks {}{}", attacker, defender, facts.where)
    if facts.game.combat is None:
        fight.reveal()

    cards, pursuit = None, None
    # A free game saves the board at a pause. A led one keeps the whole order pending.
    with nullcontext() if referee.inputs.led else referee.until_paused():
        if fight.combat.stage == "events" and not facts.declare:
            fight.offer_events()
            cards = _draw_cards(fight, facts)
        if (loser := fight.combat.loser) and not facts.declare:
            if fight.combat.stage == "retreat":
                if fight.corps(loser):
                    fight.offer_events()
                    retreat(fight, loser, rules)
                fight.note(stage="pursuit", chosen=(), retreat=0)
            pursuit = pursue(fight, loser, facts.pursuit, rules)
    waiting_for = (
        start.attacker if facts.declare else referee.paused.side if referee.paused else None
    )
    if waiting_for:
        board.set(combat=fight.combat)
        referee.say("The combat waits for {}.", titled(waiting_for))
    else:
        _finish(fight)

    loser = fight.combat.loser
    winner = cards.winner if cards else fight.role(board.game.enemy_of(loser)) if loser else None
    return Outcome(
        _at_the_end(fight, cards.attacker, "attacker") if cards else None,
        _at_the_end(fight, cards.defender, "defender") if cards else None,
        winner,
        cards.retreat if cards else None,
        fight.combat.route,
        pursuit,
        waiting_for,
        board.game,
    )


def _find_no_corps(facts: Facts, combat: Combat, referee: Referee) -> Outcome:
    """Under fog, the blocks that are attacked may turn out to be commanders alone."""
    board, attacker = Board(facts.game, referee), combat.attacker
    defender = facts.game.enemy_of(attacker)
    referee.title("{} attacks {}{}", titled(attacker), titled(defender), facts.where)
    CombatInProgress(board, combat).reveal()
    referee.say("There is no corps to fight, and the attackers are spent.")
    board.change(stacks.fighting(board.game, combat, attacker), spent=True)
    return Outcome(None, None, "none", None, (), None, None, board.game)


def _take_up(facts: Facts, referee: Referee) -> CombatInProgress:
    """Puts on the board what the flags add to the game, or with no game, both stacks."""
    if facts.attacker.deck == facts.defender.deck:
        raise FactError("Each side has its own deck: give --attacker-deck and --defender-deck.")
    combat = facts.combat or Combat("the-field", facts.attacker.deck)
    fight = CombatInProgress(Board(facts.game, referee), combat)
    for role in ROLES:
        stack: Stack = getattr(facts, role)
        if combat.stage == "events":
            stacks.owner_of(stack, role, referee)
        if stack.is_in_game:
            for key, corps in zip(stack.ids, stack.corps, strict=True):
                fight.board.update(key, corps)
        else:
            _imagine(fight, stack, role)
        fight.add_cards(fight.nation(role), stack.events)
    fight.note(
        moving=facts.moving,
        retreat=combat.retreat + facts.retreat_events,
        pursuit=combat.pursuit + facts.pursuit_events,
    )
    return fight


def _imagine(fight: CombatInProgress, stack: Stack, role: Role) -> None:
    game, combat = fight.board.game, fight.combat
    corps = {key: other for key, other in game.corps.items() if key not in stack.ids}
    for number, given in enumerate(stack.corps, 1):
        key = f"{role} {number}"
        fight.numbers[key] = str(number)
        corps[key] = Corps(
            fight.nation(role),
            f"Corps {number}",
            combat.area,
            infantry=given.infantry,
            cavalry=given.cavalry,
            fatigue=given.fatigue,
            bonus=given.bonus,
        )
    blocks = {key: block for key, block in game.blocks.items() if block.at != combat.area}
    fight.board.set(corps=corps, blocks=blocks)
    fight.note(fighting=(*combat.fighting, *fight.numbers))


def _draw_cards(fight: CombatInProgress, facts: Facts) -> combat_cards.Outcome:
    board, combat = fight.board, fight.combat
    attacker, defender = map(fight.nation, ROLES)

    def with_events(stack: Stack, nation: Nation) -> Stack:
        return evolve(stack, events=combat.events.get(nation, 0), pile=board.pile(nation))

    facts = evolve(
        facts,
        attacker=with_events(facts.attacker, attacker),
        defender=with_events(facts.defender, defender),
        within_combat=True,
    )
    cards = fight.referee.call(combat_cards.PROCEDURE, facts, with_umpires=True)
    for nation, suffered in (attacker, cards.attacker), (defender, cards.defender):
        for key, after in zip(fight.corps(nation), suffered.corps, strict=True):
            board.update(key, after)
        board.leave(nation, suffered.deck)
    board.change(combat.fighting, spent=True)
    if cards.winner != "none":
        loser, owed = defender if cards.winner == "attacker" else attacker, cards.retreat
        if combat.retreat:
            owed = max(owed + combat.retreat, 0)
            fight.referee.say("Events make that {}.", counted(owed, "connection"))
        fight.note(stage="retreat", chosen=(), events={}, loser=loser, retreat=owed)
    return cards


def _finish(fight: CombatInProgress) -> None:
    board, combat = fight.board, fight.combat
    board.set(combat=None)
    for area in combat.area, *combat.route[-1:]:
        board.settle(area)
    if board.fog:
        fight.referee.say("The blocks are turned face down again.")
    if combat.loser is None:
        fight.referee.say("Neither side wins, and all who fought are spent.")
        return
    winner, loser = titled(board.game.enemy_of(combat.loser)), titled(combat.loser)
    if not fight.corps(combat.loser):
        fight.referee.say("{} wins, and nothing is left of {}'s stack.", winner, loser)
    elif combat.route:
        fight.referee.say(
            "{} wins, and {} has fallen back to {}.",
            winner,
            loser,
            board.game.place(combat.route[-1]),
        )
    else:
        fight.referee.say("{} wins, and all who fought are spent.", winner)


def _at_the_end(fight: CombatInProgress, suffered: Suffered, role: Role) -> Suffered:
    """With the corps that are left after the retreat and the pursuit."""
    left = fight.corps(fight.nation(role))
    return evolve(suffered, corps=tuple(map(fight.board.fighter, left)))


@frozen
class Names:
    area: Annotated[str, Refers(among=CorpsGame.places), "where they fight"]
    corps: Annotated[
        tuple[str, ...],
        Refers(among=CorpsGame.names),
        "those that attack, if not all that are ready",
    ] = ()
    attacker: Annotated[SideName | None, FLAG, "The nation that attacks"] = None


def gather(scene: Scene[CorpsGame, Names]) -> Known:
    game, names = scene.game, scene.names
    refuse_out_of_turn(scene, "combat")
    known: Known = {"game": game}
    if combat := game.combat:
        if names.area != combat.area or names.attacker not in (None, combat.attacker):
            raise Refusal(
                f"{titled(combat.attacker)}'s attack at {game.place(combat.area)} must be fought "
                "out first. To drop it: nap set combat null"
            )
        if not set(names.corps) <= set(combat.fighting):
            raise Refusal("This combat has begun, so no other corps can join it.")
        combat = stacks.still_there(game, combat)
        known["moving"] = combat.moving
    else:
        attacker = names.attacker or next((game.pieces[key].nation for key in names.corps), None)
        if attacker is None:
            raise UsageError("Name the corps that attack, or give --attacker NATION.")
        require_own(game, attacker)
        combat = stacks.declared(scene, names.area, attacker, names.corps)
    _check_own_choices(scene, combat)
    if area := (game.areas or {}).get(combat.area):
        known["pursuit"] = area.pursuit
    return known | {"combat": combat} | stacks.facts_of(scene, combat)


def _check_own_choices(scene: Scene[CorpsGame, Names], combat: Combat) -> None:
    for role in ROLES:
        if any(name.startswith(f"{role}_") for name in scene.choices):
            require_own(scene.game, nation_of(scene.game, combat, role))


def apply(scene: Scene[CorpsGame, Names], facts: Facts, outcome: Outcome) -> CorpsGame:
    if not (facts.attacker.is_in_game and facts.defender.is_in_game):
        scene.warn("The corps given are not the game's, which is unchanged.")
        return scene.game
    return adopt_board(scene, facts, outcome)


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[*EVENTS.values(), *combat_cards.PROCEDURE.choices, RETREAT_TO],
    headline="winner",
    gather=gather,
    apply=apply,
)
