"""Settles an order's facts: from the game, from flags, by asking, or by default."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.names import slots_of, usage
from nap_cli.engine.order import Order
from nap_cli.engine.procedure import Procedure, Scene, Unknown
from nap_cli.engine.questions import Question
from nap_cli.errors import FactError, Refusal
from nap_cli.records.annotations import EMPTY, flag_for, leaves_of
from nap_cli.records.dotted_paths import flattened, nested
from nap_cli.records.dump import Json, plain
from nap_cli.records.load import Invalid, dotted, read
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed

F = TypeVar("F")
Spelling = Callable[[str], str]

_NOBODY = PlayerInputs(force=True)


class ResolvedFacts(NamedTuple):
    """All that a procedure needs in order to run, and where its facts came from."""

    facts: Any
    rules: Rulebook
    inputs: PlayerInputs
    scene: Scene[Any, Any] | None  # None when the flags are the facts
    given: Mapping[str, object]  # by the players
    stated: Mapping[str, object]  # by the players or the game; the rest keep their defaults
    contradictions: Sequence[Json]
    warnings: list[str]


def scene_for(
    procedure: Procedure[Any, Any],
    state: Any,
    order: Order,
    rules: Rulebook,
    spell: Spelling | None = None,
) -> Scene[Any, Any]:
    """The scene of an order, whose names are ids already. With no state, its facts stay unread."""
    positions, name_flags, choice_names = slots_of(procedure)
    names: dict[str, Any] = {}
    if order.names:
        for at, (key, many) in enumerate(positions[: len(order.names)]):
            names[key] = order.names[at:] if many else order.names[at]
    choices, facts = {}, {}
    try:
        for key, value in order.flags.items():
            if key in name_flags:
                names[key] = value
            elif key in choice_names:
                answers = value if isinstance(value, tuple | list) else [value]
                choices[key] = [str(answer) for answer in answers]
            else:
                facts[key] = (
                    value if state is None else _read_fact(procedure, rules, spell, key, value)
                )
        named = read(procedure.names, names) if procedure.names and state is not None else None
    except (Invalid, KeyError) as fault:
        raise FactError(f"{order} cannot be read: {fault}") from None
    return Scene(state, named, rules, facts or EMPTY, choices or EMPTY)


def gather(procedure: Procedure[Any, Any], scene: Scene[Any, Any]) -> dict[str, Any]:
    """The facts that the game supplies, by dotted path. Refusals are left on the scene."""
    return flattened(procedure.facts, procedure.gather(scene), True) if procedure.gather else {}


def resolve_facts(
    procedure: Procedure[Any, Any], scene: Scene[Any, Any], inputs: PlayerInputs
) -> ResolvedFacts:
    """The game's facts, with the players' own over them."""
    if scene.game is None:
        facts = _read_facts(procedure, scene, inputs.spell, scene.given)
        return ResolvedFacts(facts, scene.rules, inputs, None, scene.given, scene.given, (), [])
    known = gather(procedure, scene)
    contradictions = contradicted(known, scene.given) if scene.given else ()
    is_refused = bool(scene.refusals) and not inputs.force
    if Unknown in map(type, known.values()):
        unknown = {path: why for path, why in known.items() if isinstance(why, Unknown)}
        known = {path: value for path, value in known.items() if path not in unknown}
        if not is_refused:  # it is no use asking for what cannot be ruled
            scene.given = {**scene.given, **_supplied(procedure, unknown, scene, inputs)}
    if given := scene.given:
        differ = {one["fact"] for one in contradictions}
        known |= {k: v for k, v in given.items() if k in differ or known.get(k) is None}
    try:
        facts = _read_facts(procedure, scene, inputs.spell, known)
    except FactError:
        if is_refused:
            raise Refusal("\n".join(scene.refusals)) from None
        raise
    return ResolvedFacts(
        facts, scene.rules, inputs, scene, given, known, contradictions, scene.warnings
    )


def facts_of(procedure: Procedure[F, Any], scene: Scene[Any, Any]) -> F:
    """The facts alone, where nobody can be asked and the scene's refusals are of no account."""
    facts: F = resolve_facts(procedure, scene, _NOBODY).facts
    return facts


