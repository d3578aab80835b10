"""Spreading fatigue and losses over a stack."""

from collections.abc import Mapping, Sequence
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

    @property
    def arms(self) -> list[str]:
        return ["infantry"] * bool(self.infantry) + ["cavalry"] * bool(self.cavalry)

    def weakened(self, arm: str) -> "Fighter":
        return evolve(self, **{arm: getattr(self, arm) - 1})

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
        freshest = min(spared, key=lambda n: stack[n].fatigue)
        at = _place(owner.fatigue_on, spared, freshest, "Odd fatigue on:", owner, referee)
        spared.remove(at)
        tired[at] = tired[at].tired(1)
    return tired


def spread_losses(
    stack: Sequence[Fighter], losses: int, owner: Owner, referee: Referee, *, hidden: bool = False
) -> list[Fighter]:
    """One point to each corps in turn, so that what one cannot absorb falls on the others.

    A led game asks once for each loss of a `hidden` stack, whatever there is to choose. Asking
    more or less often would tell the enemy what is in it.
    """
    limits, hit, spared = referee.rules[Limits], list(stack), list[int]()
    asks_once = hidden and referee.inputs.led is not None
    for left in range(losses, 0, -1):
        spared = spared or [at for at, corps in enumerate(hit) if not corps.is_gone(limits)]
        mounted = [at for at in spared if hit[at].cavalry] if left == losses > 1 else []
        among = mounted or (spared[:1] if left >= len(spared) else spared)
        if not among:
            if asks_once:
                nothing = {"nothing": "No corps is left"}
                referee.choose(
                    owner.loss_from, nothing, "nothing", "Loss:", owner=owner.nation, always=True
                )
            continue
        at, question = max(among, key=lambda at: stack[at].strength), "Odd loss on:"
        if mounted:
            question = "Cavalry loss on:"
            if len(mounted) == 1:
                referee.say("One loss must fall on {}'s cavalry.", owner.names[at])
        if asks_once:
            arms = {n: ["cavalry"] if mounted else hit[n].arms for n in among}
            at, arm = _corps_and_arm(arms, at, question, owner, referee)
        else:
            at = _place(owner.loss_on, among, at, question, owner, referee)
            name = owner.names[at]
            arm = (
                "cavalry"
                if mounted
                else arm_lost(hit[at], name, owner.loss_from, referee, owner.nation)
            )
        hit[at] = hit[at].weakened(arm)
        spared.remove(at)
    return hit


def _corps_and_arm(
    arms: Mapping[int, Sequence[str]], advice: int, question: str, owner: Owner, referee: Referee
) -> tuple[int, str]:
    """Where one loss falls, by a single question that is always put."""
    if len(arms) == 1:
        choice, question = owner.loss_from, f"{owner.names[advice]} loses:"
        answers = {arm: (advice, arm) for arm in arms[advice]}
    else:
        choice = owner.loss_on
        answers = {
            owner.ids[at] if arm == arms[at][0] else f"{owner.ids[at]} {arm}": (at, arm)
            for at in arms
            for arm in arms[at]
        }
    labels = {key: f"{owner.names[at]}'s {arm}" for key, (at, arm) in answers.items()}
    doctrine = next(key for key in answers if answers[key][0] == advice)
    return answers[
        referee.choose(choice, labels, doctrine, "{}", question, owner=owner.nation, always=True)
    ]


def arm_lost(corps: Fighter, name: str, choice: Choice, referee: Referee, nation: str) -> str:
    """The arm that loses a point. Infantry is so nearly always wanted that only a led game asks."""
    arms = corps.arms
    if arms[1:] and (referee.inputs.led or referee.is_given(choice)):
        return referee.choose(choice, arms, arms[0], "{} loses:", name, owner=nation)
    return arms[0]


def _place(
    choice: Choice, among: list[int], advice: int, question: str, owner: Owner, referee: Referee
) -> int:
    if len(among) == 1:
        return advice
    options = {owner.ids[at]: owner.names[at] for at in among}
    answer = referee.choose(choice, options, owner.ids[advice], question, owner=owner.nation)
    return owner.ids.index(answer)
