"""Points into and out of a nation's treasury."""

from typing import Annotated

from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.records.annotations import Between

Treasury = Annotated[int, Between(0, 1_000_000)]


def with_points(game: Campaign, nation: str, points: int) -> Campaign:
    """Add points to a treasury, or take them if negative. It never goes below nothing."""
    return with_nation(game, nation, treasury=max(0, nation_of(game, nation).treasury + points))
