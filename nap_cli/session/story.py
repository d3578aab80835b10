"""A game's journal as a story: a chapter for each turn, with its battles, map and score."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Mapping
from contextlib import suppress

from nap_cli.engine.game_map import GameMap
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.status import CASUALTIES
from nap_cli.engine.words import Headline
from nap_cli.errors import FileError
from nap_cli.gamefile import movements, side_view
from nap_cli.gamefile.change_words import battle_procedures, headlines_of, turn_of
from nap_cli.gamefile.led import standing_report, whole_game
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.places import map_if_any, map_report
from nap_cli.gamefile.status import status_of
from nap_cli.records.dump import Json
from nap_cli.rulings.redact import as_seen, entry_seen
from nap_cli.session.retrace import Retraced, retraced
from nap_cli.session.session import Session
from nap_cli.session.viewer import sheets_kept, viewer_in

_UNTOLD = ("snapshot", "undo", "redo", "abandoned")
_RULED = ("ruling", "play")  # in any other entry a piece is put right, and does not march


def story_of(session: Session, typed_side: str | None) -> Json:
    """Only what still stands is told, and only what the side may know."""
    now, side = session.game(), viewer_in(session, typed_side)
    told = chapters_of(session, typed_side)
    last = status_of(side_view.seen_game(now, side), now.rules)
    cited = [event["stand_ins"] for chapter in told for event in chapter["events"]]
    marks = {mark["path"]: mark["label"] for own in (*cited, last["stand_ins"]) for mark in own}
    if not told:
        told = [_Chapter(turn_of(now), side, (), {}).report() | _situation(now, side, "")]
    return {
        "title": now.header.title or "Untitled game",
        "side": None if (named := side_view.viewer_of(now, typed_side)) == UMPIRE else named,
        "chapters": told,
        "verdict": last.get("verdict"),
        "standing": last.get("standing", []),
        "stand_ins": list(dict.fromkeys(marks.values())),
    }


def chapters_of(
    session: Session, typed: str | None, among: Container[int] | None = None
) -> list[Json]:
    """A chapter for each turn, from the whole journal or from the entries with these numbers."""
    now, side = session.game(), viewer_in(session, typed)
    battles, chapters = battle_procedures(now), list[_Chapter]()
    headlines = headlines_of(now)
    for entry, seen, step in _steps(session, now, side, typed, among):
        turn = step.ruling.get("turn") or turn_of(step.before or now)
        if not chapters or chapters[-1].turn != turn:
            chapters.append(_Chapter(turn, side, battles, headlines))
        chapters[-1].add(entry, seen, step)
    return [chapter.report() for chapter in chapters]


def _steps(
    session: Session, now: Game, side: str, typed: str | None, among: Container[int] | None
) -> Iterator[tuple[Json, Json, Retraced]]:
    """Each ruling after its entry, and after what the side may read of it, which may be nothing."""
    undone = session.file.undone(session.file.entries())
    for entry, *texts in session.file.history():
        if entry["kind"] in _UNTOLD or entry["n"] in undone:
            continue
        if among is not None and entry["n"] not in among:
            continue
        before, after = (_loaded(text, now) for text in texts)
        [seen] = sheets_kept(session, [entry_seen(entry, side, before, after)], typed)
        secret = next((game for game in (after, before) if game and side_view.hides(game)), after)
        for number, step in enumerate(retraced(entry, before, after)):
            if "rulings" in seen and secret:
                yield seen, as_seen(step.ruling, side, secret, secret) or {}, step
            elif "rulings" in seen:
                yield seen, step.ruling, step
            else:  # it is one ruling, or only the heading of a game that did not load
                yield seen, {} if number else seen, step


def _loaded(text: str, like: Game) -> Game | None:
    """None where a hand edit left the game unreadable for a time."""
    with suppress(FileError):
        return like.with_text(text)
    return None


class _Chapter:
    """One turn, as a side or the umpire saw it."""

    def __init__(
        self, turn: str, side: str, battle_ids: Collection[str], headlines: Mapping[str, Headline]
    ) -> None:
        self.turn, self.side, self.battle_ids, self.headlines = turn, side, battle_ids, headlines
        self.events: list[Json] = []
        self.marches: dict[tuple[str, str, str, bool], list[str]] = defaultdict(list)
        self.battles = Counter[str]()
        self.losses: dict[str, Counter[str]] = defaultdict(Counter)
        self.battlefield: str | None = None  # the latest
        self.mapped: tuple[Game | None, GameMap | None] = None, None  # the last map worked out
        self.end: Retraced | None = None

    def add(self, entry: Json, seen: Json, step: Retraced) -> None:
        event = seen and _event(entry, seen, self.battle_ids, self.headlines)
        self.events += [event] if event else []
        if entry["kind"] in _RULED and step.ruling.get("saved", True):
            self._follow_on_map(step, seen, ends_battle=bool(event and event["battle"]))
        if step.after or entry["kind"] == "play":
            self.end = step

    def _follow_on_map(self, step: Retraced, seen: Json, *, ends_battle: bool) -> None:
        is_fight, outcome = seen.get("procedure") in self.battle_ids, seen.get("outcome") or {}
        goal = None if is_fight else outcome.get("to")
        if not (is_fight or goal or _moves_a_piece(step.ruling)):
            return
        before = self.mapped[1] if step.before is self.mapped[0] else self._map(step.before)
        after = self._map(step.after)
        self.mapped = step.after, after
        if not (before and after):
            return
        if is_fight:
            self.battlefield = movements.battlefield(step.ruling.get("names", {}), before)
        if ends_battle and self.battlefield:
            self.battles[self.battlefield] += 1
        route = outcome.get("route") or seen.get("names", {}).get("via")
        legs = list(
            movements.marches(before, after, goal, route if isinstance(route, list) else ())
        )
        # A retreat is a move away from the battle that nobody ordered.
        is_forced = is_fight or step.ruling.get("order", "") is None
        retreat = is_forced and any(leg.start == self.battlefield for leg in legs)
        # A side's map does not show the enemy's strength, so it would tell half of the losses.
        if self.battlefield and (is_fight or retreat) and self.side == UMPIRE:
            self.losses[self.battlefield] += movements.losses(before, after)
        for side, start, end, piece in legs:
            self.marches[side, start, end, retreat and end != self.battlefield].append(piece)

    def _map(self, game: Game | None) -> GameMap | None:
        return game and map_if_any(side_view.projected(game, self.side, tracked=True))

    def report(self) -> Json:
        game = self.end and self.end.after
        situation = _situation(game, self.side, self.turn) if game else {"map": None, "scores": {}}
        return {
            "turn": self.turn,
            "events": self.events,
            "map": situation["map"],
            "scores": situation["scores"] if self.end and self.end.has_score else {},
            "marches": [
                {"side": side, "start": start, "end": end, "retreat": retreat, "pieces": pieces}
                for (side, start, end, retreat), pieces in self.marches.items()
            ],
            "battles": dict(self.battles),
            "losses": {
                at: dict(lost) for at, lost in self.losses.items() if self.battles[at] and lost
            },
        }


def _moves_a_piece(ruling: Json) -> bool:
    """A piece's place is its field `at`. Most rulings change none, and need no map."""
    return any(change["path"].endswith(".at") for change in ruling.get("changes", ()))


def _event(
    entry: Json, ruling: Json, battles: Collection[str], headlines: Mapping[str, Headline]
) -> Json:
    steps = [step for step in ruling.get("steps", []) if "detail" not in step]
    said = [step["label"] for step in steps if step["kind"] == "note"]
    tables = [step["table"] for step in steps if step["kind"] == "table"]
    outcome = ruling.get("outcome") or {}
    is_battle = ruling.get("procedure") in battles and not ruling.get("waits")
    title = ruling.get("title") or entry["summary"]
    told = headlines.get(ruling.get("procedure", ""))
    is_news = told and not ruling.get("waits") and (not told.when or outcome.get(told.when))
    return {
        "entry": entry["n"],
        "kind": entry["kind"],
        "procedure": ruling.get("procedure"),
        "given_by": ruling.get("given_by"),
        "order": ruling.get("order"),
        "said": said,
        "waits": bool(ruling.get("waits")),
        "title": title,
        "headline": " ".join([f"{title}.", *said[told.notes]]) if told and is_news else None,
        "result": said[-1] if said else "",
        "battle": is_battle and outcome.get("finished", True) and not outcome.get("waiting_for"),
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
