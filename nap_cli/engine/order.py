"""An order: one procedure with its names and flags, as a typed value."""

import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nap_cli.records.annotations import EMPTY, flag_for

Value = str | int | bool | tuple[str, ...] | Mapping[str, str]


class Order(NamedTuple):
    """What one command would do. `str` gives that command; it is never parsed back."""

    procedure: str
    names: tuple[str, ...] = ()  # ids, in the order of the procedure's names
    flags: Mapping[str, Value] = EMPTY  # names by flag, choices, and facts by dotted path

    def __str__(self) -> str:
        return shlex.join(["nap", *self.procedure.split("."), *self.names, *self._flag_words()])

    def _flag_words(self) -> Iterator[str]:
        for key, value in self.flags.items():
            if isinstance(value, bool):
                yield flag_for(key if value else f"no_{key}")
            elif isinstance(value, Mapping):
                yield from (flag_for(key), ",".join(map("=".join, value.items())))
            else:
                for word in value if isinstance(value, tuple) else [str(value)]:
                    yield from (flag_for(key), word)


def order(procedure: str, /, *names: str, **flags: Value) -> Order:
    """Build an order as its command reads: the procedure, its names, and then its flags."""
    return Order(procedure, names, flags)
