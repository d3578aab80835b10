"""Asks for orders until the game ends or the players stop. Each order is saved as it is given."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from shlex import quote

from nap_cli.analysis.combat_odds import combat_odds
from nap_cli.cli.prompts import Prompter
from nap_cli.cli.table.keyboard import Keyboard, Quit
from nap_cli.cli.table.menu import amounts_of, step_completions
from nap_cli.cli.table.narrator import Narrator
from nap_cli.cli.table.queries import TAKE_WORDS, Queries
from nap_cli.engine.decision import Option
from nap_cli.engine.dice_source import DiceSource, no_randomness
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import HUMAN
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.seating import human_seats, seats_of
from nap_cli.engine.play.sheets.text import written
from nap_cli.engine.play.typed_orders import (
    named_order,
    read_order,
    several_answers,
    several_orders,
)
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.side_view import viewer_of
from nap_cli.render.order_sheet import show_sheet_kept
from nap_cli.render.page import BAD, WARNING, Page
from nap_cli.render.play import show_combat_odds, show_orders
from nap_cli.rulings.request import Request
from nap_cli.session import undo
from nap_cli.session.play.orders import decision_report
from nap_cli.session.run_request import run_request
from nap_cli.session.session import GameMovedOn, Session
from nap_cli.text.english import titled

_MOST_RECALLED = 8


class Conversation:
    """A step of it gives the position to go on asking in, or None once the game has changed."""

    def __init__(self, session: Session, request: Request, *, all_stand_ins: bool = False) -> None:
        self.session, self.request = session, request._replace(chances=False)
        self.page = Page(sys.stdout)
        self.keyboard = Keyboard(self.page)
        self.narrator = Narrator(session, self.page, all_stand_ins=all_stand_ins)
        self.shown: str | None = None  # the game's text when its decision was put to the player
        self.given: dict[str, list[str]] = {}  # each seat's orders, the latest last
        self.asks_always = False  # after an undo, even a decision with one answer waits
        self.commands: dict[str, Callable[[Position, str], Position | None]] = {
            "again": self._again,
            "auto": self._auto,
            "undo": self._undo,
        }

    @property
    def viewer(self) -> str | None:
        return self.keyboard.viewer

    @property
    def queries(self) -> Queries:
        return Queries(self.narrator, self.viewer)

    def run(self) -> None:
        self._begin()
        try:
            while (position := self._position()).result is None:
                if position.automatic or seats_of(position)[position.seat].player != HUMAN:
                    with suppress(GameMovedOn):  # an undo or an edit has left it the machine's turn
                        self._act(self.request)
                elif self.request.side not in (None, UMPIRE, position.seat):
                    break
                else:
                    self._hand_over(position)
                    self._decide(position)
        except (Quit, EOFError):
            self.page.line("Stopped, and all is saved. nap play goes on from here.")
            return
        show_orders(self.page, decision_report(position, self.viewer or UMPIRE))

    def _begin(self) -> None:
        position, typed = self._position(), self.request.side
        self.keyboard.viewer = typed and viewer_of(self.session.game(), typed)
        self.request = self.request._replace(side=self.viewer)
        is_secret = self.viewer is None and _has_secrets(position)
        was_waiting = position.state.play.pending
        self._act(self.request, quietly=is_secret)
        self.request = self.request._replace(seats=(), note=None)
        if was_waiting and not is_secret:
            self.narrator.catch_up(position.seat, self.viewer)
        if not is_secret:
            self.narrator.resume_battle(self.viewer)
        self.page.line("Type an order or its number. Tab completes it, and help says more.")

    def _position(self) -> Position:
        game = self.session.game()
        self.shown = game.document.text
        return position_of(game, game.rules.overlaid(self.request.house_rules), whole=True)

    def _act(self, request: Request, *, quietly: bool = False) -> None:
        self.session.prompt = Prompter()
        request = request._replace(side=self.viewer)
        report = self.session.act(partial(run_request, request), shown=self.shown)
        self.request = self.request._replace(
            dice=None if request.dice is None else (),
            cards=None if request.cards is None else (),
            seed=None if request.seed is None else request.seed + 1,
        )
        if not quietly:
            show_sheet_kept(self.page, report)
            self.narrator.tell(report, self.viewer)
        for line in report["error"]["message"].split("\n") if "error" in report else ():
            self.page.line(line, BAD, hang=2)

    def _hand_over(self, position: Position) -> None:
        """Where there are secrets, clear away one seat's view before another sits down."""
        if self.request.side or position.seat == self.viewer:
            return
        if not _has_secrets(position):
            self.keyboard.viewer = None  # the secret is out
            return
        if len(human_seats(position)) > 1:
            self.keyboard.hand_over(titled(position.seat), linger=bool(self.viewer))
        self.keyboard.viewer = position.seat
        self.narrator.catch_up(position.seat, position.seat)

    def _decide(self, position: Position) -> None:
        """Ask until an order is given, or something else changes the game."""
        assert position.decision
        asks_always, self.asks_always = self.asks_always, False
        asking: Position | None = position
        try:
            if len(position.decision.options) == 1 and not asks_always:
                asking = self._take(position, position, position.decision.options)
            else:
                self.queries.orders(position, briefly=bool(self.narrator.board.tables))
            while asking:
                asking = self._ask(asking)
        except GameMovedOn as error:
            self.page.line(str(error), WARNING, hang=2)

    def _ask(self, position: Position) -> Position | None:
        prompt = " ".join([titled(position.seat) + ">", *position.state.play.draft, ""])
        heed, completions = partial(self._heed, position), partial(self._completions, position)
        try:
            return self.keyboard.ask(prompt, heed, completions, position.seat)
        except KeyboardInterrupt:
            self.page.line("Type quit to stop.")
            return position

    def _completions(self, position: Position, typed: str) -> Iterator[tuple[str, int]]:
        assert position.decision
        yield from step_completions(position.decision, typed.removeprefix("odds "))
        words = (*self.queries.by_word, *self.commands, "quit")
        yield from ((word, len(typed)) for word in words if typed and word.startswith(typed))

    def _heed(self, position: Position, typed: str) -> Position | None:
        assert position.decision
        typed = _meant(position, typed.removeprefix("nap "))  # messages name the shell's commands
        word, _, rest = typed.partition(" ")
        word, rest = word.lower(), rest.strip()
        if word in ("quit", "exit") and not rest:
            raise Quit
        if self.session.text()[0] != self.shown:
            raise GameMovedOn
        if several_orders(typed)[1:] or written(typed).keyword:
            self._act(self.request._replace(order=typed, command=f"nap play {quote(typed)}"))
            return None
        if not position.decision.option(typed) and (not rest or word in (*TAKE_WORDS, "undo")):
            if command := self.commands.get(word):
                return command(position, rest)
            if query := self.queries.by_word.get(word):
                query(position, rest)
                return position
        return self._take(position, *read_order(position, typed), typed)

    def _take(
        self, position: Position, start: Position, chosen: Sequence[Option], typed: str = ""
    ) -> Position | None:
        """Give the order, or go on to its next step. A step with one answer is not asked."""
        options = list(chosen)
        while options and callable(step := options[-1].then) and len(step().options) == 1:
            options += step().options
        if not options or options[-1].is_step:
            drafted = start.take(options, Runner(DiceSource(no_randomness))) if options else start
            self.queries.orders(drafted)
            return drafted
        if not self._commits(position, options[-1]):
            self.page.line("The order is not given.")
            return position
        path = (*start.state.play.draft, *(option.text for option in options))
        words = " ".join(path)
        order = typed if several_answers(position, typed) else named_order(position, typed) or path
        command = f"nap play {words if order is path else typed}"
        self._act(self.request._replace(order=order, command=command))
        self.given.setdefault(position.seat, []).append(words)
        return None

    def _commits(self, position: Position, option: Option) -> bool:
        """Show the odds of a combat that an order brings on, and ask whether to go on."""
        is_asked = option.odds and isinstance(option.then, Order)
        odds = option.odds and is_asked and combat_odds(position.rules, *option.odds())
        if not odds:
            return True
        show_combat_odds(self.page, odds)
        assert position.decision
        if len(position.first_step.options) == 1 or position.decision.advice == option.text:
            return True
        return self.keyboard.agrees("Go ahead?")

    def _again(self, position: Position, words: str) -> Position | None:
        for order in dict.fromkeys(reversed(self.given.get(position.seat, [])[-_MOST_RECALLED:])):
            with suppress(Refusal, UsageError):
                start, options = read_order(position, order)
                if " ".join(option.text for option in options) == order:
                    break
        else:
            raise Refusal("None of your latest orders can be given now.")
        return self._take(position, start, options)

    def _auto(self, position: Position, words: str) -> None:
        self._act(self.request._replace(auto=True, command="nap play --auto"))

    def _undo(self, position: Position, words: str) -> None:
        spans: dict[str, undo.Span | None] = {"": None, "battle": "battle", "turn": "turn"}
        if words not in spans:
            raise UsageError("Type undo, undo battle or undo turn.")
        target = undo.undo(self.session, dry_run=True, side=self.viewer)["target"]
        if (entry := self.session.file.entry(target)).get("began") or entry["kind"] == "seats":
            raise Refusal("There is no order to take back.")
        undone = undo.undo(self.session, side=self.viewer, span=spans[words])
        self.page.line(undone["title"], hang=2)
        for warning in undone["warnings"]:
            self.page.line(warning, WARNING, hang=2)
        self.asks_always = True
        self.narrator.forget_board()


def _has_secrets(position: Position) -> bool:
    """Standing orders alone are none here, since they were typed with the others looking on."""
    sheets = position.state.play.sheets.values()
    return position.play.hides(position.state) or any(one.turn is not None for one in sheets)


def _meant(position: Position, typed: str) -> str:
    """A bare number is an amount where the answers are numbers, and else a place in the list."""
    decision = position.decision
    assert decision
    if typed.isdecimal() and (amounts := amounts_of(decision)):
        return amounts.get(typed, f"{decision.choice} {typed}")
    return typed or decision.advice or "orders"
