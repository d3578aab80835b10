"""Points into and out of a nation's treasury."""

from attrs import evolve

from nap_cli.game.campaign.diplomacy import nation_of
from nap_cli.game.campaign.state import Campaign
from nap_cli.game.entries import with_entry


def paid(game: Campaign, nation: str, points: int) -> Campaign:
    """A nation that the game does not list is added when it first gains points."""
    if not points:
        return game
    entry = nation_of(game, nation)
    richer = evolve(entry, treasury=entry.treasury + points)
    return evolve(game, nations=with_entry(game.nations, nation, richer))
