"""A ruling made for one side, with `--as`.

It is tried on that side's view first, and only a ruling that will be saved goes on to the master
game. So no error, dry run or what-if can be used to look at a secret.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, get_args

from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.execute import outcome_of
from nap_cli.engine.hidden import GUESSED, Hidden
from nap_cli.engine.questions import Question
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import DiceError, NapError, Refusal
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import hides, seen_game, side_named, sides_of
from nap_cli.games import base_of
from nap_cli.records.annotations import leaves_of
from nap_cli.records.dotted_paths import flattened
from nap_cli.records.dump import Json
from nap_cli.rulings.collect_facts import collect_facts, rulebook_for, uses_game
from nap_cli.rulings.context import CommandResult, Context
from nap_cli.rulings.redact import redacted
from nap_cli.rulings.request import Request
from nap_cli.rulings.run import rule_openly, why
from nap_cli.text.english import titled


class _ViewCheck(NamedTuple):
    """What the side's own view says of a request."""

    may_save: bool
    warnings: list[str]
    from_flags: bool = False


def rule_on(request: Request, context: Context) -> CommandResult:
    """Make a ruling, for the side that asks if one does."""
    if (game := context.game) is None:
        return rule_openly(request, context)
    result = rule_as(request, context, game) if request.side else rule_openly(request, context)
    state = game.states.get(base_of(request.procedure.ruleset))
    if result.report["saved"] and (owner := getattr(state, "view_of", None)):
        result.report["warnings"].append(
            f"This file is only {titled(owner)}'s view, so the game itself has not changed. "
            "Send the command to whoever keeps it."
        )
    return result


def rule_as(request: Request, context: Context, game: Game) -> CommandResult:
    side = side_named(game, request.side or "")
    if not uses_game(request, game):
        request = request._replace(facts=_acting(request, side, sides_of(game)))
    if not hides(game):
        return rule_openly(request._replace(side=None), context)
    request, seen = request._replace(side=side), seen_game(game, side)
    on_view = context._replace(game=seen, saves=False, held=None)
    if request.dry_run or not context.saves:
        return rule_openly(request, on_view)
    trial = _try_on_view(request, seen, can_ask=context.ask is not None)
    if not trial.may_save:
        result = rule_openly(request._replace(write=False), on_view)
        return result._replace(report=result.report | {"dry_run": True})
    if trial.from_flags:
        return rule_openly(request, context)

    result = _on_master(request, context, side)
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


def _acting(request: Request, side: str, sides: Sequence[str]) -> Json:
    """The facts of a ruling from flags, in which the side that asks is the one that acts."""
    given = flattened(request.procedure.facts, request.facts)
    whose = {
        path: next((one for one in sides if one != side), side) if "defender" in path else side
        for path, fact in leaves_of(request.procedure.facts).items()
        if set(get_args(fact.shape.base)) == set(sides)
    }
    return given if whose.keys() & given.keys() else whose | given


def _stop_at_prompt(_: Question) -> str:
    raise NothingRolled


def _try_on_view(request: Request, seen: Game, can_ask: bool) -> _ViewCheck:
    """Raises whatever the side can see to be wrong."""
    try:
        resolved = collect_facts(request, seen, rulebook_for(request, seen))
    except Hidden as hidden:
        if hidden.refusals and not request.force:
            raise Refusal("\n".join(hidden.refusals)) from None
        return _ViewCheck(True, [])
    if resolved.scene is None:
        return _ViewCheck(True, [], from_flags=True)
    if GUESSED in resolved.warnings or (resolved.contradictions and not request.write):
        return _ViewCheck(False, [])
    ask = _stop_at_prompt if can_ask else None
    chance = DiceSource(no_randomness, request.dice, request.cards, ask=ask)
    referee = Referee(resolved.rules, chance, resolved.inputs._replace(ask=ask))
    referee.refuse(*resolved.scene.refusals)
    with suppress(Hidden, NothingRolled):
        outcome_of(referee, request.procedure, resolved.facts, resolved.scene)
        referee.dice_source.finish()
    return _ViewCheck(True, list(resolved.warnings))


def _on_master(request: Request, context: Context, side: str) -> CommandResult:
    with suppress(NapError):
        if (result := rule_openly(request, context)).entry is not None:
            return result
    raise unexplained(side, is_typed=request.dice is not None or request.cards is not None)


def unexplained(side: str, *, is_typed: bool) -> NapError:
    """One error for all that goes wrong out of a side's sight: its kind could tell a secret."""
    unsaid = f"and why may be a secret from {titled(side)}. Nothing was changed."
    if is_typed:
        advice = "With ask in their place, nap asks for each as it is due."
        return DiceError(f"The dice, cards or flags do not fit, {unsaid}\n{advice}")
    advice = "Check its flags, or have the umpire run it without --as."
    return Refusal(f"This cannot be ruled as it stands, {unsaid}\n{advice}")
