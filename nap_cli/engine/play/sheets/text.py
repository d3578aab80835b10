"""The lines of an order sheet, however an e-mail or a phone has dressed them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from nap_cli.engine.play.typed_orders import several_orders
from nap_cli.errors import UsageError
from nap_cli.text.matching import words_of

ALWAYS, NEVER, ELSE = "always", "never", "else"
MOST_ORDERS, MOST_LETTERS = 200, 300
_MOST_TEXT = 200_000

_BULLETS = r"[>|*+•◦▪●‣·–—-]|\[[ x]?\]|\(?\d{1,3}[.):]|\d{1,3} [–—-]|\(?[a-z]\)"
_DRESSING = re.compile(rf"^(?:\s|{_BULLETS})+", re.IGNORECASE)
_QUOTING = re.compile(r"^[\s>|]+")
# An apostrophe inside a word is part of a name.
_MARKS = re.compile(r"""["“”„‟«»‹›`*]|(?<!\w)['‘’‚_]|['‘’_](?!\w)|[.!…]+(?=\s*(?:;|$))""")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_COLOURS = re.compile(r"\x1b\[[\d;]*m")  # as pasted from a terminal
_NO_ORDERS = re.compile(r"on .* wrote:|sent from my .*|get outlook for .*|(?:```|~~~).*", re.I)


class Written(NamedTuple):
    """One order as a player wrote it."""

    number: int  # of its line
    keyword: str  # ALWAYS, NEVER, ELSE, or empty
    order: str


def written_orders(text: str) -> list[Written]:
    """Every order in a sheet's text. Comments and an e-mail's signature are passed over."""
    if len(text) > _MOST_TEXT:
        raise UsageError(f"A sheet may have at most {_MOST_TEXT:,} characters.")
    found = [written(order, number) for number, order in _orders(text)]
    if found[MOST_ORDERS:]:
        raise UsageError(f"A sheet may have at most {MOST_ORDERS} orders, and this has more.")
    return found


def written(order: str, number: int = 0) -> Written:
    """An order, apart from any word before it that makes it a standing one."""
    first, *rest = re.split(r"[\s:,]+", order.strip(), maxsplit=1)
    if first.lower() in (ALWAYS, NEVER, ELSE):
        return Written(number, first.lower(), " ".join(rest))
    return Written(number, "", order)


def _orders(text: str) -> Iterator[tuple[int, str]]:
    for number, raw in enumerate(re.split(r"\r\n|[\r\n\u2028\u2029]", text), 1):
        if raw == "-- ":  # by e-mail's convention, the signature follows
            return
        line = _QUOTING.sub("", _plain(raw))
        if _NO_ORDERS.fullmatch(line):
            continue
        line = _MARKS.sub("", _DRESSING.sub("", line).partition("#")[0])
        for order in several_orders(_DASHES.sub("-", line)):
            if words_of(order):
                yield number, " ".join(order.lower().split())


def _plain(line: str) -> str:
    """Without the characters that nobody sees, and with one kind of space."""
    spaced = " ".join(unicodedata.normalize("NFC", _COLOURS.sub("", line)).split())
    return "".join(one for one in spaced if unicodedata.category(one) not in ("Cc", "Cf"))
