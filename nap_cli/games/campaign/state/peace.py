"""What a surrender leaves in the game file: a congress under way, and then a grace."""

from typing import Annotated

from attrs import frozen

from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.records.annotations import Record


@frozen(repr=False)
class Grace(Record):
    """The months after a surrender in which the nation and its victors keep the peace."""

    since: Annotated[Month, "The month at whose end it surrendered"]
    victors: tuple[NationId, ...]
    side: Annotated[str | None, "The side that defeated it; else the first victor's"] = None
    forfeited: Annotated[bool, "It has declared a war since, so it may be attacked"] = False


@frozen(repr=False)
class Congress(Record):
    """The victors are dividing the land of a nation that has surrendered."""

    loser: NationId
    victors: tuple[NationId, ...]
    waiting: Annotated[tuple[NationId, ...], "Those that have not passed, the next first"] = ()
    took_home: Annotated[tuple[NationId, ...], "Those that have annexed a home region"] = ()
    since: Annotated[Month | None, "The month at whose end it surrendered"] = None
