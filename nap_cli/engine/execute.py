"""The one executor, behind rulings, odds, simulations, led games and nested procedures."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, TypeVar, cast

from nap_cli.engine.procedure import Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.records.annotations import EMPTY
from nap_cli.records.dotted_paths import flattened, nested
from nap_cli.records.load import Invalid, read

F = TypeVar("F")
G = TypeVar("G")
R = TypeVar("R")


def gather(procedure: Procedure[Any, Any], scene: Scene[Any, Any]) -> dict[str, Any]:
    """The facts that the game supplies, by dotted path. Refusals are left on the scene."""
    return flattened(procedure.facts, procedure.gather(scene), True) if procedure.gather else {}


def execute(
    referee: Referee, procedure: Procedure[F, R], facts: F, scene: Scene[G, Any] | None
) -> tuple[R, G | None]:
    """Run a procedure, and give its outcome and the new state, if it writes one."""
    if scene is None:
        return referee.resolve(procedure, facts), None
    referee.refuse(*scene.refusals)
    told, after = len(scene.refusals), None
    if procedure.change:
        outcome, after = referee.run(procedure.id, procedure.change, scene, facts, facts)
    else:
        outcome = referee.resolve(procedure, facts)
        if procedure.apply:
            after = procedure.apply(scene, referee.facts_used(facts), outcome)
    referee.refuse(*scene.refusals[told:])
    return outcome, cast(G | None, after)


def outcome_of(
    referee: Referee, procedure: Procedure[F, R], facts: F, scene: Scene[Any, Any] | None
) -> R:
    """The outcome alone, for odds and simulations, which run one scene many times."""
    if scene is None or procedure.change is None:
        return referee.resolve(procedure, facts)
    fresh = Scene(scene.game, scene.names, scene.rules, scene.given, scene.choices, scene.forced)
    return referee.run(procedure.id, procedure.change, fresh, facts, facts)[0]


def facts_of(procedure: Procedure[F, Any], scene: Scene[Any, Any]) -> F:
    """The game's facts with the scene's given ones over them, where nobody can be asked."""
    known = gather(procedure, scene)
    known.update(scene.given)
    unknown = {path: value for path, value in known.items() if isinstance(value, Unknown)}
    if unknown:
        if deciding := next((value for value in unknown.values() if value.decides), None):
            command = f"nap {procedure.id.replace('.', ' ')}"
            raise FactError(f"{deciding.why}. Add it to the game, or run {command} with flags.")
        scene.warnings[:0] = [f"{value.why}." for value in unknown.values()]
        known = {path: value for path, value in known.items() if path not in unknown}
    try:
        return read(procedure.facts, nested(known), scene.rules.words)
    except Invalid as invalid:
        raise FactError(f"{procedure.id}: {invalid}") from None


def facts_or_refusal(referee: Referee, procedure: Procedure[F, Any], scene: Scene[Any, Any]) -> F:
    """As `facts_of`, but a refusal by the rules explains more than a missing fact does."""
    try:
        return facts_of(procedure, scene)
    except FactError:
        referee.refuse(*scene.refusals)
        raise


def perform(
    referee: Referee,
    procedure: Procedure[Any, R],
    game: G,
    names: object = None,
    *,
    with_umpires: bool = False,
    **given: object,
) -> tuple[R, G]:
    """Run one procedure whole inside another, and give its outcome and the game afterwards."""
    flags: Mapping[str, Any] = flattened(procedure.facts, given, gathered=True) if given else EMPTY
    scene = Scene(game, names, referee.rules, flags, EMPTY)
    with nullcontext() if with_umpires or not referee.umpires else referee.without_umpires():
        facts = facts_or_refusal(referee, procedure, scene)
        outcome, after = execute(referee, procedure, facts, scene)
    for warning in scene.warnings:
        referee.warn(warning)
    return outcome, game if after is None else after
