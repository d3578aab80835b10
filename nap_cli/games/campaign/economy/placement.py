"""Where a nation may place the pieces that it buys."""

from collections.abc import Iterator

from nap_cli.games.campaign.economy.catalogue import NAVAL, Piece, Purchase, Rules
from nap_cli.games.campaign.rules.add_pieces import forces_to_join
from nap_cli.games.campaign.state import geography
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import home_regions
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.common.state_updates import name_in

# The kinds of site. One order may need a region for each.
LAND, PORT, FORT = "land", "naval", "fortification"


def site_kind(piece: Piece) -> str | None:
    """The kind of site that a piece needs, or None if it is not put on the map."""
    if piece in ("political-action-point", "spy-network"):
        return None
    return PORT if piece in NAVAL else FORT if piece == "fortification" else LAND


def site_kinds(purchase: Purchase) -> list[str]:
    """The kinds of site that a purchase needs."""
    return list(dict.fromkeys(filter(None, map(site_kind, purchase))))


class Sites:
    """One nation's regions, as places for new pieces."""

    def __init__(self, game: Campaign, nation: str, rules: Rules) -> None:
        self.game, self.nation, self.regions = game, nation, game.regions or {}
        self.rules = rules
        self.enemy_held = geography.enemy_held(game, nation)
        self.garrisoned = {force.at for force in game.forces.values() if force.nation == nation}
        self.home = sorted(
            home_regions(game, nation),
            key=lambda key: (not self.regions[key].capital, not self.has_force(key)),
        )

    def legal(self, kind: str) -> Iterator[str]:
        """The regions that can take this kind of piece: capitals, then those with an army."""
        return (key for key in self.home if not self.why_not(key, kind))

    def has_force(self, key: str) -> bool:
        """Whether the nation has a force there that can take new pieces or a supply train."""
        return key in self.garrisoned and bool(forces_to_join(self.game, self.nation, key))

    def brings_force(self, purchase: Purchase) -> bool:
        """Whether the purchase has units or a general, and so makes a force wherever it goes."""
        return any(piece == "general" or piece in self.rules.unit_types for piece in purchase)

    def why_not(self, key: str, kind: str) -> str | None:
        """Why this kind of piece cannot be placed in the region, if it cannot."""
        game, nation, region = self.game, self.nation, self.regions[key]
        if region.owner != nation or region.homeland != nation:
            why = "{} is not a home region that {} owns"
        elif key in self.enemy_held:
            why = "{} holds enemy units"
        elif region.captured_by and key in geography.captured_capitals(game, nation):
            why = "{} has fallen, and is not yet retaken"
        elif region.revolt:
            why = "{} is in revolt"
        elif kind == PORT and not region.ports:
            why = "{} has no port"
        elif kind == FORT and geography.traces_supply(game, nation, key) is False:
            why = "{} is out of supply"
        elif kind == FORT and self._is_fully_fortified(key):
            why = "{} has a fort of the highest level"
        else:
            return None
        return why.format(name_in(game.regions, key), name_in(game.nations, nation))

    def _is_fully_fortified(self, key: str) -> bool:
        level = self.regions[key].fortification
        return self.game.lists(LOGISTICS) and level >= self.rules.highest_fort
