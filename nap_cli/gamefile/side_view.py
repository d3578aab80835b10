"""Whom a command speaks to, and what that viewer may know of a game."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from nap_cli.engine.play.progress import sheets_of
from nap_cli.engine.play.protocol import PUBLIC, UMPIRE, Play
from nap_cli.errors import FileError, NapError, Refusal, UsageError
from nap_cli.gamefile.change_words import changes_in_words
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.phrases import Cause
from nap_cli.games import manifest
from nap_cli.records.dump import Json, saved
from nap_cli.records.load import is_players_own
from nap_cli.text.english import titled
from nap_cli.text.matching import find, slug


def fogs_of(game: Game) -> dict[str, Play[Any]]:
    """What keeps the secrets of each of the game's states, by the ruleset that owns it."""
    from nap_cli.gamefile.led import open_battle

    fogs = {base: play.value for base in game.states if (play := manifest(base).play)}
    return fogs | dict(filter(None, [open_battle(game)]))


def sides_of(game: Game) -> list[str]:
    plays = [(base, play.value) for base in game.states if (play := manifest(base).play)]
    sides = (play.sides(game.states[base]) for base, play in [*plays, *fogs_of(game).items()])
    return list(dict.fromkeys(side for some in sides for side in some))


def nations_of(game: Game) -> dict[str, str]:
    """Each nation that `--as` may name, and whom it then speaks as: its seat, if it has one."""
    viewers = {}
    for base, state in game.states.items():
        if play := manifest(base).play:
            seats = state.play.seats if state.play else {}
            for nation, side in play.value.nations(state).items():
                viewers[nation] = nation if nation in seats else PUBLIC if side == nation else side
    return viewers


def side_for(game: Game, viewer: str) -> str:
    """The side whose secrets a viewer shares."""
    sides = (fog.side_of_seat(game.states[base], viewer) for base, fog in fogs_of(game).items())
    return next((side for side in sides if side != viewer), viewer)


def hides(game: Game) -> bool:
    return any(fog.hides(game.states[base]) for base, fog in fogs_of(game).items())


def holds_sheets(game: Game) -> bool:
    """A sheet is a secret of its seat, but hides nothing else: `hides` is about the board."""
    return any(map(sheets_of, game.states.values()))


def have_views(*games: Game) -> bool:
    """Whether views of these earlier games are safe, now that the game hides something."""
    return all(
        hides(game) or not any(f.hides_past for f in fogs_of(game).values()) for game in games
    )


def owner_of(game: Game) -> str | None:
    """Whose view the file is, if it is not the game itself."""
    owners = (getattr(state, "view_of", None) for state in game.states.values())
    return next(filter(None, owners), None)


def viewer_of(game: Game, typed: str | None, *, deciding: bool = False) -> str:
    """The seat that a command speaks to, or `UMPIRE`, or `PUBLIC`.

    With no `--as`, a led game that hides something goes by its seats. A command that is about
    the next decision says so with `deciding`.
    """
    owner = owner_of(game)
    if typed is None:
        has_secrets = any(map(game.is_led, game.states)) and (holds_sheets(game) or hides(game))
        return viewer_by_seats(game, deciding=deciding) if has_secrets and not owner else UMPIRE
    if slug(typed) == UMPIRE:
        return UMPIRE
    sides = {side: side for side in sides_of(game)}
    if not sides:
        raise UsageError("This game has no secrets, so --as has no meaning in it.")
    viewers = sides | (nations := nations_of(game))
    among = "this game's sides and major nations" if nations else "this game's sides"
    names = {key: key for key in viewers}
    viewer = PUBLIC if slug(typed) == PUBLIC else viewers[find(typed, names, among)]
    if owner not in (None, viewer):
        raise Refusal(f"This file is {titled(str(owner))}'s view, not {titled(viewer)}'s.")
    return viewer


def viewer_by_seats(game: Game, *, deciding: bool = False) -> str:
    """Whom a command with no `--as` speaks to in a led game, where there is a secret to keep."""
    from nap_cli.engine.play.seating import default_viewer
    from nap_cli.gamefile.led import position_of

    return default_viewer(position_of(game, whole=True), deciding=deciding)


def projected(game: Game, viewer: str, tracked: bool = False) -> Game:
    """The viewer's states, but still with the master's text and the players' notes."""
    if viewer == UMPIRE:
        return game
    seen = {
        base: fog.seen_by(game.states[base], viewer, tracked=tracked)
        for base, fog in fogs_of(game).items()
    }
    return game._replace(states={**game.states, **seen})


def view_data(game: Game, side: str) -> Json:
    """Built afresh from the typed view, so no comment, spelling or layout carries over."""
    return _data_seen_by(game, viewer_of(game, side))


def _data_seen_by(game: Game, viewer: str) -> Json:
    data = {"format": game.header.format} | saved(game.header)
    for state in projected(game, viewer).states.values():
        data |= saved(state)
    return dict(_without_notes(data))


def seen_game(game: Game, typed: str | None) -> Game:
    """The game as if it had been read from the view of whoever the command speaks to."""
    return Viewpoint(game, viewer_of(game, typed)).seen


class Viewpoint:
    """A viewer and the game as he knows it, which is costly, so a command hands this down."""

    def __init__(self, game: Game, viewer: str) -> None:
        self.game, self.viewer = game, viewer

    @cached_property
    def seen(self) -> Game:
        game = self.game
        if self.viewer == UMPIRE or not (hides(game) or holds_sheets(game)):
            return game
        from nap_cli.documents.emit import dump

        return game.with_text(dump(_data_seen_by(game, self.viewer)))


def seen_changes(before: Game, after: Game, side: str) -> list[Json]:
    old, new = (projected(game, side, tracked=True) for game in (before, after))
    changes = (
        _without_notes(change)
        for change in old.changes_to(new)
        if not any(map(is_players_own, change["path"].split(".")))
    )
    return [change for change in changes if change["from"] != change["to"]]


def seen_in_words(
    before: Game, after: Game, side: str, *, cause: Cause = "rule", procedure: str = ""
) -> list[str]:
    old, new = (projected(game, side, tracked=True) for game in (before, after))
    return changes_in_words(old, new, cause=cause, procedure=procedure)


def _without_notes(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {k: _without_notes(v) for k, v in data.items() if not is_players_own(str(k))}
    return [_without_notes(item) for item in data] if isinstance(data, list) else data


def discreet(error: NapError, typed: object) -> NapError:
    """The error as whoever `--as` names may hear it: a fault is quoted with what stands there."""
    if isinstance(error, FileError) and error.quotes and typed and slug(str(typed)) != UMPIRE:
        return FileError(
            f"{error.quotes} has a fault, which may touch a secret. Whoever keeps it can find "
            "the fault with nap check."
        )
    return error
