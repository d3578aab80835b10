"""The umpire reads and corrects anything in the game, by its path."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from nap_cli.documents.read.parser import Document, parse
from nap_cli.errors import FactError, FileError
from nap_cli.gamefile import paths
from nap_cli.gamefile.change_words import changes_in_words
from nap_cli.gamefile.load import Game, InvalidGame, patched
from nap_cli.gamefile.phrases import Cause
from nap_cli.gamefile.typed_values import with_path_set
from nap_cli.records.diff import changes
from nap_cli.records.dump import Json, saved
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.session.session import PIPE, Session, is_narrow

# From the file and any outside house rules: its new data, and a line that says what was done.
Edit = Callable[[Document, Sequence[HouseRule]], tuple[object, str]]
_IN_STEPS = "Nothing was changed. Values that must change together go in one nap set, as pairs."


def get_value(game: Game, path: str) -> Any:
    place = paths.locate(game.document, path, game.overlay)
    if place.is_new_id:
        raise paths.missing(place)
    return saved(paths.value_at(game, place))


def set_paths(pairs: Sequence[tuple[str, str]]) -> Edit:
    """Sets each path in turn to its text, as it would be typed in the file. null removes it."""

    def edit(document: Document, overlay: Sequence[HouseRule]) -> tuple[object, str]:
        draft, titles = copy(document), []
        for path, value in pairs:
            draft.data, title = with_path_set(draft, path, value, overlay)
            titles.append(title)
        return draft.data, "; ".join(titles)

    return edit


def correct(
    session: Session,
    kind: str,
    edit: Edit,
    command: str,
    note: str | None = None,
    dry_run: bool = False,
) -> Json:
    """Makes one checked, journalled change. It can mend a game that does not load."""
    if session.path is None or dry_run:
        text, source = session.text()
        after, report = _corrected(text, session, edit, note, is_narrow(session.encoding))
        if not dry_run and source == PIPE:
            session.piped = after.document.text
        return report | ({"dry_run": True} if dry_run else {"saved": True})
    with session.file.locked() as transaction:
        text, ascii_only = transaction.saved.text, is_narrow(transaction.saved.encoding)
        after, report = _corrected(text, session, edit, note, ascii_only)
        report["saved"] = True
        entry = {"kind": kind, "command": command, "summary": report["title"], **report}
        if any(change["path"].startswith("play.sheets") for change in report["changes"]):
            entry["summary"] = "A sheet was corrected"  # every seat reads this, and an undo's too
        number = transaction.commit(entry, after.document.text)
    return report | {
        "entry": number,
        "game": str(session.path),
        "warnings": report["warnings"] + transaction.warnings,
    }


def _corrected(
    text: str, session: Session, edit: Edit, note: str | None, ascii_only: bool
) -> tuple[Game, Json]:
    from nap_cli.gamefile.check import check_house_rules, faults_of

    document = parse(text, session.source)
    data, title = edit(document, session.overlay)
    try:
        after = patched(document, data, ascii_only, session.overlay)
        check_house_rules(after.rules)
    except FileError as error:
        check_house_rules(session.load(text).rules)  # a fault that was there already is the file's
        problems = error.problems if isinstance(error, InvalidGame) else ()
        raise FactError("\n".join(str(problem) for _, problem in problems) or str(error)) from None
    report = {"title": title, **changes_between(text, after.document.text, session)}
    if not report["changes"]:  # one of the players' own keys, or only a spelling
        report["changes"] = list(changes(document.data, after.document.data))
    # What was wrong already may stay so, since mending a game can take several steps.
    report["warnings"] = list(map(str, faults_of(after)))
    if report["warnings"] and (new := _new_faults(report["warnings"], text, session)):
        raise FactError("\n".join([*new[:3], _IN_STEPS]))
    del report["warnings"][3:]
    return after, report | {"saved": False} | ({"note": note} if note else {})


def _new_faults(faults: list[str], before: str, session: Session) -> list[str]:
    from nap_cli.gamefile.check import faults_of

    with suppress(FileError):
        known = set(map(str, faults_of(session.load(before))))
        return [fault for fault in faults if fault not in known]
    return []


def changes_between(before: str, after: str, session: Session, cause: Cause = "edit") -> Json:
    """A report's `changes` and `in_words`. Either text may be a hand edit that does not load."""
    with suppress(FileError):
        old, new = session.load(before), session.load(after)
        in_words = changes_in_words(old, new, cause=cause)
        is_told = in_words or cause == "undo"  # an edit of the `play` section is told by its path
        return {"changes": old.changes_to(new)} | ({"in_words": in_words} if is_told else {})
    try:
        return {"changes": list(changes(parse(before, "").data, parse(after, "").data))}
    except FileError:
        return {"changes": []}
