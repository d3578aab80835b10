"""Plays a game at random, and raises AssertionError where it breaks the `Play` protocol."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any

from nap_cli.agents.seats import random_order
from nap_cli.engine.decision import MOST_OPTIONS, Advance, Decision, Option
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import Applied
from nap_cli.engine.play.refusals import refusals_of
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.seating import seated, seats_of
from nap_cli.engine.play.sheet_terms import unknown_words
from nap_cli.engine.play.typed_orders import read_order
from nap_cli.errors import NapError
from nap_cli.gamefile.check import check_game
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import Game, load
from nap_cli.games import base_of
from nap_cli.records.annotations import EMPTY

MOST_ORDERS = 100_000

_Essence = tuple[str, frozenset[str]]


class _CountingRunner(Runner):
    def __init__(self, dice: Random, used: Counter[str]) -> None:
        super().__init__(UntrackedDice(dice.random))
        self.used = used

    def referee(self, *arguments: Any) -> Any:
        referee = super().referee(*arguments)
        run = referee.run

        def counted(rule_id: str, *rest: Any) -> Any:
            self.used[rule_id] += 1
            return run(rule_id, *rest)

        referee.run = counted  # type: ignore[method-assign,assignment]
        return referee

    def record(self, applied: Applied, after: Any) -> None:
        if isinstance(applied.order, Advance):
            self.used[applied.order.rule] += 1


def play_at_random(
    game: Game,
    seed: int,
    *,
    inspect_every: int = 0,
    most_orders: int = MOST_ORDERS,
    seats: Mapping[str, str] = EMPTY,
) -> tuple[Position, Counter[str]]:
    """Play to the end. Gives the last position, and a count of what was used.

    The count has each procedure by its id, nested ones too, each choice as `choice NAME`, and
    each group of options as `group NAME`. With `inspect_every`, that often the game is saved,
    checked and read again, and every listed order is tried. The same seed ends the same way.
    `seats` gives nations seats of their own, though all of them still play at random.
    """
    chooser, prober, used = Random(seed), Random(seed), Counter[str]()
    runner = _CountingRunner(Random(seed + 1), used)
    position, earlier = seated(position_of(game), seats).settled(runner), list[tuple[str, Option]]()
    for number in range(most_orders):
        if inspect_every and (number % inspect_every == 0 or position.result):
            game, position = _reloaded(game, position)
            if position.decision:
                _inspect(position, earlier, prober)
        if (decision := position.decision) is None:
            assert position.result and position.result.winner in (None, *position.sides)
            return position, used
        assert decision.options, f"a dead end: {decision.prompt}"
        option = chooser.choice(decision.options)
        used[f"choice {decision.choice}" if decision.choice else f"group {option.group}"] += 1
        if isinstance(option.then, Order):
            earlier.append((decision.side, option))
        position = position.take([option], runner)
    raise AssertionError(f"the game has not ended after {most_orders} orders")


def _reloaded(game: Game, position: Position) -> tuple[Game, Position]:
    """The position by way of the file's text."""
    base = base_of(position.play.rule.partition(".")[0])
    text = game.with_state(base, position.state).document.text
    game = load(text, f"{game.document.source} ", game.overlay)._replace(rules=game.rules)
    check_game(game)
    assert game.states[base] == position.state
    return load(text, game.document.source.rstrip(), game.overlay), Position(
        position.rules, game.states[base]
    )


def _inspect(position: Position, earlier: Sequence[tuple[str, Option]], random: Random) -> None:
    decision = position.decision
    assert decision and (seat := seats_of(position).get(position.seat))
    assert seat.is_playing and seat.side == decision.side == position.side
    assert decision.prompt and "\n" not in decision.prompt
    _check_texts(decision)
    runner = Runner(UntrackedDice(random.random))
    for option in random.sample(decision.options, min(len(decision.options), 12)):
        assert isinstance(option.description, str)
        path = [option]
        if callable(option.then):
            path += random_order(position.rules, None, option.then(), random)
        _check_accepted(position, path, runner)
    if not position.state.play.pending:
        _check_unlisted(position.without_draft(), earlier, random)
    _check_fog(position, random)


def _check_texts(decision: Decision) -> None:
    texts = [option.text for option in decision.options]
    assert 0 < len(texts) <= MOST_OPTIONS, f"{len(texts)} orders: {decision.prompt}"
    assert len(set(texts)) == len(texts), f"two orders have one text: {texts}"
    assert not any(text.strip().isdecimal() for text in texts), f"a bare number: {texts}"


def _check_accepted(position: Position, path: Sequence[Option], runner: Runner) -> None:
    """A listed order runs, means the same on one line, and is legal as a command."""
    line, then = " ".join(option.text for option in path), path[-1].then
    read = read_order(position, line)[1][-1].then
    assert read == then or isinstance(then, Advance), f"{line} was read as {read}"
    if isinstance(then, Order):
        reasons = refusals_of(position.rules, position.deciders_view, then)
        assert not reasons, f"{line} is listed, but refused: {reasons}"
    terms, view = position.play.sheets, position.deciders_view
    unknown = unknown_words(line, terms.vocabulary(view, position.rules.book, position.sides))
    assert not unknown, f"a sheet could not order {line}: its terms lack {unknown}"
    position.take(path, runner)


def _check_unlisted(
    position: Position, earlier: Sequence[tuple[str, Option]], random: Random
) -> None:
    """Orders from earlier in the game are refused now, unless they are listed again."""
    decision, view = position.first_step, position.deciders_view
    try:
        read_order(position, "zzz to qqq")
    except NapError as refusal:
        assert position.play.side_name(view, position.seat) in str(refusal)
    else:
        raise AssertionError("nonsense was taken for an order")
    for _, option in random.sample(earlier, min(len(earlier), 6)):
        old = option.then
        assert isinstance(old, Order)
        try:
            is_legal = not refusals_of(position.rules, view, old)
        except NapError:
            continue
        if is_legal and (listed := _all_orders(decision)) is not None:
            procedure, names = _essence(old)
            # A command may leave out the place that a march passes through.
            is_listed = any(procedure == one and names <= more for one, more in listed)
            assert is_listed, f"{old} is accepted, but not listed"


def _all_orders(decision: Decision, most: int = 3000) -> set[_Essence] | None:
    """Every whole order under a decision, or None if there are too many to walk."""
    found: set[_Essence] = set()
    for count, then in enumerate(_leaves(decision)):
        if count > most:
            return None
        if isinstance(then, Order):
            found.add(_essence(then))
    return found


def _leaves(decision: Decision) -> Iterator[object]:
    for option in decision.options:
        yield option.then
        if callable(option.then):
            yield from _leaves(option.then())


def _essence(order: Order) -> _Essence:
    """Flags are left out, since one order may be spelt with different ones, as a route may."""
    return order.procedure, frozenset(order.names)


def _check_fog(position: Position, random: Random) -> None:
    """A game sampled to fit a side's view gives that side the same orders."""
    play, book = position.play, position.rules.book
    if not play.hides(position.state) or position.state.play.pending:
        return
    decision, view = position.first_step, position.deciders_view
    other = Position(position.rules, play.sample_hidden(view, book, random))
    assert play.hides(other.state) and other.first_step.side == decision.side
    assert other.seat == position.seat
    shown = [
        [(option.text, option.description) for option in one.first_step.options]
        for one in (position, other)
    ]
    assert shown[0] == shown[1], "a sample that fits the view has other orders"
    other.take(
        random_order(other.rules, None, other.first_step, random),
        Runner(UntrackedDice(random.random)),
    )
