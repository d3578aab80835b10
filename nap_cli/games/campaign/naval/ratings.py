"""How good each nation's squadrons are."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.records.annotations import Between
from nap_cli.text.matching import slug

Rating = Annotated[int, Between(1, 6)]

# A navy's other names, so that a game's `holland` does not fall to the stand-in.
_ALSO_CALLED = {
    "britain": ("british", "great-britain", "england", "united-kingdom"),
    "france": ("french",),
    "netherlands": ("dutch", "holland", "batavia", "batavian-republic"),
    "denmark": ("danish", "denmark-norway"),
    "spain": ("spanish",),
    "ottomans": ("ottoman", "ottoman-empire", "turkey"),
}
_NAVIES = {name: navy for navy, names in _ALSO_CALLED.items() for name in names}


def navy_of(nation: str) -> str:
    """The name under which the rules know this nation's navy."""
    return _NAVIES.get(slug(nation), slug(nation))


@frozen
class Ratings:
    RULE: ClassVar[str] = "naval.ratings"
    nations: Mapping[str, Rating]
    others: Rating

    def of(self, nation: str) -> int:
        listed = (name for name in (slug(nation), navy_of(nation)) if name in self.nations)
        name = next(listed, None)
        return self.others if name is None else self.nations[name]
