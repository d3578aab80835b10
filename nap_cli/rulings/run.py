"""Makes one ruling: collects its facts, executes it and reports it. It touches no file."""

from collections.abc import Iterable, Mapping
from typing import Any

from nap_cli.engine.dice_source import NothingRolled
from nap_cli.engine.execute import execute
from nap_cli.engine.names import by_flag, by_position
from nap_cli.engine.procedure import Procedure, Scene
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.gamefile.change_words import changes_in_words
from nap_cli.games import base_of
from nap_cli.records.annotations import flag_for
from nap_cli.records.diff import members
from nap_cli.records.dump import Json, plain, saved
from nap_cli.rulebook.catalog import rule
from nap_cli.rulebook.usage_tracking import UsedOverride, overrides_report, tracking_overrides
from nap_cli.rulings.collect_facts import ResolvedFacts, collect_facts, rulebook_for
from nap_cli.rulings.context import (
    CommandResult,
    Context,
    RulingInProgress,
    begin_ruling,
    circumstances,
)
from nap_cli.rulings.request import Request
from nap_cli.text.matching import slug


def rule_openly(request: Request, context: Context) -> CommandResult:
    """Its report may hold secrets, whoever asks."""
    with tracking_overrides() as used:
        return _rule_on(request, context, used)


def _rule_on(request: Request, context: Context, used: dict[UsedOverride, None]) -> CommandResult:
    game, procedure = context.game, request.procedure
    resolved = collect_facts(request, game, rulebook_for(request, game), context.ask)
    scene = resolved.scene
    in_progress = _begin(request, context, resolved)
    referee = in_progress.referee
    referee.overruled += context.overruled
    try:
        outcome, state = execute(referee, procedure, resolved.facts, scene)
    except NothingRolled:
        report: Json = _report(request, resolved, referee, used) | {"outcome": None, "changes": []}
        if request.why:
            report |= why(report, referee.unused)
        return CommandResult(report | circumstances(request, in_progress), unrolled=(request, game))
    referee.dice_source.finish()

    after, changes, in_words = None, [], []
    if game and state is not None:
        if context.keep_score:
            state = context.keep_score(state, resolved.facts, outcome)
        after = game.with_state(base_of(procedure.ruleset), state, context.ascii_only)
        changes, in_words = game.changes_to(after), changes_in_words(game, after)
    report = _report(request, resolved, referee, used)
    report["outcome"], report["changes"] = plain(outcome), changes
    if changes:
        report["in_words"] = in_words
    report |= circumstances(request, in_progress)
    if request.choices or request.modifiers:
        report["warnings"] += _unheeded(request, referee)
    entry = None
    if in_progress.kept:
        report["saved"] = scene is not None
        entry = _entry(request, resolved, report, referee)
    if request.why:
        report |= why(report, referee.unused)
    return CommandResult(report, after if in_progress.kept else None, entry, in_progress)


def _begin(request: Request, context: Context, resolved: ResolvedFacts) -> RulingInProgress:
    scene = resolved.scene
    keys = _dice_keys(request.procedure, scene) if scene else [request.procedure.id]
    what_if = bool(resolved.contradictions) and not request.write
    return begin_ruling(
        request,
        context,
        keys,
        resolved.rules,
        resolved.inputs,
        request.cards,
        on_game=scene is not None,
        what_if=what_if,
        why=request.why,
    )


def _dice_keys(procedure: Procedure[Any, Any], scene: Scene[Any, Any]) -> list[str]:
    """What its undone dice are held under: its own key, and then the one of earlier releases.

    Procedures that run one another share a key, by the place where they are fought.
    """
    given = [plain(getattr(scene.names, field.attribute)) for field in by_position(procedure)]
    names = [str(one) for name in given if name for one in (name if type(name) is list else [name])]
    words = [procedure.id, *sorted(map(slug, names))]
    if family := rule(procedure.id).dice_with:
        words = [family, *(slug(_place_of(scene.game, name)) for name in names[:1])]
    older = [procedure.id, *sorted(slug(str(name)) for name in given if name)]
    return [" ".join(words), " ".join(older)]


