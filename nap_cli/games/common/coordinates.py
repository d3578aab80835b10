"""Where a place lies, for drawing."""

from fractions import Fraction
from typing import Annotated

from nap_cli.records.annotations import Between

Coordinates = Annotated[
    tuple[Fraction, ...] | None, Between(2, 2), "Degrees north and east, for nap map"
]
