"""The chances in a combat that an order would lead to, quickly enough for a prompt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from time import process_time
from typing import Any

from nap_cli.analysis.intervals import share_interval
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.decision import Option
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.execute import outcome_of
from nap_cli.engine.facts import facts_of, scene_for
from nap_cli.engine.order import Order
from nap_cli.engine.play.runner import Rules
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import NapError
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.usage_tracking import tracking_overrides

_MOST_RUNS, _ENOUGH_RUNS = 2000, 200
_SECONDS, _MOST_SECONDS = 0.5, 2.0  # it takes the longer only until it has enough runs
_MOST_FOR_A_LIST, _FEWEST_FOR_A_LIST = 400, 100


def chances_of(rules: Rules, options: Sequence[Option]) -> dict[int, float]:
    """By its place in the list, the chance that each attack wins. None, if that would be slow.

    It counts fights and not seconds, so that the same game always gives the same list.
    """
    combats = {index: one.odds for index, one in enumerate(options) if one.odds}
    runs = min(_MOST_FOR_A_LIST, rules.play.quick_fights // max(1, len(combats)))
    chances = {}
    for index, combat in combats.items() if runs >= _FEWEST_FOR_A_LIST else ():
        fights = islice(trial_fights(rules, *combat()), runs)
        if winners := [winner for winner, _ in fights if winner is not None]:
            chances[index] = winners.count("attacker") / len(winners)
    return chances


def rough_chances_of(rules: Rules, options: Sequence[Option]) -> dict[int, float]:
    """The same by the game's own estimate, if it has one."""
    chances = {}
    for index, option in enumerate(options):
        if option.odds and not rules.play.quick_fights:
            view, combat = option.odds()
            if (chance := rules.play.rough_chance(view, rules.book, combat)) is not None:
                chances[index] = chance
    return chances


def _field(procedure: Procedure[Any, Any]) -> str:
    return "winner" if hasattr(procedure.outcome, "winner") else procedure.headline or ""


def trial_fights(rules: Rules, view: Any, order: Order) -> Iterator[tuple[str | None, Any]]:
    """The result and the outcome of each trial fight. What the view hides is guessed anew."""
    procedure, random = rules.procedure(order.procedure), Random(0)
    scene, facts = None, None
    while True:
        state, outcome = rules.play.sample_hidden(view, rules.book, random), None
        with suppress(NapError), tracking_overrides():  # a guess may be one that brings no combat
            if scene is None or scene.game is not state:
                guessed = scene_for(procedure, state, order, rules.book)
                scene, facts = guessed, facts_of(procedure, guessed)
            inputs = PlayerInputs(scene.choices, force=True, auto=True)
            referee = Referee(rules.book, UntrackedDice(random.random), inputs)
            outcome = outcome_of(referee, procedure, facts, scene)
        result = getattr(outcome, _field(procedure), None)
        yield None if result is None else str(plain(result)), outcome


def combat_odds(rules: Rules, view: Any, order: Order) -> Json | None:
    """The share of each result in trial fights, and the mean losses where the outcome has them."""
    procedure, began = rules.procedure(order.procedure), process_time()
    counts, losses = Counter[str](), Counter[str]()
    for result, outcome in islice(trial_fights(rules, view, order), _MOST_RUNS):
        if result is not None:
            counts[result] += 1
            losses.update(_losses(outcome))
        limit = _SECONDS if counts.total() >= _ENOUGH_RUNS or not counts else _MOST_SECONDS
        if process_time() - began > limit:
            break
    if not (runs := counts.total()):
        return None
    rows = [
        {"outcome": outcome, "probability": count / runs}
        | dict(zip(("low", "high"), share_interval(count, runs), strict=True))
        for outcome, count in sorted(counts.items())
    ]
    return {
        "procedure": order.procedure,
        "by": _field(procedure),
        "odds": rows,
        "runs": runs,
        "guess": bool(getattr(view, "view_of", None)),
        "losses": {role: total / runs for role, total in losses.items()},
    }


def _losses(outcome: Any) -> dict[str, int]:
    found = {
        role: getattr(
            outcome, f"{role}_losses", getattr(getattr(outcome, role, None), "losses", None)
        )
        for role in ("attacker", "defender")
    }
    return {role: lost for role, lost in found.items() if isinstance(lost, int)}
