"""The tables of a Markdown page, as a sheet for each heading."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nap_cli.documents.sheets.sheet import Sheet, sheet_of

_GAPS = ("softbreak", "hardbreak", "html_inline")
_MODIFIERS = re.compile(r"(\w+ ){0,2}(modifiers?|drms?):?", re.IGNORECASE)


def markdown_sheets(text: str, source: str) -> list[Sheet]:
    """Prose is left out, but for a list of modifiers under a line or heading that says so."""
    sections: list[tuple[str, list[tuple[int, list[str]]]]] = [("", [])]
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    in_modifiers = False
    for opening, token in pairwise(tokens):
        rows, number = sections[-1][1], (token.map or [0])[0] + 1
        words = _words(token)
        if token.type == "tr_open":
            rows.append((number, []))
        elif opening.type in ("th_open", "td_open"):
            rows[-1][1].append(words)
        elif _MODIFIERS.fullmatch(words):
            in_modifiers = True
            rows.append((number, ["Modifiers"]))
        elif opening.type == "heading_open":
            in_modifiers = False
            sections.append((words, [(number, [words])]))
        elif in_modifiers and token.type == "inline" and token.level > 1:
            rows.append((number, [words]))
    return [sheet_of(name, source, rows) for name, rows in sections]


def _words(token: Token) -> str:
    """Its text without the marks of bold, italics, code and links."""
    parts = token.children or ()
    return "".join(" " if one.type in _GAPS else one.content for one in parts).strip()
