"""Doctrine's orders for 1806, the best first."""

from collections.abc import Iterator, Sequence
from math import fsum, inf
from operator import itemgetter
from random import Random

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.play.protocol import Plan
from nap_cli.games.common.appraisal import March
from nap_cli.games.common.graph import Route, distances
from nap_cli.games.common.outlook import WORTH_AN_ORDER, Weighed, best_first, varied
from nap_cli.games.corps.combat.hit_allocation import Limits
from nap_cli.games.corps.legal_operations import HERE, LegalOperations, Stack
from nap_cli.games.corps.legal_setup import READY_MADE
from nap_cli.games.corps.outlook import CorpsOutlook, cards_from, fatigue_on_a_card, strength_of
from nap_cli.games.corps.procedures import recovery

# Weights of doctrine's judgement, and no part of the rules.
_LEAST_CHANCE = 0.3  # of arriving, for a march to be weighed
_SCREEN = 0.5  # a vedette's worth at the front, in cards
_CROWDING = 0.3
_A_POINT, _MOST_DOUBTED = 0.008, 6.0  # so much of a win for a point, up to so many

_PASS = ("pass",)


def deployment(
    outlook: CorpsOutlook, decision: Decision, random: Random | None
) -> Iterator[OrderSteps]:
    """Corps start near the objectives, and vedettes near the enemy's ground."""
    areas = outlook.game.areas or {}
    steps = distances(outlook.ways)
    theirs = [key for key, area in areas.items() if area.deployment not in (None, outlook.side)]
    path: list[str] = []

    def appeal(option: Option) -> float:
        far, crowd = steps[option.alias], sum(text.endswith(f" {option.alias}") for text in path)
        if option.group == "Vedettes":
            near = 0.7 ** min((far.get(key, 99) for key in theirs), default=0)
        else:
            near = fsum(points * 0.7 ** far.get(at, 99) for at, points in outlook.prize.items())
        return varied(near / (1 + _CROWDING * crowd), random)

    while steps_left := [option for option in decision.options if callable(option.then)]:
        best = max(steps_left, key=appeal)
        assert callable(best.then)
        path.append(best.text)
        decision = best.then()
    yield (*path, decision.options[0].text)
    yield (READY_MADE,)


def operations(
    outlook: CorpsOutlook, legal: LegalOperations, random: Random | None
) -> list[OrderSteps]:
    """Every operation that is worth weighing, and the pass."""
    return best_first(_weighed(outlook, legal), _PASS, random)


def plans(outlook: CorpsOutlook, legal: LegalOperations, random: Random) -> Iterator[Plan]:
    """The same for search, which is to doubt each by as much as doctrine thinks the less of it."""
    weighed = [(WORTH_AN_ORDER, _PASS), *_weighed(outlook, legal)]
    gains = {path: gain for gain, path in sorted(weighed)}
    best = max(gains.values())
    for path in best_first(weighed, None, random):
        yield Plan(path, doubt=_A_POINT * min(_MOST_DOUBTED, best - gains[path]))


def _weighed(outlook: CorpsOutlook, legal: LegalOperations) -> list[Weighed]:
    weighed: list[Weighed] = []
    for at, keys in legal.stacks.items():
        for stack in _detachments(outlook, keys):
            found = sorted(_marches(outlook, legal, at, stack), key=itemgetter(0), reverse=True)
            # Of two stacks that gain alike, the smaller leaves more to act with.
            size = len([key for key in stack if key in outlook.game.corps]) ** outlook.thrift
            weighed += [(gain / size, path) for gain, path in found[:3]]
            if at in legal.enemy:
                gain = _fighting(outlook, at, stack, 0, 0) - _weariness(outlook, stack, 0, at)
                path = legal.path(at, stack, HERE)
                weighed.append((gain, (f"attack {at}",) if list(stack) == keys else path))
    for at, keys in legal.scouts.items():
        weighed += sorted(_rides(outlook, legal, at, keys[0]), key=itemgetter(0), reverse=True)[:1]
    return weighed


