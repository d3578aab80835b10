"""The campaign's world, on which the economy, land and naval rules also play."""

from collections.abc import Iterator

from nap_cli.engine.procedure import World
from nap_cli.engine.reading import Problem
from nap_cli.game.campaign.state import CAPITALS, EGYPT, MAJOR_NATIONS, Campaign

_NAMED_PLACES = ("asturias", "western-spain", "bay-of-biscay", "mid-atlantic", "channel", EGYPT)


def _check(game: Campaign) -> Iterator[Problem]:
    for key, nation in game.nations.items():
        if key in (nation.at_war or ()):
            yield Problem(("nations", key, "at_war"), "a nation cannot be at war with itself.")


WORLD = World(Campaign, frozenset((*MAJOR_NATIONS, *CAPITALS, *_NAMED_PLACES)), _check)
