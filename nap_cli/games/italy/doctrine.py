"""Doctrine's orders for 1796, the best first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import fsum
from operator import itemgetter
from random import Random
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.decision import Decision, OrderSteps
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.progress import progress
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import (
    WORTH_AN_ORDER,
    Outlook,
    Prospects,
    Temper,
    Weighed,
    best_first,
)
from nap_cli.games.italy import legal_orders, queries
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.legal_moves import LegalMoves, Stack
from nap_cli.games.italy.procedures import combat
from nap_cli.games.italy.state import ItalyGame, Nation, Unit
from nap_cli.games.italy.tables import Effects, Terrain
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_WEAR = 0.15  # the share of a unit's worth that each hit takes
_GARRISON = 0.5
_LOSS_TO_A_HIT = 0.7
_BOTHER = 0.2  # what a march must gain, so that units do not shuffle about
_FORCED_MARCH = 0.5  # for each unit
_REST = 0.25  # for each hit that a unit could shed beside its leader
_LEADERS_WORTH = 0.1
_TRIAL_ROLLS = 120


@frozen
class ItalyTemper(Temper):
    RULE: ClassVar[str] = "italy.doctrine"


def worth_of(unit: Unit) -> float:
    """A unit's strength points, less for its hits."""
    return unit.strength * (1 - _WEAR * unit.hits) * (_GARRISON if unit.garrison else 1)


def strength_by_area(game: ItalyGame, side: Nation) -> dict[str, float]:
    strength = defaultdict[str, float](float)
    for unit in game.units.values():
        if unit.at and unit.nation == side:
            strength[unit.at] += worth_of(unit)
    return {at: round(points, 6) for at, points in strength.items()}


@lru_cache(maxsize=4096)
def _mean_hits(rules: Rulebook, points: int, plus: int) -> float:
    """Rolled on the table itself, whatever its dice. The same rolls serve every column."""
    referee = Referee(rules, UntrackedDice(Random(0).random), PlayerInputs())
    table = rules[combat.Rules].table
    rolls = (table.roll(max(1, points), plus, referee, "") for _ in range(_TRIAL_ROLLS))
    return sum(rolls) / _TRIAL_ROLLS


class ItalyOutlook(Outlook):
    joins = 0.25
    pace = 3
    reach = 4
    attraction = 0.02
    quarry = 1.0
    retreat_cost = 0.05

    def __init__(self, play: MapPlay[Any], game: ItalyGame, rules: Rulebook) -> None:
        self.nation = legal_orders.deciding_side(game)
        super().__init__(play, game, rules, self.nation, rules[ItalyTemper])
        self.game, self.rounds = game, rules[combat.Rules].rounds
        if self.turns_left <= 0 and self.side != game.initiative:
            self.caution = 0.0
        # The enemy marches several areas in a turn, so he threatens more than his neighbours.
        for at, strength in self.enemy.items():
            free = (near for near in self.ways.get(at, ()) if not self.own.get(near))
            for far in {far for near in free for far in self.ways[near]} - {at, *self.ways[at]}:
                self.beside[far] += strength / 2
        self.ratings = {
            side: max(
                (one.tactical or 0 for one in game.leaders.values() if one.nation == side),
                default=0,
            )
            for side in play.sides(game)
        }

    def prospects(self, at: str, attacking: float, defending: float) -> Prospects:
        """The attacker is whoever is not there already, and both leaders are middling."""
        terrain, rules = self.game.area(at).terrain, self.rules
        effects = rules[Terrain].modifiers[rules[Terrain].kind(terrain)] if terrain else Effects()
        ours = self.ratings[self.side] * 2 // 3
        theirs = max(r for side, r in self.ratings.items() if side != self.side) * 2 // 3
        first, second = (ours, theirs) if at in self.enemy else (theirs, ours)
        dealt = _mean_hits(rules, round(attacking), first + effects.attack)
        taken = _mean_hits(rules, round(defending), second + effects.defend)
        lead, wins, loses = Prospects.normal(self.rounds * (dealt - taken), self.rounds)
        tie = (1 - wins - loses) / 2
        return Prospects(lead * _LOSS_TO_A_HIT, wins + tie, loses + tie)


