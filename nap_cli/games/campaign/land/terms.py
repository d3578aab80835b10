"""The words that the land rules share."""

from collections.abc import Mapping
from typing import Annotated, Literal

from nap_cli.dice.die import d
from nap_cli.records.annotations import Aliases

D100 = d(100)

BoardName = Literal["line", "lanes"]
State = Literal["steady", "disordered", "routed", "destroyed"]
Retreat = Annotated[Literal["orderly", "rout", "broken-lane"], Aliases({"routed": "rout"})]

LIGHT_CAVALRY = ("light-cavalry", "irregular-cavalry")


def by_command(table: Mapping[int, int], command: int) -> int:
    """The row of a table whose keys are the least command for each. Its first row is a floor."""
    return table[max([least for least in table if least <= command] or [min(table)])]
