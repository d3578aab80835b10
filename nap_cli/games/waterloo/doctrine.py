"""Doctrine's orders for 1815, the best first."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from nap_cli.engine.decision import Decision, OrderSteps
from nap_cli.games.common.appraisal import March
from nap_cli.games.common.outlook import WORTH_AN_ORDER, Weighed, best_first
from nap_cli.games.waterloo import movement, queries
from nap_cli.games.waterloo.legal_moves import LegalMoves, Stack, march_path
from nap_cli.games.waterloo.outlook import WaterlooOutlook
from nap_cli.games.waterloo.procedures import reinforce
from nap_cli.games.waterloo.state import WaterlooGame

# Weights of doctrine's judgement, and no part of the rules.
_LONGEST_FORCED_MARCH = 2
_COMMANDERS_WORTH = 0.1


def preferences(
    outlook: WaterlooOutlook, decision: Decision, random: Random | None
) -> list[OrderSteps]:
    """Every march and call for help by its gain, with going on to fight or pass among them."""
    game = outlook.game
    weighed = list(_calls_for_help(outlook, decision))
    if not (game.play and game.play.attack) and not queries.combats_have_begun(game):
        legal = LegalMoves(game, game.deciding, outlook.rules[movement.MoveRules])
        marches = [*_moves(outlook, legal), *_rides(outlook, legal)]
        # A call for help ends the movement, so it waits for any march that is worth making.
        if any(gain > WORTH_AN_ORDER for gain, _ in marches):
            weighed = [(min(gain, WORTH_AN_ORDER), path) for gain, path in weighed]
        weighed += marches
    return best_first(weighed, (decision.options[-1].text,), random, opens=game.turn == 1)


def _calls_for_help(outlook: WaterlooOutlook, decision: Decision) -> Iterator[Weighed]:
    game, die = outlook.game, outlook.rules[reinforce.Rules].die
    for option in decision.options:
        if getattr(option.then, "procedure", None) == reinforce.Rules.RULE:
            key, place = option.then.names  # type: ignore[union-attr]
            corps = game.corps[key]
            march = March((key,), corps.at or "", (place,), _cards(game, (key,)), 0)
            if game.play and game.play.attack:
                gain = outlook.helping(march.at, march.strength, place)
            else:
                gain = outlook.leaving(march) + outlook.arriving(march)
            yield gain * min(1, (corps.tactical or 0) / die), (option.text,)


def _moves(outlook: WaterlooOutlook, legal: LegalMoves) -> Iterator[Weighed]:
    """A commander goes along with the greater part of his own army's corps."""
    game = outlook.game
    for gain, march in outlook.ranked(_marches(outlook, legal)):
        along = []
        for key in legal.stacks[march.at]:
            if (chief := game.commanders.get(key)) and legal.can_go((key,), len(march.route)):
                here = game.corps_at(march.at, chief.side).items()
                led = tuple(one for one, corps in here if corps.army == chief.army)
                going = tuple(one for one in led if one in march.stack)
                along += [key] if 2 * _cards(game, going) > _cards(game, led) else []
        yield gain, march_path(legal, march.at, (*march.stack, *along), march.route)


def _marches(outlook: WaterlooOutlook, legal: LegalMoves) -> Iterator[March]:
    game = outlook.game
    for at, keys in legal.stacks.items():
        fresh = tuple(key for key in keys if key in game.corps and not game.corps[key].moves)
        for stack in _detachments(game, fresh):
            yield from _marches_of(outlook, legal, at, stack)


def _detachments(game: WaterlooGame, corps: Stack) -> list[Stack]:
    """The whole stack, its weakest infantry, all but that, and each cavalry corps."""
    if len(corps) <= 1:
        return [corps] if corps else []
    riders = [(key,) for key in corps if game.corps[key].cavalry]
    weakest = min(corps, key=lambda key: (game.corps[key].cavalry, _cards(game, (key,))))
    others = tuple(key for key in corps if key != weakest)
    return list(dict.fromkeys([corps, (weakest,), others, *riders]))


def _marches_of(
    outlook: WaterlooOutlook, legal: LegalMoves, at: str, stack: Stack
) -> Iterator[March]:
    game, cards = outlook.game, _cards(outlook.game, stack)
    weakest = min(game.cohesion_of(game.corps[key]) or 0 for key in stack)
    rides = all(game.corps[key].cavalry for key in stack)
    reach = outlook.ride if rides else min(_LONGEST_FORCED_MARCH, max(1, weakest - 1))
    routes = (route for route, is_shortest in legal.routes(at, stack) if is_shortest)
    for route in takewhile(lambda route: len(route) <= reach, routes):
        river = _is_behind_river(outlook, route[-1], route[-2] if route[1:] else at)
        haste = legal.cost(stack, route) if route[1:] and not rides else 0
        cost = haste * (outlook.per_loss + outlook.haste)
        yield March(stack, at, route, cards, cost, -outlook.river if river else 0)


def _is_behind_river(outlook: WaterlooOutlook, place: str, origin: str) -> bool:
    far_bank, game = outlook.rivers.get(place), outlook.game
    if not far_bank or place not in outlook.enemy:
        return False
    origins = [corps.from_ for corps in game.corps_at(place, game.deciding).values()]
    return all(one in far_bank for one in [*origins, origin])


def _rides(outlook: WaterlooOutlook, legal: LegalMoves) -> Iterator[Weighed]:
    for at, keys in legal.stacks.items():
        for key in keys:
            if key in outlook.game.commanders:
                yield from _rejoining(outlook, legal, at, key)


def _rejoining(
    outlook: WaterlooOutlook, legal: LegalMoves, at: str, chief: str
) -> Iterator[Weighed]:
    """A commander rides to his army's largest combat, or else to its largest stack."""
    game = outlook.game
    army = game.commanders[chief].army
    camps: dict[str, int] = {}
    for key, corps in game.corps.items():
        if corps.at and corps.army == army:
            camps[corps.at] = camps.get(corps.at, 0) + _cards(game, (key,))

    def rank(place: str) -> tuple[bool, float]:
        return (place in outlook.enemy, camps[place]) if place in camps else (False, 0)

    if max(map(rank, camps), default=(False, 0)) > rank(at):
        routes = [route for route, is_shortest in legal.routes(at, (chief,)) if is_shortest]
        best = max(routes, key=lambda route: rank(route[-1]), default=None)
        if best and rank(best[-1]) > rank(at):
            yield _COMMANDERS_WORTH, march_path(legal, at, (chief,), best)


def _cards(game: WaterlooGame, stack: Stack) -> int:
    return sum(max(1, game.cards_of(game.corps[key]) or 0) for key in stack)
