"""Says which rule forbids an order."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nap_cli.engine.choices import LedOrder, Paused
from nap_cli.engine.decision import Decision, Option, order_text
from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.execute import execute
from nap_cli.engine.hidden import Hidden
from nap_cli.engine.names import missing_names
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.runner import LED, Given, Rules, prepare
from nap_cli.engine.play.sheet_terms import unknown_words
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import NapError, Refusal
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import nearest

_MOST_REASONS, _MOST_ALLOWED = 2, 8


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


def why_not(
    position: Position, typed: str, words: Sequence[str], stuck_at: Decision | None = None
) -> list[str]:
    """Why words that match no legal order are refused. `words` have ids for any nicknames.

    `stuck_at` is the step of an order as far as which they were legal.
    """
    start = position.without_draft()
    decision, view, play = start.first_step, start.deciders_view, start.play
    if start.state.play.pending or start.automatic:
        rule = getattr(start.state.play.pending, "procedure", None) or play.rule
        return [
            f"{quoted(typed)} is no answer to this ({rule}): {decision.prompt}",
            _answers(decision),
        ]
    meant = play.guess(view, start.rules.book, words) if words else None
    if meant and (reasons := _reasons(start.rules, view, meant)):
        return reasons[:_MOST_REASONS]
    assert position.decision
    same = (one.text for one in decision.options if meant and _is_same(one.then, meant))
    if text := next(same, None):
        return [f"That order is worded otherwise ({play.rule}). Did you mean {text}?"]
    close = nearest(typed, (one.text for one in position.decision.options))
    hint = f" Did you mean {close}?" if close else ""
    times = play.sheets.order_times
    vocabulary = play.sheets.vocabulary(view, start.rules.book, start.sides)
    known = vocabulary and vocabulary | {word for one in times for word in one.words.split()}
    unknown = unknown_words(" ".join(words), known) if known else list(words)
    if unknown == [*words[:1]] and words[1:]:  # an order of some kind, to a piece that is not there
        return [_cited(f"No {quoted(unknown[0])} is in play, or in sight", play.rule) + hint]
    if unknown or not words:
        lacks = f": nap knows no {quoted(unknown[0])} here" if vocabulary and words[1:] else ""
        return [f"{quoted(typed)} is not a legal order now{lacks}.{hint}"]
    if stuck_at:
        return [_only(stuck_at, play.rule)]
    phase = play.sheets.phase_now(view, start.rules.book)
    now = f"{phase}." if phase else decision.prompt
    when = next((one.when for word in words for one in times if word in one.words.split()), None)
    if start.state.play.draft != position.state.play.draft and not when:
        return [_only(position.decision, play.rule) + hint, "Type back to drop this order."]
    reason = f"{now} {when or f'{quoted(typed)} is not among the orders for that'}"
    is_question = phase and not play.sheets.own_phase(view, start.rules.book)
    answers = [_answers(decision)] if is_question else []
    return [_cited(reason, play.rule) + ("" if when else hint), *answers]


def nobody_to_attack(position: Position, march: Sequence[Option]) -> str:
    """Why a legal march was not taken for the attack that was typed."""
    reason = _cited("That would attack nobody who is in sight", position.play.rule)
    return f"{reason} Did you mean {order_text(march)}?"


def _is_same(listed_order: object, meant: Order) -> bool:
    return isinstance(listed_order, Order) and listed_order[:2] == meant[:2] and not meant.flags


def _answers(question: Decision) -> str:
    return f"The answers are: {_either(question)}."


def _reasons(rules: Rules, view: Any, meant: Order) -> list[str]:
    try:
        return refusals_of(rules, view, meant)
    except NapError as error:
        return [_cited(str(error).partition("\n")[0], meant.procedure)]


def _only(step: Decision, otherwise: str) -> str:
    """What the rules allow at this step of an order."""
    rules = (one.then.procedure for one in step.options if isinstance(one.then, Order))
    allowed = f"The rules allow only: {_either(step)}"
    return f"{step.prompt} {_cited(allowed, next(rules, otherwise))}"


def _either(step: Decision) -> str:
    texts = [one.text for one in step.options]
    if len(texts) > _MOST_ALLOWED:
        texts[_MOST_ALLOWED - 1 :] = [f"{len(texts) - _MOST_ALLOWED + 1} more"]
    return listed(texts, "or")


def _cited(reason: str, rule_id: str) -> str:
    return f"{reason.removesuffix('.')} ({rule_id})."
