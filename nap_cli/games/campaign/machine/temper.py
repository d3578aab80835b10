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
    offence: float = 1.0  # what it hopes for from the enemy's places
    defence: float = 1.0  # and fears for its own
    passes_over: tuple[int, ...] = ()  # of each stack, the largest first: how many best marches

    def varied(self, random: Random | None) -> "Style":
        """The style in a seat's mood: a little bolder, or a little more careful."""
        boldness = 1 + _MOOD * (2 * random.random() - 1) if random else 1.0
        return self._replace(caution=self.caution / boldness, aggression=(2 + boldness) / 3)


USUAL = Style()
# Search tries those that plan a turn differently, in this order, as far as its effort goes.
_BOLD = Style(aggression=1.5, caution=0.3, offence=1.3, defence=0.7)
_CAREFUL = Style(aggression=0.7, caution=2.0, offence=0.6)
STYLES = (
    Style(passes_over=(1,)),
    _BOLD,
    _CAREFUL,
    Style(passes_over=(2,)),
    Style(passes_over=(0, 1)),
    Style(offence=0.4, defence=1.4),
    _BOLD._replace(passes_over=(1,)),
    Style(caution=1.5, offence=1.4, defence=0.4),
    USUAL,
    Style(passes_over=(3,)),
    _CAREFUL._replace(passes_over=(1,)),
    Style(passes_over=(0, 2)),
    Style(passes_over=(0, 0, 1)),
)


def whim(random: Random) -> Style:
    """A style at random, for search to try once it has tried those above."""
    aggression, caution, offence, defence = (2 ** (2 * random.random() - 1) for _ in range(4))
    passes_over = tuple(int(2 * random.random()) for _ in range(2))
    return Style(aggression, caution, min(offence, 1.5), min(defence, 1.5), passes_over)
