"""`attrs.evolve`, for the records that every order changes.

It passes the fields by position. Python matches keywords one by one against the parameters, which
for a record of twenty fields takes longer than making it.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

from nap_cli.records.annotations import per_type

__all__ = ["evolve"]


@per_type
def _arguments(cls: type) -> tuple[Callable[[Any], Any], dict[str, int], list[str]]:
    """A getter of the class and its arguments, the place of each, and the keywords, last first."""
    fields = sorted((one for one in attrs.fields(cls) if one.init), key=attrgetter("kw_only"))
    return (
        attrgetter("__class__", *(one.name for one in fields)),
        {one.alias: at for at, one in enumerate(fields)},
        [one.alias for one in reversed(fields) if one.kw_only],
    )


if TYPE_CHECKING:
    from attrs import evolve  # whose fields mypy knows how to check
else:

    def evolve(record, /, **changes):
        """A new record like this one, but for these fields."""
        values_of, places, keywords = _arguments(type(record))
        cls, *values = values_of(record)
        for name in changes:
            values[places[name]] = changes[name]
        named = {}
        for name in keywords:
            named[name] = values.pop()
        return cls(*values, **named)
