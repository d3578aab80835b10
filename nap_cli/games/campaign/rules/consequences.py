"""What follows by itself once forces move or regions change hands."""

from collections.abc import Callable
from typing import Any

from nap_cli.engine.procedure import Scene
from nap_cli.games.campaign.rules import awards, capitals, forts_and_depots, insurrection
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.occupation import faces_enemy, invaded_regions
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.evolve import evolve
from nap_cli.rulebook.rulebook import Rulebook


def apply_consequences(scene: Scene[Campaign, Any], game: Campaign) -> Campaign:
    """The game with all that follows from a procedure's change. The players are warned of it."""
    return consequences_told(scene.game, game, scene.rules, scene.warn)


def consequences_told(
    before: Campaign, game: Campaign, rules: Rulebook, warn: Callable[[str], None]
) -> Campaign:
    """The same, for a change that is no procedure's whole effect."""
    game, news = with_consequences(game, rules)
    if game.game_over and not before.game_over:
        news.append(f"The game is over: {game.game_over}.")
    for key, nation in game.nations.items():
        if nation.general_due and not nation_of(before, key).general_due:
            news.append(awaits_general(game, key))
    for item in news:
        warn(item)
    return game


def awaits_general(game: Campaign, nation: str) -> str:
    return (
        f"{name_in(game.nations, nation)} has lost its last general, and gets one as the turn ends."
    )


def with_consequences(game: Campaign, rules: Rulebook) -> tuple[Campaign, list[str]]:
    """Update the insurrection, occupations and capitals. Gives a sentence for each change too."""
    news: list[str] = []
    game = insurrection.update(game, rules, news)
    game = capitals.update(game, rules, news)
    if game.lists(LOGISTICS):
        game = forts_and_depots.update(game, news)
    if game.lists(DIPLOMACY):
        game = awards.for_capitals(game, rules, news)
    for key, nation in game.nations.items():
        buys = nation.controlled or not nation.minor
        if buys and not nation.invaded and invaded_regions(game, key):
            game = with_nation(game, key, invaded=True)
    unopposed = {
        key: evolve(force, attacking=False)
        for key, force in game.forces.items()
        if force.attacking and not faces_enemy(game, force)
    }
    return evolve(game, forces={**game.forces, **unopposed}) if unopposed else game, news
