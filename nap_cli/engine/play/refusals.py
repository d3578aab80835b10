"""Says which rule forbids an order."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from nap_cli.engine.choices import LedOrder, Paused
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
from nap_cli.text.english import quoted
from nap_cli.text.matching import nearest

_MOST_REASONS = 2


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


def why_not(position: Position, typed: str, readings: Sequence[Sequence[str]]) -> list[str]:
    """Why words that match no legal order are refused. The last reading has the most ids."""
    start, words = position.without_draft(), readings[-1]
    decision, view, play = start.first_step, start.deciders_view, start.play
    if start.state.play.pending or start.automatic:
        rule = getattr(start.state.play.pending, "procedure", None) or play.rule
        return [f"{quoted(typed)} is no answer to this ({rule}): {decision.prompt}"]
    assert position.decision
    close = nearest(typed, (option.text for option in position.decision.options))
    hint = f" Did you mean {close}?" if close else ""
    vocabulary = play.sheets.vocabulary(view, start.rules.book, start.sides)
    unknown = unknown_words(" ".join(words), vocabulary)
    meant = play.guess(view, start.rules.book, words) if words else None
    if not meant and (unknown or not words or vocabulary is None):
        lacks = f": nap knows no {quoted(unknown[0])} here" if unknown and words[1:] else ""
        return [f"{quoted(typed)} is not a legal order now{lacks}.{hint}"]
    if meant:
        try:
            reasons = refusals_of(start.rules, view, meant)
        except NapError as error:
            reasons = [_cited(str(error).partition("\n")[0], meant.procedure)]
        if reasons:
            return reasons[:_MOST_REASONS]
    return [f"The order of play has no {quoted(typed)} here ({play.rule}). {decision.prompt}{hint}"]


def _cited(reason: str, rule_id: str) -> str:
    return f"{reason.removesuffix('.')} ({rule_id})."
