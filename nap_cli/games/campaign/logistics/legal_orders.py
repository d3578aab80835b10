"""The orders that logistics adds to a nation's turn."""

from collections.abc import Collection
from functools import partial

from nap_cli.engine.decision import Option
from nap_cli.engine.order import Order
from nap_cli.games.campaign.logistics.doctrine import chance_to_take
from nap_cli.games.campaign.logistics.due import sieges_due
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.rulebook.rulebook import Rulebook


def siege_options(game: Campaign, rules: Rulebook, nations: Collection[str]) -> list[Option]:
    """An option for each siege roll that these nations may make now."""
    return [_siege_option(game, rules, roll) for roll in sieges_due(game, nations)]


def _siege_option(game: Campaign, rules: Rulebook, roll: Order) -> Option:
    (place,) = roll.names
    label = partial(_prospects, game, rules, place)
    return Option(
        f"besiege {place}", roll, label, "Sieges", f"siege {place}", odds=lambda: (game, roll)
    )


def _prospects(game: Campaign, rules: Rulebook, place: str) -> str:
    level = (game.regions or {})[place].fortification
    return (
        f"a fort of level {level}, which falls {chance_to_take(game, rules, place):.0%} of the time"
    )
