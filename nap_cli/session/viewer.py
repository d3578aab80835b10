"""Whom a command speaks to when it reads the journal, or when the game has a fault."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, partial

from nap_cli.engine.play.protocol import PUBLIC, UMPIRE
from nap_cli.errors import FileError, NapError
from nap_cli.gamefile import side_view
from nap_cli.gamefile.led import whole_game
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulings.redact import touches_sheets, without_others_sheets
from nap_cli.session.session import Session


def loaded(session: Session, text: str) -> Game | None:
    """The game with this text, or None if it has a fault."""
    with suppress(FileError):
        return session.load(text)
    return None


def last_sound_game(session: Session) -> Game | None:
    """The game, or if a hand edit has broken it, the latest that the journal has."""
    if (game := loaded(session, session.text()[0])) or session.path is None:
        return game
    texts = dict.fromkeys(reversed([after for _, _, after in session.file.history()]))
    return next(filter(None, (loaded(session, text) for text in texts)), None)


def viewer_in(session: Session, typed: str | None) -> str:
    """Whom a command speaks to, or `UMPIRE` if the game keeps nothing from anyone."""
    return viewer_across(typed, last_sound_game(session) or (session.game() if typed else None))


def viewer_across(typed: str | None, *games: Game | None) -> str:
    """Whom a command speaks to in the first of these games that keeps something from him."""
    for game in filter(None, games):
        if (viewer := side_view.viewer_of(game, typed)) != UMPIRE and side_view.hides(game):
            return viewer
    return UMPIRE


def as_heard(error: NapError, session: Session, typed: object) -> NapError:
    """The error as whoever the command speaks to may hear it, with or without `--as`."""
    if not typed and isinstance(error, FileError) and error.quotes:
        with suppress(NapError):
            game = last_sound_game(session)
            typed = game and side_view.viewer_of(game, None)
    return side_view.discreet(error, typed)


def sheets_reader(session: Session, typed: str | None) -> str:
    """Whose sheets a command may show. The journal keeps those that the game no longer holds."""
    if typed:
        return side_view.viewer_of(session.game(), typed)
    game = loaded(session, session.text()[0])
    if game is None or not any(map(game.is_led, game.states)) or not whole_game(game):
        return PUBLIC
    return side_view.viewer_by_seats(game)


def sheets_kept(session: Session, entries: Iterable[Json], typed: str | None) -> Iterator[Json]:
    """These entries, each without the sheets that are another seat's."""
    reader = cache(partial(sheets_reader, session, typed))
    for entry in entries:
        yield without_others_sheets(entry, reader()) if touches_sheets(entry) else entry
