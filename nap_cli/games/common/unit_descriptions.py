"""Units written as a few words, such as `valiant experienced guard shock lancers`."""

import re
from collections.abc import Mapping, Sequence

from nap_cli.errors import UsageError
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug, suggestion


def described(text: str, vocabulary: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """{quality: its word} for each word of the text. A quality may be given only once."""
    qualities = {word: quality for quality, words in vocabulary.items() for word in words}
    words = [word for word in re.split(r"[-,]+", slug(text)) if word]
    found: dict[str, str] = {}
    while words:
        word = words.pop(0)
        if words and f"{word}-{words[0]}" in qualities:
            word = f"{word}-{words.pop(0)}"
        spellings = (word, word.removesuffix("s"), f"{word}s")
        known = next((spelling for spelling in spellings if spelling in qualities), None)
        if known is None:
            raise ValueError(f"{quoted(word)} describes no unit.{suggestion(word, qualities)}")
        if found.setdefault(qualities[known], known) != known:
            raise ValueError(f"cannot be both {found[qualities[known]]} and {known}.")
    return found


def check_different(one: str, other: str | None) -> None:
    """Refuses an order that names the same unit twice."""
    if one == other:
        raise UsageError("Name two different units.")
