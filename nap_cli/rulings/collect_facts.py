"""Settles the facts of a request: from the game, from flags, by asking, or by default."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.execute import gather
from nap_cli.engine.names import by_flag, name_fields
from nap_cli.engine.procedure import Procedure, Scene, Unknown, modifiers_for
from nap_cli.engine.questions import Ask, Question
from nap_cli.errors import FactError, Refusal, UsageError
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of
from nap_cli.records.annotations import IF_SET, flag_for, leaves_of, per_type
from nap_cli.records.dotted_paths import flattened, nested
from nap_cli.records.dump import Json, plain
from nap_cli.records.load import Invalid, dotted, read
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.rulings import resolve_names
from nap_cli.rulings.request import Request
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import suggestion


class ResolvedFacts(NamedTuple):
    facts: Any
    rules: Rulebook
    inputs: PlayerInputs
    scene: Scene[Any, Any] | None  # None when the flags are the facts
    given: list[str]
    assumed: list[str]
    contradictions: list[Json]
    warnings: list[str]


def rulebook_for(request: Request, game: Game | None) -> Rulebook:
    return (game.rules if game else PRINTED).overlaid(request.house_rules)


def collect_facts(
    request: Request, game: Game | None, rules: Rulebook, ask: Ask | None = None
) -> ResolvedFacts:
    procedure = request.procedure
    if request.choices:
        _check_choices(request)
    modifiers = modifiers_for(procedure, request.modifiers, rules) if request.modifiers else ()
    inputs = PlayerInputs(
        request.choices, modifiers, request.force, request.auto, ask, side=request.side
    )
    given = flattened(procedure.facts, request.facts)
    state = _state_for(request, game)
    if game is None or state is None:
        facts = _read_facts(request, rules, given)
        assumed = _assumed(procedure, given)
        warnings = []
        if game and not given and procedure.names and base_of(procedure.ruleset) in game.states:
            warnings.append(f"To use the game, give names: {resolve_names.usage(procedure)}")
        return ResolvedFacts(facts, rules, inputs, None, list(given), assumed, [], warnings)

    from nap_cli.gamefile.side_view import seen_state

    names = resolve_names.resolve_names(request, seen_state(game, procedure.ruleset, request.side))
    given = {path: _read_fact(request, rules, path, value) for path, value in given.items()}
    scene = Scene(state, names, rules, given, request.choices, request.force)
    known = gather(procedure, scene)
    if not (scene.refusals and not request.force):
        given |= _supplied(request, rules, known, given, scene.warnings, ask)
    known = {path: value for path, value in known.items() if not isinstance(value, Unknown)}
    contradictions = [
        {"fact": path, "game": plain(known[path]), "given": plain(value)}
        for path, value in given.items()
        if known.get(path) is not None and not _agree(known[path], value)
    ]
    flags = {path for path in given if known.get(path) is None} | {
        c["fact"] for c in contradictions
    }
    try:
        facts = _read_facts(request, rules, known | {path: given[path] for path in flags})
    except FactError:
        if scene.refusals and not request.force:  # it is no use asking for what cannot be ruled
            raise Refusal("\n".join(scene.refusals)) from None
        raise
    assumed = _assumed(procedure, given | known)
    return ResolvedFacts(
        facts, rules, inputs, scene, list(given), assumed, contradictions, scene.warnings
    )


def _agree(known: object, given: object) -> bool:
    first, second = plain(known), plain(given)
    if isinstance(first, list) and isinstance(second, list):
        return sorted(map(repr, first)) == sorted(map(repr, second))
    return bool(first == second)


def uses_game(request: Request, game: Game) -> bool:
    """Whether the facts come from the game, and not from the flags alone."""
    return _state_for(request, game) is not None


def _state_for(request: Request, game: Game | None) -> Any:
    """The part of the game that supplies the facts; None if the flags do."""
    procedure = request.procedure
    state = game.states.get(base_of(procedure.ruleset)) if game else None
    named = bool(request.names) or (
        bool(request.choices) and any(f.key in request.choices for f in by_flag(procedure))
    )
    if not named and not procedure.needs_game:
        if state is None or not (procedure.gather or procedure.change):
            return None
        return None if any(field.required for field in name_fields(procedure)) else state
    if not procedure.names and request.names:
        raise UsageError(f"{procedure.id} takes no names, but got {quoted(request.names[0])}.")
    if game is None:
        name = procedure.id.replace(".", " ")
        from_flags = f"\nOr give no names, and the facts as flags: see nap {name} --help."
        advice = "" if procedure.needs_game else from_flags
        raise UsageError(
            f"There is no game here. Start one with nap new, or name one with -g.{advice}"
        )
    if state is None:
        source = game.document.source
        raise UsageError(f"{source} plays {listed(game.rulesets)}, not {procedure.ruleset}.")
    return state


def _check_choices(request: Request) -> None:
    procedure = request.procedure
    known = [choice.name for choice in procedure.choices]
    known += [field.key for field in by_flag(procedure)]
    for name in request.choices:
        if name not in known:
            raise UsageError(
                f"{procedure.id} has no choice {quoted(name)}.{suggestion(name, known)}"
            )


def _supplied(
    request: Request,
    rules: Rulebook,
    known: Mapping[str, Any],
    given: Mapping[str, Any],
    warnings: list[str],
    ask: Ask | None,
) -> dict[str, Any]:
    """Facts that the game leaves out: asked for if they decide the result, else pointed out."""
    lacking: dict[Unknown, list[str]] = {}
    for path, value in known.items():
        if isinstance(value, Unknown) and path not in given:
            lacking.setdefault(value, []).append(path)
    answers, faults = {}, []
    for unknown, paths in lacking.items():
        flags = listed(_spelled(request, path) for path in paths)
        if not unknown.decides:
            warnings.append(f"{unknown.why} ({flags}).")
        elif ask is None:
            faults.append(f"{unknown.why}: give {flags}.")
        else:
            for path in paths:
                about = leaves_of(request.procedure.facts)[path].help
                check = partial(_read_fact, request, rules, path)
                answers[path] = check(
                    ask(Question(f"{unknown.why}.\n{about} ({flag_for(path)})", check))
                )
    if faults:
        raise FactError("\n".join(faults))
    return answers


def _read_facts(request: Request, rules: Rulebook, flat: Mapping[str, Any]) -> Any:
    try:
        return read(request.procedure.facts, nested(flat), rules.words)
    except Invalid as invalid:
        raise _fact_error(request, invalid, flat) from None


def _read_fact(request: Request, rules: Rulebook, path: str, value: object) -> Any:
    try:
        return read(leaves_of(request.procedure.facts)[path].annotation, value, rules.words)
    except Invalid as invalid:
        under = [p._replace(path=(*path.split("."), *p.path)) for p in invalid.problems]
        raise _fact_error(request, Invalid(under), None) from None


def _fact_error(request: Request, invalid: Invalid, flat: Mapping[str, Any] | None) -> FactError:
    procedure: Procedure[Any, Any] = request.procedure
    leaves = leaves_of(procedure.facts)
    missing = [] if flat is None else [p for p, f in leaves.items() if f.required and p not in flat]
    lines = []
    if missing:
        lines.append(f"{procedure.id} needs {listed(_spelled(request, p) for p in missing)}.")
    if missing and procedure.names and not request.names:
        lines.append(f"With a game, name things instead: {resolve_names.usage(procedure)}")
    for problem in invalid.problems:
        path = dotted(problem.path)
        fact = next((leaf for leaf in leaves if f"{path}.".startswith(f"{leaf}.")), None)
        if fact:
            within = " ".join(str(p) for p in problem.path[fact.count(".") + 1 :] if type(p) is str)
            lines.append(f"{_spelled(request, fact)} {within}".rstrip() + f": {problem.message}")
        elif not missing:
            lines.append(str(problem))
    return FactError("\n".join(lines))


def _spelled(request: Request, path: str) -> str:
    return flag_for(path) if request.command else path


def _assumed(procedure: Procedure[Any, Any], stated: Mapping[str, object]) -> list[str]:
    """The facts that keep their defaults, but for those that are reported only when set."""
    return [path for path in _always_reported(procedure.facts) if path not in stated]


@per_type
def _always_reported(facts: type) -> list[str]:
    return [path for path, leaf in leaves_of(facts).items() if IF_SET not in leaf.shape.notes]
