"""What a led campaign must keep, and what in any campaign is valid but cannot work."""

from collections.abc import Iterator

from nap_cli.games.campaign.land.check import check as land_check
from nap_cli.games.campaign.naval.check import check as naval_check
from nap_cli.games.campaign.rules import capitals
from nap_cli.games.campaign.rules.lacking import lacking
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capital_regions, land_borders
from nap_cli.games.common.graph import steps_from
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import suggestion


def check(game: Campaign, rules: Rulebook) -> Iterator[Problem]:
    """The faults of a led game, so that no edit leaves it with no way on."""
    if not game.is_led:
        return
    for sentence in lacking(game) if game.victory else ["It needs its victory section."]:
        yield Problem(("play",), f"nap leads this game. {sentence}")
    # A led game fights its battles whether or not its `rules` list them.
    for ruleset, checks in ("land", land_check), ("naval", naval_check):
        if not game.lists(ruleset):
            yield from checks(game, rules)


def warnings(game: Campaign, rules: Rulebook) -> Iterator[str]:
    if game.nations and not any(nation.controlled for nation in game.nations.values()):
        yield "nations: none is `controlled`, so nobody has a turn."
    known = {key for keys in rules[capitals.Rules].capitals.values() for key in keys}
    for key in capital_regions(game):
        if key not in known:
            yield f"regions.{key}: the rules know no such capital.{suggestion(key, known)}"
    land = land_borders(game)
    if any(land.values()):
        starts = [force.at for force in game.forces.values() if force.at and force.generals != ()]
        reached = steps_from(starts, sea_map.land_and_sea(game))
        for key in (key for key in land if starts and key not in reached):
            yield f"regions.{key}: no force can reach it, by land or by sea."
    if game.schedule and game.date is None:
        yield "schedule: the game has no date, so nothing in it falls due."
