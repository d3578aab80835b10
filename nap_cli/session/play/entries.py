"""The journal's entries for a command of a led game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from nap_cli.agents.seats import HUMAN
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import PUBLIC, Play
from nap_cli.engine.play.seating import NOBODY, human_seats, seats_of
from nap_cli.gamefile.led import result_report
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import seen_in_words
from nap_cli.records.dump import Json, saved
from nap_cli.rulings.report import Ruling
from nap_cli.rulings.request import Request
from nap_cli.rulings.run import as_journalled
from nap_cli.session.play.sheets import sheets_journalled
from nap_cli.session.play.turn import SHEET, LedCommand
from nap_cli.text.english import counted


def games_around(ruling: Ruling, turn: LedCommand, game: Game) -> Iterator[Game]:
    for state in ruling.before, ruling.after:
        yield game._replace(states={**game.states, turn.runner.base: state})


def seats_entry(before: Position, after: Position, *, began: bool) -> Json:
    was, now = ({key: one.player for key, one in seats_of(at).items()} for at in (before, after))
    changed = {key: now.get(key, NOBODY) for key in was | now if was.get(key) != now.get(key)}
    told = [_played_by(after.side_name(seat), player) for seat, player in changed.items()]
    summary = "; ".join(["Play begins", *told] if began else told)
    return {"kind": "seats", "summary": summary, "began": began, "seats": changed}


def _played_by(name: str, player: str) -> str:
    if player == NOBODY:
        return f"{name} gives up its seat"
    if player == HUMAN:
        return f"{name} is played by a human"
    return f"{name} is played by the machine ({player})"


def orders_entry(request: Request, turn: LedCommand, game: Game) -> Json:
    position, began = turn.position, not game.is_led(turn.runner.base)
    rulings: list[Mapping[str, Any]] = [
        {**one.report, **_told_each_viewer(one, turn, game)} for one in turn.runner.rulings
    ]
    of_sheets = sheets_journalled(turn, game.states[turn.runner.base], request.sheet is not None)
    if not human_seats(position):  # a whole game's detail would fill the disk
        rulings = [{**r, "steps": [s for s in r["steps"] if "detail" not in s]} for r in rulings]
    return {
        "kind": "play",
        "summary": _summary(turn, began, of_sheets.get("sheets_told")),
        **of_sheets,
        "began": began,
        "request": as_journalled(request, {}),
        "orders": turn.orders,
        "fallen": list(turn.dice.lines()),
        "rulings": rulings,
        "progress_by_turn": progress_by_turn(turn.runner.rulings),
        "reveals": _revealed(turn.runner.rulings, position.play),
        "result": result_report(position)["result"] if position.result else None,
    }


def progress_by_turn(rulings: Sequence[Ruling]) -> Json:
    """The `play` section as each turn but the last ended, which has the story's running score."""
    ends = {one.report["turn"]: one.after.play for one in rulings}
    return {turn: saved(evolve(ends[turn], sheets={})) for turn in list(ends)[:-1]}


def _told_each_viewer(ruling: Ruling, turn: LedCommand, game: Game) -> Json:
    """The changes as each viewer saw them, which the journal could not work out afterwards."""
    play = turn.position.play
    if not (play.hides(ruling.before) or play.hides(ruling.after)):
        return {}
    before, after = games_around(ruling, turn, game)
    viewers = dict.fromkeys([*(seat.side for seat in seats_of(turn.position).values()), PUBLIC])
    told = partial(seen_in_words, before, after, procedure=ruling.report["procedure"])
    return {"in_words_for": {one: told(one) for one in viewers}}


def _revealed(rulings: Sequence[Ruling], play: Play[Any]) -> list[str]:
    """What an undo of these rulings could not make the players forget."""
    seen = {
        "a roll": any(one.report["dice"] for one in rulings),
        "a draw": any(one.report["cards"] for one in rulings),
        "an order from a sheet": any(one.report["seat"] == SHEET for one in rulings),
        "a sighting": any(play.sighted(one.before, one.after) for one in rulings),
    }
    return [what for what in seen if seen[what]]


def _summary(turn: LedCommand, began: bool, of_sheet: str | None) -> str:
    parts = ["Play begins"] if began else []
    parts += [of_sheet] if of_sheet else []
    if turn.orders:
        first = turn.orders[0]
        words = first["path"] if "path" in first else [first["procedure"], *first["names"]]
        parts.append(f"{turn.position.side_name(first['side'])}: {' '.join(words) or 'back'}")
    if more := len(turn.orders[1:]):
        parts.append(counted(more, "more order"))
    if turn.position.result:
        parts.append("the game ends")
    return "; ".join(parts) or "Play goes on"
