"""Faults in the fleets' part of a game, for `nap check`."""

from collections.abc import Iterator

from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.battles import ROLES
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.records.load import Invalid, Problem
from nap_cli.rulebook.rulebook import Rulebook


def check(game: Campaign, rules: Rulebook) -> Iterator[Problem]:
    lanes = sea_map.sea_lanes(game)
    for key, fleet in (game.fleets or {}).items():
        inland = fleet.at and sea_map.is_port(game, fleet.at) and not lanes.get(fleet.at)
        if inland and sea_map.is_charted(game, str(fleet.at)):
            yield Problem(("fleets", key, "at"), f"{fleet.at} has no port.")
    for sea, battle in game.sea_battles.items():
        from nap_cli.games.campaign.naval.aftermath import under_way

        for role in ROLES:
            fleet_there = (game.fleets or {}).get(getattr(battle, role))
            if fleet_there is None or fleet_there.at not in (sea, None):
                yield Problem(("sea_battles", sea, role), f"this fleet is not in {sea}.")
        try:
            under_way(game, sea, battle)
        except Invalid as invalid:
            yield from invalid.problems
