"""A ruling made for one side, with `--as`.

It is tried on that side's view first, and only a ruling that will be saved goes on to the master
game. So no error, dry run or what-if can be used to look at a secret.
"""

from contextlib import suppress
from typing import NamedTuple

from nap_cli.engine.dice_source import Chance, NothingRolled, no_randomness
from nap_cli.engine.hidden import GUESSED, Hidden
from nap_cli.engine.questions import Question
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import DiceError, NapError, Refusal
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import hides, seen_game, side_named
from nap_cli.rulings.collect_facts import brief, rulebook_for
from nap_cli.rulings.context import Result, Setting
from nap_cli.rulings.redact import redacted
from nap_cli.rulings.request import Request
from nap_cli.rulings.run import rule_openly, why
from nap_cli.text.english import titled


class _Trial(NamedTuple):
    """What the side's own view says of a request."""

    may_save: bool
    warnings: list[str]
    from_flags: bool = False


def rule_on(request: Request, setting: Setting) -> Result:
    """Make a ruling, for the side that asks if one does."""
    if request.side and setting.game:
        return rule_as(request, setting, setting.game)
    return rule_openly(request, setting)


def rule_as(request: Request, setting: Setting, game: Game) -> Result:
    side = side_named(game, request.side or "")
    if not hides(game):
        return rule_openly(request._replace(side=None), setting)
    request, seen = request._replace(side=side), seen_game(game, side)
    on_view = setting._replace(game=seen, saves=False, held=None)
    if request.dry_run or not setting.saves:
        return rule_openly(request, on_view)
    trial = _try_on_view(request, seen, can_ask=setting.ask is not None)
    if not trial.may_save:
        result = rule_openly(request._replace(write=False), on_view)
        return result._replace(report=result.report | {"dry_run": True})
    if trial.from_flags:
        return rule_openly(request, setting)

    result = _on_master(request, setting, side)
    whole = result.report
    report = redacted(
        whole, side, game._replace(rules=rulebook_for(request, game)), result.after or game
    )
    # The side may hear that a flag of its own went unused.
    report["warnings"] += trial.warnings + [w for w in whole["warnings"] if w.startswith("--")]
    report |= {"note": request.note} if request.note else {}
    if request.why:
        report |= why(report, report["not_applied"])
    return result._replace(report=report)


def _stop_at_prompt(_: Question) -> str:
    raise NothingRolled


def _try_on_view(request: Request, seen: Game, can_ask: bool) -> _Trial:
    """Raises whatever the side can see to be wrong."""
    try:
        briefed = brief(request, seen, rulebook_for(request, seen))
    except Hidden as hidden:
        if hidden.refusals and not request.force:
            raise Refusal("\n".join(hidden.refusals)) from None
        return _Trial(True, [])
    if briefed.scene is None:
        return _Trial(True, [], from_flags=True)
    if GUESSED in briefed.warnings or (briefed.contradictions and not request.write):
        return _Trial(False, [])
    ask = _stop_at_prompt if can_ask else None
    chance = Chance(no_randomness, request.dice, request.cards, ask=ask)
    referee = Referee(briefed.rules, chance, briefed.orders._replace(ask=ask))
    referee.refuse(*briefed.scene.refusals)
    with suppress(Hidden, NothingRolled):
        referee.resolve(request.procedure, briefed.facts)
        referee.chance.finish()
    return _Trial(True, list(briefed.warnings))


def _on_master(request: Request, setting: Setting, side: str) -> Result:
    unsaid = f"and why may be a secret from {titled(side)}. Nothing was changed."
    try:
        result = rule_openly(request, setting)
    except DiceError:
        advice = "With ask in their place, nap asks for each as it is due."
        raise DiceError(f"The dice or cards do not fit, {unsaid}\n{advice}") from None
    except NapError:
        result = None
    if result is None or result.entry is None:
        advice = "Check its flags, or have the umpire run it without --as."
        raise Refusal(f"This cannot be ruled as it stands, {unsaid}\n{advice}")
    return result
