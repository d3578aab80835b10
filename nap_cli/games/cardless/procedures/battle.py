"""Volleys on both sides until one is destroyed or withdraws."""

from functools import lru_cache
from typing import Annotated

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.cardless import battle_result, game_battle
from nap_cli.games.cardless.battle_result import NOBODY, WITHDRAW, Combatant, Outcome, WithdrawsAt
from nap_cli.games.cardless.procedures import volley
from nap_cli.games.cardless.state import CardlessGame, Unit, Units
from nap_cli.games.cardless.units import ARMS, KINDS, Counts, counts_of, described, one_less
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT

State = tuple[Counts, Counts, str]  # each side's units, and who has withdrawn

ATTACKER_LOSES = Choice(
    "attacker_loses", "The unit for each loss", repeats=True, among=Unit, says="lose {}"
)
DEFENDER_LOSES = Choice(
    "defender_loses", "The unit for each loss", repeats=True, among=Unit, says="lose {}"
)

_NO_UNITS = counts_of(())


@frozen
class Side:
    units: Annotated[Units, "Its units, with any that are lent to it"]
    commander: Annotated[bool, "It has a commander"] = False
    withdraws_at: WithdrawsAt = 0


@frozen
class Facts:
    attacker: Side
    defender: Side
    cast: Annotated[tuple[Combatant, Combatant], CONTEXT] = battle_result.UNNAMED
    where: Annotated[str, CONTEXT] = ""


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    attacker, defender = facts.attacker, facts.defender
    first, second = facts.cast[0].name, facts.cast[1].name
    start = counts_of(attacker.units), counts_of(defender.units)
    referee.title("Battle{}: {} against {}", facts.where, first, second)
    if referee.explaining:
        for name, side, units in ((first, attacker, start[0]), (second, defender, start[1])):
            line = "{}: {}, with a commander." if side.commander else "{}: {}."
            referee.say(line, name, described(units))
    numbers, extra = (
        volley.VolleyNumbers.of(referee.rules[volley.Rules]),
        volley.umpires_dice(referee),
    )
    limits = attacker.withdraws_at, defender.withdraws_at

    def fight(state: State) -> State:
        own, enemy, _ = state
        dice = (
            numbers.dice(own, attacker.commander, extra),
            numbers.dice(enemy, defender.commander, 0),
        )
        dealt = volley.fire(referee, numbers, own, dice[0], first, sum(enemy))
        taken = volley.fire(referee, numbers, enemy, dice[1], second, sum(own))
        own = _suffer(referee, ATTACKER_LOSES, first, own, taken)
        enemy = _suffer(referee, DEFENDER_LOSES, second, enemy, dealt)
        if not (any(own) and any(enemy)):
            return own, enemy, NOBODY
        return own, enemy, battle_result.withdrawal(referee, (sum(own), sum(enemy)), limits)

    *left, withdrew = referee.rounds((*start, NOBODY), fight, _is_over)
    lost = _lost(start[0], left[0]), _lost(start[1], left[1])
    standing = sum(left[0]), sum(left[1])
    return battle_result.verdict(referee, facts.cast, standing, lost, withdrew, "unit")


def _is_over(state: State) -> bool:
    return not (any(state[0]) and any(state[1])) or state[2] != NOBODY


def _suffer(referee: Referee, choice: Choice, name: str, units: Counts, hits: int) -> Counts:
    if hits == sum(units):
        return _NO_UNITS
    owner = "attacker" if choice is ATTACKER_LOSES else "defender"
    for _ in range(hits):
        kinds, cheapest = _candidates(units)
        lost = referee.choose(choice, kinds, cheapest, "{} loses:", name, owner=owner)
        units = one_less(units, KINDS.index(lost))
    if hits and referee.explaining:
        referee.say("{} has {} left.", name, described(units))
    return units


@lru_cache(maxsize=4096)
def _candidates(units: Counts) -> tuple[list[str], str]:
    """The kinds that can be lost, and doctrine's pick among them."""
    among = range(ARMS) if any(units[:ARMS]) else range(ARMS, len(KINDS))
    held: list[str] = [kind for kind, count in zip(KINDS, units, strict=True) if count]
    return held, KINDS[max(among, key=units.__getitem__)]


def _lost(before: Counts, after: Counts) -> list[str]:
    return [kind for at, kind in enumerate(KINDS) for _ in range(before[at] - after[at])]


def gather(scene: Scene[CardlessGame, game_battle.Names]) -> Known:
    game, sides = scene.game, game_battle.combatants(scene, "battle")
    known: Known = {
        "cast": tuple(cast for cast, _ in sides),
        "where": f" in {name_in(game.provinces, scene.names.province)}",
    }
    for role, (cast, pieces) in zip(("attacker", "defender"), sides, strict=True):
        armies = [game.armies[key] for key in pieces]
        unlisted = Unknown(f"The game does not list all the units of {cast.name}", decides=True)
        known[role] = {
            "units": unlisted
            if any(army.units is None for army in armies)
            else [unit for army in armies for unit in army.units or ()],
            "commander": any(army.commander for army in armies),
        }
    return known


PROCEDURE = Procedure(
    "cardless.battle",
    resolve=resolve,
    choices=[ATTACKER_LOSES, DEFENDER_LOSES, WITHDRAW, battle_result.LOSS_FROM],
    headline="winner",
    gather=gather,
    apply=game_battle.apply,
)
