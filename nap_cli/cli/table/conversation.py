"""Asks for orders until the game ends or the players stop. Each order is saved as it is given."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from nap_cli.analysis.combat_odds import combat_odds
from nap_cli.cli.prompts import Prompter, clear_screen
from nap_cli.cli.table.board import BoardKeeper
from nap_cli.cli.table.keyboard import Keyboard
from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.dice_source import DiceSource, no_randomness
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import HUMAN
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.seating import human_seats, seats_of
from nap_cli.engine.play.typed_orders import read_order
from nap_cli.errors import NapError, Refusal, UsageError
from nap_cli.gamefile.change_words import is_in_battle
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.one_thing import status_of_one
from nap_cli.gamefile.places import map_report, route_report
from nap_cli.gamefile.side_view import discreet, seen_game, viewer_of
from nap_cli.gamefile.status import status_of
from nap_cli.records.dump import Json
from nap_cli.render.basis import untold_marks
from nap_cli.render.game import show_status
from nap_cli.render.page import ACCENT, BAD, STRONG, WARNING, Page
from nap_cli.render.places import show_one, show_route
from nap_cli.render.play import (
    show_combat_odds,
    show_options,
    show_options_briefly,
    show_orders,
    show_rulings,
)
from nap_cli.rulings.context import typed_in
from nap_cli.rulings.request import Request
from nap_cli.session import log, undo
from nap_cli.session.play.orders import decision_report
from nap_cli.session.run_request import run_request
from nap_cli.session.session import GameMovedOn, Session
from nap_cli.text.english import listed, titled

_HELP = {
    "ORDER": "Its number or its words, which may be cut short. Tab completes them. One that ends "
    "in … takes more steps, and you may type them all on one line.",
    "Enter": "Takes doctrine's answer, where one is marked *.",
    "auto": "Leaves this decision to doctrine, with the rest of your choices in it.",
    "again": "Repeats your latest order that can be given now.",
    "back": "Drops the steps of a half-given order.",
    "orders": "Lists the orders again.",
    "status": "Shows the pieces and the score. status NAME tells all about one thing.",
    "map": "Draws the map, or with a place's name, what is near it.",
    "route": "route FROM TO finds the way between two places or pieces.",
    "board": "Draws the board of a battle.",
    "advise": "Weighs the best few orders.",
    "why": "Shows the last rulings in full, with their rules.",
    "undo": "Takes back the last order, and the machine's answer. Its dice are kept. undo battle "
    "and undo turn go further.",
    "quit": "Stops here. All is saved, and nap play goes on from this decision.",
}


_TAKE_WORDS = ("status", "map", "route", "undo")
_MOST_LISTED, _MOST_RECALLED = 9, 8


class _Quit(Exception):
    pass


class Conversation:
    def __init__(self, session: Session, request: Request) -> None:
        self.session, self.request = session, request
        self.page, self.keyboard = Page(sys.stdout), Keyboard()
        self.viewer: str | None = None  # the side at the keyboard, when there are secrets
        self.shown: str | None = None  # the game's text when its decision was put to the player
        self.seen: dict[str, int] = {}  # the last journal entry that each side has been shown
        self.told_of: set[str] = set()  # the stand-ins and house rules already named
        self.board = BoardKeeper()
        self.given: dict[str, list[str]] = {}  # each side's orders, the latest last
        self.asks_always = False  # after an undo, even a decision with one answer waits
        self.commands: dict[str, Callable[[Position, str], bool]] = {
            "help": self._help,
            "?": self._help,
            "orders": self._list,
            "status": self._status,
            "map": self._map,
            "route": self._route,
            "board": self._board,
            "again": self._again,
            "advise": self._advise,
            "why": self._why,
            "auto": self._auto,
            "undo": self._undo,
            "quit": self._quit,
            "exit": self._quit,
        }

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
        except (_Quit, EOFError):
            self.page.line("Stopped, and all is saved. nap play goes on from here.")
            return
        show_orders(self.page, decision_report(position, self.viewer or UMPIRE))

    def _begin(self) -> None:
        position = self._position()
        self.viewer = self.request.side and viewer_of(self.session.game(), self.request.side)
        self.request = self.request._replace(side=self.viewer)
        is_secret = self.viewer is None and position.play.hides(position.state)
        was_waiting = position.state.play.pending
        self._act(self.request, quietly=is_secret)
        self.request = self.request._replace(seats=(), note=None)
        if was_waiting and not is_secret:
            self._catch_up(position.seat, self.viewer)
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
            self._show(report)
            if self.viewer and "entry" in report:
                self.seen[self.viewer] = report["entry"]

    def _show(self, report: Json) -> None:
        """Each stand-in is named once in a sitting, and in full in the journal."""
        rulings = [ruling | untold_marks(ruling, self.told_of) for ruling in report["rulings"]]
        if rulings and is_in_battle(self.session.game()):
            rulings[-1]["steps"] = self.board.without_known_board(rulings[-1]["steps"])
        elif rulings:
            self.board = BoardKeeper()
        show_rulings(self.page, report | {"rulings": rulings})

    def _hand_over(self, position: Position) -> None:
        """Under fog, clear away one side's view before the other sits down."""
        if self.request.side or position.seat == self.viewer:
            return
        if not position.play.hides(position.state):
            self.viewer = None  # the secret is out
            return
        name = titled(position.seat)
        if len(human_seats(position)) > 1:
            if self.viewer:
                self.keyboard.answer(f"Press Enter to clear the screen for {name}. ")
            clear_screen()
            if self.keyboard.answer(f"{name}: press Enter when only you can see. ") == "quit":
                raise _Quit
        self.viewer = position.seat
        self._catch_up(position.seat, position.seat)

    def _catch_up(self, side: str, viewer: str | None) -> None:
        """Show what has happened since this side last looked, or else since its last order."""
        entries = log.since(self.session, side, self.seen.get(side), viewer)
        for entry in entries:
            if entry["kind"] == "play" and not entry["undone"] and "rulings" in entry:
                self._show(entry)
                if typed := typed_in(entry):
                    self.page.line(f"Those {listed(typed)} were typed by a player.", WARNING)
            elif entry["kind"] != "play":
                self.page.line(entry["summary"], hang=2)
                for notice in log.notices_of(entry) if entry["kind"] == "undo" else ():
                    self.page.line(notice, WARNING, hang=2)
            self.seen[side] = entry["n"]

    def _decide(self, position: Position) -> None:
        """Ask until an order is given, or something else changes the game."""
        assert position.decision
        asks_always, self.asks_always = self.asks_always, False
        asking: Position | None = position
        if len(position.decision.options) == 1 and not asks_always:
            with suppress(GameMovedOn):
                asking = None
                asking = self._take(position, position, position.decision.options)
        else:
            self._offer(position)
        while asking:
            try:
                asking = self._heed(asking, self._line(asking))
            except KeyboardInterrupt:
                self.page.line("Type quit to stop.")
            except GameMovedOn as error:
                self.page.line(str(error), WARNING, hang=2)
                return
            except NapError as error:
                for line in str(discreet(error, self.viewer)).split("\n"):
                    self.page.line(line, BAD, hang=2)

    def _line(self, position: Position) -> str:
        decision = position.decision
        assert decision
        prompt = " ".join([titled(position.seat) + ">", *position.state.play.draft, ""])
        typed = self.keyboard.order(prompt, decision, list(self.commands)).strip()
        typed = typed.removeprefix("nap ")  # messages name commands as the shell has them
        if typed.isdecimal() and _is_amounts(decision):
            amounts = (one.text for one in decision.options if one.text.split()[-1] == typed)
            return next(amounts, f"{decision.choice} {typed}")
        return typed or decision.advice or "orders"

    def _heed(self, position: Position, typed: str) -> Position | None:
        """The position to go on asking in, or None once the game has changed."""
        assert position.decision
        word, _, rest = typed.partition(" ")
        if word.lower() not in ("quit", "exit") and self.session.text()[0] != self.shown:
            raise GameMovedOn
        command = self.commands.get(word.lower())
        if command and not position.decision.option(typed) and (not rest or word in _TAKE_WORDS):
            return None if command(position, rest.strip()) else position
        return self._take(position, *read_order(position, typed))

    def _take(
        self, position: Position, start: Position, chosen: Sequence[Option]
    ) -> Position | None:
        """Give the order, or go on to its next step. A step with one answer is not asked."""
        options = list(chosen)
        while options and callable(step := options[-1].then) and len(step().options) == 1:
            options += step().options
        if not options or options[-1].is_step:
            drafted = start.take(options, Runner(DiceSource(no_randomness))) if options else start
            self._list(drafted)
            return drafted
        if not self._commits(position, options[-1]):
            return position
        path = (*start.state.play.draft, *(option.text for option in options))
        words = " ".join(path)
        self._act(self.request._replace(order=path, command=f"nap play {words}"))
        self.given.setdefault(position.seat, []).append(words)
        return None

    def _offer(self, position: Position) -> None:
        """In a battle the board names the units, so their orders are listed only on request."""
        assert position.decision
        if not self.board.tables or len(position.decision.options) <= _MOST_LISTED:
            self._list(position)
            return
        report = decision_report(position, UMPIRE)
        self.page.line(f"{report['side_name']}. {report['prompt']}", STRONG, hang=2)
        show_options_briefly(self.page, report)

    def _commits(self, position: Position, option: Option) -> bool:
        """Show the odds of a combat, and ask whether to go on."""
        odds = option.odds and combat_odds(position.rules, *option.odds())
        if not odds:
            return True
        show_combat_odds(self.page, odds)
        assert position.decision
        if len(position.first_step.options) == 1 or position.decision.advice == option.text:
            return True
        return self.keyboard.answer("Go ahead? [Y/n] ") in ("", "y", "yes")

    # Commands. Each says whether it has changed the game.

    def _help(self, position: Position, words: str = "") -> bool:
        for word, text in _HELP.items():
            self.page.entry(word, text, ACCENT)
        return False

    def _list(self, position: Position, words: str = "") -> bool:
        assert position.decision
        report = decision_report(position, UMPIRE)
        self.page.line(f"{report['side_name']}. {report['prompt']}", STRONG, hang=2)
        show_options(self.page, report, as_amounts=_is_amounts(position.decision))
        return False

    def _seen(self) -> Game:
        return seen_game(self.session.game(), self.viewer)

    def _status(self, position: Position, name: str) -> bool:
        seen = self._seen()
        rules = seen.rules.overlaid(self.request.house_rules)
        if name:
            show_one(self.page, status_of_one(seen, rules, name))
        else:
            show_status(self.page, status_of(seen, rules) | {"due": []})
        return False

    def _map(self, position: Position, place: str) -> bool:
        from nap_cli.render.maps.terminal import show_map

        show_map(self.page, map_report(self._seen(), place or None))
        return False

    def _route(self, position: Position, words: str) -> bool:
        ends = words.split(" to ") if " to " in words else words.split()
        if len(ends) != 2:
            raise UsageError("Name both ends: route FROM to TO.")
        show_route(self.page, route_report(self._seen(), ends[0], ends[1]))
        return False

    def _board(self, position: Position, words: str) -> bool:
        if self.board.tables:
            self.board.show(self.page)
            return False
        return self._status(position, "")

    def _again(self, position: Position, words: str) -> bool:
        for order in dict.fromkeys(reversed(self.given.get(position.seat, [])[-_MOST_RECALLED:])):
            with suppress(Refusal, UsageError):
                start, options = read_order(position, order)
                if " ".join(option.text for option in options) == order:
                    break
        else:
            raise Refusal("None of your latest orders can be given now.")
        return self._take(position, start, options) is None

    def _advise(self, position: Position, words: str = "") -> bool:
        from nap_cli.analysis.advice import advice_for
        from nap_cli.render.advice import show_advice

        with suppress(KeyboardInterrupt):
            show_advice(self.page, advice_for(position, position.seat))
        return False

    def _why(self, position: Position, words: str = "") -> bool:
        for entry in log.log(self.session, 1):
            whole = log.past_entry(self.session, entry["n"], True, self.viewer)
            if "rulings" in whole:
                show_rulings(self.page, whole, in_full=True)
        return False

    def _auto(self, position: Position, words: str = "") -> bool:
        self._act(self.request._replace(auto=True, command="nap play --auto"))
        return True

    def _undo(self, position: Position, words: str) -> bool:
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
        self.asks_always, self.board = True, BoardKeeper()
        return True

    def _quit(self, position: Position, words: str = "") -> bool:
        raise _Quit


def _is_amounts(decision: Decision) -> bool:
    """Whether the answers are numbers, such as bids, so that a typed number is the amount."""
    return bool(decision.choice) and sum(one.answer.isdecimal() for one in decision.options) > 1
