"""A Python function at a seat: what it is handed, and what becomes of its answer."""

import pickle
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import with_progress, with_sheets_sealed
from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.engine.play.runner import Rules
from nap_cli.engine.play.typed_orders import read_order
from nap_cli.errors import NapError, SeatError, UsageError
from nap_cli.gamefile.load import Game as GameFile
from nap_cli.gamefile.side_view import projected
from nap_cli.rulings.request import OwnPlayer

Function = Callable[[Any, Random], str]
MakeGame = Callable[[GameFile, str, Position, Random, bool], object]  # is `api.Game`

_MOST_STEPS = 1000


def after_steps(position: Position, steps: Sequence[Option]) -> Position:
    return position.stepped(steps) if steps else position


def own_players(
    seats: Mapping[str, str | Function], make_game: MakeGame
) -> dict[str, str | OwnPlayer]:
    if not isinstance(seats, Mapping):
        raise UsageError('seats must be a mapping, such as {"france": "search"}.')
    return {seat: own_player(player, make_game) for seat, player in seats.items()}


def own_player(player: object, make_game: MakeGame) -> str | OwnPlayer:
    return FunctionPlayer(player, make_game) if callable(player) else str(player)


class FunctionPlayer(OwnPlayer):
    def __init__(self, function: Function, make_game: MakeGame) -> None:
        self.function, self.make_game = function, make_game

    def __str__(self) -> str:
        named = getattr(self.function, "func", self.function)  # a partial has no name of its own
        return str(getattr(named, "__name__", type(named).__name__))

    def __reduce__(self) -> tuple[Any, ...]:
        """By value where need be, since a worker cannot import a lambda, a script or a notebook."""
        import cloudpickle

        try:
            return _unpacked, (str(self), cloudpickle.dumps(self.function), self.make_game)
        except Exception as error:  # whatever the function's own objects raise
            raise _cannot_be_sent(str(self), error) from error

    def agent(self, game: GameFile, start: Position) -> Callable[..., Sequence[Option]]:
        base = next(key for key, state in game.states.items() if type(state) is type(start.state))
        return partial(self._order, projected(game, PUBLIC), base)

    def _order(
        self, file: GameFile, base: str, rules: Rules, view: Any, decision: Decision, random: Random
    ) -> Sequence[Option]:
        """Asks for one step after another, until they make a whole order."""
        view = with_sheets_sealed(view, decision.seat or decision.side)
        position = Position(rules, with_progress(view, draft=()) if view.play.draft else view)
        position.first_step, position.automatic = decision, None
        position.side, position.seat = decision.side, decision.seat or decision.side
        rng = Random(random.random())  # its own, so that it cannot read or move the other seats'
        who = f"{position.seat}'s seat, {self},"
        for _ in range(_MOST_STEPS):
            game = self.make_game(file, base, position, rng, True)
            try:
                order = self.function(game, rng)
            except Exception as error:
                raise SeatError(f"{who} raised {type(error).__name__}: {error}") from error
            position, options = _read(position, order, who)
            if options and not options[-1].is_step:
                return options
            position = after_steps(position, options)
        raise SeatError(f"{who} took {_MOST_STEPS:,} steps and gave no whole order.")


def _read(position: Position, order: object, who: str) -> tuple[Position, list[Option]]:
    assert position.decision
    why = "An order is text."
    try:
        if isinstance(order, str):
            return read_order(position, order)
    except NapError as error:
        why = str(error).partition("\n")[0]
    legal = [option.text for option in position.decision.options]
    raise SeatError(
        f"{who} returned {order!r:.200}, which is no legal order. {why}\n"
        f"It was asked: {position.decision.prompt}\n"
        f"game.orders was {legal[:8]}{f' and {len(legal) - 8} more' if legal[8:] else ''}."
    )


def _unpacked(name: str, pickled: bytes, make_game: MakeGame) -> FunctionPlayer:
    try:
        return FunctionPlayer(pickle.loads(pickled), make_game)
    except Exception as error:  # whatever importing its module raises
        raise _cannot_be_sent(name, error) from error


def _cannot_be_sent(name: str, error: Exception) -> UsageError:
    return UsageError(
        f"The seat {name} cannot be sent to another process: {error}. Use jobs=1, or let the "
        "function make what it needs for itself."
    )
