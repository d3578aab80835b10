"""What battles on land and at sea share: withdrawal, the verdict, and who bears the losses."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.referee.base import Referee
from nap_cli.games.cardless.units import spelled
from nap_cli.records.annotations import CONTEXT, EMPTY, Count, Refers
from nap_cli.text.english import counted, listed

Winner = Literal["attacker", "defender", "none"]
WithdrawsAt = Annotated[Count, "It withdraws after a round that leaves it this many or fewer"]
Loss = tuple[str, str]  # an army or fleet, and the kind of unit that it lost

NOBODY, ATTACKER, DEFENDER = "nobody", "attacker", "defender"

_HOPELESS = 2  # the odds against which doctrine gives up a led battle; no part of the rules

WITHDRAW = Choice(
    "withdraw",
    "Who withdraws after each round: nobody, attacker or defender",
    repeats=True,
    among=Literal["nobody", "attacker", "defender"],
)
LOSS_FROM = Choice(
    "loss_from",
    "The army or fleet that bears each loss, the attacker's first",
    repeats=True,
    among=Annotated[str, Refers("armies", "navy")],
    says="loss from {}",
)
_STANCE = Choice("stance", "In a led game, whether a side fights on", repeats=True)


class Combatant(NamedTuple):
    """One side in the game: its own pieces come before those lent to it."""

    name: str
    holdings: Mapping[str, tuple[str, ...]] = EMPTY  # each army's units, or ("fleet",)
    labels: Mapping[str, str] = EMPTY


UNNAMED = Combatant("Attacker"), Combatant("Defender")


@frozen
class Outcome:
    winner: Winner
    attacker_left: int
    defender_left: int
    withdrew: str | None = None
    losses: Annotated[tuple[Loss, ...], CONTEXT] = ()


def withdrawal(referee: Referee, left: tuple[int, int], withdraws_at: tuple[int, int]) -> str:
    """Who withdraws after a round that leaves the attacker and the defender so many each."""
    own, enemy = left
    standing_order = (
        ATTACKER if own <= withdraws_at[0] else DEFENDER if enemy <= withdraws_at[1] else NOBODY
    )
    if referee.inputs.led:
        if standing_order == NOBODY and max(left) >= _HOPELESS * min(left):
            standing_order = ATTACKER if own < enemy else DEFENDER
        return _each_decides(referee, standing_order)
    return referee.choose(WITHDRAW, (NOBODY, ATTACKER, DEFENDER), standing_order, "Withdraws:")


def _each_decides(referee: Referee, standing_order: str) -> str:
    """In a led game the attacker, and then the defender, answers for itself alone."""
    stances = {"fight": "fight on", "withdraw": "withdraw"}
    for role in ATTACKER, DEFENDER:
        doctrine = "withdraw" if standing_order == role else "fight"
        if referee.choose(_STANCE, stances, doctrine, "The {} will:", role, owner=role) != "fight":
            return role
    return NOBODY


def _borne(referee: Referee, side: Combatant, role: str, lost: list[str]) -> list[Loss]:
    """Which of the side's armies or fleets bears each loss. It cannot sway the fight."""
    held = {key: list(units) for key, units in side.holdings.items()}
    losses = []
    for at, unit in enumerate(lost):
        holders = {key: side.labels[key] for key, units in held.items() if unit in units}
        if not holders:
            continue
        key = next(iter(holders))
        if sum(units.count(unit) for units in held.values()) > lost[at:].count(unit):
            key = referee.choose(
                LOSS_FROM, holders, key, "The lost {} is from:", spelled(unit), owner=role
            )
        held[key].remove(unit)
        losses.append((key, unit))
    return losses


def verdict(
    referee: Referee,
    sides: tuple[Combatant, Combatant],
    left: tuple[int, int],
    lost: tuple[list[str], list[str]],
    withdrew: str,
    noun: str,
) -> Outcome:
    referee.heading("Result")
    losses = [
        loss
        for side, role, units in zip(sides, (ATTACKER, DEFENDER), lost, strict=True)
        if side.holdings
        for loss in _borne(referee, side, role, units)
    ]
    stands = (left[0] > 0 and withdrew != ATTACKER, left[1] > 0 and withdrew != DEFENDER)
    winner: Winner = "attacker" if stands[0] else "defender" if stands[1] else "none"
    if referee.explaining:
        fates = [
            f"{side.name} {'wins' if stood else 'withdraws'} with {counted(count, noun)}"
            if count
            else side.name + (f" has no {noun}s left there" if gone else f" has no {noun}s there")
            for side, count, stood, gone in zip(sides, left, stands, lost, strict=True)
        ]
        referee.say("{}.", listed(fates))
    return Outcome(winner, *left, None if withdrew == NOBODY else withdrew, tuple(losses))
