"""Fleets fire on each other until one side is sunk or withdraws."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.cardless import battle_result, game_battle
from nap_cli.games.cardless.battle_result import NOBODY, WITHDRAW, Combatant, Outcome, WithdrawsAt
from nap_cli.games.cardless.procedures import volley
from nap_cli.games.cardless.procedures.volley import D6
from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, Between

State = tuple[int, int, str]  # each side's fleets, and who has withdrawn

_MOST_FLEETS = 200


@frozen
class Side:
    fleets: Annotated[int, Between(0, _MOST_FLEETS), "Its fleets, with any that are lent to it"]
    withdraws_at: WithdrawsAt = 0


@frozen
class Facts:
    attacker: Side
    defender: Side
    cast: Annotated[tuple[Combatant, Combatant], CONTEXT] = battle_result.UNNAMED
    where: Annotated[str, CONTEXT] = ""


@frozen
class Rules:
    RULE: ClassVar[str] = "cardless.sea-battle"
    hits_from: volley.Face
    sea_dice_cap: bool


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    attacker, defender, hits_from = facts.attacker, facts.defender, rules.hits_from
    first, second = facts.cast[0].name, facts.cast[1].name
    start = attacker.fleets, defender.fleets
    referee.title("Sea battle{}: {} against {}", facts.where, first, second)
    referee.say("Fleets: {} against {}. Each die of {} or more hits.", *start, hits_from)
    cap = referee.rules[volley.Rules].most_dice if rules.sea_dice_cap else _MOST_FLEETS
    extra = volley.umpires_dice(referee)
    own_dice = [max(0, min(fleets, cap) + extra) for fleets in range(start[0] + 1)]
    enemy_dice = [min(fleets, cap) for fleets in range(start[1] + 1)]
    # Odds run a round once for each branch, so skip a question that has only one answer.
    explaining = referee.explaining
    is_asked = explaining or referee.inputs.led or referee.is_given(WITHDRAW)
    limits = attacker.withdraws_at, defender.withdraws_at
    may_withdraw = is_asked or any(limits)

    def fight(state: State) -> State:
        own, enemy, _ = state
        dealt = referee.hits(D6, own_dice[own], hits_from, "{}", first, most=enemy)
        if explaining:
            referee.say("{} sunk, {} left to {}", dealt, enemy - dealt, second)
        taken = referee.hits(D6, enemy_dice[enemy], hits_from, "{}", second, most=own)
        if explaining:
            referee.say("{} sunk, {} left to {}", taken, own - taken, first)
        own, enemy = own - taken, enemy - dealt
        if not (may_withdraw and own and enemy):
            return own, enemy, NOBODY
        return own, enemy, battle_result.withdrawal(referee, (own, enemy), limits)

    own, enemy, withdrew = referee.rounds((*start, NOBODY), fight, _is_over)
    sunk = ["fleet"] * (start[0] - own), ["fleet"] * (start[1] - enemy)
    return battle_result.verdict(referee, facts.cast, (own, enemy), sunk, withdrew, "fleet")


def _is_over(state: State) -> bool:
    return not (state[0] and state[1]) or state[2] != NOBODY


def gather(scene: Scene[CardlessGame, game_battle.Names]) -> Known:
    (first, own), (second, enemy) = game_battle.combatants(scene, "sea-battle")
    return {
        "attacker": {"fleets": len(own)},
        "defender": {"fleets": len(enemy)},
        "cast": (first, second),
        "where": f" in {name_in(scene.game.provinces, scene.names.province)}",
    }


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[WITHDRAW, battle_result.LOSS_FROM],
    headline="winner",
    gather=gather,
    apply=game_battle.apply,
)
