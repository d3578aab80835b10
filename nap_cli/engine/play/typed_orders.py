"""Finds the legal order that a player's words mean, or says why there is none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import chain, product

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.names import slots_of
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.refusals import nobody_to_attack, why_not
from nap_cli.engine.typed_answers import TypedAnswers
from nap_cli.errors import Refusal, UsageError
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import words_of

BACK = "back"
GAME_IS_OVER = "The game is over, and takes no more orders. nap undo takes back the last."
_FILLERS = frozenset({"to", "and", "with", "at", "in", "on", "the"})
_MARCHING = ("move", "march")  # a piece's name begins its move, but players put a verb first
_ATTACKING = frozenset({"attack", "attacks", "charge", "charges", "fire", "fires"})
_MOST_WORDS = 200
_MOST_NAMED = 6
_MOST_NICKNAMES = 3
RENAME = "rename"  # the flag of a procedure that can give its force a name
_NAMING = re.compile(r"(\S.{0,999}?)\s+as\s+(\S.*?)\s*", re.IGNORECASE)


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
    if answers := several_answers(position, typed):
        return position, [one for one in decision.options if one.answer == answers.left[0][0]]
    words, start = words_of(_without_name(typed))[:_MOST_WORDS], position.without_draft()
    if words == [BACK] and start is not position:
        return start, []
    readings = _readings(words, position.play.nicknames(position.deciders_view))
    for fit, reading, at in product(_Fit, readings, dict.fromkeys([position, start])):
        assert at.decision
        if found := _best(list(_paths(at.decision, reading, fit)), typed):
            return at, [*found[:-1], _named(position, found[-1], typed)]
    if found := _attack_meant(start.first_step, readings, typed, "attack"):
        return start, found
    # Where the game has no such verb, an attack is a march that meets the enemy.
    march = _attack_meant(start.first_step, readings, typed, "to")
    if march and march[-1].odds:
        return start, march
    reasons = [nobody_to_attack(position, march)] if march else why_illegal(position, typed)
    raise Refusal("\n".join([*reasons, whose_decision(position)]))


def _attack_meant(
    decision: Decision, readings: list[list[str]], typed: str, verb: str
) -> list[Option] | None:
    """The order that has this verb in place of the player's own word for an attack."""
    for piece, *rest in filter(None, readings):
        words = [piece, *(verb if word in _ATTACKING else word for word in rest)]
        paths = _paths(decision, words, _Fit.PREFIXES) if _ATTACKING & {*rest} else ()
        if found := _best([path for path in paths if not path[-1].is_step], typed):
            return found
    return None


def named_order(position: Position, typed: str) -> Order | None:
    """An order that ends by naming its force: `davout to munich as Army of Bavaria`."""
    given = read_order(position, typed)[1][-1].then if _NAMING.fullmatch(typed) else None
    return given if isinstance(given, Order) and RENAME in given.flags else None


def is_repeated_choice(position: Position) -> bool:
    """Whether the waiting order may ask its question several times, as it does for each loss."""
    if not (pending := position.state.play.pending) or not pending.procedure:
        return False
    choices = position.rules.procedure(pending.procedure).choices
    return any(one.repeats and one.name == pending.choice for one in choices)


def several_answers(position: Position, typed: str) -> TypedAnswers | None:
    """The answers on this line, if it has several for a question that repeats."""
    decision = position.first_step
    if not is_repeated_choice(position) or decision.option(typed) or typed.strip().isdecimal():
        return None
    texts = {option.answer: option.text for option in decision.options}
    answers = TypedAnswers(typed, texts, decision.choice)
    return answers if answers.are_several else None


def next_answer(position: Position, asked: Position, answers: TypedAnswers) -> Option | None:
    """The next of the answers that were typed at `asked`. They lapse once a die has fallen."""
    pending = position.state.play.pending
    if not pending or (position.seat, pending.fallen) != (
        asked.seat,
        asked.state.play.pending.fallen,
    ):
        return None
    options = {option.answer: option for option in position.first_step.options}
    if answer := answers.take(options, pending.choice):
        return options[answer]
    # Under fog a loss is asked for even where it can fall in only one way.
    is_forced = answers.left and len(options) == 1 and is_repeated_choice(position)
    return position.first_step.options[0] if is_forced else None


def _without_name(typed: str) -> str:
    return match[1] if (match := _NAMING.fullmatch(typed)) else typed


def _named(position: Position, option: Option, typed: str) -> Option:
    """The option, with any name that the line ends by giving."""
    if not (match := _NAMING.fullmatch(typed)):
        return option
    given = option.then
    if (
        isinstance(given, Order)
        and RENAME in slots_of(position.rules.procedure(given.procedure))[1]
    ):
        return option._replace(then=given._replace(flags={**given.flags, RENAME: match[2]}))
    raise Refusal(f"Only a march in the campaign can name its force, as {quoted(typed)} would.")


def _readings(words: list[str], nicknames: Mapping[str, str]) -> list[list[str]]:
    """The words as typed, and then with ids for some of their nicknames, and last for all."""
    words = words[1:] if words[1:] and words[0] in _MARCHING else words
    known = {tuple(words_of(name)): words_of(key) for name, key in nicknames.items()}
    longest, parts, at = max(map(len, known), default=0), list[list[list[str]]](), 0
    while at < len(words):
        spans = (tuple(words[at : at + length]) for length in range(longest, 0, -1))
        span = next((one for one in spans if one in known), None)
        is_read = span and sum(len(part) > 1 for part in parts) < _MOST_NICKNAMES
        parts.append([list(span), known[span]] if span and is_read else [[words[at]]])
        at += len(parts[-1][0])
    return [list(chain.from_iterable(reading)) for reading in product(*parts)]


def options_meant(position: Position, decision: Decision, typed: str) -> list[Option] | None:
    """The options of this decision that the words mean, if any. Raises UsageError if several."""
    nicknames = position.play.nicknames(position.deciders_view)
    tries = product(_Fit, _readings(words_of(typed)[:_MOST_WORDS], nicknames))
    found = (_best(list(_paths(decision, words, fit)), typed) for fit, words in tries)
    return next(filter(None, found), None)


def why_illegal(position: Position, typed: str) -> list[str]:
    """Why these words are no legal order now."""
    nicknames = position.play.nicknames(position.deciders_view)
    words = _readings(words_of(_without_name(typed))[:_MOST_WORDS], nicknames)[-1]
    return why_not(position, typed, words, _last_step(position.first_step.paged(), words))


def _last_step(decision: Decision, words: Sequence[str]) -> Decision | None:
    """The furthest step of an order that the first of these words lead to."""
    for option in decision.options:
        for length in _lengths(option.text, words, _Fit.EXACT) if callable(option.then) else ():
            assert callable(option.then)
            return _last_step(step := option.then(), words[length:]) or step
    return None


def several_orders(typed: str) -> list[str]:
    """The orders on one line, which has semicolons between them."""
    return [part.strip() for part in typed.split(";") if part.strip()] or [typed]


def whose_decision(position: Position) -> str:
    """The sentence that ends every refusal in a led game."""
    name = position.side_name(position.seat)
    return f"{name} must decide now ({position.play.rule}). nap orders lists what is legal."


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
