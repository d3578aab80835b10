"""Fleets, their prizes, and a sea battle that is still to be fought."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import frozen

from nap_cli.games.campaign.state.pieces import NationId, RegionId
from nap_cli.records.annotations import Count, Record, Refers

FleetId = Annotated[str, Refers("fleets")]
Berth = Annotated[str, Refers("seas", "regions")]


@frozen(repr=False)
class Fleet(Record):
    nation: NationId
    name: str | None = None
    at: Annotated[Berth | None, "A sea, or a port's region"] = None
    from_: Annotated[Berth | None, "The sea or port that it last left"] = None
    squadrons: Count | None = None
    admirals: Count = 0
    sailed: Annotated[Count, "Moves made this turn"] = 0
    halted: Annotated[bool, "A battle or a port has ended its move this turn"] = False


@frozen(repr=False)
class Prize(Record):
    """Captured squadrons that are refitting."""

    nation: Annotated[NationId, "The captor"]
    turns: Annotated[Count, "Turns still to end before they serve"]
    squadrons: Count = 1
    at: Annotated[RegionId | None, "The port"] = None


@frozen(repr=False)
class SeaBattle(Record):
    attacker: Annotated[FleetId, "The intruder"]
    defender: Annotated[FleetId, "The fleet that held the sea"]
    convoy: Annotated[str | None, Refers("forces"), "The force that the intruder escorts"] = None
    route: Annotated[tuple[Berth, ...], "The convoy's way on from here"] = ()
    # Read by the naval rules alone, so that other commands do not pay for its types.
    fight: Annotated[Mapping[str, Any] | None, "The battle under way"] = None
