"""The month of a campaign, however it is written."""

import re
from typing import NamedTuple

from nap_cli.text.english import quoted

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_DAY = r"\d\d?(st|nd|rd|th|\.)?"
_FORMS = (
    r"(?P<year>\d{4})[-/. ](?P<month>\d\d?)([-/.]\d\d?([T ][\d:.Z+-]+)?)?",
    r"(?P<month>\d\d?)[-/. ](?P<year>\d{4})",
    rf"({_DAY}[ -])?(?P<month>[a-z]{{3,9}})\.?( {_DAY})?,?[ -](?P<year>\d{{4}})",
    r"(?P<year>\d{4}),?[ -](?P<month>[a-z]{3,9})",
    r"\d\d?\.(?P<month>\d\d?)\.(?P<year>\d{4})",
)


class Month(NamedTuple):
    year: int
    month: int

    @classmethod
    def parse(cls, value: object) -> "Month":
        text = " ".join(value.split()) if isinstance(value, str) else ""
        for form in _FORMS:
            if match := re.fullmatch(form, text, re.IGNORECASE):
                word = match["month"].lower()
                named = [n for n, name in enumerate(MONTHS, 1) if name.lower().startswith(word)]
                month = int(word) if word.isdecimal() else named[0] if named else 0
                if 1 <= month <= len(MONTHS):
                    return cls(int(match["year"]), month)
        if match := re.fullmatch(r"(\d\d?)[-/](\d\d?)[-/](\d{4})", text):
            months = {int(part) for part in match.groups()[:2] if 1 <= int(part) <= len(MONTHS)}
            if len(months) == 1:
                return cls(int(match[3]), months.pop())
            raise ValueError(f"{quoted(value)} could be day first or month first; write 1805-09.")
        raise ValueError(f"must be a month such as 1805-09 or September 1805, not {quoted(value)}.")

    def plain(self) -> str:
        return f"{self.year:04}-{self.month:02}"

    def plus(self, months: int) -> "Month":
        year, month = divmod(self.year * 12 + self.month - 1 + months, 12)
        return Month(year, month + 1)

    def since(self, earlier: "Month") -> int:
        return (self.year - earlier.year) * 12 + self.month - earlier.month

    def __str__(self) -> str:
        return f"{MONTHS[self.month - 1]} {self.year}"
