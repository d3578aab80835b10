"""Tables and status reports that a ruleset hands to the renderer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nap_cli.engine.order import Order
from nap_cli.records.annotations import EMPTY
from nap_cli.records.dump import Json, plain


class Listing(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def as_json(self) -> Json:
        return {"title": self.title, "columns": list(self.columns), "rows": plain(self.rows)}


class Status(NamedTuple):
    """One ruleset's part of `nap status`."""

    lines: Sequence[str] = ()
    listings: Sequence[Listing] = ()
    due: Sequence[Order] = ()
    fields: Mapping[str, object] = EMPTY  # the same for scripts, as top-level JSON fields


CASUALTIES = "Casualties"  # the title of the table that ends a battle
