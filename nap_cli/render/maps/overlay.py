"""What a picture can show beyond one position: holders, marches and battles."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nap_cli.records.annotations import EMPTY


class March(NamedTuple):
    side: str
    start: str
    end: str
    pieces: Sequence[str] = ()
    retreat: bool = False


class Overlay(NamedTuple):
    """Places go by their ids, and sides by their names in the map's report."""

    # Each side's share of a place, from 0 to 1. The likeliest shades it, in place of its owner.
    holders: Mapping[str, Mapping[str, float]] | None = None
    battles: Mapping[str, float] = EMPTY
    battles_caption: str = "battles"
    losses: Mapping[str, Mapping[str, int]] = EMPTY  # each side's, in the battles at a place
    marches: Sequence[March] = ()
    focus: Sequence[str] = ()  # the picture is cut down to the part that has these places

    def likeliest_holder(self, place: str) -> tuple[str, float] | None:
        shares = (self.holders or {}).get(place, {})
        held = [(side, share) for side, share in shares.items() if share]
        return max(held, key=lambda one: one[1], default=None)
