"""Faults in a roster that depend on the numbers in force."""

from collections.abc import Iterator

from nap_cli.games.battalion.procedures.units import bases_of
from nap_cli.games.battalion.state import BattalionGame
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook


def check(game: BattalionGame, rules: Rulebook) -> Iterator[Problem]:
    for entry in game.roster():
        unit = entry.unit
        if unit.disruption >= bases_of(unit, rules) and not unit.broken:
            fault = "has reached the unit's bases, so it should be broken: true."
            yield Problem((*entry.path, "disruption"), fault)
        if unit.at is not None and unit.facing is None:
            yield Problem((*entry.path, "at"), "needs a facing before nap can measure from it.")
