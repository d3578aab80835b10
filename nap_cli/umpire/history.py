"""The journal as reports: the log, one past ruling, undo and redo."""

from nap_cli.engine.plain import Json
from nap_cli.umpire.corrections import changes_between
from nap_cli.umpire.desk import Desk
from nap_cli.umpire.ruling import why

_BOOKKEEPING = ("splices", "encodings", "hash_before", "hash_after", "key", "chance")


def log(desk: Desk, last: int | None = None) -> list[Json]:
    desk.file.read()  # a missing game is an error, not an empty log
    entries = [entry for entry in desk.file.entries(last) if entry["n"]]
    undone = desk.file.undone(entries)
    return [_shown(entry) | {"undone": entry["n"] in undone} for entry in entries]


def past_entry(desk: Desk, number: int, with_why: bool = False) -> Json:
    entry = desk.file.entry(number)
    later = (other for other in desk.file.entries() if other["n"] >= number)
    shown = _shown(entry) | {"undone": number in desk.file.undone(later)}
    if with_why and entry["kind"] == "ruling":
        shown |= why(entry, entry.get("not_applied", []))
    return shown


def _shown(entry: Json) -> Json:
    return {k: v for k, v in entry.items() if k not in _BOOKKEEPING and k != "not_applied"}


def undo(desk: Desk, force: bool = False, dry_run: bool = False) -> Json:
    return _reverse(desk, "Undid", force, dry_run)


def redo(desk: Desk, dry_run: bool = False) -> Json:
    return _reverse(desk, "Redid", False, dry_run)


def _reverse(desk: Desk, verb: str, force: bool, dry_run: bool) -> Json:
    with desk.file.locked() as transaction:
        if verb == "Undid":
            done = transaction.undo(force, dry_run=dry_run)
        else:
            done = transaction.redo(dry_run=dry_run)
    target = done.target
    report = {
        "title": f"{verb} #{target['n']}: {target['summary']}",
        "target": target["n"],
        "changes": changes_between(done.before, done.after, str(desk.path)),
        "warnings": transaction.warnings,
        "saved": not dry_run,
    }
    return report | (
        {"dry_run": True} if dry_run else {"entry": done.number, "game": str(desk.path)}
    )
