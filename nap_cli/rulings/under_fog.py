"""A ruling as its viewer may know it.

Under fog it is tried on the viewer's view first, and only a ruling that will be saved goes on to
the master game. So no error, dry run or what-if can be used to look at a secret.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.execute import outcome_of
from nap_cli.engine.hidden import Hidden
from nap_cli.engine.play.protocol import PUBLIC, UMPIRE
from nap_cli.engine.questions import Question
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import DiceError, NapError, Refusal
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import Viewpoint, hides, owner_of, side_for, sides_of, viewer_of
from nap_cli.records.annotations import leaves_of
from nap_cli.records.dotted_paths import flattened
from nap_cli.records.dump import Json
from nap_cli.records.house_words import HouseWords, allowed_words
from nap_cli.rulings.context import CommandResult, Context
from nap_cli.rulings.order_of import collect_facts, rulebook_for, state_for
from nap_cli.rulings.report import with_why
from nap_cli.rulings.request import Request
from nap_cli.rulings.run import rule_openly, unheeded_flags
from nap_cli.text.english import titled


class _ViewCheck(NamedTuple):
    """What the side's own view says of a request."""

    may_save: bool
    warnings: list[str]


def viewpoint_of(request: Request, game: Game) -> Viewpoint:
    return Viewpoint(game, viewer_of(game, request.side, deciding=True))


def rule_on(
    request: Request,
    context: Context,
    overruled: Sequence[str] = (),
    viewpoint: Viewpoint | None = None,
) -> CommandResult:
    """Make a ruling, and report it to whoever the command speaks to, which may be known already."""
    if (game := context.game) is None:
        return rule_openly(request._replace(side=None) if request.side else request, context)
    viewpoint = viewpoint or viewpoint_of(request, game)
    viewer = viewpoint.viewer
    side = side_for(game, viewer) if viewer != UMPIRE else viewer
    if viewer not in (UMPIRE, PUBLIC) and state_for(request, game) is None:
        request = request._replace(facts=_acting(request, side, sides_of(game), game.rules.words))
    if viewer != UMPIRE and hides(game):
        result = _under_fog(request._replace(side=side), context, viewpoint, overruled)
    else:
        result = rule_openly(request._replace(side=None), context, overruled)
    if result.report.get("saved") and (owner := owner_of(game)):
        result.report["warnings"].append(
            f"This file is only {titled(owner)}'s view, so the game itself has not changed. "
            "Send the command to whoever keeps it."
        )
    return result


def _under_fog(
    request: Request, context: Context, viewpoint: Viewpoint, overruled: Sequence[str]
) -> CommandResult:
    from nap_cli.rulings.redact import as_seen

    game, viewer, is_tried = viewpoint.game, viewpoint.viewer, request.dry_run or not context.saves
    if not is_tried and state_for(request, game) is None:
        return rule_openly(request, context)
    seen = viewpoint.seen
    on_view = context._replace(game=seen, saves=False, held=None)
    if is_tried:
        return rule_openly(request, on_view, overruled)
    if request.procedure.ignores_fog:
        raise Refusal(
            "This would show what may be secret. Have the umpire run it, with --as umpire."
        )
    trial = _try_on_view(request, seen, can_ask=context.ask is not None)
    if not trial.may_save:
        result = rule_openly(request._replace(write=False), on_view, overruled)
        return result._replace(report=result.report | {"dry_run": True})
    result = _on_master(request, context, viewer, overruled)
    before = game._replace(rules=rulebook_for(request, game))
    report = as_seen(result.report, viewer, before, result.after or game)
    assert report and result.in_progress and result.in_progress.referee
    report["warnings"] += trial.warnings + unheeded_flags(request, result.in_progress.referee)
    report |= {"note": request.note} if request.note else {}
    return result._replace(
        report=with_why(report, report["not_applied"], before.rules) if request.why else report
    )


def _acting(request: Request, side: str, sides: Sequence[str], words: HouseWords) -> Json:
    """The facts of a ruling from flags, in which the side that asks is the one that acts."""
    given = flattened(request.procedure.facts, request.facts)
    whose = {
        path: next((one for one in sides if one != side), side) if "defender" in path else side
        for path, fact in leaves_of(request.procedure.facts).items()
        if set(allowed_words(fact.shape, words)) == set(sides)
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
    assert resolved.scene
    if resolved.scene.is_guess or (resolved.contradictions and not request.write):
        return _ViewCheck(False, [])
    ask = _stop_at_prompt if can_ask else None
    chance = DiceSource(no_randomness, request.dice, request.cards, ask=ask)
    referee = Referee(resolved.rules, chance, resolved.inputs._replace(ask=ask, side=request.side))
    referee.refuse(*resolved.scene.refusals)
    with suppress(Hidden, NothingRolled):
        outcome_of(referee, request.procedure, resolved.facts, resolved.scene)
        referee.dice_source.finish()
    return _ViewCheck(True, list(resolved.warnings))


def _on_master(
    request: Request, context: Context, side: str, overruled: Sequence[str]
) -> CommandResult:
    with suppress(NapError):
        if (result := rule_openly(request, context, overruled)).entry is not None:
            return result
    raise unexplained(side, is_typed=request.dice is not None or request.cards is not None)


def unexplained(side: str, *, is_typed: bool) -> NapError:
    """One error for all that goes wrong out of a side's sight: its kind could tell a secret."""
    unsaid = f"and why may be a secret from {titled(side)}. Nothing was changed."
    if is_typed:
        advice = "With ask in their place, nap asks for each as it is due."
        return DiceError(f"The dice, cards or flags do not fit, {unsaid}\n{advice}")
    advice = "Check its flags, or have the umpire run it, with --as umpire."
    return Refusal(f"This cannot be ruled as it stands, {unsaid}\n{advice}")
