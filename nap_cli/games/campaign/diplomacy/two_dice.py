"""The roll of 2d6 with which a nation or a region is won over."""

from itertools import product

from nap_cli.dice.die import d
from nap_cli.engine.modifiers import Tally
from nap_cli.engine.referee.base import Referee

D6 = d(6)


def chance_of(needed: int) -> float:
    """The chance that 2d6 show this much or more."""
    throws = [sum(faces) for faces in product(D6.faces, repeat=2)]
    return sum(total >= needed for total in throws) / len(throws)


def wins_over(referee: Referee, bonus: Tally, needed: int) -> bool:
    """Whether 2d6 and the bonus reach the number needed."""
    bonus.add_umpires()
    bare = needed - int(bonus.total)
    bonus.close(f"added to 2d6, which need {needed} or more: {chance_of(bare):.1%}")
    return referee.read(D6, 2, lambda total: total >= bare)
