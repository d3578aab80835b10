"""A dispatch, as Markdown or as one web page. Both are made from the same blocks."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from nap_cli.records.dump import Json
from nap_cli.render.exports import escaped
from nap_cli.render.markup import Markup, joined, tag
from nap_cli.render.story.after_action import markdown_listing
from nap_cli.render.story.words import stand_in_line
from nap_cli.render.words import harmless
from nap_cli.text.matching import slug

_MOST_ANSWERS = 12
_HOW = (
    "Send this back, with an order on each line. It replaces your last sheet, and a phase of your "
    "turn for which it has no order is passed. With else doctrine the machine answers whatever "
    "else you are asked. Without it, the game waits for you."
)
_STYLE = """
pre { font-size: .85rem; background: #f4f1ea; padding: .8rem; white-space: pre-wrap }
.wide { overflow-x: auto } td, th { overflow-wrap: normal }
tbody tr + tr { border-top: 1px solid #ddd }
p.call { border-left: .3rem solid #1f3f77; background: #eef2f9; padding: .5rem .8rem }
"""


class _Block(NamedTuple):
    kind: Literal["h1", "h2", "h3", "h4", "p", "call", "list", "table", "sheet", "map", "footer"]
    content: Any


def dispatch_markdown(dispatch: Json) -> str:
    return "\n\n".join(part for block in _blocks(dispatch) for part in _markdown(block)) + "\n"


def dispatch_html(dispatch: Json) -> str:
    from nap_cli.render.story.html import html_page

    body = tag("body", *map(_html, _blocks(dispatch)))
    return html_page(_heading(dispatch), body, _STYLE)


def _heading(dispatch: Json) -> str:
    whose = re.sub("^The ", "the ", dispatch["name"])
    return f"Dispatch for {whose}" + (f", {dispatch['turn']}" if dispatch["turn"] else "")


def _blocks(dispatch: Json) -> Iterator[_Block]:
    yield _Block("h1", _heading(dispatch))
    yield _Block("p", dispatch["title"])
    yield from _wanted(dispatch)
    yield _Block("h2", "Since your last orders")
    for turn in dispatch["news"]:
        yield from _news(turn)
    if not dispatch["news"]:
        yield _Block("p", "There is nothing to report.")
    if dispatch["map"]:
        yield _Block("map", dispatch["map"])
    yield _Block("h2", "Your position")
    yield _Block("list", dispatch["lines"])
    yield from (_Block("table", table) for table in dispatch["tables"])
    yield from _score(dispatch)
    if form := dispatch["form"]:
        yield _Block("h2", f"Your orders for {form['turn']}")
        yield _Block("p", _HOW)
        yield _Block("sheet", form["lines"])
    if dispatch["stand_ins"]:
        yield _Block("footer", stand_in_line(dispatch))


def _wanted(dispatch: Json) -> Iterator[_Block]:
    """What the game waits for, first, since a player may read no further."""
    if decision := dispatch["decision"]:
        yield _Block("call", f"The game waits for you. {decision['prompt']}")
        answers = [_answer(one) for one in decision["answers"]]
        more = ["and others, which the umpire can list"] if answers[_MOST_ANSWERS:] else []
        yield _Block("list", answers[:_MOST_ANSWERS] + more)
    elif dispatch["verdict"]:
        meanwhile = " You may send your sheet meanwhile." if dispatch["form"] else ""
        yield _Block("call", dispatch["verdict"] + meanwhile)
    if dispatch["sheets_in"]:
        yield _Block("p", dispatch["sheets_in"])
    yield from (_Block("call", note) for note in dispatch["sheet_notes"])
    yield from (_Block("p", notice) for notice in dispatch["notices"])


def _answer(order: Json) -> str:
    is_plain = slug(order["label"]) in slug(order["order"])
    return str(order["order"]) + ("" if is_plain else f" ({order['label']})")


def _news(turn: Json) -> Iterator[_Block]:
    if turn["turn"]:
        yield _Block("h3", f"Earlier in {turn['turn']}" if turn["earlier"] else turn["turn"])
    for battle in turn["battles"]:
        yield _Block("h4", battle["title"])
        yield _Block("p", battle["result"])
        if battle["casualties"]:
            yield _Block("table", battle["casualties"] | {"title": ""})
    for heading, lines in turn["sections"].items():
        yield _Block("h4", heading)
        yield _Block("list", lines)


def _score(dispatch: Json) -> Iterator[_Block]:
    yield _Block("h2", "The score")
    rows = [_standing(one) for one in (*dispatch["standing"], *dispatch["nations_standing"])]
    yield _Block("table", {"title": "", "columns": ["", "Score", "From"], "rows": rows})
    yield _Block("h3", "The terms")
    yield _Block("list", dispatch["terms"])


def _standing(side: Json) -> tuple[str, str, str]:
    lines = side["lines"]
    told = (
        one["reason"] + ("" if one["points"] is None else f": {one['points']}") for one in lines
    )
    is_whole = all(one["points"] is not None for one in lines)
    return side["name"], f"{side['score']}{'' if is_whole else ' + ?'}", "; ".join(told)


def _markdown(block: _Block) -> Iterator[str]:
    kind, content = block
    if kind == "table":
        yield from markdown_listing(content)
    elif kind == "sheet":
        text = "\n".join(map(harmless, content))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        yield f"{fence}\n{text}\n{fence}"
    elif kind == "map" or not content:
        return
    elif kind == "list":
        yield "\n".join(f"- {_inert(line)}" for line in content)
    elif kind.startswith("h"):
        yield f"{'#' * int(kind[1])} {escaped(content)}"
    else:
        yield {"call": "**{}**", "footer": "*{}*"}.get(kind, "{}").format(_inert(content))


def _inert(text: str) -> str:
    """Players' text that starts a line must open no heading, list or quotation."""
    return re.sub(r"^(\d*)([#>+=.)-])", r"\1\\\2", escaped(text).strip())


def _html(block: _Block) -> Markup:
    from nap_cli.render.story.html import html_table
    from nap_cli.render.story.turn_maps import turn_maps

    kind, content = block
    if not content:
        return Markup()
    match kind:
        case "table":
            table = tag("div", html_table(content["columns"], content["rows"]), class_="wide")
            return joined([tag("h3", content["title"]) if content["title"].strip() else "", table])
        case "map":
            return tag("section", *turn_maps([content]))
        case "list":
            return tag("ul", *(tag("li", line) for line in content))
        case "sheet":
            return tag("pre", _lines(content))
        case "call":
            return tag("p", content, class_="call")
    return tag(kind, content)


def _lines(lines: Sequence[str]) -> Markup:
    return Markup("\n").join(joined([line]) for line in lines)
