"""Spreading fatigue and losses over a stack."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.referee.base import Referee
from nap_cli.games.corps.state import Bonus, Points


@frozen
class Limits:
    RULE: ClassVar[str] = "corps.pieces"
    most_strength: int
    most_fatigue: int


@frozen
class Fighter:
    """A corps, as combat sees it."""

    infantry: Points = 0
    cavalry: Points = 0
    fatigue: Points = 0
    bonus: Bonus = 0

    @property
    def strength(self) -> int:
        return self.infantry + self.cavalry

    def tired(self, points: int) -> "Fighter":
        return Fighter(self.infantry, self.cavalry, self.fatigue + points, self.bonus)

    def is_gone(self, limits: Limits) -> bool:
        return self.strength == 0 or self.fatigue > limits.most_fatigue


class Owner(NamedTuple):
    """Who places the odd points, and what they call their corps."""

    ids: Sequence[str]
    names: Sequence[str]
    nation: str
    fatigue_on: Choice
    loss_on: Choice
    loss_from: Choice


def spread_fatigue(
    stack: Sequence[Fighter], points: int, owner: Owner, referee: Referee
) -> list[Fighter]:
    each, odd = divmod(points, len(stack))
    tired = [corps.tired(each) for corps in stack]
    spared = list(range(len(stack)))
    for _ in range(odd):
        at = _place(
            owner.fatigue_on, spared, lambda n: stack[n].fatigue, "Odd fatigue on:", owner, referee
        )
        spared.remove(at)
        tired[at] = tired[at].tired(1)
    return tired


def spread_losses(
    stack: Sequence[Fighter], losses: int, owner: Owner, referee: Referee
) -> list[Fighter]:
    """One point to each corps in turn, so that what one cannot absorb falls on the others."""
    limits, hit = referee.rules[Limits], list(stack)

    def strongest(at: int) -> int:
        return -stack[at].strength

    def standing() -> list[int]:
        return [at for at, corps in enumerate(hit) if not corps.is_gone(limits)]

    spared = standing()
    if losses > 1 and (mounted := [at for at in spared if hit[at].cavalry]):
        at = _place(owner.loss_on, mounted, strongest, "Cavalry loss on:", owner, referee)
        if len(mounted) == 1:
            referee.say("One loss must fall on {}'s cavalry.", owner.names[at])
        hit[at], losses = evolve(hit[at], cavalry=hit[at].cavalry - 1), losses - 1
        spared.remove(at)
    while losses and (spared := spared or standing()):
        if losses >= len(spared):
            at = spared[0]
        else:
            at = _place(owner.loss_on, spared, strongest, "Odd loss on:", owner, referee)
        hit[at], losses = (
            weakened(hit[at], owner.names[at], owner.loss_from, referee, owner.nation),
            losses - 1,
        )
        spared.remove(at)
    return hit


def weakened(corps: Fighter, name: str, choice: Choice, referee: Referee, nation: str) -> Fighter:
    """One point fewer. Infantry is so nearly always wanted that only a led game asks."""
    arm = "infantry" if corps.infantry else "cavalry"
    if corps.infantry and corps.cavalry and (referee.inputs.led or referee.is_given(choice)):
        arm = referee.choose(choice, ("infantry", "cavalry"), arm, "{} loses:", name, owner=nation)
    return evolve(corps, **{arm: getattr(corps, arm) - 1})


def _place(
    choice: Choice,
    among: list[int],
    rank: Callable[[int], int],
    question: str,
    owner: Owner,
    referee: Referee,
) -> int:
    options = {owner.ids[at]: owner.names[at] for at in among}
    return owner.ids.index(
        referee.choose(
            choice, options, owner.ids[min(among, key=rank)], question, owner=owner.nation
        )
    )
