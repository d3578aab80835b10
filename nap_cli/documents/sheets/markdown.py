"""The tables of a Markdown page, as a sheet for each heading."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nap_cli.documents.sheets.sheet import Sheet, sheet_of

_PARSER = MarkdownIt("commonmark").enable("strikethrough")
_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[\s|:+=]*-[-\s|:+=]*|[\s|:+]*[–—=]{2}[–—=\s|:+]*")
_SIGNED_ITEM = re.compile(r"[-+−–]\d+\b.*|.*\s([-+−–]\d+|\d[LR])|\d[LR]\b.*")
_LIKE_A_ROW = re.compile(r"^[-*+>\s]*\d+( ?[-–] ?\d+|\+)[\s:,;.*]|<tr\b", re.M | re.I)
_NO_TABLE = "line {} looks like a row of a chart, but is in no Markdown table."


def markdown_sheets(text: str, source: str) -> list[Sheet]:
    """Prose is left out, but for captions and lists of modifiers."""
    text = re.sub(r"<!--.*?-->", lambda m: re.sub(r"[^\r\n]", "", m[0]), text, flags=re.DOTALL)
    lines = re.split(r"\r\n?|\n", text)
    tabled = dict(_table_lines(lines))
    rows = {number: cells for number, cells in tabled.items() if cells}
    prose = ["" if number in tabled else line for number, line in enumerate(lines, 1)]
    headings, tokens = {0: ""}, _PARSER.parse("\n".join(prose))
    items = {one.map[0] + 1 for one in tokens if one.type == "list_item_open" and one.map}
    for opening, token in pairwise(tokens):
        if token.type != "inline" or not token.map:
            continue
        number, after, words = token.map[0] + 1, token.map[1] + 1, _words(token)
        is_caption = any(at in tabled or at in items for at in (after, after + 1))
        if opening.type == "heading_open":
            headings[number], rows[number] = words, [words]
        elif _SIGNED_ITEM.fullmatch(words) if number in items else is_caption:
            rows[number] = [words] if number in items or words[:1].isalpha() else []
    sheets = []
    for start, end in pairwise([*headings, len(lines) + 1]):
        own = [(number, rows[number]) for number in range(start, end) if number in rows]
        strays = [at for at in range(start + 1, end) for _ in _LIKE_A_ROW.findall(prose[at - 1])]
        is_lost = len(strays) > 1 and not any(cells[1:] for _, cells in own)
        fault = _NO_TABLE.format(strays[0]) if is_lost else ""
        sheets.append(sheet_of(headings[start], source, own)._replace(kind="markdown", fault=fault))
    return sheets


def _table_lines(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line of a table, with its cells; a rule has none.

    A Markdown parser would take a table with a faulty rule for prose, and drop cells to spare.
    """
    for has_bars, group in groupby(enumerate(lines, 1), lambda pair: bool(_BAR.search(pair[1]))):
        run = [(number, re.sub(r"^[\s>]*(?=\|)|^> (?!\d)", "", line)) for number, line in group]
        is_table = any(
            line.startswith("|") or (run[1:] and re.match(r"[-:\s]*\d|[-:\s]+\|", line))
            for _, line in run
        )
        for number, line in run if has_bars and is_table else ():
            cells = _BAR.split(line.strip().removeprefix("|"))
            words = [_words(_PARSER.parseInline(cell.replace(r"\|", "|"))[0]) for cell in cells]
            yield number, [] if _RULE.fullmatch(line) else words[: -1 if not cells[-1] else None]


def _words(token: Token) -> str:
    """Its text without the marks of bold, italics, code and links, or what is struck out."""
    words, is_struck = "", False
    for one in token.children or ():
        tag = one.content.lower().strip("<>") if one.type == "html_inline" else ""
        if one.tag == "s" or tag.lstrip("/") in ("s", "del", "strike"):
            is_struck = one.nesting > 0 or tag[:1] in ("s", "d")
        elif not is_struck:
            words += " " if tag or one.type.endswith("break") else one.content
    return words.strip()
