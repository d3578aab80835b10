"""A game's journal as a story: a chapter for each turn, with its battles, map and score."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from nap_cli.engine.dice_source import NothingRolled, no_randomness
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.status import CASUALTIES
from nap_cli.errors import FileError, NapError
from nap_cli.gamefile import side_view
from nap_cli.gamefile.change_words import battle_procedures, turn_of
from nap_cli.gamefile.led import standing_report, whole_game
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.places import map_if_any, map_report
from nap_cli.gamefile.status import status_of
from nap_cli.records.dump import Json
from nap_cli.rulings.redact import entry_seen
from nap_cli.session.log import viewer_in
from nap_cli.session.replay import led_again
from nap_cli.session.session import Session

_UNTOLD = ("snapshot", "undo", "redo", "abandoned")


def story_of(session: Session, typed_side: str | None) -> Json:
    """Only what still stands is told, and only what the side may know."""
    now, side = session.game(), viewer_in(session, typed_side)
    undone = session.file.undone(session.file.entries())
    chapters: list[Json] = []
    ends: list[Game] = []
    marks: dict[str, str] = {}
    for whole, before, after in session.file.history():
        if whole["kind"] in _UNTOLD or whole["n"] in undone:
            continue
        old, new = _loaded(before, now), _loaded(after, now)
        entry = entry_seen(whole, side, old, new)
        passed = _ends_of_turns(whole, old) if old and new and turn_of(old) != turn_of(new) else {}
        for event in _events(entry, turn_of(old or now), battle_procedures(now)):
            if not chapters or chapters[-1]["turn"] != event["turn"]:
                chapters.append({"turn": event["turn"], "events": []})
                ends.append(old or now)
            chapters[-1]["events"].append(event)
            ends[-1] = passed.get(event["turn"]) or new or ends[-1]
            marks |= {mark["path"]: mark["label"] for mark in event["stand_ins"]}
    last = status_of(side_view.seen_game(now, side), now.rules)
    marks |= {mark["path"]: mark["label"] for mark in last["stand_ins"]}
    for chapter, game in zip(chapters, ends, strict=True):
        chapter |= _situation(game, side, chapter["turn"])
    return {
        "title": now.header.title or "Untitled game",
        "side": None if (named := side_view.viewer_of(now, typed_side)) == UMPIRE else named,
        "chapters": chapters or [{"turn": turn_of(now), "events": []} | _situation(now, side, "")],
        "verdict": last.get("verdict"),
        "standing": last.get("standing", []),
        "stand_ins": list(dict.fromkeys(marks.values())),
    }


def _loaded(text: str, like: Game) -> Game | None:
    """None where a hand edit left the game unreadable for a time."""
    with suppress(FileError):
        return like.with_text(text)
    return None


def _ends_of_turns(entry: Json, before: Game) -> dict[str, Game]:
    """One command can play through several turns, so it is played again to see how each ended."""
    ends: dict[str, Game] = {}
    if entry["kind"] == "play":
        with suppress(NapError, NothingRolled, LookupError):
            runner = led_again(entry, before, no_randomness).runner
            for ruled in runner.rulings:
                states = {**before.states, runner.base: ruled.after}
                ends[ruled.report["turn"]] = before._replace(states=states)
    return ends


def _events(entry: Json, turn: str, battles: Collection[str]) -> Iterator[Json]:
    for ruling in entry.get("rulings", [entry]):
        steps = [step for step in ruling.get("steps", []) if "detail" not in step]
        said = [step["label"] for step in steps if step["kind"] == "note"]
        tables = [step["table"] for step in steps if step["kind"] == "table"]
        outcome = ruling.get("outcome") or {}
        is_battle = ruling.get("procedure") in battles and not ruling.get("waits")
        yield {
            "entry": entry["n"],
            "turn": ruling.get("turn", turn),
            "title": ruling.get("title") or entry["summary"],
            "result": said[-1] if said else "",
            "battle": is_battle and outcome.get("finished", True),
            "casualties": next((one for one in tables if one["title"] == CASUALTIES), None),
            "in_words": ruling.get("in_words", []),
            "note": entry.get("note") if ruling is entry or ruling.get("seat") == "human" else None,
            "steps": [step for step in steps if step["kind"] != "table"],
            "stand_ins": ruling.get("stand_ins", []),
        }


def _situation(game: Game, side: str, turn: str) -> Json:
    seen = side_view.projected(game, side)
    led = whole_game(seen)
    standing = standing_report(led[1], seen.states[led[0]], seen.rules) if led else []
    drawn = (
        map_report(seen) | ({"turn": f"the end of {turn}"} if turn else {})
        if map_if_any(seen)
        else None
    )
    return {"map": drawn, "scores": {one["name"]: one["score"] for one in standing}}
