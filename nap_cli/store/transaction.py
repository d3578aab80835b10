"""What a command may do to a game while it holds the lock.

The undo and redo stacks are linked lists through the journal. Each entry's `links` name the top
of both, and an entry that goes on a stack names the one `below` it.
"""

import time
from collections.abc import Generator
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any, NamedTuple

from nap_cli import __version__
from nap_cli.documents.read.text import MAX_BYTES, UTF_8, encode
from nap_cli.errors import FileError, Refusal
from nap_cli.store import history, splices, writing
from nap_cli.store.entries import FORMAT, OWN_FIELDS, Entry, from_line, pack, public
from nap_cli.store.journal import Journal, follows
from nap_cli.store.saved import Saved, saved_from
from nap_cli.store.undone_dice import Held, Stack

_RUNS_NAMED = 5


class Reversal(NamedTuple):
    """An undo or a redo: its own entry's number, the entry it acted on, and the game's texts."""

    number: int
    target: Entry
    before: str
    after: str


class Transaction:
    """`saved` is the game as it now stands. A commit may add to `warnings`."""

    def __init__(self, game: Path, saved: Saved) -> None:
        self._game = game
        self.saved = saved
        self.warnings: list[str] = []

    def held(self, key: str) -> Held | None:
        """The dice that the next command with this key should reuse, and whose they were."""
        with Journal(self._game) as journal:
            return Stack(journal, key).peek()

    def commit(
        self,
        entry: Entry,
        text: str | None = None,
        *,
        key: str | None = None,
        chance: dict[str, Any] | None = None,
        took_held: bool = False,
        replaces_step: bool = False,
    ) -> int:
        """Journal a command and, given `text`, make that the game. Returns the entry's number.

        With `replaces_step`, a last entry that is only a `step` of an order gives way to this one.
        """
        if reserved := OWN_FIELDS & entry.keys():
            raise ValueError(f"only the store may write {sorted(reserved)}")
        fields = {"kind": entry["kind"], "command": "", "summary": ""} | entry
        after = self.saved if text is None else self._as_saved(text)
        if entry["kind"] == "abandoned" and after != self.saved:
            raise ValueError("an abandoned command cannot change the game")
        if chance:
            fields["chance"] = chance
        abandoned, replaced = fields["kind"] == "abandoned", b""
        with Journal(self._game) as journal:
            if before := _before_step(journal, self.saved) if replaces_step else None:
                replaced = journal.last_line()[1]
                journal.pass_over_last_line()
            batch = _Batch(journal, before or self.saved)
            if key is not None:
                fields["key"] = key
                if abandoned and "chance" in fields:
                    stack = Stack(journal, key)
                    fields["hold"] = stack.push(batch.next_number, instead_of_top=took_held)
                elif took_held and not abandoned:
                    fields["hold"] = Stack(journal, key).pop()
        if abandoned:
            batch.add(fields, after)
        else:
            batch.add_undoable(fields, after)
        return self._write(batch, replaced)

    def undo(self, force: bool = False, *, dry_run: bool = False) -> Reversal:
        """Take back the latest command that still stands. A hand edit needs `force`."""
        with Journal(self._game) as journal:
            batch = _Batch(journal, self.saved)
            if not batch.links["undo"]:
                raise Refusal(" ".join(["There is nothing to undo.", *batch.warnings]))
            target = batch.entry(batch.links["undo"])
            if target["kind"] == "edit" and not force:
                raise Refusal(
                    f"The latest change to {self._game.name} is not nap's. {target['summary']}. "
                    "`nap undo --force` takes that back, and `nap redo` then restores it."
                )
            fields = _reversal_fields("undo", target)
            if target.get("reveals"):
                fields["reveals"] = target["reveals"]
            if target["kind"] == "edit":
                fields["command"] += " --force"
            if "key" in target and "chance" in target:
                fields["hold"] = Stack(journal, target["key"]).push(batch.next_number)
        links = {"undo": _below(target), "redo": batch.next_number, "below": batch.links["redo"]}
        batch.add(fields, batch.without(target), links)
        return self._reverse(batch, target, dry_run)

    def undos(self) -> Generator[Reversal, None, None]:
        """What one undo after another would do, without doing any."""
        with Journal(self._game) as journal:
            batch = _Batch(journal, self.saved)
            number = batch.links["undo"]
            while number:
                target, later = batch.entry(number), batch.game
                batch.game, number = batch.without(target), _below(target)
                yield Reversal(0, public(target), later.text, batch.game.text)

    def redo(self, *, dry_run: bool = False) -> Reversal:
        """Restore what the latest undo took back."""
        with Journal(self._game) as journal:
            batch = _Batch(journal, self.saved)
            if not batch.links["redo"]:
                edited = journal.last and journal.last["links"]["redo"]
                why = f": {self._game.name} was edited by hand after the undo" if edited else ""
                raise Refusal(f"There is nothing to redo{why}.")
            undo = batch.entry(batch.links["redo"])
            if undo["kind"] != "undo":
                raise batch.damaged(undo["n"])
            target = batch.entry(undo["target"])
            fields = _reversal_fields("redo", target)
            if "hold" in undo:
                fields["hold"] = Stack(journal, undo["hold"]["key"]).pop_through(undo["n"])
        batch.add(fields, batch.without(undo), {"undo": target["n"], "redo": _below(undo)})
        return self._reverse(batch, target, dry_run)

    def _reverse(self, batch: "_Batch", target: Entry, dry_run: bool) -> Reversal:
        number = batch.entries[-1]["n"]
        reversal = Reversal(number, public(target), self.saved.text, batch.game.text)
        if not dry_run:
            self._write(batch)
        return reversal

    def _as_saved(self, text: str) -> Saved:
        """As the next command will read it: a file that loses its last accent turns into UTF-8."""
        try:
            raw = encode(text, self.saved.encoding)
            if len(raw) > MAX_BYTES:
                raise FileError(f"it would pass the limit of {MAX_BYTES // 1_000_000} MB")
            return saved_from(raw, self._game, lambda: self.saved.encoding)
        except FileError as error:
            raise FileError(f"Cannot write {self._game}: {error}. Nothing was changed.") from error

    def _write(self, batch: "_Batch", replaced: bytes = b"") -> int:
        after = batch.game
        is_rewritten = replaced or after.digest != self.saved.digest
        raw = encode(after.text, after.encoding) if is_rewritten else None
        aside = writing.write(batch.journal, batch.entries, raw, self.saved.digest, replaced)
        self.saved = after
        self.warnings += batch.warnings
        if aside:
            self.warnings.append(
                f"{batch.journal.path.name} is not a journal that nap can read. "
                f"It is kept as {aside.name}, and a new journal starts here."
            )
        return batch.next_number - 1


