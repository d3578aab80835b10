"""The `victory` section of a scenario: its length, objectives and score."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from attrs import field, frozen

from nap_cli.records.annotations import Between, Record
from nap_cli.text.matching import slug

Points = Annotated[int, Between(-9999, 9999)]


@frozen(repr=False)
class Sudden(Record):
    """A side wins at the end of a turn in which it holds all these places."""

    side: str
    holds: Annotated[tuple[str, ...], Between(1, 999)]


@frozen(kw_only=True, repr=False)
class Victory(Record):
    """A game that counts its turns another way has a subclass with its own `last_turn`."""

    last_turn: Annotated[int, Between(1, 9999), "The game ends with this turn"]
    start: Annotated[Mapping[str, Points], "Points that a side begins with"] = field(factory=dict)
    objectives: Annotated[Mapping[str, Points], "Points for each place"] = field(factory=dict)
    held: Annotated[
        Mapping[str, tuple[str, ...]], "The places that each side holds as play begins"
    ] = field(factory=dict)
    per_loss: Annotated[Points, "Points for each loss inflicted"] = 0
    sudden: tuple[Sudden, ...] = ()
    stand_in: Annotated[bool, "These figures are invented, and reports say so"] = False

    @cached_property
    def places(self) -> tuple[str, ...]:
        """Every place that it names, as the file spells it."""
        sudden = (at for entry in self.sudden for at in entry.holds)
        return tuple(dict.fromkeys([*self.objectives, *sudden]))

    @cached_property
    def _slugs(self) -> frozenset[str]:
        return frozenset(map(slug, self.places))

    def counts(self, place: str) -> bool:
        """Whether it matters who holds this place."""
        return slug(place) in self._slugs
