"""Finds the legal order that a player's words mean, or says why there is none."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from nap_cli.engine.choices import LedOrder, Paused
from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.execute import execute
from nap_cli.engine.hidden import Hidden
from nap_cli.engine.names import missing_names
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import LED, Given, Rules, prepare
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import NapError, Refusal, UsageError
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import nearest, words_of

BACK = "back"
GAME_IS_OVER = "The game is over, and takes no more orders. nap undo takes back the last."
_FILLERS = frozenset({"to", "and", "with", "at", "on", "the"})
_MOST_WORDS = 200
_MOST_NAMED = 6


class _Fit(Enum):
    """How closely the typed words must fit an option, from the strictest."""

    EXACT = auto()
    PREFIXES = auto()  # each word may be cut short, and small words left out
    FIRST_WORDS = auto()  # the option's last words may be left out too


def read_order(position: Position, typed: str) -> tuple[Position, list[Option]]:
    """The options that the text means, and the position from which to take them.

    A whole order may be typed part-way through the steps of another, which is then dropped.
    With no options, the player has only gone back from such steps.
    """
    if (decision := position.decision) is None:
        raise Refusal(GAME_IS_OVER)
    if option := decision.option(typed):
        return position, [option]
    if typed.strip().isdecimal():
        return position, [_numbered(decision, typed.strip())]
    words, start = words_of(typed)[:_MOST_WORDS], position.without_draft()
    if words == [BACK] and start is not position:
        return start, []
    for fit in _Fit:
        for at in dict.fromkeys([position, start]):
            assert at.decision
            if found := _best(list(_paths(at.decision, words, fit)), typed):
                return at, found
    raise Refusal("\n".join([*why_not(start, typed), whose_decision(position)]))


def options_meant(decision: Decision, typed: str) -> list[Option] | None:
    """The options of this decision that the words mean, if any. Raises UsageError if several."""
    words = words_of(typed)[:_MOST_WORDS]
    found = (_best(list(_paths(decision, words, fit)), typed) for fit in _Fit)
    return next(filter(None, found), None)


def several_orders(typed: str) -> list[str]:
    """The orders on one line, which has semicolons between them."""
    return [part.strip() for part in typed.split(";") if part.strip()] or [typed]


def whose_decision(position: Position) -> str:
    """The sentence that ends every refusal in a led game."""
    name = position.side_name(position.seat)
    return f"{name} must decide now ({position.play.rule}). nap orders lists what is legal."


def refusals_of(rules: Rules, view: Any, order: Order) -> list[str]:
    """All that a side can see to be wrong with an order, each with the rule that says so."""
    procedure = rules.procedure(order.procedure)
    if lost := missing_names(procedure, view, order):
        return [f"{quoted(name)} is not in play." for name in lost]
    if reasons := list(rules.play.refusals(view, rules.book, order)):
        return [_cited(reason, rules.play.rule) for reason in reasons]
    led = LedOrder("", (), lambda owner: "", lambda side: False)
    try:
        with suppress(NothingRolled, Paused):
            resolved = prepare(procedure, view, Given(order, None), rules.book, LED, led)
            referee = Referee(rules.book, DiceSource(no_randomness), resolved.inputs)
            execute(referee, procedure, resolved.facts, resolved.scene)
    except Hidden as hidden:
        reasons = hidden.refusals
    except Refusal as refusal:
        reasons = str(refusal).split("\n")
    return [_cited(reason, order.procedure) for reason in reasons]


def named_in(words: Sequence[str], names: Mapping[str, str]) -> list[str]:
    """The ids among {id: name} that the words spell out, in the order typed."""
    line, found = f" {' '.join(words)} ", {}
    for key, name in names.items():
        places = [line.find(f" {' '.join(words_of(spelling))} ") for spelling in (key, name)]
        if max(places) >= 0:
            found[key] = max(places)
    return sorted(found, key=found.__getitem__)


def _cited(reason: str, rule_id: str) -> str:
    return f"{reason.removesuffix('.')} ({rule_id})."


def _numbered(decision: Decision, number: str) -> Option:
    if len(number) > 9 or not 1 <= int(number) <= len(decision.options):
        most = len(decision.options)
        raise Refusal(f"There is no order {number[:20]}: the list runs from 1 to {most}.")
    return decision.options[int(number) - 1]


def _paths(decision: Decision, words: Sequence[str], fit: _Fit) -> Iterator[list[Option]]:
    """Every run of options that uses up the words."""
    if fit is not _Fit.EXACT:
        words = [word for word in words if word not in _FILLERS]
    for option in decision.options if words else ():
        lengths = _lengths(option.text, words, fit) | _lengths(option.alias, words, fit)
        if len(words) in lengths:
            yield [option]
        lengths = (lengths | {0} if option.optional else lengths) - {len(words)}
        if lengths and callable(option.then):
            following = option.then().paged()
            for length in sorted(lengths):
                yield from ([option, *rest] for rest in _paths(following, words[length:], fit))


def _lengths(text: str, words: Sequence[str], fit: _Fit) -> set[int]:
    """How many of the first words can stand for this text."""
    wanted = words_of(text) if text else []
    if fit is _Fit.EXACT:
        return {len(wanted)} if wanted and list(words[: len(wanted)]) == wanted else set()
    wanted, same = [word for word in wanted if word not in _FILLERS], 0
    for word, whole in zip(words, wanted, strict=False):
        # A number is never a prefix: a bid of 1 must not pass for 10.
        if not (word == whole or (whole.startswith(word) and not word[-1].isdecimal())):
            break
        same += 1
    if fit is _Fit.PREFIXES:
        return {same} if same and same == len(wanted) else set()
    return set(range(1, same + 1))


def _best(paths: list[list[Option]], typed: str) -> list[Option] | None:
    """The one order that the paths come to. Several ways to type the same order are one."""
    meanings: dict[str, list[Option]] = {}
    for path in sorted(paths, key=len):
        meanings.setdefault(" ".join(one.text for one in path if not one.optional), path)
    found = list(meanings.values())
    if all(path[-1].then == found[0][-1].then for path in found):
        return found[0] if found else None
    named = [" ".join(one.text for one in path) for path in found[:_MOST_NAMED]]
    more = ["others"] if found[_MOST_NAMED:] else []
    raise UsageError(f"{quoted(typed)} could be {listed([*named, *more], 'or')}.")


def why_not(position: Position, typed: str) -> list[str]:
    """Why these words are no legal order now."""
    assert position.decision
    view, words = position.deciders_view, words_of(typed)[:_MOST_WORDS]
    if position.state.play.pending or position.automatic:
        return [f"{quoted(typed)} is no answer to this: {position.decision.prompt}"]
    with suppress(NapError):
        if (meant := position.play.guess(view, position.rules.book, words)) and (
            reasons := refusals_of(position.rules, view, meant)
        ):
            return reasons[:2]
    close = nearest(typed, (option.text for option in position.decision.options))
    hint = f" Did you mean {close}?" if close else ""
    return [f"{quoted(typed)} is not a legal order now.{hint}"]