def _detachments(outlook: CorpsOutlook, keys: Sequence[str]) -> list[Stack]:
    """The whole stack, its strongest corps with the commanders, its weakest, and all but that."""
    game = outlook.game
    corps = [key for key in keys if key in game.corps]
    corps.sort(key=lambda key: (cards_from(game, key, outlook.cards), -game.corps[key].fatigue))
    best = tuple(key for key in keys if key == corps[-1] or key in game.commanders)
    split = [(corps[0],), tuple(key for key in keys if key != corps[0])] if corps[1:] else []
    return list(dict.fromkeys([tuple(keys), best, *split]))


def _marches(
    outlook: CorpsOutlook, legal: LegalOperations, at: str, stack: Stack
) -> Iterator[Weighed]:
    """A stack that reaches the enemy attacks, or else waits there for its friends."""
    strength, chances = strength_of(outlook.game, stack, outlook.cards), legal.chances(stack)
    costs, gains = legal.rules.costs, {at: 0.0}
    for to, route in legal.routes(at, stack).items():
        if route[1:] and chances[len(route)] < _LEAST_CHANCE:
            break
        march, last = March(stack, at, route, strength, 0), f"to {to}"
        fatigue = max(0, len(route) - costs.free_points) * costs.point_fatigue
        fatigue += costs.entering_fatigue if to in legal.enemy else 0
        fight = -_weariness(outlook, stack, fatigue)
        if to in legal.enemy:
            attack = _fighting(outlook, to, stack, outlook.cards.moving_attack, fatigue)
            if (attack := attack - _weariness(outlook, stack, fatigue, to)) > fight:
                fight, last = attack, f"attack {to}"
        gains[to] = outlook.leaving(march) + outlook.arriving(march) + fight
        yield _expected(route, gains, chances), legal.path(at, stack, last)


def _fighting(outlook: CorpsOutlook, at: str, stack: Stack, edge: int, fatigue: int) -> float:
    """What an attack gains, by a stack that has taken this fatigue on the way."""
    cards = sum(cards_from(outlook.game, key, outlook.cards, fatigue) for key in stack)
    return outlook.storming(at, cards, edge) if cards + edge > 0 else -inf


def _expected(route: Route, gains: dict[str, float], chances: Sequence[float]) -> float:
    """A poor card ends the move part of the way along."""
    reached = [chances[steps] for steps in range(1, len(route) + 1)]
    ends = zip(route, reached, [*reached[1:], 0], strict=True)
    return fsum((so_far - further) * gains[area] for area, so_far, further in ends)


def _weariness(
    outlook: CorpsOutlook, stack: Stack, more: float, combat: str | None = None
) -> float:
    """What it costs to take more fatigue, and to lose the rest that would have shed it all."""
    rules, corps = outlook.rules, [one for key in stack if (one := outlook.game.corps.get(key))]
    wastes, most = rules[recovery.Rules].wastes_from, rules[Limits].most_fatigue
    if combat:
        more += outlook.enemy.get(combat, 0) * fatigue_on_a_card(rules, outlook.foe) / len(corps)
    cost = 0.0
    for one in corps:
        fatigue = one.fatigue + more
        cost += outlook.fatigue * fatigue * (1 + fatigue / 2) if outlook.turns_left else 0
        cost += outlook.per_loss * (one.strength if fatigue > most - 1 else (fatigue > wastes) / 2)
    return cost


def _rides(outlook: CorpsOutlook, legal: LegalOperations, at: str, key: str) -> Iterator[Weighed]:
    """A vedette takes what is left open, and else watches an objective or the front by itself."""
    chances, gains = legal.chances((key,)), {at: 0.0}
    vedettes = outlook.game.vedettes.items()
    watched = {one.at for other, one in vedettes if one.nation == outlook.side and other != key}

    def post(area: str) -> float:
        if area in watched or area in outlook.occupied:
            return 0.0
        is_own = outlook.held.get(area) == outlook.side
        return _SCREEN * outlook.pull(area) + is_own * outlook.watch * outlook.peril.get(area, 0)

    for to, route in legal.routes(at, (key,)).items():
        if to not in legal.enemy:
            lacking = [one for one in route if outlook.held.get(one) != outlook.side]
            gains[to] = fsum(outlook.prize.get(one, 0) for one in lacking) - outlook.bother
            gains[to] += post(to) - post(at)
            yield _expected(route, gains, chances), (key, f"to {to}")
