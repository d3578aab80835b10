"""The journal as reports: the log, and one past ruling."""

from collections.abc import Iterable, Iterator

from nap_cli.errors import FileError
from nap_cli.gamefile import side_view
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulings.run import why
from nap_cli.session.session import Session
from nap_cli.text.english import listed

_BOOKKEEPING = ("splices", "encodings", "hash_before", "hash_after", "key", "chance", "fallen")
_MOST_UNSEEN = 60  # the journal entries that a side is told of on sitting down


def log(session: Session, last: int | None = None, side: str | None = None) -> Iterator[Json]:
    """The entries, oldest first, read as they are wanted."""
    session.file.read()  # a missing game is an error, not an empty log
    undone = session.file.undone(session.file.entries(last))
    entries = (entry for entry in session.file.entries(last) if entry["n"])
    seen = entries_seen(session, entries, kept_from(session, side))
    return (_shown(entry) | {"undone": entry["n"] in undone} for entry in seen)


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
    return list(log(session, count, viewer)) if count else []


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
        list(log(session, last, side))
        if number is None
        else [past_entry(session, number, side=side)]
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


def entries_seen(session: Session, entries: Iterable[Json], side: str | None) -> Iterator[Json]:
    """These entries, which come oldest first, as a side may read them."""
    if side is None:
        yield from entries
        return
    history, summaries = session.file.history(), dict[int, str]()
    number, texts = -1, ["", ""]
    for entry in entries:
        while number < entry["n"] and (known := next(history, None)):
            number, texts = known[0]["n"], [*known[1:]]
        games = (loaded_under_fog(session, text * (number == entry["n"])) for text in texts)
        shown = entry_seen(entry, side, *games)
        if entry["kind"] in ("undo", "redo"):
            target = entry["target"]
            shown["summary"] += f": {summaries.get(target) or _summary_of(session, target, side)}"
        summaries[entry["n"]] = shown["summary"]
        yield shown


def entry_seen(entry: Json, side: str, before: Game | None, after: Game | None) -> Json:
    """One entry as a side may read it, given the games before and after it."""
    from nap_cli.rulings.redact import redacted_entry
    from nap_cli.session.play.secrets import seen_entry

    before, after = (game if game and side_view.hides(game) else None for game in (before, after))
    return (seen_entry if entry["kind"] == "play" else redacted_entry)(entry, side, before, after)


def _summary_of(session: Session, number: int, side: str) -> str:
    try:
        target = session.file.entry(number)
    except FileError:
        return "a damaged entry"
    return str(next(entries_seen(session, [target], side))["summary"])


def loaded_under_fog(session: Session, text: str) -> Game | None:
    """None for a game that has no view: a faulty one, or one that hid nothing at the time."""
    try:
        game = session.load(text)
    except FileError:
        return None
    return game if side_view.hides(game) else None
