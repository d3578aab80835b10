"""Which months a turn holds, and whether a production round closes it."""

from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.games.campaign.state.calendar import MONTHS, Month
from nap_cli.games.campaign.state.events import Event
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.records.annotations import Between
from nap_cli.text.english import listed

MonthNumber = Annotated[int, Between(1, 12)]


@frozen
class Calendar:
    RULE: ClassVar[str] = "campaign.turn"
    months_per_turn: Annotated[int, Between(1, 3)]
    production_months: tuple[MonthNumber, ...]

    def holds(self, turn: Month, month: int) -> bool:
        return (month - turn.month) % len(MONTHS) < self.months_per_turn

    def has_production(self, turn: Month) -> bool:
        return any(self.holds(turn, month) for month in self.production_months)

    def why_no_production(self, turn: Month | None) -> list[str]:
        """The reason that there is no production round in this turn, if there is none."""
        if turn is None or self.has_production(turn):
            return []
        months = listed(MONTHS[month - 1] for month in self.production_months)
        return [f"Production comes in {months}, and it is {turn}."]


def events_due(game: Campaign) -> list[Event]:
    """The scheduled events whose date has come, and that have not happened."""
    return [one for one in game.schedule if not one.done and game.date and one.date <= game.date]
