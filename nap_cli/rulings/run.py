"""One ruling: brief, resolve, apply, report. It touches no file."""

from collections.abc import Iterable
from typing import Any

from nap_cli.engine.dice_source import NothingRolled
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.games import base_of
from nap_cli.records.annotations import flag_for
from nap_cli.records.dump import Json, plain, saved
from nap_cli.rulebook.catalog import rule
from nap_cli.rulebook.usage_tracking import Marked, marks_report, noting_marks
from nap_cli.rulings.collect_facts import Brief, brief, rulebook_for
from nap_cli.rulings.context import Result, Setting, Sitting, circumstances, sit
from nap_cli.rulings.request import Request
from nap_cli.rulings.resolve_names import by_flag, by_position
from nap_cli.text.matching import slug


def rule_openly(request: Request, setting: Setting) -> Result:
    """Its report may hold secrets, whoever asks."""
    with noting_marks() as used:
        return _rule_on(request, setting, used)


def _rule_on(request: Request, setting: Setting, used: dict[Marked, None]) -> Result:
    game, procedure = setting.game, request.procedure
    briefed = brief(request, game, rulebook_for(request, game), setting.ask)
    scene = briefed.scene
    sitting = _sit(request, setting, briefed)
    referee = sitting.referee
    if scene:
        referee.refuse(*scene.refusals)
    try:
        outcome = referee.resolve(procedure, briefed.facts)
    except NothingRolled:
        report = _report(request, briefed, referee, used) | {"outcome": None, "changes": []}
        if request.why:
            report |= why(report, referee.unused)
        return Result(report | circumstances(request, sitting), unrolled=(request, game))
    referee.chance.finish()

    after, changes = None, []
    if game and scene and procedure.apply:
        told = len(scene.refusals)
        state = procedure.apply(scene, referee.revised or briefed.facts, outcome)
        referee.refuse(*scene.refusals[told:])
        after = game.with_state(base_of(procedure.ruleset), state, setting.ascii_only)
        changes = game.changes_to(after)
    report = _report(request, briefed, referee, used)
    report["outcome"], report["changes"] = plain(outcome), changes
    report |= circumstances(request, sitting)
    if request.choices or request.modifiers:
        report["warnings"] += _unheeded(request, referee)
    entry = None
    if sitting.kept:
        report["saved"] = scene is not None
        entry = _entry(request, briefed, report, referee)
    if request.why:
        report |= why(report, referee.unused)
    return Result(report, after if sitting.kept else None, entry, sitting)


def _sit(request: Request, setting: Setting, briefed: Brief) -> Sitting:
    key = request.procedure.id
    if scene := briefed.scene:
        names = [getattr(scene.names, field.attribute) for field in by_position(request.procedure)]
        key = " ".join([key, *sorted(slug(str(plain(name))) for name in names if name)])
    what_if = bool(briefed.contradictions) and not request.write
    return sit(
        request,
        setting,
        key,
        briefed.rules,
        briefed.orders,
        request.cards,
        on_game=scene is not None,
        what_if=what_if,
        why=request.why,
    )


def about(request: Request, briefed: Brief, used: Iterable[Marked]) -> Json:
    """The fields that rulings, odds and simulations share."""
    report: Json = {
        "procedure": request.procedure.id,
        "facts": plain(briefed.facts),
        "given": briefed.given,
        "assumed": briefed.assumed,
        **marks_report(used),
        "warnings": list(briefed.warnings),
    }
    if briefed.scene and briefed.scene.names:
        report["names"] = plain(briefed.scene.names)
    if briefed.contradictions:
        report["what_if"] = briefed.contradictions
    return report


def _report(
    request: Request, briefed: Brief, referee: ExplainingReferee, used: Iterable[Marked]
) -> Json:
    report = about(request, briefed, used)
    report["warnings"] += referee.warnings
    if referee.revised:
        report["facts"] = plain(referee.revised)
    report["title"] = referee.headline or rule(request.procedure.id).title
    report["steps"], report["dice"], report["cards"] = referee.steps, referee.dice, referee.cards
    report["choices"], report["saved"] = referee.choices, False
    if referee.overruled:
        report["overruled"] = referee.overruled
    if paused := referee.paused:
        options = [{"id": key, "label": label} for key, label in paused.options.items()]
        report["waiting"] = {
            "choice": paused.choice,
            "question": paused.question,
            "options": options,
            "doctrine": paused.doctrine,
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


def _entry(request: Request, briefed: Brief, report: Json, referee: ExplainingReferee) -> Json:
    from hashlib import sha256

    from nap_cli.rulebook.catalog import rules_file

    rules_text = rules_file(request.procedure.ruleset).document.text
    rules_text += repr([(own.full_path, own.value) for own in briefed.rules.house_rules])
    asked: dict[str, Any] = {
        "names": list(request.names),
        "facts": saved(briefed.scene.given if briefed.scene else request.facts),
        "choices": {name: list(answers) for name, answers in request.choices.items()},
        "modifiers": list(request.modifiers),
        "house_rules": {own.full_path: own.value for own in request.house_rules},
        "typed_dice": request.dice is not None,
        "typed_cards": request.cards is not None,
        "auto": request.auto,
        "prompted": briefed.orders.ask is not None,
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
