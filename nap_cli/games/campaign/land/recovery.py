"""The numbers of a recovery, which the battle reads too."""

from typing import ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.pieces import Command
from nap_cli.records.annotations import Count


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
