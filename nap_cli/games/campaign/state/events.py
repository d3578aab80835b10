"""What a scenario schedules by date."""

from collections.abc import Mapping
from typing import Annotated

from attrs import field, frozen

from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.pieces import AnyCard, Force, NationId, Upgrade
from nap_cli.records.annotations import Record


@frozen(repr=False)
class Event(Record):
    """It happens as the first turn from its date begins, in the order of these keys."""

    date: Month
    text: Annotated[str, "What the players are told"] = ""
    sides: Annotated[Mapping[NationId, str], "Each nation that joins a side"] = field(factory=dict)
    wars: Annotated[
        Mapping[NationId, tuple[NationId, ...]], "Each that goes to war, and on whom"
    ] = field(factory=dict)
    forces: Annotated[Mapping[str, Force], "Those that arrive"] = field(factory=dict)
    fleets: Annotated[Mapping[str, Fleet], "Those that arrive"] = field(factory=dict)
    cards: Annotated[
        Mapping[NationId, tuple[AnyCard, ...]],
        "Those that a nation gains",
    ] = field(factory=dict)
    upgrades: Annotated[Mapping[str, Upgrade], "By force, for one unit"] = field(factory=dict)
    done: Annotated[bool, "It has happened"] = False
