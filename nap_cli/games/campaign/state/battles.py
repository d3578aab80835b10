"""A battle that is still to be fought."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from attrs import field, frozen

from nap_cli.records.annotations import Between, Count, Record, Refers

ForceId = Annotated[str, Refers("forces")]
Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
OTHER: Mapping[Role, Role] = {"attacker": "defender", "defender": "attacker"}
Players = Literal["attacker", "defender", "both", "none"]  # the sides that nap waits for
Winner = Literal["attacker", "defender", "none"]
Effect = Literal["secret-setup", "open-setup", "tactical-surprise", "strategic-surprise", "none"]
Size = Literal["major", "skirmish", "small-action"]
Board = Literal["lanes", "line", "none"]


@frozen(repr=False)
class Initiative(Record):
    winner: Winner
    margin: Count
    effect: Effect
    attacks: Annotated[Role, "Who attacks on the field, as the winner chose"]
    routed: Annotated[Count | None, "The loser's units that start routed"] = None


@frozen(repr=False)
class Battle(Record):
    attacker: Annotated[ForceId, "The moving side's main body"]
    defender: ForceId
    with_attacker: Annotated[tuple[ForceId, ...], "The rest of the main body"] = ()
    with_defender: Annotated[tuple[ForceId, ...], "The defender's other forces"] = ()
    arrivals: Annotated[
        Mapping[ForceId, Annotated[int, Between(0, 99)]],
        "The round in which each other attacking force arrives; 0 deploys with the main body",
    ] = field(factory=dict)
    size: Annotated[Size | None, "Set once the battle is ready to fight"] = None
    board: Board | None = None
    terrain: Annotated[str | None, "The battlefield, from the players' own table"] = None
    initiative: Initiative | None = None
    # Read by the land rules alone, so that other commands do not pay for its types.
    fight: Annotated[Mapping[str, Any] | None, "The battle under way"] = None

    def forces_of(self, role: Role) -> tuple[str, ...]:
        """Every force on that side, the leading one first and late ones last."""
        if role == "attacker":
            return (self.attacker, *self.with_attacker, *self.arrivals)
        return (self.defender, *self.with_defender)

    @property
    def forces(self) -> tuple[str, ...]:
        return self.forces_of("attacker") + self.forces_of("defender")
