"""Undo and redo: of one command, or of a whole battle or turn."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import cache, partial
from typing import Literal

from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile import side_view
from nap_cli.gamefile.change_words import battle_procedures, is_in_battle, turn_of
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulings.redact import is_of_sheets
from nap_cli.rulings.report import without_bookkeeping
from nap_cli.session.get_set import changes_between
from nap_cli.session.log import entries_seen
from nap_cli.session.session import Session
from nap_cli.session.viewer import loaded, sheets_reader, viewer_across, viewer_in
from nap_cli.store.transaction import Reversal
from nap_cli.text.english import listed, titled

Span = Literal["battle", "turn"]


def undo(
    session: Session,
    force: bool = False,
    dry_run: bool = False,
    side: str | None = None,
    span: Span | None = None,
) -> Json:
    """Each command of a span is undone by an entry of its own, so that its dice are held."""
    viewer = viewer_in(session, side)
    reader = cache(partial(sheets_reader, session, side))
    with session.file.locked() as transaction:
        with closing(transaction.undos()) as undos:
            latest = next(undos, None)
        # The store's own refusal names the lines that were edited.
        if viewer != UMPIRE and not force and latest and latest.target["kind"] == "edit":
            raise Refusal("The latest change was made by hand. `nap undo --force` takes that back.")
        done = [transaction.undo(force, dry_run=True)]
        if span:
            with closing(transaction.undos()) as undos:
                done = _span_of(undos, span, session, force)
        for writer in filter(None, (one.target.get("written_by") for one in done)):
            if side and reader() not in (UMPIRE, writer):
                raise Refusal(
                    f"That would take back the sheet of {titled(writer)}, which only its own seat "
                    "or the umpire may do."
                )
        if not dry_run:
            done = [transaction.undo(force) for _ in done]
    viewer = _viewer_of_all(session, done, side, viewer)
    report = _report(session, "Undid", done, dry_run, viewer, transaction.warnings)
    if seen := dict.fromkeys(what for one in done for what in one.target.get("reveals", ())):
        report["warnings"].insert(0, f"That takes back {listed(seen)}, and every seat is told.")
    return report


def redo(
    session: Session, dry_run: bool = False, side: str | None = None, every: bool = False
) -> Json:
    if every and dry_run:
        raise UsageError("--all goes without --dry-run.")
    viewer = viewer_in(session, side)
    with session.file.locked() as transaction:
        done = [transaction.redo(dry_run=dry_run)]
        with suppress(Refusal):
            while every:
                done.append(transaction.redo())
    viewer = _viewer_of_all(session, done, side, viewer)
    return _report(session, "Redid", done, dry_run, viewer, transaction.warnings)


def _viewer_of_all(session: Session, done: list[Reversal], typed: str | None, viewer: str) -> str:
    """A game that hid nothing as the command began may hide something as it ends."""
    return viewer_across(typed, loaded(session, done[-1].after)) if viewer == UMPIRE else viewer


def _span_of(
    undos: Iterator[Reversal], span: Span, session: Session, force: bool
) -> list[Reversal]:
    """The undos that go back to the start of the latest command's battle or turn."""
    latest = next(undos)
    found, game = [latest], session.load(latest.after)
    turn = turn_of(game)
    if span == "battle" and not _is_of_battle(latest, game, session.load(latest.before)):
        raise Refusal("The latest command was no part of a battle.")
    if span == "turn" and not turn:
        raise Refusal("This game counts no turns.")
    while (span == "turn" or is_in_battle(game)) and (step := next(undos, None)):
        game = session.load(step.after)
        if step.target["kind"] == "seats" or (span == "turn" and turn_of(game) != turn):
            break
        if step.target["kind"] == "edit" and not force:
            raise Refusal(
                f"The game was edited by hand in this {span}, at #{step.target['n']}. "
                "With --force that is taken back too."
            )
        found.append(step)
    return found


def _is_of_battle(latest: Reversal, before: Game, after: Game) -> bool:
    rulings = latest.target.get("rulings", [latest.target])
    fought = battle_procedures(before) & {ruling.get("procedure") for ruling in rulings}
    return bool(fought) or is_in_battle(before) or is_in_battle(after)


def _report(
    session: Session,
    verb: str,
    done: Sequence[Reversal],
    dry_run: bool,
    side: str,
    warnings: list[str],
) -> Json:
    texts, target = (done[0].before, done[-1].after), done[-1].target
    told: Json = {"changes": []}
    if side == UMPIRE:
        told = changes_between(*texts, session, "undo")
    else:
        before, after = (loaded(session, text) for text in texts)
        if before and after and side_view.have_views(before, after):
            told["changes"] = side_view.seen_changes(before, after, side)
            told["in_words"] = side_view.seen_in_words(before, after, side, cause="undo")
        [target] = entries_seen(session, [target], side)
    if target["kind"] == "play":
        told["changes"] = without_bookkeeping(told["changes"])
    told["changes"] = [change for change in told["changes"] if not is_of_sheets(change)]
    numbers = sorted(one.target["n"] for one in done)
    title = f"{verb} #{target['n']}: {target['summary']}"
    if done[1:]:
        title = f"{verb} {len(done)} commands, from #{numbers[0]} to #{numbers[-1]}"
    report = {"title": title, "target": target["n"], "targets": numbers, **told}
    report |= {"warnings": list(warnings), "saved": not dry_run}
    if dry_run:
        return report | {"dry_run": True}
    return report | {"entry": done[-1].number, "game": str(session.path)}
