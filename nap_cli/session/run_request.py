"""Runs any kind of request, and adds the odds to a dry run that rolled nothing."""

from nap_cli.errors import TooCostly
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of
from nap_cli.records.dump import Json
from nap_cli.rulings.context import CommandResult, Context
from nap_cli.rulings.request import NEXT_ORDER, Request, RollRequest, Subject
from nap_cli.rulings.under_fog import rule_on

_ODDS = ("exact", "odds", "remainder", "marginals", "means")
_OF_RULING = (*_ODDS, "headline", "stand_ins", "house_rules")
_OF_ROLL = (*_ODDS, "mean", "comparison")


def run_request(subject: Subject, context: Context) -> CommandResult:
    """Rule on a procedure, give an order, roll an expression, or roll on a table."""
    # Rolls and tables are imported late, so that a ruling starts without the dice parser.
    if isinstance(subject, Request):
        result = _rule(subject, context)
    elif isinstance(subject, RollRequest):
        from nap_cli.rulings.roll import roll_on

        result = roll_on(subject, context)
    else:
        from nap_cli.rulings.chart_roll import table_on

        result = table_on(subject, context)
    if result.unrolled:
        return result._replace(report=_with_odds(result.report, *result.unrolled))
    return result


def _rule(request: Request, context: Context) -> CommandResult:
    if request.procedure is NEXT_ORDER:
        from nap_cli.session.play.run import play_on

        return play_on(request, context)
    if (game := context.game) and game.is_led(base_of(request.procedure.ruleset)):
        from nap_cli.session.play.commands import rule_in_led_game

        return rule_in_led_game(request, context, game)
    return rule_on(request, context)


def _with_odds(report: Json, subject: Subject, game: Game | None) -> Json:
    from nap_cli.analysis.exact_odds import odds_of

    is_ruling = isinstance(subject, Request)
    try:
        odds = odds_of(subject, game)
    except TooCostly as too_costly:
        told = [" ".join(str(too_costly).split())] if is_ruling else str(too_costly).split("\n")
        return report | {"warnings": report["warnings"] + told}
    shown = _OF_RULING if is_ruling else _OF_ROLL
    return report | {key: odds[key] for key in shown if key in odds}
