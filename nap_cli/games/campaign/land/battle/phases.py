"""The phases of a battle, from deployment to the last round.

Each step asks at most one choice, before it rolls or changes anything.
"""

from contextlib import nullcontext
from functools import lru_cache

from nap_cli.games.campaign.land.battle.controller import BattleController
from nap_cli.games.campaign.land.battle.display import condition, drawn
from nap_cli.games.campaign.land.battle.ending import beaten, risk_generals_in_round
from nap_cli.games.campaign.land.battle.legal_orders import RETREAT_OPTIONS
from nap_cli.games.campaign.land.battle.state import Army, Piece
from nap_cli.games.campaign.land.boards.base import RESERVE
from nap_cli.games.campaign.land.boards.lanes import is_mobile
from nap_cli.games.campaign.land.procedures import turn_order
from nap_cli.games.campaign.land.procedures.attack import ATTACK
from nap_cli.games.campaign.land.procedures.morale import RALLY, RECOVER, RallyFacts, RecoverFacts
from nap_cli.games.campaign.land.procedures.turn_order import (
    TURN_ORDER,
    Commanded,
    TurnFacts,
    TurnRules,
)
from nap_cli.text.english import counted, listed


def surprise(controller: BattleController, army: Army) -> None:
    if army.surprised and army.reserve:
        question = f"pick {counted(army.surprised, 'unit')} to start routed."
        order = controller.order(army, question)
        if order is None:  # the side has just been left to doctrine
            return
        assert order.piece
        order.piece.state = "routed"
        army.surprised -= 1
        controller.referee.say("{} starts routed.", order.piece.label)
        return
    fight = controller.fight
    army.surprised = 0
    if fight.foe(army).surprised:
        fight.turn = fight.foe(army).role
    else:
        fight.phase, fight.turn = "deploy", fight.first


def deploy(controller: BattleController, army: Army) -> None:
    fight, referee = controller.fight, controller.referee
    with referee.secret(*army.nations or [army.role]) if fight.secret else nullcontext():
        order = controller.order(army, "deploy which unit?")
        if order and order.piece and order.verb == "move" and controller.is_attended(army):
            referee.say("{} deploys in {}.", order.piece.label, order.to)
    if order is None:
        return
    if order.piece:
        if order.verb == "move":
            controller.board.put(army, order.piece, order.to)
        elif order.verb == "square":
            order.piece.square = order.piece.braced = True
        else:
            order.piece.skirmish_order = True
    elif army.role == fight.first:
        referee.say("{} has deployed in secret." if fight.secret else "{} has deployed.", army.name)
        fight.turn = fight.foe(army).role
    else:
        fight.secret = False
        if referee.explaining and not any(map(controller.is_attended, fight.armies)):
            for listing in drawn(controller.board, *fight.armies):
                referee.show(listing)
        broken = next(filter(controller.board.is_broken, fight.armies), None)
        _forfeit(controller, broken) if broken else begin_round(controller)


def _forfeit(controller: BattleController, army: Army) -> None:
    """It cannot put a unit in each battle area."""
    fit, routed = len(controller.board.fielded(army)), len(army.in_state("routed"))
    controller.referee.say(
        "{} has {} fit to deploy, and {} at least one.",
        f"With {counted(routed, 'unit')} routed by surprise, {army.name}" if routed else army.name,
        counted(fit, "unit") if fit else "no unit",
        "each of the three lanes needs" if controller.fight.board == "lanes" else "a line needs",
    )
    beaten(controller, army, controller.board.collapse)


def begin_round(controller: BattleController) -> None:
    fight = controller.fight
    fight.round += 1
    controller.referee.heading("Round {}", fight.round)
    for army in fight.armies:
        _arrive(controller, army)
    if fight.round == 1:
        _begin_attacks(controller)
    else:
        fight.phase, fight.turn = "reinforce", fight.attacks


