"""Small pieces of English: titles, lists, plurals and quoted values."""

from collections.abc import Iterable
from functools import lru_cache


@lru_cache(4096)
def titled(identifier: str) -> str:
    """An id as a name: `western-spain` is Western Spain. One with capitals stays as written."""
    if identifier != identifier.lower():
        return identifier
    words = identifier.replace("_", "-").split("-")
    return " ".join(w if i and w in ("of", "the") else w.capitalize() for i, w in enumerate(words))


def capitalised(text: str) -> str:
    """The text as the start of a sentence."""
    return text[:1].upper() + text[1:]


def between_commas(*texts: str) -> list[str]:
    return [word.strip() for text in texts for word in text.split(",") if word.strip()]


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = [*map(str, items)] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def quoted(value: object) -> str:
    """A player's value inside a message, cut short if it is long."""
    if isinstance(value, dict | list | tuple):
        return "a mapping" if isinstance(value, dict) else "a list"
    if value is None or isinstance(value, bool):
        return {None: "nothing", True: "true", False: "false"}[value]
    text = str(value)
    text = text if len(text) <= 60 else text[:57] + "..."
    return f"'{text}'" if isinstance(value, str) else text
