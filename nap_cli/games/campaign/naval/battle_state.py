"""A sea battle under way, as the game file holds it between two choices."""

from collections.abc import Iterable, Mapping
from copy import copy
from typing import Annotated, Literal

from attrs import define, evolve, field

from nap_cli.games.campaign.naval.procedures.fire import State
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Players, Role
from nap_cli.records.annotations import Between
from nap_cli.text.matching import slug

# A round is the first three. The last two follow the battle: where to, for the loser and prizes.
Stage = Literal["line", "fire", "withdraw", "haven", "prizes", "over"]


@define
class Squadron:
    nation: str
    state: State = "intact"
    reserve: bool = False
    fired: Annotated[bool, "In this round"] = False

    @property
    def is_afloat(self) -> bool:
        """And under its own flag."""
        return self.state not in ("sunk", "captured")


Squadrons = Annotated[Mapping[str, Squadron], Between(1, 9999)]


@define
class Fight:
    attacker: Squadrons
    defender: Squadrons
    round: Annotated[int, Between(1, 10**9)] = 1
    stage: Stage = "line"
    acting: Annotated[Role | None, "Who has the shot, or may withdraw"] = None
    firer: str | None = None
    loser: Role | None = None
    haven: Annotated[str | None, "Where the loser withdraws to"] = None
    prize_port: str | None = None
    players: Players | None = None
    fleets: Annotated[Mapping[Role, tuple[str, ...]], "Each side's leader first"] = field(
        factory=dict
    )

    def __attrs_post_init__(self) -> None:
        if (self.loser is None) != (self.stage in ("line", "fire", "withdraw")):
            raise ValueError(
                f"At the stage {self.stage} there is {'no' if self.loser else 'a'} loser."
            )

    def side(self, role: Role) -> Mapping[str, Squadron]:
        return self.attacker if role == "attacker" else self.defender

    def afloat(self, role: Role) -> dict[str, Squadron]:
        return {key: ship for key, ship in self.side(role).items() if ship.is_afloat}

    def line(self, role: Role) -> dict[str, Squadron]:
        return {key: s for key, s in self.side(role).items() if not s.reserve and s.is_afloat}

    def reserve(self, role: Role) -> dict[str, Squadron]:
        return {key: s for key, s in self.side(role).items() if s.reserve and s.is_afloat}

    def ready(self, role: Role) -> dict[str, Squadron]:
        """The squadrons that can still fire this round: none, while the enemy's line is empty."""
        unfired = {key: ship for key, ship in self.line(role).items() if not ship.fired}
        return unfired if unfired and self.line(OTHER[role]) else {}

    def count(self, role: Role, *states: State) -> int:
        return sum(ship.state in states for ship in self.side(role).values())

    def copy(self) -> "Fight":
        attacker, defender = ({k: copy(s) for k, s in self.side(role).items()} for role in ROLES)
        return evolve(self, attacker=attacker, defender=defender)


def new_fight(attacker: Iterable[tuple[str, int]], defender: Iterable[tuple[str, int]]) -> Fight:
    """A battle about to begin, from each side's squadrons by nation. All start in reserve."""
    numbers: dict[str, int] = {}

    def squadrons(navies: Iterable[tuple[str, int]]) -> dict[str, Squadron]:
        side = {}
        for nation, count in navies:
            for _ in range(count):
                number = numbers[slug(nation)] = numbers.get(slug(nation), 0) + 1
                side[f"{slug(nation)}-{number}"] = Squadron(nation, reserve=True)
        return side

    return Fight(squadrons(attacker), squadrons(defender))
