"""Fleets."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.shapes import Count, Record, Refers
from nap_cli.game.campaign.pieces import NationId


@frozen
class Fleet(Record):
    nation: NationId
    name: str | None = None
    at: Annotated[str | None, Refers("seas", "regions"), "A sea, or a port's region"] = None
    squadrons: Count | None = None