def _arrive(controller: BattleController, army: Army) -> None:
    board, now, come = controller.board, controller.fight.round, []
    for piece in army.pieces:
        if piece.arrives is not None and piece.arrives <= now and board.has_room_in_reserve(army):
            piece.arrives = None
            come.append(piece.id)
    for general in army.generals:
        if general.arrives is not None and general.arrives <= now:
            general.arrives = None
            come.append(general.name or "a general")
    if come:
        board.take_command(army)
        controller.referee.say("{} is joined by {}.", army.name, listed(come))


def reinforce(controller: BattleController, army: Army) -> None:
    fight = controller.fight
    order = controller.order(army, "reinforce with which unit?")
    if order is None:
        return
    if order.piece:
        order.piece.acted = True
        if order.verb == "move":
            _move(controller, army, order.piece, order.to)
            order.piece.shifted = fight.board == "lanes"
        else:
            _recover(controller, army, order.piece)
        return
    for piece in army.pieces:
        # A move on the lanes is never free: it was the unit's only one, or the first of two.
        piece.acted = piece.shifted and not is_mobile(piece)
    if army.role == fight.attacks:
        fight.turn = fight.foe(army).role
    else:
        controller.board.leave_squares()
        _begin_attacks(controller)


def _move(controller: BattleController, army: Army, piece: Piece, to: str) -> None:
    controller.board.put(army, piece, None if to == RESERVE else to)
    if to == RESERVE or controller.fight.board == "lanes":
        piece.square = piece.braced = False
    if controller.referee.explaining:
        controller.referee.say("{} moves to {}.", piece.label, to)


def _recover(controller: BattleController, army: Army, piece: Piece) -> None:
    referee = controller.referee
    with referee.folded() as part:
        recovered = referee.call(
            RECOVER, RecoverFacts(army.rating, piece.cv, piece.label)
        ).recovered
    if recovered:
        piece.state = "steady"
    controller.board.set_tries(army, army.tries + 1)
    if referee.explaining:
        referee.say("{} {} [{}]", piece.label, "recovers" if recovered else "stays routed", part)


@lru_cache(maxsize=256)
def _turn_facts(command: int, name: str, enemys_command: int, enemy: str) -> TurnFacts:
    return TurnFacts(Commanded(command, name), Commanded(enemys_command, enemy))


def _roll_turn_order(controller: BattleController) -> turn_order.TurnOutcome:
    first, second = controller.fight.armies
    facts = _turn_facts(first.command, first.name, second.command, second.name)
    with controller.referee.folded():
        rolled = controller.referee.call(TURN_ORDER, facts)
    controller.fight.turn = (first if rolled.acts == "attacker" else second).role
    return rolled


def _begin_attacks(controller: BattleController) -> None:
    controller.fight.phase = "order"
    controller.doctrine.reconsider_all()
    if controller.countdown:
        rolled, (first, second) = _roll_turn_order(controller), controller.fight.armies
        first.score = max(0, rolled.attacker_score or 0)
        second.score = max(0, rolled.defender_score or 0)


def give_turn(controller: BattleController, army: Army) -> None:
    """`army` is the side that last acted."""
    fight, board, enemy = controller.fight, controller.board, controller.fight.foe(army)
    may_act, enemy_may = board.can_act(army), board.can_act(enemy)
    if controller.countdown:
        may_act, enemy_may = may_act and army.score > 0, enemy_may and enemy.score > 0
    if not (may_act or enemy_may):
        _end_round(controller)
        return
    fight.phase = "act"
    if may_act and enemy_may and not controller.countdown:
        _roll_turn_order(controller)
        return
    leader = army if may_act and (not enemy_may or army.score >= enemy.score) else enemy
    fight.turn = leader.role
    if controller.countdown:
        leader.score = max(0, leader.score - controller.rules[TurnRules].countdown_drop)


def act(controller: BattleController, army: Army) -> None:
    fight, board = controller.fight, controller.board
    order = controller.order(army, "which unit acts?")
    if order is None:
        return
    piece, target = order.piece, order.target
    second_action = fight.moved or bool(piece and piece.shifted)
    fight.phase, fight.moved = "order", False
    for acting in (piece,) if piece else board.ready(army):
        acting.acted = True
    if piece and target:
        _attack(controller, army, piece, target)
        if piece.type == "horse-artillery" and not second_action and target.at:
            _attack(controller, army, piece, target)
        if not target.at and board.is_broken(fight.foe(army)):
            beaten(controller, fight.foe(army), board.collapse)
    elif piece and order.to:
        left = piece.at
        _move(controller, army, piece, order.to)
        controller.doctrine.reconsider([piece, *board.leave_squares()])
        controller.doctrine.reconsider_places(army, left, piece.at)
        if is_mobile(piece) and not second_action:
            fight.phase, fight.selected, fight.moved = "act", piece.id, True


