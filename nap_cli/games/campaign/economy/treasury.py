"""Points into and out of a nation's treasury."""

from typing import Annotated

from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.records.annotations import Between

Treasury = Annotated[int, Between(0, 1_000_000)]


def paid(game: Campaign, nation: str, points: int) -> Campaign:
    """A payment that the umpire allows beyond the treasury empties it, and leaves no debt."""
    return with_nation(game, nation, treasury=max(0, nation_of(game, nation).treasury + points))
