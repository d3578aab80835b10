"""One procedure run whole inside another: gathered from a game, resolved and applied."""

from typing import Any, TypeVar, cast

from nap_cli.engine.procedure import Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.records.annotations import EMPTY
from nap_cli.records.dotted_paths import flattened, nested
from nap_cli.records.load import Invalid, read

G = TypeVar("G")
R = TypeVar("R")


def perform(
    referee: Referee,
    procedure: Procedure[Any, R],
    game: G,
    names: object = None,
    *,
    with_umpires: bool = False,
    **given: object,
) -> tuple[R, G]:
    """Its outcome, and the game after it. For a round that is made of other procedures."""
    flags = flattened(procedure.facts, given, gathered=True)
    scene = Scene(game, names, referee.rules, flags, EMPTY)
    known = flattened(procedure.facts, procedure.gather(scene) if procedure.gather else {}, True)
    referee.refuse(*scene.refusals)
    told, known = len(scene.refusals), known | flags
    unknown = {path: value for path, value in known.items() if isinstance(value, Unknown)}
    if deciding := next((value for value in unknown.values() if value.decides), None):
        command = f"nap {procedure.id.replace('.', ' ')}"
        raise FactError(f"{deciding.why}. Add it to the game, or run {command} with flags.")
    try:
        facts: Any = read(procedure.facts, nested({p: known[p] for p in known if p not in unknown}))
    except Invalid as invalid:
        raise FactError(f"{procedure.id}: {invalid}") from None
    outcome = referee.call(procedure, facts, with_umpires=with_umpires)
    after = cast(G, procedure.apply(scene, facts, outcome)) if procedure.apply else game
    referee.refuse(*scene.refusals[told:])
    for warning in dict.fromkeys([*(f"{u.why}." for u in unknown.values()), *scene.warnings]):
        referee.warn(warning)
    return outcome, after
