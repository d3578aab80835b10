"""The game's past texts, rebuilt from snapshots and splices and checked against their hashes."""

from collections.abc import Iterable, Iterator

from nap_cli.documents.read.text import UTF_8, Encoding, encode
from nap_cli.errors import FileError
from nap_cli.store import splices
from nap_cli.store.entries import Entry, unpack
from nap_cli.store.journal import Journal
from nap_cli.store.saved import Saved, digest_of

SNAPSHOT_EVERY = 100

_DAMAGE = (ValueError, LookupError, OverflowError, FileError)


def last_known(journal: Journal) -> Saved | None:
    """The game as the last entry left it, or None if damage hides that."""
    recent = []
    for entry in journal.backwards():
        recent.append(entry)
        if "snapshot" in entry or len(recent) > 2 * SNAPSHOT_EVERY:
            break
    game = None
    for entry in reversed(recent):
        game = _after(entry, game)
    return game


def texts(journal: Journal) -> Iterator[tuple[Entry, str, str]]:
    """Each entry with the text before and after it, but for those that damage hides."""
    game = None
    for entry in journal.forwards():
        game = _after(entry, game)
        if game and (earlier := before(entry, game)):
            yield entry, earlier.text, game.text


def before(entry: Entry, game: Saved) -> Saved | None:
    """The game with the entry taken back, or None if the entry did not make this game."""
    if entry["hash_after"] != game.digest:
        return None
    if entry["hash_before"] == game.digest:
        return game
    try:
        text = splices.apply(game.text, splices.inverse(entry["splices"]))
        return _checked(text, encodings(entry)[0], entry["hash_before"])
    except _DAMAGE:
        return None


def undone(entries: Iterable[Entry]) -> set[int]:
    """The numbers that stand undone after these entries, which are given oldest first."""
    numbers = set()
    for entry in entries:
        if entry["kind"] == "undo":
            numbers.add(entry["target"])
        elif entry["kind"] == "redo":
            numbers.discard(entry["target"])
    return numbers


def _after(entry: Entry, game: Saved | None) -> Saved | None:
    if game and game.digest == entry["hash_after"]:
        return game
    try:
        if "snapshot" in entry:
            text = unpack(entry["snapshot"])
        elif game:
            text = splices.apply(game.text, entry["splices"])
        else:
            return None
        return _checked(text, encodings(entry)[1], entry["hash_after"])
    except _DAMAGE:
        return None


def encodings(entry: Entry) -> list[Encoding]:
    """How the game was saved before the entry, and after it."""
    return [Encoding(*pair) for pair in entry.get("encodings") or (UTF_8, UTF_8)]


def _checked(text: str, encoding: Encoding, digest: str) -> Saved | None:
    return Saved(text, encoding, digest) if digest_of(encode(text, encoding)) == digest else None
