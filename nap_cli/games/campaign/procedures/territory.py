"""Regions change hands, and rise or settle."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.bookkeeping import Changed, OnGame, bookkeeping
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.state.occupation import invaders
from nap_cli.games.campaign.state.pieces import NationId, RegionId
from nap_cli.games.common.state_updates import name_in, with_fields


@frozen
class ControlNames:
    region: Annotated[RegionId, "the region"]
    nation: Annotated[NationId, "its new owner"]


@frozen
class Owned(Changed):
    owner: str


def control(facts: OnGame[ControlNames], rules: None, referee: Referee) -> Owned:
    game, key, nation = facts.game, facts.names.region, facts.names.nation
    region = (game.regions or {})[key]
    place, name = name_in(game.regions, key), name_in(game.nations, nation)
    reasons = [f"{name} already owns {place}."] * (region.owner == nation)
    if invaders(game, nation, key):
        reasons.append(f"{name} cannot take control: {place} holds enemy units.")
    referee.refuse(*reasons)
    referee.title("{} changes hands", place)
    # A region stays the home of the nation that first had it.
    home = None if region.homeland == nation else region.homeland
    game = evolve(
        game, regions=with_fields(game.regions, key, owner=nation, home=home, captured_by=None)
    )
    game = ports.port_conquered(game, key, referee)
    referee.say("{} now owns {}.", name, place)
    return Owned(nation, game=game)


@frozen
class RevoltNames:
    region: Annotated[RegionId, "the region"]


@frozen(kw_only=True)
class RevoltFacts(OnGame[RevoltNames]):
    end: Annotated[bool, "The revolt is put down"] = False


@frozen
class Unrest(Changed):
    revolt: bool


def revolt(facts: RevoltFacts, rules: None, referee: Referee) -> Unrest:
    game, key, rises = facts.game, facts.names.region, not facts.end
    place = name_in(game.regions, key)
    if (game.regions or {})[key].revolt == rises:
        referee.refuse(f"{place} is {'already' if rises else 'not'} in revolt.")
    referee.title("Revolt in {}", place)
    referee.say("{} {}.", place, "rises, and yields nothing" if rises else "is quiet again")
    return Unrest(rises, game=evolve(game, regions=with_fields(game.regions, key, revolt=rises)))


CONTROL = bookkeeping(
    "campaign.control",
    control,
    facts=OnGame,
    outcome=Owned,
    names=ControlNames,
    choices=[ports.SORTIE],
)
REVOLT = bookkeeping(
    "campaign.revolt", revolt, facts=RevoltFacts, outcome=Unrest, names=RevoltNames
)
