"""What `nap check` looks for in a battle under way."""

from collections.abc import Iterator

from nap_cli.games.campaign.state.game import Campaign
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook


def check(game: Campaign, rules: Rulebook) -> Iterator[Problem]:
    for key, battle in game.battles.items():
        if battle.fight:
            from nap_cli.games.campaign.land.battle.saved_state import problems

            yield from problems(game, key, rules)
