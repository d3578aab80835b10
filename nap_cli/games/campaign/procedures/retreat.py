"""Where a beaten side goes."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.campaign.procedures.battle_size import Names
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.losses import destroyed, withdrawn
from nap_cli.games.campaign.rules.meeting import meeting_place, origins, sides, why_unfinished
from nap_cli.games.campaign.state import geography
from nap_cli.games.campaign.state.battles import Role
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.campaign.state.pieces import RegionId
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.records.annotations import CONTEXT
from nap_cli.text.english import listed

TO = Choice("to", "The region to retreat to", among=RegionId, says="retreat to {}")


@frozen
class Ground:
    """The beaten forces, and the ways that lead from their battle."""

    game: Campaign
    key: str
    place: str | None
    forces: tuple[str, ...]
    origins: tuple[str, ...]  # the regions that the attack came from, the main body's first
    way_back: str | None

    @property
    def is_mapped(self) -> bool:
        return geography.has_known_borders(self.game, self.place)

    def exits(self) -> list[str]:
        """The regions that the rule allows. There are several only when they rank alike."""
        if self.way_back or not self.is_mapped:
            return [self.way_back] if self.way_back else []
        game, nations = self.game, [self.game.forces[key].nation for key in self.forces]
        ranks = geography.retreats(game, nations[0], str(self.place), self.origins)
        open_to_all = {
            region: rank
            for region, rank in ranks.items()
            if not any(geography.why_no_retreat(game, one, region, ()) for one in nations[1:])
        }
        ranks = open_to_all or ranks
        return [region for region, rank in ranks.items() if rank == min(ranks.values())]

    def why_not(self, region: str) -> str | None:
        game, exits = self.game, self.exits()
        if region in exits:
            return None
        if self.way_back:
            return f"a beaten attacker goes back to {name_in(game.regions, self.way_back)}"
        nations = (game.forces[key].nation for key in self.forces)
        bars = (geography.why_no_retreat(game, one, region, self.origins) for one in nations)
        best = listed((name_in(game.regions, key) for key in exits), "or")
        return (
            geography.why_no_step(game, self.place, region)
            or next(filter(None, bars), None)
            or (f"{best} is farther from the attack or nearer a capital" if exits else None)
        )


@frozen
class Facts:
    beaten: Annotated[Role, "The side that lost; the attacker is the one that moved in"]
    cornered: Annotated[bool, "It has no legal region to go to"] = False
    ground: Annotated[Ground | None, CONTEXT] = None


@frozen
class Outcome:
    result: Literal["retreated", "destroyed"]
    to: str | None = None


def resolve(facts: Facts, rules: None, referee: Referee) -> Outcome:
    ground = facts.ground
    name = name_in(ground.game.forces, ground.forces[0]) if ground else f"The {facts.beaten}"
    referee.title("{} retreats", name)
    told = ground is not None and referee.is_given(TO)
    if facts.cornered and not told and (ground or facts.beaten == "defender"):
        referee.say("With no region to go to, {} is destroyed with its generals.", name)
        return Outcome("destroyed")

    exits = _exits(ground, referee) if ground else {}
    if not exits:
        back = facts.beaten == "attacker"
        way = "where it came from" if back else "to the free region farthest from the attack"
        referee.say("{} falls back {}.", name, way)
        return Outcome("retreated")
    to = referee.choose(TO, exits, next(iter(exits)), "Retreat to:", owner=facts.beaten)
    referee.say("{} falls back to {}.", name, exits[to])
    return Outcome("retreated", to)


def _exits(ground: Ground, referee: Referee) -> Mapping[str, str]:
    exits = ground.exits()
    if referee.is_given(TO):
        exits = [geography.region_named(ground.game, referee.inputs.choices[TO.name][0])]
        if bar := ground.why_not(exits[0]):
            referee.refuse(f"It cannot retreat there: {bar}.")
    return {key: name_in(ground.game.regions, key) for key in exits}


def gather(scene: Scene[Campaign, Names]) -> Known:
    game = scene.game
    key, attackers, defenders = met = sides(game, scene.names.where, scene.names.defender)
    place, roads = meeting_place(game, attackers[0], defenders[0]), origins(game, met)
    check_playing(scene)
    scene.refusals += why_unfinished(game, met)
    if "beaten" not in scene.given:
        raise FactError("Say who lost: --beaten attacker, or --beaten defender.")
    if scene.given["beaten"] == "attacker":
        ground = Ground(game, key, place, attackers, (), next(iter(roads), None))
    else:
        ground = Ground(game, key, place, defenders, roads, None)
    known = ground.is_mapped or ground.way_back
    return {"ground": ground} | ({"cornered": not ground.exits()} if known else {})


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    ground = facts.ground
    assert ground is not None
    game = evolve(scene.game, battles=with_entry(scene.game.battles, ground.key, None))
    if outcome.result == "retreated" and ground.place and not outcome.to:
        scene.warn("The game cannot say where it went. Name the region with --to.")
    for key in ground.forces:
        if outcome.result == "destroyed":
            game = destroyed(game, key, scene.rules)
        else:
            game = withdrawn(game, key, outcome.to)
    return apply_consequences(scene, game)


PROCEDURE = Procedure(
    "campaign.retreat", resolve=resolve, choices=[TO], headline="result", gather=gather, apply=apply
)
