"""Values and chances in words. Nothing here needs rich."""

import locale
import re
import unicodedata
from typing import IO

# Control characters, line separators, lone surrogates and the marks that reorder text.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_ASCII = {"−": "-", "–": "-", "—": "-", "÷": "/", "×": "x", "→": "->", "’": "'", "…": "..."}
_ASCII |= {"≤": "<=", "≥": ">=", "±": "+/-", "·": "-", "½": "1/2", "█": "#", "“": '"', "”": '"'}
_LONGEST_FRACTION = 13


def harmless(text: str) -> str:
    """Players' text with anything that could steer a terminal spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def encoding_of(file: IO[str]) -> str:
    # In the C locale Python writes UTF-8 anyway, but the terminal may not read it.
    if hasattr(file, "buffer") and locale.getencoding() in ("ANSI_X3.4-1968", "US-ASCII"):
        return "ascii"
    return getattr(file, "encoding", None) or "utf-8"


def fitted(text: str, encoding: str) -> str:
    """Harmless text, with the nearest spelling of whatever the encoding lacks."""

    def spelled(match: re.Match[str]) -> str:
        letter = match[0]
        bare = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
        for spelling in (letter, _ASCII.get(letter), bare):
            if spelling and spelling.encode(encoding, "ignore"):
                return spelling
        return letter.encode("ascii", "backslashreplace").decode()

    text = harmless(text)
    return text if encoding.lower().startswith("utf") else re.sub(r"[^\0-\x7f]", spelled, text)


def shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return {None: "", True: "yes", False: "no"}[value]
    if isinstance(value, dict):
        return ", ".join(f"{key} {_nested(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_nested, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def _nested(value: object) -> str:
    if isinstance(value, dict | list | tuple):
        return f"({shown(value)})" if value else "none"
    return "none" if value is None else shown(value)


def percent(probability: float, *, possible: bool = False, certain: bool = False) -> str:
    """A small chance never shows as 0%, nor a large one as 100%."""
    if certain or not (probability or possible):
        return "100%" if certain else "0%"
    if not 0.0005 <= probability < 0.9995:
        return "<0.1%" if probability < 0.5 else ">99.9%"
    return f"{probability * 100:.1f}".removesuffix(".0") + "%"


def chance(fraction: str, probability: float) -> str:
    """`1 in 8 (12.5%)`, or only the percentage where the fraction would not help."""
    share = percent(probability, possible=fraction != "0", certain=fraction == "1")
    if "/" not in fraction or len(fraction) > _LONGEST_FRACTION:
        return share
    return f"{fraction.replace('/', ' in ')} ({share})"


def value_text(value: object) -> str:
    return shown(value) or "none"
