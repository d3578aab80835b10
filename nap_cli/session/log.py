"""The journal as reports: the log, and one past ruling."""

from collections.abc import Callable, Container, Iterable, Iterator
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
from nap_cli.session.viewer import last_sound_game, loaded, sheets_kept, viewer_across, viewer_in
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
    seen = sheets_kept(session, _as_read(session, entries, undone, side), side)
    return (_shown(entry) | {"undone": entry["n"] in undone} for entry in seen)


def past_entry(session: Session, number: int, why: bool = False, side: str | None = None) -> Json:
    undone = session.file.undone(other for other in session.file.entries() if other["n"] >= number)
    seen = _as_read(session, [session.file.entry(number)], undone, side)
    [entry] = sheets_kept(session, seen, side)
    shown = _shown(entry) | {"undone": number in undone}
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
        own = (e["n"] for e in entries if e["n"] not in undone and has_order_of(e, side))
        seen = max(own, default=0)
    return [entry for entry in entries if entry["n"] > seen]


def has_order_of(entry: Json, seat: str) -> bool:
    """Whether the seat's player gave a sheet or an order in it, and not just his earlier sheet."""
    given = (one for one in entry.get("orders", ()) if one.get("seat") != "sheet")
    return entry.get("written_by") == seat or any(one["side"] == seat for one in given)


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


def _as_read(
    session: Session, entries: Iterable[Json], undone: Container[int], typed: str | None
) -> Iterator[Json]:
    """These entries, which come oldest first, as whoever the command speaks to may read them."""
    if (viewer := viewer_in(session, typed)) != UMPIRE:
        return entries_seen(session, entries, viewer)
    if _may_hide_again(last_sound_game(session), typed):
        return _without_undone_secrets(session, entries, undone, typed)
    return iter(entries)


def _may_hide_again(game: Game | None, typed: str | None) -> bool:
    if game is None or not side_view.fogs_of(game):
        return False
    plays = [state.play for base, state in game.states.items() if game.is_led(base)]
    return typed is not None or any(play.result is None for play in plays)


def _without_undone_secrets(
    session: Session, entries: Iterable[Json], undone: Container[int], typed: str | None
) -> Iterator[Json]:
    """A secret that was taken back was never revealed, and the same dice will bring it again."""
    games_around = _games_around(session)
    for entry in entries:
        if entry["n"] in undone or entry["kind"] in ("undo", "redo"):
            games = games_around(entry["n"])
            if (viewer := viewer_across(typed, *games)) != UMPIRE:
                yield _seen(session, entry, viewer, games, {})
                continue
        yield entry


def entries_seen(session: Session, entries: Iterable[Json], side: str) -> Iterator[Json]:
    """These entries, which come oldest first, as a viewer may read them."""
    if side == UMPIRE:
        yield from entries
        return
    games_around, summaries = _games_around(session), dict[int, str]()
    for entry in entries:
        shown = _seen(session, entry, side, games_around(entry["n"]), summaries)
        summaries[entry["n"]] = shown["summary"]
        yield shown


def _games_around(session: Session) -> Callable[[int], list[Game | None]]:
    """Gives the game before and after an entry. Ask for the oldest first."""
    history, number, texts = session.file.history(), -1, ["", ""]

    def games_around(wanted: int) -> list[Game | None]:
        nonlocal number, texts
        while number < wanted and (known := next(history, None)):
            number, texts = known[0]["n"], [*known[1:]]
        return [loaded(session, text) if number == wanted else None for text in texts]

    return games_around


def _seen(
    session: Session, entry: Json, side: str, games: list[Game | None], summaries: dict[int, str]
) -> Json:
    shown = entry_seen(entry, side, *games)
    # An undo's own summary quotes its target, and is kept only where nothing was hidden.
    if entry["kind"] in ("undo", "redo") and shown["summary"] != entry["summary"]:
        target = entry["target"]
        shown["summary"] += f": {summaries.get(target) or _summary_of(session, target, side)}"
    return shown


def _summary_of(session: Session, number: int, side: str) -> str:
    try:
        target = session.file.entry(number)
    except FileError:
        return "a damaged entry"
    return str(next(entries_seen(session, [target], side))["summary"])
