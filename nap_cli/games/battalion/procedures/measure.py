"""A distance in whole base widths."""

from fractions import Fraction
from math import ceil
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.battalion import positions
from nap_cli.games.battalion.procedures.units import unit_in_play
from nap_cli.games.battalion.state import BattalionGame, UnitId
from nap_cli.games.common.distance import Distance, Width, figure
from nap_cli.games.common.scale import Scale, centimetres, with_conversion
from nap_cli.games.common.unit_descriptions import check_different
from nap_cli.records.annotations import CONTEXT


@frozen
class Facts:
    distance: Annotated[Distance, 'As measured: 23cm, 12,5cm, 9in, 9" or 5bw']
    base_width: Annotated[Width | None, "One BW; 4cm unless a house rule sets it"] = None
    between: Annotated[str, CONTEXT] = ""
    friends: Annotated[bool, CONTEXT] = False


@frozen
class Outcome:
    bw: int
    near: bool
    contact: bool


def resolve(facts: Facts, rules: Scale, referee: Referee) -> Outcome:
    distance, width = facts.distance, facts.base_width or rules.base_width
    referee.revise(evolve(facts, base_width=width))
    referee.title("{}", facts.between or f"{distance} in base widths")
    one = centimetres(width, referee.rules)
    shown = with_conversion(width, referee.rules)
    exact: Fraction
    if distance.unit == "bw":
        exact = distance.amount
        referee.say("{} × {} = {}", distance, shown, Distance(exact * one))
    else:
        exact = centimetres(distance, referee.rules) / one
        referee.say("{} ÷ {} = {}", with_conversion(distance, referee.rules), shown, figure(exact))
    whole = ceil(exact)
    near = whole <= rules.near and not facts.friends
    rounded = ", rounded up" if whole != exact else ""
    if not whole:
        referee.say("0 BW: the bases touch, so they are in contact.")
    elif facts.friends:
        referee.say("{} BW{}.", whole, rounded)
    else:
        verdict = "Near the enemy" if near else "Not near the enemy"
        referee.say("{} BW{}. {} (within {} BW).", whole, rounded, verdict, rules.near)
    return Outcome(whole, near, contact=not whole)


@frozen
class Names:
    unit: Annotated[UnitId, "the unit to measure from"]
    other: Annotated[UnitId | None, "the unit to measure to; else the nearest enemy"] = None


def gather(scene: Scene[BattalionGame, Names]) -> Known:
    game, unit = scene.game, unit_in_play(scene, scene.names.unit)
    other = unit_in_play(scene, scene.names.other) if scene.names.other else None
    check_different(unit.key, scene.names.other)
    if other is None and positions.is_placed(unit):
        other = positions.nearest_enemy(game, unit, scene.rules)
        if lacking := positions.missing_position(*game.enemies_of(unit)):
            scene.warn(f"{lacking.why}, which may be nearer.")
    if other is None:
        no_enemy = Unknown("The game places no enemy", decides=True)
        return {"distance": positions.missing_position(unit) or no_enemy}
    known: Known = {"between": f"From {unit.name} to {other.name}"}
    known["friends"] = unit.army == other.army
    if lacking := positions.missing_position(unit, other):
        return known | {"distance": lacking}
    if "base_width" in scene.given and "distance" not in scene.given:
        raise FactError(
            "The base width sets the size of every unit on the table. Leave out --base-width, "
            "or set the house rule battalion.base_width."
        )
    return known | {"distance": Distance(positions.gap(unit, other, scene.rules), "bw")}


PROCEDURE = Procedure(Scale.RULE, resolve=resolve, headline="bw", gather=gather)
