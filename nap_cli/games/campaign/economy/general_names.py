"""Names for the generals who are raised during a game."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.records.annotations import Between
from nap_cli.rulebook.rulebook import Rulebook

Names = Annotated[tuple[str, ...], Between(1, 999)]


@frozen
class Rules:
    RULE: ClassVar[str] = "economy.general-names"
    names: Mapping[str, Names]
    others: Names


def next_names(game: Campaign, rules: Rulebook, nation: str, wanted: int) -> tuple[str, ...]:
    """The next names on the nation's list. One that it has used, or that is in play, is skipped."""
    if not wanted:
        return ()
    serving = [one for force in game.forces.values() for one in force.generals or ()]
    used = nation_of(game, nation).raised_generals
    free = (
        name
        for name in _endless(rules[Rules].names.get(nation, rules[Rules].others))
        if name not in used and not any(one.is_called(name) for one in serving)
    )
    return tuple(islice(free, wanted))


def _endless(names: Names) -> Iterator[str]:
    """The names, and then the same again with a number after each."""
    yield from names
    for lap in count(2):
        yield from (f"{name} {lap}" for name in names)
