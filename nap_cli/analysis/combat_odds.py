"""The chances in a combat that an order would lead to, quickly enough for a prompt."""

from collections import Counter
from contextlib import suppress
from random import Random
from time import process_time
from typing import Any

from nap_cli.analysis.intervals import share_interval
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.execute import outcome_of
from nap_cli.engine.facts import facts_of, scene_for
from nap_cli.engine.order import Order
from nap_cli.engine.play.runner import Rules
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import NapError
from nap_cli.records.dump import Json, plain

_MOST_RUNS = 2000
_MOST_SECONDS = 0.5


def combat_odds(rules: Rules, view: Any, order: Order) -> Json | None:
    """The share of each result in trial fights. What the view hides is guessed for each anew."""
    procedure, random, counts = rules.procedure(order.procedure), Random(0), Counter[str]()
    field = "winner" if hasattr(procedure.outcome, "winner") else procedure.headline or ""
    deadline, is_guess = process_time() + _MOST_SECONDS, False
    for _ in range(_MOST_RUNS):
        state = rules.play.sample_hidden(view, rules.book, random)
        is_guess |= state is not view
        with suppress(NapError):  # a guess may be one that brings no combat
            scene = scene_for(procedure, state, order, rules.book)
            inputs = PlayerInputs(scene.choices, force=True, auto=True)
            referee = Referee(rules.book, UntrackedDice(random.random), inputs)
            outcome = outcome_of(referee, procedure, facts_of(procedure, scene), scene)
            counts[str(plain(getattr(outcome, field, None)))] += 1
        if process_time() > deadline:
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
        "by": field,
        "odds": rows,
        "runs": runs,
        "guess": is_guess,
    }
