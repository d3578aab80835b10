"""Doctrine's orders for 1806, the best first. A force's strength is the cards that it draws."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import fsum
from operator import itemgetter
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.games.common.graph import Route, distances
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Outlook, Prospects, Temper, Weighed, best_first
from nap_cli.games.corps.combat.hit_allocation import Limits
from nap_cli.games.corps.decks import cards_of, losses_and_fatigue
from nap_cli.games.corps.legal_operations import LegalOperations, Stack
from nap_cli.games.corps.legal_setup import READY_MADE
from nap_cli.games.corps.procedures import combat_cards, recovery
from nap_cli.games.corps.state import CorpsGame, Nation
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_BLOCK = 1.2  # the cards that an enemy block is taken for
_BOTHER = 0.1
_FATIGUE = 0.08  # for each point, and the square of it
_SCREEN = 0.3  # a vedette's worth beside the enemy's blocks


@frozen
class CorpsTemper(Temper):
    RULE: ClassVar[str] = "corps.doctrine"


def cards_from(game: CorpsGame, key: str, rules: combat_cards.Rules) -> int:
    """What a corps or commander adds to its stack's combat cards."""
    if (corps := game.corps.get(key)) is None:
        return game.commanders[key].bonus
    tired = rules.tired if rules.is_tired(corps.fatigue) else 0
    return rules.cards_for(corps.strength) + tired + corps.bonus


def _strength(game: CorpsGame, stack: Sequence[str], rules: combat_cards.Rules) -> float:
    """A corps with no cards still holds its ground."""
    return fsum(max(0.5 if key in game.corps else 0, cards_from(game, key, rules)) for key in stack)


def cards_by_area(game: CorpsGame, rules: Rulebook) -> dict[str, dict[str, float]]:
    numbers = rules[combat_cards.Rules]
    cards: dict[str, dict[str, float]] = {side: defaultdict(float) for side in game.sides}
    for key, piece in (*game.corps.items(), *game.commanders.items()):
        if piece.at and (key in game.corps or piece.at in cards[piece.nation]):
            cards[piece.nation][piece.at] += _strength(game, (key,), numbers)
    for block in game.blocks.values():
        cards[block.nation][block.at or ""] += _BLOCK
    return cards


@lru_cache(maxsize=32)
def _losses_on_a_card(rules: Rulebook, side: Nation) -> tuple[float, float]:
    """Their mean and variance."""
    deck = [
        losses_and_fatigue(c.combat)[0]
        for c in cards_of(side, rules).values()
        for _ in range(c.count)
    ]
    mean = sum(deck) / len(deck)
    return mean, fsum((losses - mean) ** 2 for losses in deck) / len(deck)


class CorpsOutlook(Outlook):
    pace = 3
    reach = 4
    attraction = 0.1
    retreat_cost = 0.1

    def __init__(self, play: MapPlay[Any], game: CorpsGame, rules: Rulebook) -> None:
        super().__init__(play, game, rules, game.deciding, rules[CorpsTemper])
        self.game, self.cards = game, rules[combat_cards.Rules]
        self.decks = [_losses_on_a_card(rules, side) for side in game.sides]
        if self.side != game.sides[0]:
            self.decks.reverse()
        scoring = rules[recovery.Rules].victory_points * min(3, self.turns_left + 1) / 2
        for key, area in (game.areas or {}).items():
            if area.victory:
                self.points[key] = self.points.get(key, 0) + scoring

    def prospects(self, at: str, attacking: float, defending: float) -> Prospects:
        area, attacks = (self.game.areas or {})[at], at in self.enemy
        defending += self.cards.woods if area.woods else 0
        defending += (
            self.cards.citadel if area.citadel and (area.control == self.side) != attacks else 0
        )
        (dealt, spread), (taken, other) = self.decks if attacks else self.decks[::-1]
        variance = spread * attacking + other * defending
        return Prospects.normal(dealt * attacking - taken * defending, variance + 0.1)


def deployment(outlook: CorpsOutlook, decision: Decision) -> Iterator[OrderSteps]:
    """Corps start near the objectives, and vedettes near the enemy's ground."""
    areas = outlook.game.areas or {}
    steps = distances(outlook.ways)
    theirs = [key for key, area in areas.items() if area.deployment not in (None, outlook.side)]
    path: list[str] = []

    def appeal(option: Option) -> float:
        far, crowd = steps[option.alias], sum(text.endswith(f" {option.alias}") for text in path)
        if option.group == "Vedettes":
            return -min((far.get(key, 99) for key in theirs), default=0) - 2 * crowd
        near = fsum(points * 0.7 ** far.get(at, 99) for at, points in outlook.points.items())
        return near / (1 + 0.3 * crowd)

    while steps_left := [option for option in decision.options if callable(option.then)]:
        best = max(steps_left, key=appeal)
        assert callable(best.then)
        path.append(best.text)
        decision = best.then()
    yield (*path, decision.options[0].text)
    yield (READY_MADE,)


