"""What a side may be told of a led game's rulings."""

from collections.abc import Iterator, Sequence
from typing import Any

from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Play
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import hides, seen_changes, seen_in_words, sides_of
from nap_cli.records.dump import Json
from nap_cli.rulings.redact import redacted, redacted_entry
from nap_cli.session.play.rulings import Ruled, is_bookkeeping
from nap_cli.text.english import counted

_OPEN = ("given_by", "seat", "waits", "turn")
_PRIVATE_LISTS = ("steps", "dice", "cards", "choices", "not_applied")


def seen_ruling(
    ruled: Ruled, side: str | None, position: Position, game: Game, base: str
) -> Json | None:
    """The ruling as a side may read it, or None if all of it is another's secret."""
    play = position.play
    if side is None or not (play.hides(ruled.before) or play.hides(ruled.after)):
        return ruled.report
    if hides(game):
        return _redacted(ruled.report, side, *_games(ruled, game, base))
    return _without_others_steps(ruled, side, play)


def seen_entry(entry: Json, side: str, before: Game | None, after: Game | None) -> Json:
    """A journal entry of `nap play` as a side may read it. With no games, only its heading."""
    shown = redacted_entry(entry, side, None, None)
    if before is None or after is None:
        return shown
    rulings = [_redacted(ruling, side, after, after) for ruling in entry["rulings"]]
    told = [ruling for ruling in rulings if ruling]
    parts = ["Play begins"] if entry["began"] else []
    parts += [ruling["title"] for ruling in told[:1]]
    parts += [counted(len(told) - 1, "more ruling")] if told[1:] else []
    changes = [change for change in seen_changes(before, after, side) if not is_bookkeeping(change)]
    shown |= {"summary": "; ".join(parts) or "An order was given in secret", "rulings": told}
    shown["in_words"] = seen_in_words(before, after, side)
    return shown | {"changes": changes, "result": entry["result"]}


def told_each_side(ruled: Ruled, game: Game, base: str) -> Json:
    """The changes as each side saw them, which the journal could not work out afterwards."""
    if not hides(game):
        return {}
    before, after = _games(ruled, game, base)
    return {"in_words_for": {side: seen_in_words(before, after, side) for side in sides_of(game)}}


def _games(ruled: Ruled, game: Game, base: str) -> Iterator[Game]:
    for state in ruled.before, ruled.after:
        yield game._replace(states={**game.states, base: state})


def what_was_revealed(ruled: Sequence[Ruled], play: Play[Any]) -> list[str]:
    """What an undo of these rulings could not make the players forget."""
    seen = {
        "a roll": any(one.report["dice"] for one in ruled),
        "a draw": any(one.report["cards"] for one in ruled),
        "a sighting": any(play.sighted(one.before, one.after) for one in ruled),
    }
    return [what for what in seen if seen[what]]


def _redacted(report: Json, side: str, before: Game, after: Game) -> Json | None:
    if side not in report.get("seen_by", [side]):
        return None
    shown = redacted(report, side, before, after) | {k: report[k] for k in _OPEN if k in report}
    shown["changes"] = [change for change in shown["changes"] if not is_bookkeeping(change)]
    shown["in_words"] = report.get("in_words_for", {}).get(side, shown["in_words"])
    return shown | {"order": report["order"] if report["given_by"] == side else None}


def _without_others_steps(ruled: Ruled, side: str, play: Play[Any]) -> Json:
    """For a game whose only secret passes quickly, as a battle's deployment does."""
    report = ruled.report
    order = Order(report["procedure"], tuple(map(str, report.get("names", {}).values())))

    def is_seen(part: Json) -> bool:
        owners = part.get("seen_by", [side])
        return any(side in (owner, play.side_of(ruled.before, order, owner)) for owner in owners)

    shown = {
        key: report[key] for key in ("procedure", "title", "stand_ins", *_OPEN) if key in report
    }
    shown |= {key: list(filter(is_seen, report[key])) for key in _PRIVATE_LISTS if key in report}
    own = report["order"] if report["given_by"] == side else None
    return shown | {"order": own, "outcome": {}, "changes": []}
