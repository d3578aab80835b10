"""A time of day, however it is written."""

import re
from typing import NamedTuple, Self

from nap_cli.text.english import quoted

_TIME = r"(?P<hour>\d\d?)(?:[:.h] ?(?P<minute>[0-5]\d)(?::00)?|h)? ?(?P<half>[ap]m)?"


class Clock(NamedTuple):
    minutes: int  # since midnight

    @classmethod
    def parse(cls, value: object) -> Self:
        # YAML reads 12.30 as a number, and its older tools rewrite a bare 12:30 as 750.
        text = f"{value:.2f}" if type(value) is float else str(value)
        if match := re.fullmatch(_TIME, text.strip().lower()):
            hour, half = int(match["hour"]), match["half"]
            if 1 <= hour <= 12 if half else hour < 24:
                hour = hour % 12 + 12 * (half == "pm") if half else hour
                return cls(hour * 60 + int(match["minute"] or 0))
        raise ValueError(f'must be a time such as "12:30", not {quoted(value)}.')

    def plain(self) -> str:
        return f"{self.minutes // 60:02}:{self.minutes % 60:02}"

    def __str__(self) -> str:
        return self.plain()