def preferences(
    outlook: ItalyOutlook, decision: Decision, objectives: Iterable[str]
) -> list[OrderSteps]:
    """The best moves, then the attacks. It always rallies, pursues and keeps the initiative."""
    game = outlook.game
    if game.phase == "rally" or queries.pursuits_open(game):
        return [(option.text,) for option in (decision.options[0], *decision.options[-2:])]
    if area := progress(game).attack:
        return best_first(_help(outlook, area), (legal_orders.FIGHT,))
    weighed: list[Weighed] = []
    if game.phase == "movement":
        weighed += _moves(outlook, LegalMoves(game, outlook.nation, outlook.rules, objectives))
    due = queries.combats_due(game, outlook.rules)
    for area in legal_orders.attacks(game):
        if area not in due:
            gain = outlook.attack(area, outlook.own[area]) + outlook.points.get(area, 0)
            weighed.append((min(gain, WORTH_AN_ORDER * 1.01), (f"attack {area}",)))
    return best_first(weighed, (f"attack {due[0]}" if due else legal_orders.PASS,))


def _help(outlook: ItalyOutlook, area: str) -> Iterator[Weighed]:
    game, own = outlook.game, outlook.own[area]
    for key in legal_orders.helpers(game, area, outlook.rules):
        gain = _LEADERS_WORTH if not game.leaders_at(area, outlook.nation) else 0.0
        if unit := game.units.get(key):
            strength = worth_of(unit)
            gain = outlook.defence(area, own + strength) - outlook.defence(area, own)
            gain += outlook.change(unit.at or "", -strength) - _BOTHER
        yield gain, (f"{key} to {area}",)


def _moves(outlook: ItalyOutlook, legal: LegalMoves) -> Iterator[Weighed]:
    game = outlook.game
    for at, keys in legal.stacks.items():
        units = tuple(key for key in keys if key in game.units)
        chiefs = tuple(key for key in keys if key in game.leaders)
        for detachment in _detachments(game, units):
            strength = fsum(worth_of(game.units[key]) for key in detachment)
            escort = chiefs if 2 * strength >= outlook.own[at] else ()
            stack = tuple(key for key in keys if key in detachment or key in escort)
            found = _marches(outlook, legal, at, stack, strength)
            yield from sorted(found, key=itemgetter(0), reverse=True)[:2]
        if chiefs and not outlook.own[at]:
            camps = [one for one in legal.routes(at, chiefs) if outlook.own[one.areas[-1]]]
            if best := max(camps, key=lambda one: outlook.own[one.areas[-1]], default=None):
                yield _LEADERS_WORTH, legal.path(at, chiefs, best)


def _detachments(game: ItalyGame, units: Stack) -> list[Stack]:
    """The whole stack, its weakest unit, and all but that."""
    if len(units) <= 1:
        return [units] if units else []
    weakest = min(units, key=lambda key: worth_of(game.units[key]))
    return [units, (weakest,), tuple(key for key in units if key != weakest)]


def _marches(
    outlook: ItalyOutlook, legal: LegalMoves, at: str, stack: Stack, strength: float
) -> Iterator[Weighed]:
    game = outlook.game
    hits = [game.units[key].hits for key in stack if key in game.units]
    is_spent = max(hits) + 1 >= outlook.rules[Limits].eliminated_at
    for route in legal.routes(at, stack):
        forced = legal.is_forced(stack, route)
        if not (forced and is_spent):
            gain = outlook.gain(at, strength, route.areas) - _BOTHER
            gain -= _FORCED_MARCH * len(hits) if forced else 0
            gain -= _REST * sum(hits) if route.areas[-1] in outlook.enemy else 0
            yield gain, legal.path(at, stack, route)
