"""A player takes over a nation, or gives it up."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import GameProcedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import while_playing, with_nation
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import counted


@frozen
class Names:
    nation: Annotated[NationId, "the nation"]


@frozen
class Facts:
    release: Annotated[bool, "Its player gives it up"] = False


@frozen
class Outcome:
    controlled: bool
    treasury: int


def change_control(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    """Give the nation a player, who may spend its savings this turn, or take its player away."""
    game, key, taken = scene.game, scene.names.nation, not facts.release
    nation, name = game.nations[key], name_in(game.nations, key)
    if nation.controlled and taken:
        referee.refuse(f"{name} already has a player.")
    elif not (nation.controlled or taken):
        referee.refuse(f"{name} has no player.")
    referee.title("Control of {}", name)
    if taken:
        saved = counted(nation.treasury, "point")
        referee.say("A player takes over {}, and may spend its {} this turn.", name, saved)
    else:
        referee.say("{} has no player now, and saves its points.", name)
    game = with_nation(game, key, controlled=taken, taken_over=taken)
    return Outcome(taken, nation.treasury), apply_consequences(scene, game)


PROCEDURE = GameProcedure("economy.control", change=change_control, gather=while_playing)
