"""What has happened since a seat last gave an order or a sheet, as that seat saw it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nap_cli.engine.words import Words
from nap_cli.records.dump import Json
from nap_cli.session.log import has_order_of
from nap_cli.session.session import Session
from nap_cli.session.story import chapters_of
from nap_cli.text.english import listed

_FIELD, _MARCHES, _UMPIRE = "From the field", "Marches", "From the umpire"


class News(NamedTuple):
    turns: list[Json]
    on_map: Json  # the marches and battles of them all
    stand_ins: list[Json]
    unfinished: str | None  # the title of a ruling that waits for an answer


def news_for(session: Session, seat: str, words: Words, now: str) -> News:
    """`now` is the turn. The others may have played on between a player's dispatch and his sheet.

    So he is also told the chief news of the earlier part of the turn in which he handed it in.
    """
    entries = list(session.file.entries()) if session.path else []
    undone = session.file.undone(entries) if entries else ()
    own = [one for one in entries if one["n"] not in undone and has_order_of(one, seat)]
    *_, before, last = 0, 0, *(one["n"] for one in own)
    # A second sheet for one turn answers a dispatch that told all there was.
    covered = [(one.get("sheets", {}).get(seat) or {}).get("turn") for one in own[-2:]]
    is_second = len(covered) == 2 and covered[0] and covered[0] == covered[1]
    chapters = chapters_of(session, seat, range(last, entries[-1]["n"] + 1)) if entries else []
    turn = chapters[0]["turn"] if chapters else now
    earlier = chapters_of(session, seat, range(before + 1, last)) if last and not is_second else []
    news = list(_earlier_in(turn, earlier, seat, words))
    latest = [event for chapter in chapters for event in chapter["events"] if event["procedure"]]
    news += [_told(chapter, seat, words) for chapter in chapters]
    on_map = {
        "marches": [march for chapter in chapters for march in chapter["marches"]],
        "battles": dict(sum((Counter(chapter["battles"]) for chapter in chapters), Counter[str]())),
        "losses": {},
    }
    return News(
        [one for one in news if one["battles"] or one["sections"]],
        on_map,
        [mark for event in latest for mark in event["stand_ins"]],
        latest[-1]["title"] if latest and latest[-1]["waits"] else None,
    )


def _told(chapter: Json, seat: str, words: Words) -> Json:
    battles = [
        {key: event[key] for key in ("title", "result", "casualties")}
        for event in chapter["events"]
        if event["battle"]
    ]
    sections = _sections(chapter, seat, words)
    if marches := list(_marches(chapter)):
        sections[_MARCHES] = marches
    return {"turn": chapter["turn"], "earlier": False, "battles": battles, "sections": sections}


def _earlier_in(turn: str, chapters: Sequence[Json], seat: str, words: Words) -> Iterator[Json]:
    """Its battles and politics. The command that opened the turn came before any dispatch of it."""
    if chapters and chapters[-1]["turn"] == turn:
        opened = {event["entry"] for chapter in chapters[:-1] for event in chapter["events"]}
        events = [event for event in chapters[-1]["events"] if event["entry"] not in opened]
        told = _told(chapters[-1] | {"events": events, "marches": []}, seat, words)
        untold = (_FIELD, *(words.news.get(procedure) for procedure in words.own_news))
        sections = {key: lines for key, lines in told["sections"].items() if key not in untold}
        yield told | {"earlier": True, "sections": sections}


def _sections(chapter: Json, seat: str, words: Words) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = defaultdict(list)
    for event in chapter["events"]:
        if (procedure := event["procedure"]) is None:
            if event["kind"] != "seats":  # those are among the notices
                sections[_UMPIRE].append(_sentences(event["title"], event["note"] or ""))
            continue
        heading = words.news.get(procedure, words.news.get(procedure.partition(".")[0], _FIELD))
        if not heading or procedure in words.battles or not event["said"]:
            continue
        if procedure not in words.own_news:
            sections[heading].append(_sentences(event["title"], *event["said"]))
        elif event["given_by"] == seat:
            ordered = f"Ordered: {event['order']}" if event["order"] else event["title"]
            sections[heading].append(_sentences(ordered, *event["said"]))
    return dict(sections)


def _sentences(*parts: str) -> str:
    return " ".join(f"{part.removesuffix('.')}." for part in parts if part)


def _marches(chapter: Json) -> Iterator[str]:
    """A sentence for the pieces that went the same way, without the places in between."""
    names = chapter["map"]["names"] if chapter["map"] else {}
    legs: dict[tuple[bool, str, str], list[Json]] = defaultdict(list)
    for march in chapter["marches"]:
        for piece in dict.fromkeys(march["pieces"]):
            legs[march["retreat"], march["side"], piece].append(march)
    ways: dict[tuple[bool, str, str, str], list[str]] = defaultdict(list)
    for (retreat, side, piece), own in legs.items():
        ways[retreat, side, *_ends(own)].append(piece)
    for (retreat, side, start, end), pieces in sorted(ways.items(), key=lambda way: way[0][0]):
        way = f"from {names.get(start, start)} to {names.get(end, end)}"
        yield f"{listed(pieces)} ({side}) {'fell back' if retreat else 'moved'} {way}."


def _ends(legs: Sequence[Json]) -> tuple[str, str]:
    starts, ends = ([leg[end] for leg in legs] for end in ("start", "end"))
    first = next((at for at in starts if at not in ends), starts[0])
    return first, next((at for at in reversed(ends) if at not in starts), ends[-1])
