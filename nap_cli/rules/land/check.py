"""What `nap check` looks for in a battle under way."""

from collections.abc import Iterator

from nap_cli.engine.reading import Problem
from nap_cli.engine.rulebook import Rulebook
from nap_cli.game.campaign.state import Campaign


def check(game: Campaign, rules: Rulebook) -> Iterator[Problem]:
    for key, battle in game.battles.items():
        if battle.fight:
            from nap_cli.rules.land.record import problems

            yield from problems(game, key, rules)
