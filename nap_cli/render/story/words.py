"""The sentences that both forms of the story use."""

from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.records.dump import Json
from nap_cli.text.english import titled


def chapter_title(chapter: Json) -> str:
    return str(chapter["turn"] or "The game")


def battles_of(chapter: Json) -> list[Json]:
    return [event for event in chapter["events"] if event["battle"]]


def news_of(chapter: Json) -> list[Json]:
    """The battles and the other rulings that make headlines, as they happened."""
    return [event for event in chapter["events"] if event["battle"] or event["headline"]]


def quiet_line(chapter: Json) -> str:
    return "No battle was fought." if chapter["events"] else "Nothing has been journalled yet."


def score_line(chapter: Json) -> str:
    scores = "; ".join(f"{side} {score}" for side, score in chapter["scores"].items())
    return f"Score: {scores}." if scores else ""


def seen_by_line(viewer: str) -> str:
    return "As every side saw it." if viewer == PUBLIC else f"As {titled(viewer)} saw it."


def opening_lines(story: Json) -> list[str]:
    seen_by = seen_by_line(story["side"]) if story["side"] else None
    return [line for line in (seen_by, story["verdict"]) if line]


def stand_in_line(story: Json) -> str:
    return f"Stand-ins, which are no printed rules: {'; '.join(story['stand_ins'])}."
