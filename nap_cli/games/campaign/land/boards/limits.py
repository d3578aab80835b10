"""The numbers of the two boards."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.records.annotations import Between, Count

Size = Annotated[int, Between(1, 99)]


@frozen
class LineRules:
    width_from_command: Annotated[Mapping[int, Size], Between(1, 13)]
    retreat_from: Count


@frozen
class LanesRules:
    area_holds: Size
    reserve_holds: Size
    retreat_die: Annotated[int, Between(2, 100)]
    retreat_plus: Count


@frozen
class BattleRules:
    RULE: ClassVar[str] = "land.battle"
    stopgap_die: Annotated[int, Between(2, 12)]
    most_rounds: Annotated[int, Between(1, 500)]
    line: LineRules
    lanes: LanesRules
