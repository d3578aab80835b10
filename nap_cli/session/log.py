"""The journal as reports: the log, and one past ruling."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.errors import FileError
from nap_cli.gamefile import side_view
from nap_cli.gamefile.in_force import is_clubs
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import Origin, read_house_rules
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.rulings.redact import entry_seen
from nap_cli.rulings.report import with_why
from nap_cli.session.session import Session
from nap_cli.text.english import listed

_BOOKKEEPING = (
    "splices",
    "encodings",
    "hash_before",
    "hash_after",
    "key",
    "chance",
    "fallen",
    "progress_by_turn",
)
_MOST_UNSEEN = 60  # the journal entries that a side is told of on sitting down


def log(session: Session, last: int | None = None, side: str | None = None) -> Iterator[Json]:
    """The entries, oldest first, read as they are wanted."""
    session.file.read()  # a missing game is an error, not an empty log
    undone = session.file.undone(session.file.entries(last))
    entries = (entry for entry in session.file.entries(last) if entry["n"])
    seen = entries_seen(session, entries, viewer_in(session, side))
    return (_shown(entry) | {"undone": entry["n"] in undone} for entry in seen)


def past_entry(session: Session, number: int, why: bool = False, side: str | None = None) -> Json:
    [entry] = entries_seen(session, [session.file.entry(number)], viewer_in(session, side))
    later = (other for other in session.file.entries() if other["n"] >= number)
    shown = _shown(entry) | {"undone": number in session.file.undone(later)}
    if why and "procedure" in entry:
        shown = with_why(shown, entry.get("not_applied", []), _rules_of(entry, session))
    if why and "rulings" in entry:
        shown["rulings"] = [with_why(one, one.get("not_applied", [])) for one in entry["rulings"]]
    return shown


def _rules_of(entry: Json, session: Session) -> Rulebook:
    """For the text of a club's procedures: as the entry kept it, or else as the game has it."""
    kept = entry.get("from_files", {}) | entry.get("request", {}).get("house_rules", {})
    rules = PRINTED
    with suppress(FileError):
        rules = session.game().rules if is_clubs(entry["procedure"]) else rules
    return rules.overlaid(read_house_rules(kept, Origin(f"#{entry['n']}"))[0])


def since(session: Session, side: str, seen: int | None, viewer: str | None) -> list[Json]:
    """The entries after number `seen`, or else after the side's last order, as `viewer` sees."""
    count = len(_unseen(session, side, seen))
    return list(log(session, count, viewer)) if count else []


def notices(session: Session, side: str | None) -> list[str]:
    """What every seat must be told, of all that has happened since the side's last order."""
    if session.path is None or side is None:
        return []
    return [notice for entry in _unseen(session, side, None) for notice in notices_of(entry)]


def notices_of(entry: Json) -> list[str]:
    """What every seat is told of this entry: a change of seats, or an undo of something seen."""
    if entry["kind"] == "seats" and not entry["began"]:
        return [f"{entry['summary']}."]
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
    named = None if (viewer := side_view.viewer_of(session.game(), side)) == UMPIRE else viewer
    return {"title": game.header.title, "side": named, "entries": entries, "status": status}


def _shown(entry: Json) -> Json:
    return {
        k: v
        for k, v in entry.items()
        if k not in _BOOKKEEPING and k not in ("not_applied", "from_files")
    }


def viewer_in(session: Session, typed: str | None) -> str:
    """Whom a command speaks to, or `UMPIRE` if the game keeps nothing from anyone."""
    game = session.game() if typed else loaded(session, session.text()[0])
    viewer = side_view.viewer_of(game, typed) if game else UMPIRE
    return viewer if game and viewer != UMPIRE and side_view.hides(game) else UMPIRE


def entries_seen(session: Session, entries: Iterable[Json], side: str) -> Iterator[Json]:
    """These entries, which come oldest first, as a viewer may read them."""
    if side == UMPIRE:
        yield from entries
        return
    history, summaries = session.file.history(), dict[int, str]()
    number, texts = -1, ["", ""]
    for entry in entries:
        while number < entry["n"] and (known := next(history, None)):
            number, texts = known[0]["n"], [*known[1:]]
        games = (loaded(session, text * (number == entry["n"])) for text in texts)
        shown = entry_seen(entry, side, *games)
        if entry["kind"] in ("undo", "redo"):
            target = entry["target"]
            shown["summary"] += f": {summaries.get(target) or _summary_of(session, target, side)}"
        summaries[entry["n"]] = shown["summary"]
        yield shown


def _summary_of(session: Session, number: int, side: str) -> str:
    try:
        target = session.file.entry(number)
    except FileError:
        return "a damaged entry"
    return str(next(entries_seen(session, [target], side))["summary"])


def loaded(session: Session, text: str) -> Game | None:
    """The game with this text, or None if it has a fault."""
    with suppress(FileError):
        return session.load(text)
    return None
