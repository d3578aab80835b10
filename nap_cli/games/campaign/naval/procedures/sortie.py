"""Fleets are forced out of a port that the enemy holds."""

from typing import Annotated

from attrs import field, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.naval.procedures import intercept
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.campaign.state.pieces import RegionId
from nap_cli.records.annotations import CONTEXT, Count


@frozen
class Facts:
    enemy_squadrons: Annotated[Count | None, "The enemy's squadrons in the sea outside"] = None
    channel: Annotated[bool | None, "With no game: that sea is the Channel"] = None
    port: Annotated[str, CONTEXT] = ""
    game: Annotated[Campaign | None, CONTEXT] = None


@frozen
class Outcome:
    intercepted: bool
    game: Annotated[Campaign | None, CONTEXT] = field(default=None, eq=False)


def resolve(facts: Facts, rules: None, referee: Referee) -> Outcome:
    game = facts.game
    referee.title("{} is in enemy hands", sea_map.name_of(game, facts.port) if game else "The port")
    if game:
        after = ports.port_conquered(game, facts.port, referee, facts.enemy_squadrons)
        battles = [sea for sea in after.sea_battles if sea not in game.sea_battles]
        for sea in battles:
            referee.say("There is a battle in {}.", sea_map.name_of(game, sea))
        return Outcome(bool(battles), after)
    outside = intercept.Facts(
        facts.enemy_squadrons or 0, bool(facts.channel), "The fleet is forced out to sea"
    )
    return Outcome(referee.call(intercept.PROCEDURE, outside, with_umpires=True).intercepted)


@frozen
class Names:
    port: Annotated[RegionId, "the region that was conquered"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, port = scene.game, scene.names.port
    name, fleets = sea_map.name_of(game, port), ports.fleets_to_evict(game, port)
    check_playing(scene)
    if port not in ports.ports_to_clear(game):
        raise Refusal(f"No fleet or prize in {name} belongs to an enemy of its owner or occupier.")
    seas = sea_map.sea_lanes(game).get(port, ())
    if fleets and not seas:
        raise Refusal(f"The game does not say which seas {name} has `ports` on.")
    known: Known = {"port": port, "game": game}
    nations = [sea_map.fleet_of(game, key).nation for key in fleets]
    counts = {sea_map.enemy_squadrons(game, nation, sea) for nation in nations for sea in seas}
    if None in counts:
        known["enemy_squadrons"] = intercept.uncounted(f"the sea off {name}")
    elif "enemy_squadrons" in scene.given:
        # The sea is still to be chosen, so the flag is a what-if unless it fits them all.
        others = counts - {scene.given["enemy_squadrons"]}
        known["enemy_squadrons"] = min(filter(None, others), default=0) if others else None
    return known


PROCEDURE = Procedure(
    "naval.sortie",
    resolve=resolve,
    choices=[ports.SORTIE],
    headline="intercepted",
    gather=gather,
    apply=lambda scene, facts, outcome: outcome.game,
)
