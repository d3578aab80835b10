"""The campaign's part of the game file."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from attrs import field, frozen

from nap_cli.games.campaign.state.battles import Battle
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.fleets import Fleet, Prize, SeaBattle
from nap_cli.games.campaign.state.pieces import Force, NationId, RegionId, SeaId
from nap_cli.games.common.coordinates import Coordinates
from nap_cli.records.annotations import UNSAVED, Aliases, Between, Count, Record, imported_late
from nap_cli.records.house_words import Grows, HouseWords

if TYPE_CHECKING:
    from nap_cli.games.campaign.state.events import Event
    from nap_cli.games.campaign.state.peace import Congress, Grace
    from nap_cli.games.campaign.state.progress import CampaignProgress, CampaignVictory
else:
    Event = imported_late(f"{__package__}.events", "Event")
    Congress = imported_late(f"{__package__}.peace", "Congress")
    Grace = imported_late(f"{__package__}.peace", "Grace")
    CampaignProgress = imported_late(f"{__package__}.progress", "CampaignProgress")
    CampaignVictory = imported_late(f"{__package__}.progress", "CampaignVictory")

SIDES = ("french", "allies")
MAJOR_NATIONS = ("france", "britain", "prussia", "russia", "ottomans", "austria", "spain")
_PrintedCapital = Literal[
    "paris", "london", "berlin", "vienna", "st-petersburg", "moscow", "madrid", "constantinople"
]
CAPITALS: tuple[str, ...] = get_args(_PrintedCapital)
Capital = Annotated[_PrintedCapital, Grows("economy.production.capitals")]
EGYPT = "egypt"
PARTISANS = "spanish-partisans"  # the minor nation that fights on once Spain has surrendered

Terrain = Annotated[
    Literal["plains", "forest", "hills", "mountains"], Grows("campaign.avoid-battle.terrain")
]
Weather = Literal["clear", "mud", "extreme-winter"]
CARD_SPELLINGS = dict.fromkeys(("corps-d'armee", "corps-darmee"), "corps-d-armee")
Card = Annotated[Literal["berthier", "corps-d-armee"], Aliases(CARD_SPELLINGS)]
Leaning = Annotated[int, Between(6, 11)]


@frozen(repr=False)
class Nation(Record):
    name: str | None = None
    side: Annotated[str | None, "Nations of one side are friends"] = None
    controlled: Annotated[bool, "A player runs it"] = False
    minor: bool = False
    treasury: Annotated[int, Between(0, 1_000_000)] = 0
    at_war: Annotated[tuple[NationId, ...] | None, "A war needs naming on one side only"] = None
    produced: Annotated[Month | None, "The turn of its last production"] = None
    activations: Annotated[Count | None, "Left this turn, once they are rolled"] = None
    cards: Annotated[tuple[Card, ...], "The cards that it holds"] = ()
    en_grandes_bandes: Annotated[bool, "Its infantry may deploy in skirmish order"] = False
    victory_points: Annotated[int, Between(-1_000_000, 1_000_000)] = 0
    political_points: Count = 0
    political_debt: Annotated[Count, "Political points that it owes out of its next gains"] = 0
    political_roll_due: Annotated[bool, "It has yet to roll this month's political point"] = False
    leanings: Annotated[Mapping[str, Leaning], "The 2d6 that each side needs to court it"] = field(
        factory=dict
    )
    tried: Annotated[tuple[str, ...], "Its political tries this turn: court prussia"] = ()
    later_wars: Annotated[tuple[NationId, ...], "Its enemies since the set-up, in order"] = ()
    capitals_taken: Annotated[tuple[RegionId, ...], "Those lost since it last made peace"] = ()
    graces: Annotated[tuple[Grace, ...], "One for each recent surrender"] = ()
    eliminated: Annotated[bool, "It has ceded its last capital, and is out of the game"] = False
    spy_networks: Count = 0
    spying: Annotated[bool, "It has spent a spy network on its next roll"] = False
    invaded: Annotated[bool, "The enemy has entered or annexed a home region"] = False
    capital_lost: Annotated[Month | None, "The turn in which its capital fell"] = None
    lost_before_turn: Annotated[bool, "Its side's turn of that month was still to come"] = False
    defeated: Annotated[bool, "It must sue for peace"] = False
    taken_over: Annotated[bool, "A player took it over this turn, and may spend"] = False
    general_due: Annotated[bool, "Its last general was lost with his army"] = False
    bought: Annotated[Mapping[str, Count], "Its purchases this turn"] = field(factory=dict)
    raised_generals: Annotated[tuple[str, ...], "The names of the generals it has bought"] = ()


@frozen(repr=False)
class Region(Record):
    name: str | None = None
    owner: NationId | None = None
    home: Annotated[NationId | None, "Its own nation, if not the owner"] = None
    capital: bool = False
    ceded: Annotated[bool, "A capital that its nation gave up at a peace"] = False
    annexed: Annotated[bool, "A major nation's home region, taken from it in play"] = False
    captured_by: Annotated[NationId | None, "Who occupies it, until it is retaken"] = None
    terrain: Terrain = "plains"
    north_africa: bool = False
    revolt: bool = False
    adjacent: tuple[RegionId, ...] | None = None
    north: Annotated[RegionId | None, "The region north of it; London needs one"] = None
    ports: Annotated[tuple[SeaId, ...], "The seas that it has a port on"] = ()
    fortification: Annotated[Count, "Its level; 0 with none"] = 0
    besieged_since: Annotated[Month | None, "The turn in which the enemy reached its fort"] = None
    siege_rolled: Annotated[Month | None, "The turn of the besiegers' last roll"] = None
    depots: Count = 0
    depots_of: Annotated[NationId | None, "Whose the depots are, if not the owner's"] = None
    coordinates: Coordinates = None

    @property
    def homeland(self) -> str | None:
        return self.home or self.owner


@frozen(repr=False)
class Sea(Record):
    name: str | None = None
    adjacent: tuple[SeaId, ...] | None = None
    coordinates: Coordinates = None


@frozen(repr=False)
class ColonialTrade(Record):
    """The latest colonial trade."""

    date: Month
    spain: Annotated[Count, "The points that reached Spain"]


@frozen
class Campaign:
    """A section that is None is one that the players keep on their board."""

    date: Month | None = None
    weather: Weather = "clear"
    weather_rolled: Annotated[Month | None, "The turn for which the weather was rolled"] = None
    nations: Mapping[str, Nation] = field(factory=dict)
    regions: Mapping[str, Region] | None = None
    seas: Mapping[str, Sea] | None = None
    forces: Mapping[str, Force] = field(factory=dict)
    fleets: Mapping[str, Fleet] | None = None
    battles: Annotated[Mapping[str, Battle], "By region"] = field(factory=dict)
    colonial_trade: ColonialTrade | None = None
    home_army_raised: Annotated[bool, "London's fall has raised its army"] = False
    insurrection: Annotated[Literal["active", "over"] | None, "In Spain"] = None
    partisans_rose: Annotated[Month | None, "The turn of their last rising"] = None
    partisans_eliminated: Count = 0
    game_over: Annotated[str | None, "Why the game has ended"] = None
    prizes: tuple[Prize, ...] = ()
    sea_battles: Annotated[Mapping[str, SeaBattle], "By sea"] = field(factory=dict)
    congress: Annotated[Congress | None, "A peace congress under way"] = None
    schedule: Annotated[tuple[Event, ...], "What happens by date"] = ()
    victory: CampaignVictory | None = None
    play: Annotated[CampaignProgress | None, "Kept by nap play"] = None
    rulesets: Annotated[frozenset[str], UNSAVED] = field(default=frozenset(), eq=False)
    house_words: Annotated[HouseWords, UNSAVED] = field(factory=dict, eq=False)

    @property
    def is_led(self) -> bool:
        """Whether `nap play` leads the whole campaign, and not just one battle."""
        return self.play is not None and self.play.phase is not None

    def lists(self, ruleset: str) -> bool:
        """Whether the file's `rules` name an optional ruleset, such as logistics."""
        return ruleset in self.rulesets