def _attack(controller: BattleController, army: Army, piece: Piece, target: Piece) -> None:
    board, referee, before = controller.board, controller.referee, (target.state, piece.state)
    with referee.folded() as part:
        facts = board.attack_facts(army, piece, target, named=referee.explaining)
        result = referee.call(ATTACK, facts, with_umpires=army.role == "attacker")
    formed = result.square and not target.square
    changed = [target] if (target.state, target.square) != (result.target, result.square) else []
    if piece.state != result.attacker:
        changed.append(piece)
    piece.tired, piece.state = True, result.attacker
    target.state, target.square = result.target, result.square
    if target.at and result.target in ("routed", "destroyed"):
        enemy, left = controller.fight.foe(army), target.at
        board.put(enemy, target, None)
        controller.doctrine.reconsider_places(enemy, left)
        target.square = target.braced = target.tired = False
        piece.kills += result.target == "destroyed"
        if target.arm == "cavalry":
            changed += board.leave_squares()
    controller.doctrine.reconsider_tired(army, piece)
    if changed:
        controller.doctrine.reconsider(changed)
    if referee.explaining:
        harm = target.state if target.state != before[0] else "no effect" if result.hit else "miss"
        news = ["square", harm] if formed else [harm]
        news += [f"{piece.id} disordered"] if piece.state != before[1] else []
        referee.say("{} on {}: {} [{}]", piece.label, target.label, ", ".join(news), part)


def _end_round(controller: BattleController) -> None:
    fight, board, referee = controller.fight, controller.board, controller.referee
    for army in fight.armies:
        _rally(controller, army)
    risk_generals_in_round(controller)
    if fight.napoleon_fell:
        fight.phase = "over"
        return
    for army in fight.armies:
        army.score, army.standing = 0, None
        board.set_tries(army, 0)
        for piece in army.pieces:
            piece.acted = piece.shifted = piece.tired = piece.braced = False
    board.leave_squares()
    first, second = fight.armies
    if referee.explaining:
        referee.say("{}.", condition(first))
        referee.say("{}.", condition(second))
    if fight.round >= board.limits.most_rounds:
        referee.say("After {} the attack is given up.", counted(fight.round, "round"))
        beaten(controller, first, "orderly")
    elif fight.round >= fight.retreat_from:
        fight.phase, fight.turn = "retreat", second.role
    else:
        begin_round(controller)


def _rally(controller: BattleController, army: Army) -> None:
    referee = controller.referee
    disordered = [piece for piece in controller.board.fielded(army) if piece.state == "disordered"]
    if not disordered:
        return
    with referee.folded() as part:
        for piece in disordered:
            if referee.call(RALLY, RallyFacts(army.command, piece.arm, piece.label)).rallied:
                piece.state = "steady"
    if referee.explaining:
        rallied = listed(piece.id for piece in disordered if piece.state == "steady")
        shaken = listed((piece.id for piece in disordered if piece.state != "steady"), "or")
        news = f"rallies {rallied}, but not {shaken}" if shaken else f"rallies {rallied}"
        referee.say("{} {} [{}]", army.name, news if rallied else f"cannot rally {shaken}", part)


def stand_or_retreat(controller: BattleController, army: Army) -> None:
    fight = controller.fight
    answer = advised = controller.doctrine.answer(army)
    if controller.is_attended(army) or advised == "retreat":
        answer = controller.choose(army, RETREAT_OPTIONS, lambda: advised, "fight on or retreat?")
    if answer == "retreat":
        beaten(controller, army, "orderly")
    elif army.role == fight.attacks:
        begin_round(controller)
    else:
        fight.turn = fight.attacks
