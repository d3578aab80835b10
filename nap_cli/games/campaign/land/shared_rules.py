"""The numbers of two rules that are read outside their own procedures."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.campaign.land.terms import Command, Percent
from nap_cli.records.annotations import Between, Count


@frozen
class RecoverRules:
    RULE: ClassVar[str] = "land.recover"
    each_command: int
    each_cv: int
    most_tries: Count
    command_cost: Count
    least_command: Command


def command_after(tries: int, rating: int, rules: RecoverRules) -> int:
    """What is left of a commander's rating in a round that began with these tries."""
    return min(rating, max(rating - tries * rules.command_cost, rules.least_command))


@frozen
class GeneralRiskRules:
    RULE: ClassVar[str] = "land.general-risk"
    each_round: Percent
    each_battle_loss: Percent
    each_pursuit_loss: Percent
    orderly_divisor: Annotated[int, Between(1, 100)]
    replacement_die: Annotated[int, Between(2, 12)]