def operations(outlook: CorpsOutlook, legal: LegalOperations) -> list[OrderSteps]:
    """Every operation that is worth weighing, and the pass."""
    weighed: list[Weighed] = []
    for at, keys in legal.stacks.items():
        for stack in _detachments(outlook, keys):
            found = _marches(outlook, legal, at, stack)
            weighed += sorted(found, key=itemgetter(0), reverse=True)[:2]
        if at in legal.enemy:
            gain = outlook.attack(at, _strength(outlook.game, keys, outlook.cards))
            gain += outlook.points.get(at, 0) - _weariness(outlook, keys, 1)
            weighed.append((gain, (f"attack {at}",)))
    for at, keys in legal.scouts.items():
        weighed += sorted(_rides(outlook, legal, at, keys[0]), key=itemgetter(0), reverse=True)[:1]
    return best_first(weighed, ("pass",))


def _detachments(outlook: CorpsOutlook, keys: Sequence[str]) -> list[Stack]:
    """The whole stack, its strongest corps with the commanders, and its weakest alone."""
    game = outlook.game
    corps = [key for key in keys if key in game.corps]
    corps.sort(key=lambda key: (cards_from(game, key, outlook.cards), -game.corps[key].fatigue))
    best = tuple(key for key in keys if key == corps[-1] or key in game.commanders)
    return list(dict.fromkeys([tuple(keys), best, *([(corps[0],)] if corps[1:] else [])]))


def _marches(
    outlook: CorpsOutlook, legal: LegalOperations, at: str, stack: Stack
) -> Iterator[Weighed]:
    strength, chances = _strength(outlook.game, stack, outlook.cards), legal.chances(stack)
    costs, gains = legal.rules.costs, {at: 0.0}
    for to, route in legal.routes(at, stack).items():
        meets = to in legal.enemy
        arrival = outlook.gain(at, strength, route, -outlook.cards.moving_attack if meets else 0)
        fatigue = max(0, len(route) - costs.free_points) * costs.point_fatigue
        fatigue += costs.entering_fatigue + 1 if meets else 0
        gains[to] = arrival - _weariness(outlook, stack, fatigue) - _BOTHER
        last = f"attack {to}" if meets else f"to {to}"
        yield _expected(route, gains, chances), legal.path(at, stack, last)


def _expected(route: Route, gains: dict[str, float], chances: Sequence[float]) -> float:
    """A poor card ends the move part of the way along."""
    reached = [chances[steps] for steps in range(1, len(route) + 1)]
    ends = zip(route, reached, [*reached[1:], 0], strict=True)
    return fsum((so_far - further) * gains[area] for area, so_far, further in ends)


def _weariness(outlook: CorpsOutlook, stack: Sequence[str], more: int) -> float:
    """What it costs to take more fatigue, and to lose the rest that would have shed it all."""
    corps, rules = outlook.game.corps, outlook.rules
    wastes, most = rules[recovery.Rules].wastes_from, rules[Limits].most_fatigue
    cost = 0.0
    for fatigue in (corps[key].fatigue + more for key in stack if key in corps):
        cost += _FATIGUE * fatigue * (1 + fatigue / 2) if outlook.turns_left else 0
        cost += outlook.per_loss * (4 if fatigue > most else 0.7 if fatigue >= wastes else 0)
    return cost


def _rides(outlook: CorpsOutlook, legal: LegalOperations, at: str, key: str) -> Iterator[Weighed]:
    """A vedette takes what is left open, and otherwise keeps up with the front."""
    chances, gains = legal.chances((key,)), {at: 0.0}
    for to, route in legal.routes(at, (key,)).items():
        if to not in legal.enemy:
            lacking = [one for one in route if outlook.held.get(one) != outlook.side]
            gains[to] = fsum(outlook.points.get(one, 0) for one in lacking) - _BOTHER
            gains[to] += _SCREEN * (outlook.pull(to) - outlook.pull(at))
            yield _expected(route, gains, chances), (key, f"to {to}")
