"""The journal as reports: the log, and one past ruling."""

from collections.abc import Collection

from nap_cli.errors import FileError
from nap_cli.gamefile import side_view
from nap_cli.gamefile.load import Game, load
from nap_cli.records.dump import Json
from nap_cli.rulings.run import why
from nap_cli.session.session import Session
from nap_cli.text.english import listed

_BOOKKEEPING = ("splices", "encodings", "hash_before", "hash_after", "key", "chance", "fallen")
_MOST_UNSEEN = 60  # the journal entries that a side is told of on sitting down


def log(session: Session, last: int | None = None, side: str | None = None) -> list[Json]:
    session.file.read()  # a missing game is an error, not an empty log
    entries = [entry for entry in session.file.entries(last) if entry["n"]]
    undone = session.file.undone(entries)
    seen = entries_seen(session, entries, kept_from(session, side))
    return [_shown(entry) | {"undone": entry["n"] in undone} for entry in seen]


def past_entry(
    session: Session, number: int, with_why: bool = False, side: str | None = None
) -> Json:
    [entry] = entries_seen(session, [session.file.entry(number)], kept_from(session, side))
    later = (other for other in session.file.entries() if other["n"] >= number)
    shown = _shown(entry) | {"undone": number in session.file.undone(later)}
    if with_why and "procedure" in entry:
        shown |= why(entry, entry.get("not_applied", []))
    if with_why and "rulings" in entry:
        shown["rulings"] = [one | why(one, one.get("not_applied", [])) for one in entry["rulings"]]
    return shown


def since(session: Session, side: str, seen: int | None, viewer: str | None) -> list[Json]:
    """The entries after number `seen`, or else after the side's last order, as `viewer` sees."""
    count = len(_unseen(session, side, seen))
    return log(session, count, viewer) if count else []


def undo_notices(session: Session, side: str | None) -> list[str]:
    """A sentence for each undo since the side's last order that took back something seen."""
    if session.path is None or side is None:
        return []
    return [notice for entry in _unseen(session, side, None) for notice in notices_of(entry)]


def notices_of(entry: Json) -> list[str]:
    """What both sides must be told of this entry, if it is an undo."""
    if entry["kind"] != "undo" or not entry.get("reveals"):
        return []
    return [f"The undo of #{entry['target']} took back {listed(entry['reveals'])}."]


def _unseen(session: Session, side: str, seen: int | None) -> list[Json]:
    entries = [entry for entry in session.file.entries(_MOST_UNSEEN) if entry["n"]]
    undone = session.file.undone(entries)
    if seen is None:
        own = (e["n"] for e in entries if e["n"] not in undone and _has_order_of(e, side))
        seen = max(own, default=0)
    return [entry for entry in entries if entry["n"] > seen]


def _has_order_of(entry: Json, side: str) -> bool:
    return any(order["side"] == side for order in entry.get("orders", ()))


def evening(session: Session, number: int | None, last: int | None, side: str | None) -> Json:
    """What an after-action report tells: the entries, and where they left the game."""
    from nap_cli.gamefile.status import status_of

    entries = (
        log(session, last, side) if number is None else [past_entry(session, number, side=side)]
    )
    try:
        game = side_view.seen_game(session.game(), side)
        status = status_of(game, game.rules)
    except FileError:  # the journal is still worth reading
        return {"title": None, "side": None, "entries": entries, "status": None}
    named = side_view.side_named(game, side) if side else None
    return {"title": game.header.title, "side": named, "entries": entries, "status": status}


def _shown(entry: Json) -> Json:
    return {k: v for k, v in entry.items() if k not in _BOOKKEEPING and k != "not_applied"}


def kept_from(session: Session, typed: str | None) -> str | None:
    """The side, if the game keeps anything from it."""
    if typed is None:
        return None
    game = session.game()
    side = side_view.side_named(game, typed)
    return side if side_view.hides(game) else None


def entries_seen(session: Session, entries: list[Json], side: str | None) -> list[Json]:
    if side is None:
        return entries
    texts = _texts(session, {entry["n"] for entry in entries})
    seen: dict[int, Json] = {}
    for entry in entries:
        before, after = (
            loaded_under_fog(session, text) for text in texts.get(entry["n"], ("", ""))
        )
        shown = seen[entry["n"]] = entry_seen(entry, side, before, after)
        if entry["kind"] in ("undo", "redo"):
            target = seen.get(entry["target"]) or _seen_target(session, entry["target"], side)
            shown["summary"] += f": {target['summary']}"
    return list(seen.values())


def entry_seen(entry: Json, side: str, before: Game | None, after: Game | None) -> Json:
    """One entry as a side may read it, given the games before and after it."""
    from nap_cli.rulings.redact import redacted_entry
    from nap_cli.session.play.secrets import seen_entry

    before, after = (game if game and side_view.hides(game) else None for game in (before, after))
    return (seen_entry if entry["kind"] == "play" else redacted_entry)(entry, side, before, after)


def _seen_target(session: Session, number: int, side: str) -> Json:
    try:
        target = session.file.entry(number)
    except FileError:
        return {"summary": "a damaged entry"}
    return entries_seen(session, [target], side)[0]


def _texts(session: Session, numbers: Collection[int]) -> dict[int, tuple[str, str]]:
    return {
        e["n"]: (before, after) for e, before, after in session.file.history() if e["n"] in numbers
    }


def loaded_under_fog(session: Session, text: str) -> Game | None:
    """None for a game that has no view: a faulty one, or one that hid nothing at the time."""
    try:
        game = load(text, str(session.path))
    except FileError:
        return None
    return game if side_view.hides(game) else None
