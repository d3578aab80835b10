"""Matching what players type against what nap knows."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from nap_cli.errors import NapError, UsageError
from nap_cli.text.english import listed, quoted

_GAPS = re.compile(r"(?:[\s_-]|\.(?=\s))+")
# Letters that Unicode does not split into a base and an accent.
_STROKED = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})
_MOST_LISTED = 12


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """The text without case, accents or the choice between space, hyphen and underscore."""
    text = text.casefold()
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_STROKED))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _GAPS.sub("-", text.strip())


def words_of(text: str) -> list[str]:
    """The text's words, without case, accents or punctuation."""
    return re.findall(r"[^\s,;:+-]+", slug(text))


def named_in(words: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """The ids among {id: name} that the words spell out, in the order typed."""
    line, found = f" {' '.join(words)} ", {}
    for key, name in names.items():
        places = [line.find(f" {' '.join(words_of(spelling))} ") for spelling in (key, name)]
        if max(places) >= 0:
            found[key] = max(places)
    return sorted(found, key=found.__getitem__)


def key_like(word: str, keys: Any) -> str | None:
    """The first key that is this word in any spelling, or None."""
    return next((key for key in keys if slug(str(key)) == slug(word)), None)


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    return _nearest(word, tuple(known), likeness)


@lru_cache(maxsize=256)
def _nearest(word: str, known: tuple[str, ...], likeness: float) -> str | None:
    from difflib import get_close_matches

    by_slug = {slug(candidate): candidate for candidate in known}
    close = get_close_matches(slug(word[:100]), by_slug, n=1, cutoff=likeness)
    close = close or [key for key in by_slug if word[2:] and key.startswith(slug(word))]
    return by_slug[close[0]] if close else None


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence to end an error with: the nearest known word, or else the known words."""
    words = list(known)
    if close := nearest(word, words):
        return f" Did you mean {close}?"
    if len(words) > _MOST_LISTED:
        return f" Known: {', '.join(words[:_MOST_LISTED])} and {len(words) - _MOST_LISTED} more."
    return f" Known: {', '.join(words)}." if words else ""


def _starts(spellings: Iterable[str], prefix: str) -> bool:
    """A number is never a prefix: a bid of 1 must not pass for 10."""
    return not prefix.isdecimal() and any(word.startswith(prefix) for word in spellings)


def find(
    typed: str, names: Mapping[str, str], what: str, error: type[NapError] = UsageError
) -> str:
    """The id that `typed` means among {id: name}: by id, by name, or by a unique prefix."""
    if typed in names:
        return typed
    wanted = slug(typed)
    spellings = {key: (slug(key), slug(name)) for key, name in names.items()}
    matches = (
        [key for key, both in spellings.items() if wanted == both[0]]
        or [key for key, both in spellings.items() if wanted == both[1]]
        or [key for key, both in spellings.items() if _starts(both, wanted)]
    )
    if wanted and len(matches) == 1:
        return matches[0]
    if wanted and matches:
        raise error(f"{quoted(typed)} could be {listed(matches[:_MOST_LISTED], 'or')}.")
    raise error(
        f"{quoted(typed)} is not among {what}.{suggestion(typed, names) or ' There are none.'}"
    )
