"""Units, generals and forces."""

from operator import attrgetter
from typing import Annotated, Literal

from attrs import frozen

from nap_cli.games.campaign.state.calendar import Month
from nap_cli.records.annotations import Aliases, Between, Count, Record, Refers
from nap_cli.records.house_words import Grows, numbers_of
from nap_cli.text.matching import slug

NationId = Annotated[str, Refers("nations")]
RegionId = Annotated[str, Refers("regions")]
SeaId = Annotated[str, Refers("seas")]

AnyCard = Literal["berthier", "corps-d-armee", "en-grandes-bandes"]
CARD_NAMES = {
    "berthier": "Berthier",
    "corps-d-armee": "Corps d'Armée",
    "en-grandes-bandes": "En grandes bandes",
}
Upgrade = Literal["skirmishers", "horse-artillery"]
Arm = Literal["infantry", "cavalry", "artillery"]
UnitType = Annotated[
    Literal[
        "militia",
        "partisans",
        "infantry",
        "elite-infantry",
        "guard",
        "militia-cavalry",
        "irregular-cavalry",
        "light-cavalry",
        "medium-cavalry",
        "heavy-cavalry",
        "light-artillery",
        "horse-artillery",
        "heavy-artillery",
    ],
    Aliases(
        {
            "cossacks": "irregular-cavalry",
            "cavalry": "medium-cavalry",
            "artillery": "light-artillery",
        }
    ),
    Grows("campaign.pieces.cv"),
]
Command = Annotated[int, Between(0, 12)]  # a general's rating, or 0 with none
Percent = Annotated[int, Between(0, 100)]
CombatValue = Annotated[int, Between(0, 6)]

_COUNT = attrgetter("count")


@frozen(repr=False)
class Unit(Record):
    """`count` units that are alike."""

    type: UnitType
    cv: Annotated[CombatValue | None, "Combat value; else the type's"] = None
    count: Annotated[int, Between(1, 999)] = 1
    skirmishers: bool = False
    name: str | None = None

    @classmethod
    def expand(cls, text: str) -> dict[str, str]:
        """`6 infantry` or `guard`, for a unit with nothing else to say."""
        count, _, rest = text.strip().partition(" ")
        return {"count": count, "type": rest} if count.isdecimal() else {"type": text}

    @property
    def arm(self) -> Arm:
        return arm_of(self.type)


def arm_of(kind: str) -> Arm:
    """As a house rule says, or else as the type's name ends."""
    if type(kind) is not str:
        kind = slug(str(numbers_of(kind).get("campaign.pieces.arms", kind)))
    if kind.endswith("cavalry"):
        return "cavalry"
    return "artillery" if kind.endswith("artillery") else "infantry"


@frozen(repr=False)
class General(Record):
    name: str | None = None
    command: Annotated[int | None, Between(1, 12)] = None
    initiative: Annotated[int | None, Between(0, 9), "His own initiative bonus"] = None

    def is_called(self, name: str) -> bool:
        """`Archduke Charles` is Charles, and `Napoléon` is Napoleon."""
        own = slug(self.name or "").replace("ue", "u")  # Bluecher, typed without the umlaut
        return f"-{slug(name).replace('ue', 'u')}-" in f"-{own}-"


@frozen(repr=False)
class Force(Record):
    """None is a thing that the players do not track; an empty list is none."""

    nation: NationId
    name: str | None = None
    at: RegionId | None = None
    from_: Annotated[RegionId | None, "The region that it last left"] = None
    in_supply: Annotated[bool | None, "Stated, instead of traced on the map"] = None
    generals: tuple[General, ...] | None = None
    units: tuple[Unit, ...] | None = None
    supply_trains: Count = 0
    attrition_rolled: Annotated[Month | None, "The turn of its last roll for attrition"] = None
    moved: Annotated[bool, "It has moved this turn"] = False
    forced_march: Annotated[bool, "It came by forced march this turn"] = False
    attacking: Annotated[bool, "It marched in on the enemy that it stands with"] = False

    @property
    def commander(self) -> General | None:
        return max(self.generals or (), key=lambda general: general.command or 0, default=None)

    @property
    def size(self) -> int | None:
        return None if self.units is None else sum(map(_COUNT, self.units))
