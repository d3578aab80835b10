"""A battle under way. Its fields are what the game file holds under `fight`.

One command changes these in place, on a copy of its own. What is not a field is worked out
again each time the battle is taken up.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import define

from nap_cli.games.campaign.land.terms import BoardName, Retreat, State
from nap_cli.games.campaign.state.battles import Players, Role
from nap_cli.games.campaign.state.pieces import CombatValue, Command, UnitType, arm_of
from nap_cli.records.annotations import EMPTY, Between, Count

Phase = Literal["surprise", "deploy", "reinforce", "order", "act", "retreat", "pursuit", "over"]
WholeOrder = Literal[
    "deploy-left",
    "deploy-centre",
    "deploy-right",
    "advance-all",
    "attack-all",
    "auto-phase",
    "auto-round",
]


@define(eq=False, slots=False)
class Piece:
    """One unit."""

    type: UnitType
    cv: CombatValue
    name: str | None = None
    skirmishers: bool = False
    force: Annotated[str | None, "Its force, if not the one that leads its side"] = None
    arrives: Annotated[Count | None, "The round in which it is due, until it has come"] = None
    at: Annotated[str | None, "Its place on the board"] = None
    state: State = "steady"
    acted: bool = False
    shifted: Annotated[bool, "On the lanes, it made one of its two moves before the attacks"] = (
        False
    )
    tired: bool = False
    square: bool = False
    braced: Annotated[bool, "It deployed in square, and may stay so for the first round"] = False
    skirmish_order: bool = False
    kills: Count = 0

    def __attrs_post_init__(self) -> None:
        self.id = ""
        self.arm = arm_of(self.type)
        self.promoted = False

    @property
    def label(self) -> str:
        return f"{self.id} {self.name or self.type.replace('-', ' ')}"


@define(eq=False, slots=False)
class Leader:
    """One general."""

    name: str | None = None
    command: Command = 0
    force: str | None = None
    arrives: Count | None = None
    napoleon: bool = False
    stopgap: Annotated[bool, "He commands for this battle only"] = False
    replacement: Annotated[bool, "He took the place of his nation's last general"] = False
    lost: bool = False

    @property
    def label(self) -> str:
        return self.name or f"General (command {self.command})"


@define(eq=False, slots=False)
class Army:
    name: str
    units: Mapping[str, Piece]
    generals: tuple[Leader, ...] = ()
    width: Annotated[int, Between(0, 99), "The places in its line, on the line board"] = 0
    surprised: Annotated[Count, "Units that it must still pick to start routed"] = 0
    tries: Annotated[Count, "Recoveries tried this round"] = 0
    score: Annotated[int, Between(0, 9999), "What is left of its countdown"] = 0
    standing: Annotated[WholeOrder | None, "An order to many units, not yet carried out"] = None

    def __attrs_post_init__(self) -> None:
        for key, piece in self.units.items():
            piece.id = key
        self.pieces = list(self.units.values())
        self.role: Role = "attacker"
        self.rating = self.command = 0  # the commander's own, and what recoveries leave of it
        self.pursuit_losses = 0
        self.nations: tuple[str, ...] = ()
        self.grandes_bandes: frozenset[str | None] = frozenset()  # the forces that know it
        # The nation of each force whose last general would be replaced.
        self.replaces: Mapping[str | None, str] = EMPTY

    @property
    def commander(self) -> Leader | None:
        present = (one for one in self.generals if not one.lost and one.arrives is None)
        return max(present, key=lambda one: one.command, default=None)

    @property
    def reserve(self) -> list[Piece]:
        return [
            p for p in self.pieces if p.at is None and p.state == "steady" and p.arrives is None
        ]

    @property
    def steady_cavalry(self) -> list[Piece]:
        """The cavalry that can pursue or cover a retreat."""
        return [p for p in self.in_state("steady") if p.arm == "cavalry" and p.arrives is None]

    @property
    def awaited(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.arrives is not None]

    @property
    def units_lost(self) -> int:
        return len(self.in_state("destroyed"))

    @property
    def generals_lost(self) -> int:
        return sum(general.lost and not general.stopgap for general in self.generals)

    def in_state(self, state: State) -> list[Piece]:
        return [piece for piece in self.pieces if piece.state == state]


@define(eq=False, slots=False, kw_only=True)
class Fight:
    """`attacker` is the side that moved in, whichever side `attacks` on the field."""

    board: BoardName
    round: Count
    phase: Phase
    turn: Annotated[Role, "The side that is to choose, or that last acted"]
    attacks: Role = "attacker"
    first: Annotated[Role, "The side that deploys first"] = "attacker"
    secret: Annotated[bool, "The sides are deploying in secret"] = False
    retreat_from: Annotated[Count, "The first round after which a side may retreat"] = 0
    players: Players | None = None
    selected: Annotated[str | None, "The unit that is waiting for its order"] = None
    moved: Annotated[bool, "That unit has made the first of its two actions"] = False
    retreat: Annotated[Retreat | None, "How the loser left, while `turn` may pursue"] = None
    attacker: Army
    defender: Army

    def __attrs_post_init__(self) -> None:
        self.defender.role = "defender"
        self.key = ""  # in the game's battles
        self.winner: Role | None = None
        self.napoleon_fell = False

    def side(self, role: Role) -> Army:
        return self.attacker if role == "attacker" else self.defender

    def foe(self, army: Army) -> Army:
        return self.defender if army is self.attacker else self.attacker

    @property
    def armies(self) -> tuple[Army, Army]:
        """The one that attacks on the field comes first."""
        if self.attacks == "attacker":
            return self.attacker, self.defender
        return self.defender, self.attacker
