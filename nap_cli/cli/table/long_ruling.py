"""A long ruling on a terminal, such as a battle. Each answer is a saved ruling of its own."""

import sys
from functools import partial
from itertools import takewhile

from nap_cli.cli.prompts import clear_screen, read_line
from nap_cli.cli.table.board import BoardKeeper, split_board
from nap_cli.engine.names import by_flag
from nap_cli.engine.typed_dice import split_typed
from nap_cli.errors import Refusal, UsageError
from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis, untold_marks
from nap_cli.render.page import ACCENT, BAD, STRONG, Page
from nap_cli.render.ruling import show_ruling, show_steps
from nap_cli.rulings.request import Request
from nap_cli.session.run_request import run_request
from nap_cli.session.session import GameMovedOn, Session
from nap_cli.text.english import listed
from nap_cli.text.matching import find, slug

_COMMANDS = ("again", "board", "orders", "stop")
_MOST_LISTED = 9
_SMALL_WORDS = ("to", "attacks", "on", "and")


class LongRuling:
    def __init__(self, session: Session, request: Request) -> None:
        self.session, self.request = session, request
        self.page, self.board = Page(sys.stdout), BoardKeeper()
        self.told_of: set[str] = set()
        self.given: dict[str, list[str]] = {}  # each side's answers, the latest last

    def run(self, ruling: Json) -> None:
        """Ask on from this ruling, which waits, until the end or until the players stop."""
        while waiting := ruling.get("waiting"):
            self._show(ruling)
            if (following := self._answered(waiting)) is None:
                print("Stopped. The same command takes it up again.", file=sys.stderr)
                return
            ruling = following
        self._clear_secret(None)
        show_ruling(
            self.page, ruling | {"steps": _open(ruling["steps"]), "given": [], "assumed": []}
        )

    def _show(self, ruling: Json) -> None:
        steps, tables = ruling["steps"], split_board(ruling["steps"])[1]
        seen_by = tables[0].get("seen_by") if tables else self.board.seen_by
        if self._clear_secret(seen_by):
            steps = [step for step in steps if step.get("seen_by") in (None, seen_by)]
        if not self.given:
            self.page.line(ruling["title"], STRONG)
        steps = [step for step in steps if "detail" not in step and step.get("by") != "given"]
        show_steps(self.page, self.board.without_known_board(steps))
        marks = {kind: ruling[kind] for kind in ("warnings", "overruled") if kind in ruling}
        show_basis(self.page, marks | untold_marks(ruling, self.told_of))

    def _clear_secret(self, seen_by: list[str] | None) -> bool:
        """Wipe a secret deployment from the screen before anyone else sits down."""
        if self.board.seen_by in (None, seen_by):
            return False
        clear_screen()
        if seen_by:
            read_line("The other player: press Enter when only you can see. ")
        return True

    def _answered(self, waiting: Json) -> Json | None:
        labels = {option["id"]: option["label"] for option in waiting["options"]}
        self._offer(waiting, labels, in_full=len(labels) <= _MOST_LISTED)
        given = self.given.setdefault(waiting["side"], [])
        while True:
            typed = read_line(self.page.fit(f"Number or name [{waiting['doctrine']}]: "))
            try:
                answers = _answers(typed or waiting["doctrine"], labels)
                if answers == ["again"]:
                    answers = [_repeated(given, labels)]
                if answers == ["stop"]:
                    return None
                if answers == ["board"]:
                    self.board.show(self.page)
                elif answers == ["orders"]:
                    self._offer(waiting, labels, in_full=True)
                else:
                    ruling = self._rule(waiting["choice"], answers)
                    given += answers[:1] if not answers[1:] else []
                    return ruling
            except GameMovedOn:
                raise
            except (Refusal, UsageError) as error:
                self.page.line(str(error), BAD)

    def _offer(self, waiting: Json, labels: dict[str, str], *, in_full: bool) -> None:
        self.page.line(waiting["question"], STRONG)
        if not in_full:
            self.page.line(" ".join(labels), ACCENT, indent=2)
            self.page.line(f"Or {listed(_COMMANDS, 'or')}.", indent=2)
            return
        numbers = {key: key if _has_numbers(labels) else str(n) for n, key in enumerate(labels, 1)}
        for key, label in labels.items():
            named = label if key in (numbers[key], label.split()[0]) else f"{label} ({key})"
            self.page.entry(numbers[key], named, ACCENT, key_width=4)
        self.page.line(f"Or {listed(_COMMANDS, 'or')}.", indent=2)

    def _rule(self, choice: str, answers: list[str]) -> Json:
        request = self.request
        names = {field.key for field in by_flag(request.procedure)}
        choices = {key: words for key, words in request.choices.items() if key in names}
        request = request._replace(
            choices=choices | {choice: answers},
            dice=None if request.dice is None else (),
            cards=None if request.cards is None else (),
            seed=None if request.seed is None else request.seed + 1,
            note=None,
        )
        ruling = self.session.act(partial(run_request, request), shown=self.session.left)
        self.request = request
        return ruling


def _open(steps: list[Json]) -> list[Json]:
    return [step for step in steps if "seen_by" not in step]


def _has_numbers(labels: dict[str, str]) -> bool:
    """Options that are numbers themselves, such as places in a line, cannot be numbered too."""
    return any(key.isdecimal() for key in labels)


def _answers(typed: str, labels: dict[str, str]) -> list[str]:
    """One answer, or several: `a1 d4`, or `a1 a2 a3 left` for the same order to three units."""
    if typed.isdecimal() and not _has_numbers(labels) and 0 < int(typed[:9]) <= len(labels):
        return [list(labels)[int(typed) - 1]]
    words = [word for word in split_typed(typed.lower()) if word not in _SMALL_WORDS]
    units = list(takewhile(labels.__contains__, words))
    if units and words[len(units) :]:
        return [word for unit in units for word in (unit, *words[len(units) :])]
    if slug(typed) in _COMMANDS:
        return [slug(typed)]
    return [find(typed, labels | {"stop": "stop"}, "the choices")]


def _repeated(given: list[str], labels: dict[str, str]) -> str:
    if (order := next((one for one in reversed(given) if one in labels), None)) is None:
        raise Refusal("None of this side's earlier orders can be given now.")
    return order
