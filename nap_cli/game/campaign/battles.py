"""A battle that is still to be fought."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import frozen

from nap_cli.engine.shapes import Count, Record, Refers

ForceId = Annotated[str, Refers("forces")]
Role = Literal["attacker", "defender"]
Winner = Literal["attacker", "defender", "none"]
Effect = Literal["secret-setup", "open-setup", "tactical-surprise", "strategic-surprise"]


@frozen
class Initiative(Record):
    winner: Winner
    margin: Count
    effect: Effect
    attacks: Annotated[Role, "Who attacks on the field, as the winner chose"]
    routed: Annotated[Count | None, "The loser's units that start routed"] = None


@frozen
class Battle(Record):
    attacker: Annotated[ForceId, "The moving side's main body"]
    defender: ForceId
    initiative: Initiative | None = None
    # Read by the land rules alone, so that other commands do not pay for its types.
    fight: Annotated[Mapping[str, Any] | None, "The battle under way"] = None
