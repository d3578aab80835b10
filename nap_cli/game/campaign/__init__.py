"""The campaign's world, on which the economy, land and naval rules also play."""

from nap_cli.engine.procedure import World
from nap_cli.game.campaign.state import CAPITALS, EGYPT, MAJOR_NATIONS, Campaign

_NAMED_PLACES = ("asturias", "western-spain", "bay-of-biscay", "mid-atlantic", "channel", EGYPT)

WORLD = World(Campaign, well_known=frozenset((*MAJOR_NATIONS, *CAPITALS, *_NAMED_PLACES)))
