"""What a nation holds and spends: cards, activations and victory points."""

from collections.abc import Iterable
from typing import Any

from nap_cli.engine.procedure import Known, Scene
from nap_cli.errors import FactError
from nap_cli.games.campaign.state.diplomacy import is_major, nation_of, side_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign, Nation
from nap_cli.games.campaign.state.logistics import without_lost_depots
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.records.evolve import evolve
from nap_cli.text.matching import nearest, slug


def with_nation(game: Campaign, nation: str, **fields: Any) -> Campaign:
    """The game with these fields of a nation changed. An unlisted nation is added."""
    entry = nation_of(game, nation)
    if all(getattr(entry, name) == fields[name] for name in fields):
        return game
    entry = evolve(entry, **fields)
    return evolve(game, nations=with_entry(game.nations or _mentioned(game), nation, entry))


def with_side(game: Campaign, nation: str, side: str | None) -> Campaign:
    """The game with a nation on another side, or on none."""
    return without_lost_depots(game, with_nation(game, nation, side=side))


def _mentioned(game: Campaign) -> dict[str, Nation]:
    """Every nation that the game names, since a game that lists one must list them all."""
    regions = (game.regions or {}).values()
    named = [key for region in regions for key in (region.owner, region.home) if key]
    named += [force.nation for force in game.forces.values()]
    named += [fleet.nation for fleet in (game.fleets or {}).values()]
    named += [prize.nation for prize in game.prizes]
    return dict.fromkeys(named, Nation())


def check_playing(scene: Scene[Campaign, Any]) -> None:
    """Refuse the procedure if the game is over."""
    if scene.game.game_over:
        scene.refuse(f"The game is over: {scene.game.game_over}.")


def check_listed(scene: Scene[Campaign, Any], ruleset: str, reasons: Iterable[str] = ()) -> Known:
    """Refuse for these reasons, and in a game that is over or does not play this ruleset."""
    check_playing(scene)
    if not scene.game.lists(ruleset):
        scene.refuse(f"This game does not list {ruleset} in its rules.")
    scene.refusals += reasons
    return {}


def while_playing(scene: Scene[Campaign, Any]) -> Known:
    """The `gather` of a procedure that takes no facts from the game, and needs it to go on."""
    check_playing(scene)
    return {}


def activator(game: Campaign, nation: str) -> str:
    """The nation whose activations move this one. In a led game a minor uses the mover's."""
    mover = game.play.nation if game.play else None
    if mover and not is_major(game, nation) and side_of(game, mover) == side_of(game, nation):
        return mover
    return nation


def activations_left(game: Campaign, nation: str) -> int | None:
    """The activations left to move this nation's pieces; None until they are rolled."""
    return nation_of(game, activator(game, nation)).activations


def check_activation(scene: Scene[Campaign, Any], nation: str) -> None:
    """Refuse a move for which the nation has no activation."""
    check_playing(scene)
    nation = activator(scene.game, nation)
    left, name = nation_of(scene.game, nation).activations, name_in(scene.game.nations, nation)
    if left is None:
        scene.refuse(f"{name} has not rolled its activations: nap campaign activations {nation}")
    elif left == 0:
        scene.refuse(f"{name} has no activation left this turn.")


def spend_activation(game: Campaign, nation: str) -> Campaign:
    """The game after one of this nation's pieces has used an activation."""
    left = activations_left(game, nation)
    return with_nation(game, activator(game, nation), activations=left - 1) if left else game


def end_game(game: Campaign, why: str, loser: str, penalty: int) -> Campaign:
    """End the game, for a reason such as `Napoleon has fallen`, and charge the loser points."""
    if game.game_over:
        return game
    points = nation_of(game, loser).victory_points - penalty
    return evolve(with_nation(game, loser, victory_points=points), game_over=why)


def nation_id(typed: str) -> str:
    """The id of a nation given by flag. A misspelt major nation is an error, not a new minor."""
    nation = slug(typed)
    if nation not in MAJOR_NATIONS and (close := nearest(nation, MAJOR_NATIONS, likeness=0.8)):
        raise FactError(f"There is no major nation {nation}. Did you mean {close}?")
    return nation
