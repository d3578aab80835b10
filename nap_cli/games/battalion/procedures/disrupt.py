"""Disruption, and breaking."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.battalion.procedures.units import OneUnit, bases_of, unit_in_play
from nap_cli.games.battalion.state import Bases, BattalionGame, Description, Disruption, Unit
from nap_cli.records.annotations import CONTEXT
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Facts:
    points: Annotated[Disruption, "The disruption that it takes now"] = 1
    disruption: Annotated[Disruption, "The disruption that it already has"] = 0
    unit: Annotated[Description, "The unit, in words, such as large infantry"] = Description()
    bases: Annotated[Bases | None, "Its bases, if not 4 for small or 6 for large"] = None
    eliminated: Annotated[bool, "It is lost outright, as artillery is"] = False
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    disruption: int
    broken: bool


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    artillery = facts.unit.arm == "artillery"
    if facts.eliminated:
        referee.title("{} is eliminated", facts.name)
        referee.say("It is removed.")
        return Outcome(0 if artillery else facts.disruption, True)
    referee.title("{} takes {} disruption", facts.name, facts.points)
    if artillery:
        referee.say("Artillery takes none: it is whole, or gone (--eliminated).")
        return Outcome(0, False)
    bases = bases_of(Unit(facts.unit, bases=facts.bases), referee.rules)
    total = min(bases, facts.disruption + facts.points)
    fate = "It breaks and is removed." if total == bases else "It stands."
    referee.say("Disruption {} on {} bases. {}", total, bases, fate)
    return Outcome(total, total == bases)


def gather(scene: Scene[BattalionGame, OneUnit]) -> Known:
    entry = unit_in_play(scene, scene.names.unit)
    unit = entry.unit
    return {
        "disruption": unit.disruption,
        "unit": unit.is_,
        "bases": unit.bases,
        "name": entry.name,
    }


def with_disruption(
    game: BattalionGame, key: str, outcome: Outcome, rules: Rulebook
) -> BattalionGame:
    entry = game[key]
    if entry.unit.is_.arm != "artillery":
        # A saved what-if may have given it more bases than the roster does.
        most = bases_of(entry.unit, rules) - (not outcome.broken)
        game = game.with_unit(key, disruption=min(outcome.disruption, most))
    if not outcome.broken:
        return game
    for charger in game.chargers_of(entry):
        game = game.with_unit(charger.key, charging=None)
    return game.with_unit(key, broken=True, charging=None, smoke=False)


def apply(scene: Scene[BattalionGame, OneUnit], _: Facts, outcome: Outcome) -> BattalionGame:
    return with_disruption(scene.game, scene.names.unit, outcome, scene.rules)


PROCEDURE = Procedure(
    "battalion.disrupt", resolve=resolve, headline="broken", gather=gather, apply=apply
)
