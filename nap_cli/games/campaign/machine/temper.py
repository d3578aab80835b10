"""How bold doctrine is: by the house rules, and in each of the plans that search tries."""

from random import Random
from typing import Annotated, ClassVar, NamedTuple

from attrs import frozen

from nap_cli.records.annotations import Between

_MOOD = 0.4  # the share by which a seat's random numbers may change its boldness


@frozen
class CampaignTemper:
    RULE: ClassVar[str] = "campaign.doctrine"
    aggression: Annotated[int, Between(0, 1000)]
    caution: Annotated[int, Between(0, 1000)]


class Style(NamedTuple):
    """One way of planning a turn. Its numbers multiply the temper's."""

    aggression: float = 1.0
    caution: float = 1.0
    passes_over: int = 0  # how many of the best missions it leaves out

    def varied(self, random: Random | None) -> "Style":
        """The style in a seat's mood: a little bolder, or a little more careful."""
        boldness = 1 + _MOOD * (2 * random.random() - 1) if random else 1.0
        return self._replace(caution=self.caution / boldness)


USUAL = Style()
# Search tries those that plan a turn differently, in this order, as far as its effort goes.
STYLES = (
    Style(aggression=1.3, caution=0.4),
    Style(aggression=0.75, caution=1.8),
    Style(passes_over=1),
    USUAL,
    Style(passes_over=2),
)
