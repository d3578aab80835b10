"""A led game in memory, and the functions that may take its seats."""

import os
from collections.abc import Callable, Mapping
from operator import attrgetter
from random import Random
from typing import Any

from attrs import frozen

from nap_cli.api.seats import after_steps, own_players
from nap_cli.documents.read.text import home_path
from nap_cli.engine.decision import order_text
from nap_cli.engine.dice_source import UntrackedDice, randomness
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import GameResult
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.typed_orders import GAME_IS_OVER, next_answer, read_order, several_answers
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import Game as GameFile
from nap_cli.gamefile.side_view import owner_of, view_data
from nap_cli.records.dump import Json
from nap_cli.rulings.request import seating
from nap_cli.session.session import Session
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug

Seat = Callable[["Game", Random], str]

_SEEDS = 10**9
_TEXT = attrgetter("text")


@frozen
class Advice:
    """An order and its chance of winning, with a 95% interval. What nap cannot tell is None."""

    order: str
    probability: float | None = None
    low: float | None = None
    high: float | None = None


class Game:
    """A led game in memory. It is immutable, and its file is never touched.

    One that was opened knows all that its file does. One that is handed to a seat's function holds
    only its side's view. In both, `orders` and `advice` follow from that view alone.
    """

    __slots__ = ("_base", "_file", "_is_seats", "_position", "_rng")

    def __init__(
        self,
        file: GameFile,
        base: str,
        position: Position,
        rng: Random | None = None,
        is_seats: bool = False,
    ) -> None:
        self._file, self._base, self._position = file, base, position
        self._rng, self._is_seats = rng, is_seats

    @classmethod
    def open(cls, file: str | os.PathLike[str]) -> "Game":
        """The game in a file, which begins to be led if it is not yet. Opening it rolls nothing."""
        game = Session(home_path(os.fspath(file))).game()
        base, position = base_and_position(game)
        return cls(game, base, position.settled_without_dice())

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self._position.sides)

    @property
    def side(self) -> str | None:
        """The side that must decide, or None once the game is over."""
        return None if self.result else self._position.first_step.side

    @property
    def seat(self) -> str | None:
        """The nation that must decide if it has a seat of its own, and else the side."""
        return None if self.result else self._position.first_step.seat or self.side

    @property
    def prompt(self) -> str | None:
        decision = self._position.decision
        return decision.prompt if decision else None

    @property
    def orders(self) -> list[str]:
        """The legal orders. A big one comes in steps, each of which is listed as an order."""
        decision = self._position.decision
        return list(map(_TEXT, decision.options)) if decision else []

    @property
    def result(self) -> GameResult | None:
        return self._position.result

    @property
    def scores(self) -> dict[str, int]:
        """Each side's score now, without any points that are a secret from this game."""
        position = self._position
        if result := self.result:
            return dict(result.scores)
        standing = position.play.standing(position.state, position.rules.book)
        return {one.side: one.score for one in standing}

    def view(self, side: str | None = None) -> dict[str, Any]:
        """Plain data, shaped as the game file, with only what that side may know.

        With no side it is the view of whoever must decide, or at the end, all that the game knows.
        """
        position = self._position
        file = self._file._replace(states={**self._file.states, self._base: position.state})
        if self._is_seats and position.play.hides(position.state):
            if side is not None and slug(side) not in map(slug, (self.side or "", self.seat or "")):
                raise Refusal(
                    f"This game knows only what {self.side} does, so has no view of {quoted(side)}."
                )
            return view_data(file, UMPIRE)
        return view_data(file, side or owner_of(file) or self.seat or UMPIRE)

    def after(self, order: str, rng: Random | None = None) -> "Game":
        """The game after an order, with its dice and cards from `rng`, or else from the system.

        A game that holds one side's view first guesses at what is hidden, and goes on from that.
        """
        rng = rng or self._rng
        position, options = read_order(self._position, order)
        if not options or options[-1].is_step:
            stepped = after_steps(position, options)
            return Game(self._file, self._base, stepped, self._rng, self._is_seats)
        random = rng.random if rng else randomness(None)
        runner, answers = Runner(UntrackedDice(random)), several_answers(position, order)
        position = asked = self._whole(position, random)
        while answers and (option := next_answer(position, asked, answers)):
            position = position.take([option], runner)
        position = position if answers else position.take(options, runner)
        return Game(self._file, self._base, position, self._rng)

    def _whole(self, position: Position, random: Callable[[], float]) -> Position:
        is_view = self._is_seats or getattr(position.state, "view_of", None)
        if not (is_view and position.play.hides(position.state)):
            return position
        from nap_cli.analysis.lineup import guessed

        whole = guessed(position, Random(random()))
        whole.first_step, whole.decision = position.first_step, position.decision
        return whole

    def doctrine(self, rng: Random | None = None) -> str:
        """The whole order that doctrine would give now. `rng` settles what is near equal."""
        from nap_cli.agents.simple import doctrine_order, machines_order

        if self.result:
            raise Refusal(GAME_IS_OVER)
        position, rng = self._position.without_draft(), rng or self._rng or Random(0)
        return order_text(machines_order(position, doctrine_order, rng))

    def advice(self, effort: int | None = None, rng: Random | None = None) -> list[Advice]:
        """The best few orders, the best first, as `nap advise` weighs them.

        Where nap cannot look ahead it is doctrine's order alone. Once the game is over it is empty.
        """
        from nap_cli.analysis.advice import advice_for

        if self.result:
            return []
        if effort is not None and type(effort) is not int:
            raise UsageError(f"effort must be a whole number of playouts, not {quoted(effort)}.")
        rng = rng or self._rng
        seed = int(rng.random() * _SEEDS) if rng else None
        rows: list[Json] = advice_for(self._position, UMPIRE, effort, seed)["advice"]
        weighed = [
            Advice(row["order"], row["probability"], row["low"], row["high"]) for row in rows
        ]
        return weighed or [Advice(self.doctrine(rng))]

    def play_out(self, seats: Mapping[str, str | Seat] | None = None, *, seed: int) -> "Game":
        """The game at its end, as a simulation with these seats plays the game of this seed."""
        from nap_cli.analysis.lineup import Lineup, guessed

        players = own_players(seats or {}, Game).items()
        start = guessed(self._position, Random(f"guess {seed}"))
        end, _ = Lineup([seating(*one) for one in players], self._file, start).play(start, seed)
        return Game(self._file, self._base, end, self._rng)
