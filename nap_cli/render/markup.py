"""Elements of SVG and HTML, in which players' text stays text."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from nap_cli.render.words import harmless

__all__ = ["Markup", "joined", "number_text", "tag"]


def joined(parts: Iterable[str]) -> Markup:
    """Any part that is not `Markup` is escaped, and loses what XML does not allow."""
    return Markup().join(
        part if isinstance(part, Markup) else re.sub("[\ufffe\uffff]", "", harmless(part))
        for part in parts
    )


def tag(name: str, *children: str, **attributes: object) -> Markup:
    """An element. `class_` is written class, and `font_size` font-size."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{joined([number_text(value)])}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{joined(children)}</{name}>")


def number_text(value: object) -> str:
    return f"{value:.1f}".removesuffix(".0") if isinstance(value, float) else str(value)
