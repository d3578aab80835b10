"""The campaign's `victory` section, and where a led campaign stands in its month."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field, frozen

from nap_cli.engine.play.progress import Progress
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.common.victory import Victory

Phase = Literal[
    "opening",
    "politics",
    "moves",
    "battles",
    "sieges",
    "production",
    "attrition",
    "capitals",
    "peace",
]


@frozen(kw_only=True, repr=False)
class CampaignVictory(Victory):
    last_turn: Annotated[Month, "The game ends with this month"]  # type: ignore[assignment]


@frozen(repr=False)
class CampaignProgress(Progress):
    """A battle that is led by itself has no phase."""

    turn: Annotated[int, "The number of the turn since play began"] = 1
    phase: Annotated[Phase | None, "The part of the month"] = None
    side: Annotated[str | None, "The side whose turn it is"] = None
    nation: Annotated[str | None, "The nation that moves, or that picks the side's battles"] = None
    played: Annotated[tuple[str, ...], "The sides that have had their turn this month"] = ()
    moved: Annotated[tuple[str, ...], "The nations that have begun their move this month"] = ()
    battle: Annotated[str | None, "The region whose battle has been declared"] = None
    battles_left: Annotated[tuple[str, ...] | None, "The side's battles after that one"] = None
    finished: Annotated[tuple[str, ...], "Who has had its say in this phase"] = ()
    beaten: Annotated[tuple[str, ...], "The major nations that the French side has defeated"] = ()
    earned: Annotated[Mapping[str, int], "Victory points from nations that have left a side"] = (
        field(factory=dict)
    )
    earned_by: Annotated[Mapping[str, int], "The same points, by the nation that won them"] = field(
        factory=dict
    )
    commanded: Annotated[Mapping[str, int], "The enemy's losses in each nation's battles"] = field(
        factory=dict
    )
