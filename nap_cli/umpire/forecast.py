"""The exact odds of a procedure, as a report."""

import json
from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from nap_cli.engine.dice.fractions import fraction_text
from nap_cli.engine.marks import noting_marks
from nap_cli.engine.odds import OddsReferee
from nap_cli.engine.plain import Json, plain
from nap_cli.engine.rulesets import rule
from nap_cli.engine.shapes import leaves_of
from nap_cli.engine.words import quoted, suggestion
from nap_cli.errors import TooCostly, UsageError
from nap_cli.umpire.briefing import brief, rulebook_for
from nap_cli.umpire.games import Game
from nap_cli.umpire.request import Request
from nap_cli.umpire.ruling import about
from nap_cli.umpire.views import seen_game


def odds_of(request: Request, game: Game | None, by: str | None = None) -> Json:
    procedure = request.procedure
    game = seen_game(game, request.side) if game else None
    with noting_marks() as used:
        # Players ask for their chances before they commit, so a refusal is only a warning.
        briefed = brief(request._replace(force=True, side=None), game, rulebook_for(request, game))
        referee = OddsReferee(briefed.rules, briefed.orders._replace(force=request.force))

        def outcome() -> str:
            return json.dumps(_field(plain(referee.resolve(procedure, briefed.facts)), by, request))

        try:
            chances = referee.odds(outcome)
        except TooCostly as too_costly:
            name = procedure.id.replace(".", " ")
            raise TooCostly(f"{too_costly} Try nap simulate {name}.") from None
    outcomes = sorted(
        ((json.loads(key), p) for key, p in chances.items()), key=lambda r: _order(r[0])
    )
    report = about(request, briefed, used)
    report["title"] = rule(procedure.id).title
    report["warnings"] += briefed.scene.refusals if briefed.scene else []
    report |= {"by": by} if by else {"headline": procedure.headline}
    return report | {"exact": True, "odds": [_row(outcome, p) for outcome, p in outcomes]}


def _row(outcome: object, p: Fraction) -> Json:
    fraction = fraction_text(p.numerator, p.denominator)
    return {"outcome": outcome, "p": fraction, "probability": float(p)}


def _field(outcome: Any, by: str | None, request: Request) -> Any:
    for key in by.replace("-", "_").split(".") if by else ():
        if not isinstance(outcome, dict) or key not in outcome:
            hint = suggestion(str(by), leaves_of(request.procedure.outcome))
            raise UsageError(f"The outcome has no field {quoted(by)}.{hint}")
        outcome = outcome[key]
    return outcome


def _order(outcome: Any) -> Any:
    key: Hashable
    if isinstance(outcome, dict | list):
        key = tuple(map(_order, outcome.values() if isinstance(outcome, dict) else outcome))
        return 3, key
    return (0, 0) if outcome is None else (2, outcome) if isinstance(outcome, str) else (1, outcome)
