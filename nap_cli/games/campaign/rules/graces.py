"""The months after a surrender in which the loser and its victors keep the peace."""

from typing import ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.peace import Grace
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class PeaceRules:
    RULE: ClassVar[str] = "diplomacy.peace"
    cost: Count
    gains: tuple[Count, ...]
    victory_points: Count
    grace_months: Count
    losers_months: Count


def graces_in_force(game: Campaign, nation: str, months: int) -> list[Grace]:
    """The nation's graces that began no more than so many months ago."""
    graces = nation_of(game, nation).graces
    return [one for one in graces if game.date is None or game.date.since(one.since) <= months]


def why_grace_forbids_war(game: Campaign, rules: Rulebook, nation: str, target: str) -> list[str]:
    """Why a grace keeps one nation from declaring war on another."""
    terms, names = rules[PeaceRules], [name_in(game.nations, key) for key in (nation, target)]
    bars = [
        grace.since.plus(terms.grace_months)
        for grace in graces_in_force(game, target, terms.grace_months)
        if nation in grace.victors and not grace.forfeited
    ]
    bars += [
        grace.since.plus(terms.losers_months)
        for grace in graces_in_force(game, nation, terms.losers_months)
        if target in grace.victors and nation != "spain"
    ]
    return (
        [f"A grace keeps {names[0]} at peace with {names[1]} to the end of {max(bars)}."]
        if bars
        else []
    )
