"""What a nation holds and spends: cards, activations and victory points."""

from typing import Any

from attrs import evolve

from nap_cli.engine.procedure import Scene
from nap_cli.errors import FactError
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign, Nation
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.text.matching import nearest, slug


def with_nation(game: Campaign, nation: str, **fields: Any) -> Campaign:
    """A nation that the game does not list is added when there is something to say of it."""
    entry = evolve(nation_of(game, nation), **fields)
    if entry == nation_of(game, nation):
        return game
    return evolve(game, nations=with_entry(game.nations or _mentioned(game), nation, entry))


def _mentioned(game: Campaign) -> dict[str, Nation]:
    """Once a game lists one nation, it must list every nation that it speaks of."""
    regions = (game.regions or {}).values()
    named = [key for region in regions for key in (region.owner, region.home) if key]
    named += [force.nation for force in game.forces.values()]
    named += [fleet.nation for fleet in (game.fleets or {}).values()]
    named += [prize.nation for prize in game.prizes]
    return dict.fromkeys(named, Nation())


def check_playing(scene: Scene[Campaign, Any]) -> None:
    if scene.game.game_over:
        scene.refuse(f"The game is over: {scene.game.game_over}.")


def check_activation(scene: Scene[Campaign, Any], nation: str) -> None:
    """Refuses a move for which the nation has no activation."""
    check_playing(scene)
    left, name = nation_of(scene.game, nation).activations, name_in(scene.game.nations, nation)
    if left is None:
        scene.refuse(f"{name} has not rolled its activations: nap campaign activations {nation}")
    elif left == 0:
        scene.refuse(f"{name} has no activation left this turn.")


def spend_activation(game: Campaign, nation: str) -> Campaign:
    left = nation_of(game, nation).activations
    return with_nation(game, nation, activations=left - 1) if left else game


def end_game(game: Campaign, why: str, loser: str, penalty: int) -> Campaign:
    """The game over, for a reason such as `Napoleon has fallen`, at a cost in victory points."""
    if game.game_over:
        return game
    points = nation_of(game, loser).victory_points - penalty
    return evolve(with_nation(game, loser, victory_points=points), game_over=why)


def nation_id(typed: str) -> str:
    """The id of a nation given by flag. Any minor will do, but no slip of the pen for a major."""
    nation = slug(typed)
    if nation not in MAJOR_NATIONS and (close := nearest(nation, MAJOR_NATIONS, likeness=0.8)):
        raise FactError(f"There is no major nation {nation}. Did you mean {close}?")
    return nation
