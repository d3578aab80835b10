"""Makes one ruling in a game that the players lead, or with no game. It touches no file."""

from collections.abc import Sequence
from typing import Any, cast

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import NothingRolled
from nap_cli.engine.names import slots_of
from nap_cli.engine.order import Order
from nap_cli.engine.play.protocol import UMPIRE, FreePlay
from nap_cli.engine.play.runner import Given, Rules
from nap_cli.engine.procedure import Procedure, place_of
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import hides, projected
from nap_cli.games import base_of, manifest
from nap_cli.records.annotations import flag_for
from nap_cli.records.dump import Json, saved
from nap_cli.rulebook.catalog import rule
from nap_cli.rulebook.usage_tracking import tracking_overrides
from nap_cli.rulings.context import CommandResult, Context, begin_ruling, circumstances
from nap_cli.rulings.order_of import hints, is_what_if, order_of, rulebook_for, spelling, state_for
from nap_cli.rulings.report import ReportingRunner, summary, with_why
from nap_cli.rulings.request import Request
from nap_cli.text.matching import slug

_FREE = FreePlay()


def rule_openly(request: Request, context: Context, overruled: Sequence[str] = ()) -> CommandResult:
    """Its report may hold secrets. `overruled` says why a led game would not have allowed it."""
    game, procedure = context.game, request.procedure
    base, state = base_of(procedure.ruleset), state_for(request, game)
    on_game = state is not None
    view = (
        projected(game, request.side).states[base] if game and on_game and request.side else state
    )
    order, book = order_of(request, view), rulebook_for(request, game)
    kept = (
        context.saves and not request.dry_run and (request.write or not is_what_if(request, game))
    )
    keys = _dice_keys(procedure, order, state) if context.held else [procedure.id]
    in_progress = begin_ruling(request, context, keys, request.cards, kept=kept)
    in_progress.viewer = request.side or UMPIRE
    players = PlayerInputs(
        auto=request.auto,
        ask=in_progress.ask,
        resumable=kept and on_game,
        side=request.side,
        spell=spelling(request),
    )
    brief = request.brief and not (kept or request.dry_run)
    runner = ReportingRunner(base, in_progress, players, why=kept or request.why, brief=brief)
    play = _free_play(procedure, game) if game and on_game and kept else _FREE
    rules = Rules(play, book, lambda _: procedure)
    with tracking_overrides():
        try:
            state = runner.run(rules, state, Given(order, None, request.modifiers, request.force))
        except NothingRolled:
            report = _finished(cast(Json, runner.unfinished()), request, context, runner)
            return CommandResult(report, unrolled=(request, game))
    in_progress.dice.finish()
    report = cast(Json, runner.rulings[0].report)
    if brief:
        return CommandResult(report)
    if overruled:
        report["overruled"] = list(dict.fromkeys([*overruled, *report.get("overruled", ())]))
    assert in_progress.referee
    if request.choices or request.modifiers:
        report["warnings"] += unheeded_flags(request, in_progress.referee)
        if request.modifiers and not in_progress.referee.heard_umpire:
            report["warnings"].append("The umpire's modifier had nothing to modify.")
    report = _finished(report, request, context, runner)
    if not (game and kept):
        return CommandResult(report)
    report["saved"] = on_game
    if on_game and procedure.ignores_fog and hides(game):
        report["seen_by"] = []
    after = game.with_state(base, state, context.ascii_only) if on_game else None
    return CommandResult(report, after, _entry(request, report, runner), in_progress)


def _free_play(procedure: Procedure[Any, Any], game: Game) -> FreePlay:
    """A ruling that the umpire forces on a led game still counts towards its score."""
    base = base_of(procedure.ruleset)
    is_scored = game.is_led(base) and (procedure.apply or procedure.change)
    return FreePlay(play.value) if is_scored and (play := manifest(base).play) else _FREE


def _finished(report: Json, request: Request, context: Context, runner: ReportingRunner) -> Json:
    report["saved"] = False
    report["warnings"][:0] = hints(request, context.game)
    report |= circumstances(request, runner.in_progress)
    unused = report.pop("not_applied", [])
    return with_why(report, unused, rulebook_for(request, context.game)) if request.why else report


def unheeded_flags(request: Request, referee: ExplainingReferee) -> list[str]:
    """A warning for each answer that was given to a choice that never came up."""
    return [
        f"{flag_for(name)} {answer} was not needed."
        for name, answers in request.choices.items()
        if name not in slots_of(request.procedure)[1]
        for answer in answers[referee.choices_taken.get(name, 0) :]
    ]


def _dice_keys(procedure: Procedure[Any, Any], order: Order, state: Any) -> list[str]:
    """What its undone dice are held under: its own key, and then the one of earlier releases.

    Procedures that run one another share a key, by the place where they are fought.
    """
    from nap_cli.store.upgrade import former_ruling_key

    if state is None:
        return [procedure.id]
    words = [procedure.id, *sorted(map(slug, order.names))]
    if family := rule(procedure.id).dice_with:
        words = [family, *(slug(place_of(state, name)) for name in order.names[:1])]
    slots = enumerate(slots_of(procedure)[0][: len(order.names)])
    names = [list(order.names[at:]) if many else order.names[at] for at, (_, many) in slots]
    return [" ".join(words), former_ruling_key(procedure.id, names)]


def _entry(request: Request, report: Json, runner: ReportingRunner) -> Json:
    from hashlib import sha256

    from nap_cli.rulebook.catalog import rules_file

    resolved, referee = runner.resolved, runner.in_progress.referee
    assert resolved and referee
    rules_text = rules_file(request.procedure.ruleset).document.text
    rules_text += repr([(own.full_path, own.value) for own in resolved.rules.house_rules])
    asked = {
        "names": list(request.names),
        "facts": saved(resolved.given if resolved.scene else request.facts),
        "choices": {name: list(answers) for name, answers in request.choices.items()},
        "auto": request.auto,
        "prompted": resolved.inputs.ask is not None,
    }
    return {
        "kind": "ruling",
        "command": request.command,
        **({"as": request.side} if request.side else {}),
        "summary": summary(report),
        **{key: value for key, value in report.items() if key != "rules"},
        "not_applied": referee.unused,
        "request": as_journalled(request, asked),
        "rules_hash": sha256(rules_text.encode("utf-8", "replace")).hexdigest()[:16],
    }


def as_journalled(request: Request, own: Json) -> Json:
    """What replay needs of a request, besides these fields of its own."""
    asked = own | {
        "modifiers": list(request.modifiers),
        "house_rules": {one.full_path: one.value for one in request.house_rules},
        "typed_dice": request.dice is not None,
        "typed_cards": request.cards is not None,
    }
    return {key: value for key, value in asked.items() if value}
