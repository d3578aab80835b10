"""Everything that a command, a batch line or an API call can say about one procedure."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nap_cli.engine.chance import Typed
from nap_cli.engine.house_rules import HouseRule
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.shapes import EMPTY


class Request(NamedTuple):
    procedure: Procedure[Any, Any]
    names: Sequence[str] = ()
    facts: Mapping[str, Any] = EMPTY  # as typed: nested or dotted, not yet checked
    choices: Mapping[str, Sequence[str]] = EMPTY  # with the names that are given by flag
    dice: Sequence[Typed] | None = None
    cards: Sequence[Sequence[str]] | None = None
    seed: int | None = None
    modifiers: Sequence[str] = ()
    house_rules: Sequence[HouseRule] = ()
    side: str | None = None  # --as
    note: str | None = None
    why: bool = False
    dry_run: bool = False
    auto: bool = False
    force: bool = False
    write: bool = False
    reroll: bool = False
    command: str = ""  # as typed; errors name flags when there is one
