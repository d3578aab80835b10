"""Tells the players at the keyboard what has happened, and each thing only once."""

from nap_cli.cli.table.board import BoardKeeper
from nap_cli.gamefile.change_words import is_in_battle
from nap_cli.records.dump import Json
from nap_cli.render.basis import untold_marks
from nap_cli.render.orders_given import joined, show_rulings
from nap_cli.render.page import WARNING, Page
from nap_cli.rulings.context import typed_in
from nap_cli.session import log
from nap_cli.session.play.stand_ins import named_once
from nap_cli.session.session import Session
from nap_cli.text.english import listed


class Narrator:
    def __init__(self, session: Session, page: Page, *, all_stand_ins: bool) -> None:
        self.session, self.page, self.all_stand_ins = session, page, all_stand_ins
        self.seen: dict[str, int] = {}  # the last journal entry that each seat has been shown
        self.told_of: dict[str | None, set[str]] = {}  # by viewer, the marks named in this sitting
        self.has_hinted = False  # that one line may hold several answers
        self.has_said_rough = False  # that the look of an attack is only an estimate
        self.board = BoardKeeper()

    def tell(self, report: Json, viewer: str | None) -> None:
        """The rulings of one command, or of one entry in the journal."""
        if not self.all_stand_ins:
            report, told_of = (
                named_once(self.session, report, viewer),
                self.told_of.setdefault(viewer, set()),
            )
            report["rulings"] = [one | untold_marks(one, told_of) for one in report["rulings"]]
        rulings = list(joined(report["rulings"]))
        if rulings and is_in_battle(self.session.game()):
            rulings[-1] = rulings[-1] | {
                "steps": self.board.without_known_board(rulings[-1]["steps"])
            }
        elif rulings:
            self.forget_board()
        show_rulings(self.page, report | {"rulings": rulings})
        if viewer and "entry" in report:
            self.seen[viewer] = report["entry"]

    def catch_up(self, seat: str, viewer: str | None) -> None:
        """Tell what has happened since this seat last looked, or else since its last order."""
        for entry in log.since(self.session, seat, self.seen.get(seat), viewer):
            if entry["kind"] == "play" and not entry["undone"] and "rulings" in entry:
                self.tell(entry, viewer)
                if typed := typed_in(entry):
                    self.page.line(f"Those {listed(typed)} were typed by a player.", WARNING)
            elif entry["kind"] != "play":
                self.page.line(entry["summary"], hang=2)
                for notice in log.notices_of(entry) if entry["kind"] == "undo" else ():
                    self.page.line(notice, WARNING, hang=2)
            self.seen[seat] = entry["n"]

    def resume_battle(self, viewer: str | None) -> None:
        """Draw the board of a battle that an earlier sitting left half-fought."""
        if self.board.tables or not is_in_battle(self.session.game()):
            return
        for entry in log.log(self.session, 1, viewer):
            for ruling in entry.get("rulings", [])[-1:]:
                self.board.without_known_board(ruling["steps"])
        if self.board.tables:
            self.board.show(self.page)

    def forget_board(self) -> None:
        self.board = BoardKeeper()
