"""A long ruling on a terminal, such as a battle. Each answer is a saved ruling of its own."""

import sys
from functools import partial
from itertools import takewhile

from nap_cli.cli.table.board import BoardKeeper, split_board
from nap_cli.cli.table.keyboard import Keyboard, Quit
from nap_cli.cli.table.menu import Menu
from nap_cli.engine.names import by_flag
from nap_cli.engine.typed_dice import split_typed
from nap_cli.errors import Refusal
from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis, untold_marks
from nap_cli.render.page import STRONG, Page
from nap_cli.render.ruling import show_ruling, show_steps
from nap_cli.rulings.request import Request
from nap_cli.session.run_request import run_request
from nap_cli.session.session import Session
from nap_cli.text.english import listed
from nap_cli.text.matching import find, slug

_COMMANDS = ("again", "board", "orders", "stop")
_SMALL_WORDS = ("to", "attacks", "on", "and")


class LongRuling:
    def __init__(self, session: Session, request: Request) -> None:
        self.session, self.request = session, request
        self.page, self.board = Page(sys.stdout), BoardKeeper()
        self.keyboard = Keyboard(self.page)
        self.told_of: set[str] = set()
        self.given: dict[str, list[str]] = {}  # each side's answers, the latest last

    def run(self, ruling: Json) -> None:
        """Ask on from this ruling, which waits, until the end or until the players stop."""
        try:
            while waiting := ruling.get("waiting"):
                self._show(ruling)
                ruling = self._answered(waiting)
        except Quit:
            print("Stopped. The same command takes it up again.", file=sys.stderr)
            return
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
        self.keyboard.hand_over("The other player" if seen_by else None)
        return True

    def _answered(self, waiting: Json) -> Json:
        labels = {option["id"]: option["label"] for option in waiting["options"]}
        menu = Menu.of_labels(waiting["question"], labels, waiting["doctrine"])
        self._offer(menu, briefly=True)
        heed, ruling = partial(self._heed, waiting, menu, labels), None
        while ruling is None:
            ruling = self.keyboard.ask(menu.prompt, heed, menu.completions, waiting["side"])
        return ruling

    def _heed(self, waiting: Json, menu: Menu, labels: dict[str, str], typed: str) -> Json | None:
        """The next ruling, or None after a command that only looks."""
        given = self.given.setdefault(waiting["side"], [])
        answers = _answers(menu.meant(typed), labels)
        if answers == ["again"]:
            answers = [_repeated(given, labels)]
        if answers in (["stop"], ["quit"]):
            raise Quit
        if answers == ["board"]:
            self.board.show(self.page)
        elif answers == ["orders"]:
            self._offer(menu, briefly=False)
        else:
            ruling = self._rule(waiting["choice"], answers)
            given += answers[:1] if not answers[1:] else []
            return ruling
        return None

    def _offer(self, menu: Menu, *, briefly: bool) -> None:
        menu.show(self.page, briefly=briefly)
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


def _answers(typed: str, labels: dict[str, str]) -> list[str]:
    """One answer, or several: `a1 d4`, or `a1 a2 a3 left` for the same order to three units."""
    words = [word for word in split_typed(typed.lower()) if word not in _SMALL_WORDS]
    units = list(takewhile(labels.__contains__, words))
    if units and words[len(units) :]:
        return [word for unit in units for word in (unit, *words[len(units) :])]
    if slug(typed) in (*_COMMANDS, "quit"):
        return [slug(typed)]
    return [find(typed, labels | {"stop": "stop"}, "the choices")]


def _repeated(given: list[str], labels: dict[str, str]) -> str:
    if (order := next((one for one in reversed(given) if one in labels), None)) is None:
        raise Refusal("None of this side's earlier orders can be given now.")
    return order
