"""The story in Markdown, without its maps and its detail."""

from collections.abc import Iterator

from nap_cli.records.dump import Json
from nap_cli.render.exports import escaped
from nap_cli.render.maps.captions import piece_text
from nap_cli.render.story.after_action import markdown_listing
from nap_cli.render.story.words import (
    battles_of,
    chapter_title,
    news_of,
    opening_lines,
    quiet_line,
    score_line,
    stand_in_line,
)
from nap_cli.text.english import listed


def summary_markdown(story: Json) -> str:
    """Players' text never starts a line, so it can open no heading, list or quotation."""
    parts = [f"# {escaped(story['title'])}"]
    parts += [f"*{escaped(line)}*" for line in opening_lines(story)]
    for chapter in story["chapters"]:
        parts.append(f"## {escaped(chapter_title(chapter))}")
        for event in news_of(chapter):
            parts += _battle(event) if event["battle"] else [f"News: {escaped(event['headline'])}"]
        parts += [] if battles_of(chapter) else [quiet_line(chapter)]
        notes = dict.fromkeys(event["note"] for event in chapter["events"] if event["note"])
        parts += [f"Note: {escaped(note)}" for note in notes]
        parts += [f"In the field: {escaped(line)}" for line in _positions(chapter["map"])]
        parts += [escaped(score_line(chapter))] if chapter["scores"] else []
    parts += [escaped(stand_in_line(story))] if story["stand_ins"] else []
    return "\n\n".join(parts) + "\n"


def _battle(battle: Json) -> Iterator[str]:
    yield f"### {escaped(battle['title'])}"
    if battle["result"]:
        yield f"Result: {escaped(battle['result'])}"
    if battle["casualties"]:
        yield from markdown_listing(battle["casualties"])
    if battle["in_words"]:
        yield f"After it: {escaped('. '.join(battle['in_words']))}."


def _positions(drawn: Json | None) -> Iterator[str]:
    for side in drawn["sides"] if drawn else ():
        assert drawn
        held = (
            f"{place['name']} ({', '.join(map(piece_text, own))})"
            for place in drawn["places"]
            if (own := [piece for piece in place["forces"] if piece["side"] == side])
        )
        yield f"{side} in {listed(held) or 'no place'}."
