"""Elements of SVG and HTML, in which players' text stays text."""

import re
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from nap_cli.render.words import harmless

__all__ = ["Markup", "joined", "number_text", "tag"]


def joined(parts: Iterable[str]) -> Markup:
    """Any part that is not `Markup` is escaped, and loses what XML does not allow."""
    return Markup("".join(map(_written, parts)))


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """An element. `class_` is written class, and `font_size` font-size."""
    written = "".join(
        [_attribute(key, value) for key, value in attributes.items() if value is not None]
    )
    return Markup(f"<{name}{written}>{''.join(map(_written, children))}</{name}>")


def _attribute(key: str, value: object) -> str:
    text = number_text(value) if isinstance(value, int | float) else _written(str(value))
    return f' {key.rstrip("_").replace("_", "-")}="{text}"'


def _written(part: str) -> str:
    return part if isinstance(part, Markup) else _escaped(part)


@lru_cache(maxsize=4096)  # a page says the same things many times
def _escaped(text: str) -> str:
    return str(escape(re.sub("[\ufffe\uffff]", "", harmless(text))))


def number_text(value: object) -> str:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else str(value)
