"""Regions change hands, and rise or settle."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import with_region
from nap_cli.games.campaign.state.nations import while_playing
from nap_cli.games.campaign.state.occupation import invaders, with_owner
from nap_cli.games.campaign.state.pieces import NationId, RegionId
from nap_cli.games.common.state_updates import name_in


@frozen
class ControlNames:
    region: Annotated[RegionId, "the region"]
    nation: Annotated[NationId, "its new owner"]


@frozen
class Owned:
    owner: str


def control(
    scene: Scene[Campaign, ControlNames], facts: NoFacts, referee: Referee
) -> tuple[Owned, Campaign]:
    game, key, nation = scene.game, scene.names.region, scene.names.nation
    region = (game.regions or {})[key]
    place, name = name_in(game.regions, key), name_in(game.nations, nation)
    reasons = [f"{name} already owns {place}."] if region.owner == nation else []
    if invaders(game, nation, key):
        reasons.append(f"{name} cannot take control: {place} holds enemy units.")
    referee.refuse(*reasons)
    referee.title("{} changes hands", place)
    game = with_owner(game, key, nation)
    game = ports.port_conquered(game, key, referee)
    referee.say("{} now owns {}.", name, place)
    return Owned(nation), apply_consequences(scene, game)


@frozen
class RevoltNames:
    region: Annotated[RegionId, "the region"]


@frozen
class RevoltFacts:
    end: Annotated[bool, "The revolt is put down"] = False


@frozen
class Unrest:
    revolt: bool


def revolt(
    scene: Scene[Campaign, RevoltNames], facts: RevoltFacts, referee: Referee
) -> tuple[Unrest, Campaign]:
    game, key, rises = scene.game, scene.names.region, not facts.end
    place = name_in(game.regions, key)
    if (game.regions or {})[key].revolt == rises:
        referee.refuse(f"{place} is already in revolt." if rises else f"{place} is not in revolt.")
    referee.title("Revolt in {}", place)
    referee.say("{} rises, and yields nothing." if rises else "{} is quiet again.", place)
    return Unrest(rises), apply_consequences(scene, with_region(game, key, revolt=rises))


CONTROL = GameProcedure(
    "campaign.control", change=control, gather=while_playing, choices=[ports.SORTIE]
)
REVOLT = GameProcedure("campaign.revolt", change=revolt, gather=while_playing)