class _Batch:
    """Entries to be written together. It opens with any that bring the journal up to the game."""

    def __init__(self, journal: Journal, saved: Saved) -> None:
        last = journal.last
        self.journal = journal
        self.game = saved
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self.next_number: int = last["n"] + 1 if last else 0
        self.links: dict[str, int] = {
            name: last["links"][name] if last else 0 for name in ("undo", "redo", "held")
        }
        if last is None:
            self._add_snapshot("The journal starts")
        elif last["hash_after"] != saved.digest:
            self._add_hand_edit(saved)

    def add(self, fields: Entry, after: Saved, links: dict[str, int] | None = None) -> None:
        number, before = self.next_number, self.game
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        entry = {"n": number, "kind": fields["kind"], "time": now, "nap": __version__} | fields
        entry |= {"hash_before": before.digest, "hash_after": after.digest}
        if before.digest != after.digest:
            entry["splices"] = splices.between(before.text, after.text)
        if not before.encoding == after.encoding == UTF_8:
            entry["encodings"] = [before.encoding, after.encoding]
        held = {"held": number} if "hold" in fields else {}
        entry["links"] = links = self.links | held | (links or {})
        if number % history.SNAPSHOT_EVERY == 0 or fields["kind"] == "snapshot":
            entry["snapshot"] = pack(after.text)
        self.entries.append(entry)
        self.links = {name: links[name] for name in self.links}
        self.game, self.next_number = after, number + 1

    def add_undoable(self, fields: Entry, after: Saved) -> None:
        self.add(fields, after, {"undo": self.next_number, "redo": 0, "below": self.links["undo"]})

    def entry(self, number: int) -> Entry:
        unwritten = (entry for entry in self.entries if entry["n"] == number)
        entry = next(unwritten, None) or self.journal.find(number)
        if entry is None:
            raise self.damaged(number)
        return entry

    def without(self, entry: Entry) -> Saved:
        """The game with this entry's change taken back."""
        game = history.before(entry, self.game)
        if game is None:
            raise self.damaged(entry["n"])
        return game

    def damaged(self, number: int) -> FileError:
        return FileError(
            f"Entry #{number} of {self.journal.path} is missing or damaged, so nap cannot go past "
            "it. Nothing was changed, and play can go on."
        )

    def _add_snapshot(self, summary: str) -> None:
        fields = {"kind": "snapshot", "format": FORMAT, "game": self.journal.game.name}
        self.add(fields | {"command": "", "summary": summary}, self.game, {"undo": 0, "redo": 0})

    def _add_hand_edit(self, saved: Saved) -> None:
        known = history.last_known(self.journal)
        if known is None:
            self._add_snapshot("Edited by hand, after damage to the journal")
            self.warnings.append(
                f"{self.journal.game.name} was edited by hand, and {self.journal.path.name} is too "
                "damaged to tell how. Undo stops at that edit."
            )
            return
        self.game = known
        self.add_undoable({"kind": "edit", "command": "", "summary": ""}, saved)
        edit = self.entries[-1]
        edit["summary"] = f"Edited by hand: {_what_changed(known, saved, edit['splices'])}"


def _before_step(journal: Journal, saved: Saved) -> Saved | None:
    """The game before the last entry, if that is a step which nothing else depends on."""
    last, earlier = islice(chain(journal.backwards(), repeat(Entry())), 2)
    if not last.get("step") or "hold" in last or earlier.get("continued"):
        return None
    if not follows(last, earlier):
        return None
    return history.before(last, saved) if from_line(journal.last_line()[1]) == last else None


def _what_changed(before: Saved, after: Saved, changes: list[splices.Splice]) -> str:
    runs = splices.lines_changed(after.text, changes)
    if not runs:
        mark = " with a byte-order mark" if after.encoding.bom else ""
        return f"saved as {after.encoding.codec}{mark}"
    if before.text.splitlines() == after.text.splitlines():
        return "only the line ends"
    names = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    noun = "line" if len(runs) == 1 and runs[0][0] == runs[0][1] else "lines"
    more = " and more" if len(names) > _RUNS_NAMED else ""
    return f"{noun} {', '.join(names[:_RUNS_NAMED])}{more}"


def _reversal_fields(kind: str, target: Entry) -> Entry:
    verb = "Undid" if kind == "undo" else "Redid"
    summary = f"{verb} #{target['n']}: {target['summary']}"
    return {"kind": kind, "command": f"nap {kind}", "summary": summary, "target": target["n"]}


def _below(entry: Entry) -> int:
    return int(entry["links"].get("below", 0))