def contradicted(known: Mapping[str, Any], given: Mapping[str, object]) -> list[Json]:
    """Each given fact that the game has otherwise."""
    return [
        {"fact": path, "game": plain(known[path]), "given": plain(value)}
        for path, value in given.items()
        if known.get(path) is not None and not isinstance(known[path], Unknown)
        if known[path] != value and not _agree(plain(known[path]), plain(value))
    ]


def _agree(known: object, given: object) -> bool:
    if isinstance(known, list) and isinstance(given, list):
        return sorted(map(repr, known)) == sorted(map(repr, given))
    return known == given


def _supplied(
    procedure: Procedure[Any, Any],
    unknown: Mapping[str, Unknown],
    scene: Scene[Any, Any],
    inputs: PlayerInputs,
) -> dict[str, Any]:
    """Facts that the game leaves out: asked for if they decide the result, else pointed out."""
    lacking: dict[Unknown, list[str]] = {}
    for path in unknown:
        if path not in scene.given:
            lacking.setdefault(unknown[path], []).append(path)
    answers, faults, spell = {}, [], inputs.spell
    for one, paths in lacking.items():
        flags = listed(map(spell, paths)) if spell else ""
        if not one.decides:
            scene.warn(f"{one.why} ({flags})." if flags else f"{one.why}.")
        elif inputs.ask and spell:
            for path in paths:
                prompt = f"{one.why}.\n{leaves_of(procedure.facts)[path].help} ({flag_for(path)})"
                check = partial(_read_fact, procedure, scene.rules, spell, path)
                answers[path] = check(inputs.ask(Question(prompt, check)))
        elif flags:
            faults.append(f"{one.why}: give {flags}.")
        else:
            command = f"nap {procedure.id.replace('.', ' ')}"
            faults.append(f"{one.why}. Add it to the game, or run {command} with flags.")
    if faults:
        raise FactError("\n".join(faults))
    return answers


def _read_facts(
    procedure: Procedure[Any, Any],
    scene: Scene[Any, Any],
    spell: Spelling | None,
    flat: Mapping[str, Any],
) -> Any:
    try:
        return read(procedure.facts, nested(flat), scene.rules.words)
    except Invalid as invalid:
        leaves, lines = leaves_of(procedure.facts), []
        if missing := [path for path, leaf in leaves.items() if leaf.required and path not in flat]:
            lines.append(f"{procedure.id} needs {listed(map(spell or str, missing))}.")
        if missing and procedure.names and scene.game is None:
            lines.append(f"With a game, name things instead: {usage(procedure)}")
        lines += _faults(procedure, spell, invalid, all_of_them=not missing)
        raise FactError("\n".join(lines)) from None


def _read_fact(
    procedure: Procedure[Any, Any],
    rules: Rulebook,
    spell: Spelling | None,
    path: str,
    value: object,
) -> Any:
    try:
        return read(leaves_of(procedure.facts)[path].annotation, value, rules.words)
    except Invalid as invalid:
        under = Invalid([p._replace(path=(*path.split("."), *p.path)) for p in invalid.problems])
        raise FactError("\n".join(_faults(procedure, spell, under, all_of_them=True))) from None


def _faults(
    procedure: Procedure[Any, Any], spell: Spelling | None, invalid: Invalid, *, all_of_them: bool
) -> list[str]:
    """A line for each fault in one fact, and perhaps for those of the facts together."""
    lines = []
    for problem in invalid.problems:
        path = f"{dotted(problem.path)}."
        if fact := next((f for f in leaves_of(procedure.facts) if path.startswith(f"{f}.")), None):
            within = [part for part in problem.path[fact.count(".") + 1 :] if type(part) is str]
            lines.append(f"{' '.join([(spell or str)(fact), *within])}: {problem.message}")
        elif all_of_them:
            lines.append(str(problem))
    return lines
