"""One rule, as a ruleset's file gives it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nap_cli.records.annotations import EMPTY

NO_TEXT = "The club's file gives no text for it."


class Rule(NamedTuple):
    id: str
    title: str
    text: str
    example: str = ""  # a rule that has one is a procedure
    module: str = ""  # where its code is, if not in a module of its own name
    rulings: tuple[str, ...] = ()
    doctrine: str = ""
    numbers: Mapping[str, Any] = EMPTY
    stand_ins: Mapping[str, str] = EMPTY
    dice_with: str = ""  # the procedure whose undone dice it shares, as one runs the other
    corrected: str = ""  # what an earlier release ruled wrongly, for replay to say
    corrected_in: str = ""  # the first version of nap that rules it rightly
