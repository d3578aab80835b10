"""The story as one web page, which needs no other file, no script and no network."""

from collections.abc import Iterator, Sequence
from itertools import count

from nap_cli.records.dump import Json
from nap_cli.render.maps.svg import FIGURE_CSS
from nap_cli.render.markup import Markup, joined, tag
from nap_cli.render.ruling import step_cells
from nap_cli.render.story.score_chart import score_chart
from nap_cli.render.story.turn_maps import turn_maps
from nap_cli.render.story.words import (
    battles_of,
    chapter_title,
    news_of,
    opening_lines,
    quiet_line,
    score_line,
    stand_in_line,
)
from nap_cli.render.words import shown

_HEAD = Markup(
    """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 1.05rem/1.5 Georgia, serif; color: #1a1a1a; background: #fff; max-width: 58rem;
  margin: 0 auto; padding: 1rem; overflow-wrap: anywhere }
h1, h2, h3, h4, summary, table, svg, nav { font-family: Arial, sans-serif; line-height: 1.25 }
h2 { border-top: 2px solid; padding-top: .8rem; margin-top: 2.2rem }
h3, h4 { margin: 1rem 0 .2rem }
p, ul { margin: .4rem 0 }
nav a { display: inline-block; padding: .4rem .7rem .4rem 0; color: #1f3f77 }
@media screen and (min-width: 66rem) {
  section figure.map { margin-inline: max(-14rem, 31rem - 50vw) }
}
svg.chart { width: 100%; max-width: 32rem }
table { border-collapse: collapse; font-size: .9rem; margin: .5rem 0 }
th, td { text-align: left; vertical-align: top; padding: .15rem .9rem .15rem 0 }
thead { border-bottom: 1px solid }
details td:first-child { min-width: 4rem; color: #1f3f77 }
summary { cursor: pointer; padding: .5rem 0; color: #444 }
footer { margin-top: 2rem; font-size: .85rem; color: #444 }
@media print {
  body { max-width: none; font-size: 10.5pt; padding: 0 }
  nav, details:not([open]) { display: none }
  article { break-inside: avoid }
  h2, h3 { break-after: avoid }
}
"""
    + FIGURE_CSS
    + "</style>"
)


def story_html(story: Json) -> str:
    chapters = story["chapters"]
    links = (tag("a", chapter_title(one), href=f"#turn-{n}") for n, one in enumerate(chapters, 1))
    body = tag(
        "body",
        tag("h1", story["title"]),
        *(tag("p", line) for line in opening_lines(story)),
        tag("nav", *links),
        *_score(story),
        *map(_chapter, chapters, count(1), turn_maps(chapters)),
        tag("footer", stand_in_line(story) if story["stand_ins"] else ""),
    )
    return html_page(story["title"], body)


def html_page(title: str, body: Markup, style: str = "") -> str:
    """A whole page, in the story's type."""
    head = tag("head", _HEAD, tag("style", Markup(style)) if style else "", tag("title", title))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _score(story: Json) -> Iterator[Markup]:
    if any(chapter["scores"] for chapter in story["chapters"]):
        rows = [
            (side["name"], "?" if line["points"] is None else line["points"], line["reason"])
            for side in story["standing"]
            for line in side["lines"]
        ]
        yield tag("h2", "The score")
        yield score_chart(story["chapters"])
        yield tag(
            "details", tag("summary", "How it adds up"), html_table(("Side", "Points", ""), rows)
        )


def _chapter(chapter: Json, number: int, figure: Markup) -> Markup:
    parts = [tag("h2", chapter_title(chapter)), figure]
    for event in news_of(chapter):
        parts.append(_battle(event) if event["battle"] else tag("p", event["headline"]))
    parts += [] if battles_of(chapter) else [tag("p", quiet_line(chapter))]
    notes = dict.fromkeys(event["note"] for event in chapter["events"] if event["note"])
    parts += [tag("p", tag("em", note)) for note in notes]
    parts.append(tag("p", score_line(chapter)))
    if events := chapter["events"]:
        heading = tag("summary", f"Every ruling ({len(events)})")
        parts.append(tag("details", heading, *map(_ruling, events)))
    return tag("section", *parts, id=f"turn-{number}")


def _battle(battle: Json) -> Markup:
    parts = [tag("h3", battle["title"]), tag("p", battle["result"])]
    if table := battle["casualties"]:
        parts.append(html_table(table["columns"], table["rows"]))
    parts.append(tag("ul", *(tag("li", line) for line in battle["in_words"])))
    return tag("article", *parts)


def _ruling(event: Json) -> Markup:
    rows = [step_cells(step) for step in event["steps"]]
    rows += [("", line) for line in event["in_words"]]
    return joined([tag("h4", f"#{event['entry']} {event['title']}"), html_table((), rows)])


def html_table(columns: Sequence[str], rows: Sequence[Sequence[object]]) -> Markup:
    head = tag("thead", tag("tr", *(tag("th", name) for name in columns))) if columns else ""
    lines = (tag("tr", *(tag("td", shown(cell)) for cell in row)) for row in rows)
    return tag("table", head, tag("tbody", *lines)) if rows else Markup()
