"""Faults in a roster that depend on the numbers in force."""

from collections.abc import Iterator

from nap_cli.engine.reading import Problem
from nap_cli.engine.rulebook import Rulebook
from nap_cli.game.battalion import BattalionGame
from nap_cli.rules.battalion.units import bases_of


def check(game: BattalionGame, rules: Rulebook) -> Iterator[Problem]:
    for posted in game.roster():
        unit = posted.unit
        if unit.disruption >= bases_of(unit, rules) and not unit.broken:
            fault = "has reached the unit's bases, so it should be broken: true."
            yield Problem((*posted.path, "disruption"), fault)
        if unit.at is not None and unit.facing is None:
            yield Problem((*posted.path, "at"), "needs a facing before nap can measure from it.")
