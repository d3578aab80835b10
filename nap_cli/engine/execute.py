"""The one executor, behind rulings, odds, simulations, led games and nested procedures."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, TypeVar

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.facts import resolve_facts
from nap_cli.engine.procedure import Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.records.annotations import EMPTY
from nap_cli.records.dotted_paths import flattened

F = TypeVar("F")
G = TypeVar("G")
R = TypeVar("R")

# The players' flags and prompts do not reach a procedure within another.
_FORCED, _UNFORCED = PlayerInputs(force=True), PlayerInputs()


def execute(
    referee: Referee, procedure: Procedure[F, R], facts: F, scene: Scene[G, Any] | None
) -> tuple[R, G | None]:
    """Run a procedure, and give its outcome and the new state, if it writes one."""
    if scene is None:
        return referee.resolve(procedure, facts), None
    if scene.refusals:
        referee.refuse(*scene.refusals)
    told = len(scene.refusals)
    after: Any = None
    outer, referee.scene = referee.scene, scene
    if procedure.change:
        outcome, after = referee.run(procedure.id, procedure.change, scene, facts, facts)
    else:
        outcome = referee.resolve(procedure, facts)
        if procedure.apply:
            after = procedure.apply(scene, referee.facts_used(facts), outcome)
    referee.scene = outer
    if untold := scene.refusals[told:]:
        referee.refuse(*untold)
    return outcome, after


def outcome_of(
    referee: Referee, procedure: Procedure[F, R], facts: F, scene: Scene[Any, Any] | None
) -> R:
    """The outcome alone, for odds and simulations, which run one scene many times."""
    referee.scene = scene
    if scene is None or procedure.change is None:
        return referee.resolve(procedure, facts)
    return referee.run(procedure.id, procedure.change, scene.anew(), facts, facts)[0]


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
        facts = resolve_facts(
            procedure, scene, _FORCED if referee.inputs.force else _UNFORCED
        ).facts
        outcome, after = execute(referee, procedure, facts, scene)
    for warning in scene.warnings:
        referee.warn(warning)
    return outcome, game if after is None else after