def _place_of(game: object, name: str) -> str:
    """Where the piece of this name stands; else the name itself."""
    sections = (one for one in (members(game) or {}).values() if isinstance(one, Mapping))
    places = (getattr(section.get(name), "at", None) for section in sections)
    return next((at for at in places if isinstance(at, str)), name)


def about(request: Request, resolved: ResolvedFacts, used: Iterable[UsedOverride]) -> Json:
    """The fields that rulings, odds and simulations share."""
    report: Json = {
        "procedure": request.procedure.id,
        "facts": plain(resolved.facts),
        "given": resolved.given,
        "assumed": resolved.assumed,
        **overrides_report(used),
        "warnings": list(resolved.warnings),
    }
    if resolved.scene and resolved.scene.names:
        report["names"] = plain(resolved.scene.names)
    if resolved.contradictions:
        report["what_if"] = resolved.contradictions
    return report


def _report(
    request: Request,
    resolved: ResolvedFacts,
    referee: ExplainingReferee,
    used: Iterable[UsedOverride],
) -> Json:
    report = about(request, resolved, used)
    report["warnings"] += referee.warnings
    if referee.revised:
        report["facts"] = plain(referee.revised)
    report["title"] = referee.headline or rule(request.procedure.id).title
    report["steps"], report["dice"], report["cards"] = referee.steps, referee.dice, referee.cards
    report["choices"], report["saved"] = referee.choices, False
    if referee.overruled:
        report["overruled"] = referee.overruled
    if paused := referee.paused:
        options = [{"id": one.answer, "label": one.description} for one in paused.options]
        report["waiting"] = {
            "side": paused.side,
            "choice": paused.choice,
            "question": paused.prompt,
            "options": options,
            "doctrine": next(
                (one.answer for one in paused.options if one.text == paused.advice), None
            ),
        }
    return report


def why(report: Json, unused: list[Json]) -> Json:
    """The text of each rule that the ruling cites, and the modifiers that did not apply."""
    cited = dict.fromkeys([report["procedure"], *(step["rule"] for step in report["steps"])])
    rules = [rule(rule_id) for rule_id in cited]
    texts = [{"rule": r.id, "text": r.text.strip(), "rulings": list(r.rulings)} for r in rules]
    return {"rules": texts, "not_applied": unused}


def summary(report: Json) -> str:
    """The log's line for a ruling: its title, and the last thing that it said in the open."""
    said = [s["label"] for s in report["steps"] if s["kind"] == "note" and "detail" not in s]
    return ": ".join([report["title"], *said[-1:]])


def _unheeded(request: Request, referee: ExplainingReferee) -> list[str]:
    names = {field.key for field in by_flag(request.procedure)}
    warnings = [
        f"{flag_for(name)} {answer} was not needed."
        for name, answers in request.choices.items()
        if name not in names
        for answer in answers[referee.choices_taken.get(name, 0) :]
    ]
    if request.modifiers and not referee.heard_umpire:
        warnings.append("The umpire's modifier had nothing to modify.")
    return warnings


def _entry(
    request: Request, resolved: ResolvedFacts, report: Json, referee: ExplainingReferee
) -> Json:
    from hashlib import sha256

    from nap_cli.rulebook.catalog import rules_file

    rules_text = rules_file(request.procedure.ruleset).document.text
    rules_text += repr([(own.full_path, own.value) for own in resolved.rules.house_rules])
    asked: dict[str, Any] = {
        "names": list(request.names),
        "facts": saved(resolved.scene.given if resolved.scene else request.facts),
        "choices": {name: list(answers) for name, answers in request.choices.items()},
        "modifiers": list(request.modifiers),
        "house_rules": {own.full_path: own.value for own in request.house_rules},
        "typed_dice": request.dice is not None,
        "typed_cards": request.cards is not None,
        "auto": request.auto,
        "prompted": resolved.inputs.ask is not None,
    }
    return {
        "kind": "ruling",
        "command": request.command,
        **({"as": request.side} if request.side else {}),
        "summary": summary(report),
        **report,
        "not_applied": referee.unused,
        "request": {key: value for key, value in asked.items() if value},
        "rules_hash": sha256(rules_text.encode("utf-8", "replace")).hexdigest()[:16],
    }
