"""Doctrine's orders for 1815, the best first."""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from operator import itemgetter

from nap_cli.engine.decision import Decision, OrderSteps
from nap_cli.games.common.graph import Route
from nap_cli.games.common.outlook import WORTH_AN_ORDER, Weighed, best_first
from nap_cli.games.waterloo import movement, queries
from nap_cli.games.waterloo.legal_moves import LegalMoves, Stack, march_path
from nap_cli.games.waterloo.outlook import WaterlooOutlook
from nap_cli.games.waterloo.procedures import reinforce
from nap_cli.games.waterloo.state import WaterlooGame
from nap_cli.rulebook.rulebook import Rulebook

_LONGEST_FORCED_MARCH = 3
_COMMANDERS_WORTH = 0.1
_BOTHER = 0.15  # what a march must gain, so that corps do not shuffle about


def preferences(outlook: WaterlooOutlook, decision: Decision) -> list[OrderSteps]:
    """Every march and call for help by its gain, with going on to fight or pass among them."""
    game, rules = outlook.game, outlook.rules
    weighed = list(_calls_for_help(outlook, rules, decision))
    if not (game.play and game.play.attack) and not queries.combats_have_begun(game):
        marches = list(
            _marches(outlook, LegalMoves(game, game.deciding, rules[movement.MoveRules]))
        )
        # A call for help ends the movement, so it waits for any march that is worth making.
        if any(gain > WORTH_AN_ORDER for gain, _ in marches):
            weighed = [(min(gain, WORTH_AN_ORDER), path) for gain, path in weighed]
        weighed += marches
    return best_first(weighed, (decision.options[-1].text,))


def _calls_for_help(
    outlook: WaterlooOutlook, rules: Rulebook, decision: Decision
) -> Iterator[Weighed]:
    game, own = outlook.game, outlook.own
    defends = bool(game.play and game.play.attack)
    for option in decision.options:
        if getattr(option.then, "procedure", None) == reinforce.Rules.RULE:
            key, place = option.then.names  # type: ignore[union-attr]
            corps = game.corps[key]
            at, cards = corps.at or "", _cards(game, (key,))
            worth = outlook.defence if defends else outlook.worth
            gain = worth(place, own[place] + cards) - worth(place, own[place])
            gain += outlook.change(at, -cards)
            yield gain * min(1, (corps.tactical or 0) / rules[reinforce.Rules].die), (option.text,)


def _marches(outlook: WaterlooOutlook, legal: LegalMoves) -> Iterator[Weighed]:
    game = outlook.game
    fresh = {
        at: tuple(key for key in keys if key in game.corps and not game.corps[key].moves)
        for at, keys in legal.stacks.items()
    }
    for at, corps in fresh.items():
        chiefs = tuple(key for key in legal.stacks[at] if key in game.commanders)
        for stack in _detachments(game, corps):
            escort = chiefs if 2 * _cards(game, stack) > outlook.own[at] else ()
            found = sorted(_marches_of(outlook, legal, at, stack), key=itemgetter(0), reverse=True)
            for gain, route in found[:2]:
                along = tuple(key for key in escort if legal.can_go((key,), len(route)))
                yield gain, march_path(legal, at, (*stack, *along), route)
        for chief in chiefs:
            yield from _rejoining(outlook, legal, at, chief)
    yield from _joint_attacks(outlook, legal, fresh)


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
) -> Iterator[tuple[float, Route]]:
    game, cards = outlook.game, _cards(outlook.game, stack)
    weakest = min(game.cohesion_of(game.corps[key]) or 0 for key in stack)
    rides = all(game.corps[key].cavalry for key in stack)
    reach = outlook.ride if rides else min(_LONGEST_FORCED_MARCH, max(1, weakest - 1))
    routes = (route for route, is_shortest in legal.routes(at, stack) if is_shortest)
    for route in takewhile(lambda route: len(route) <= reach, routes):
        river = _is_behind_river(outlook, route[-1], route[-2] if route[1:] else at)
        gain = outlook.gain(at, cards, route, outlook.river if river else 0) - _BOTHER
        if route[1:] and not rides:
            gain -= legal.cost(stack, route) * (outlook.per_loss + 0.2)
        yield gain, route


def _is_behind_river(outlook: WaterlooOutlook, place: str, origin: str) -> bool:
    far_bank, game = outlook.rivers.get(place), outlook.game
    if not far_bank or place not in outlook.enemy:
        return False
    origins = [corps.from_ for corps in game.corps_at(place, game.deciding).values()]
    return all(one in far_bank for one in [*origins, origin])


def _joint_attacks(
    outlook: WaterlooOutlook, legal: LegalMoves, fresh: Mapping[str, Stack]
) -> Iterator[Weighed]:
    """The first march of an attack from several sides. The others then gain by following it."""
    game, own = outlook.game, outlook.own
    for place in outlook.enemy:
        stacks = {at: _cards(game, fresh[at]) for at in outlook.ways[place] if fresh.get(at)}
        if len(stacks) > 1 and not own[place]:
            river = all(at in outlook.rivers.get(place, ()) for at in stacks)
            gain = outlook.change(place, sum(stacks.values()), outlook.river if river else 0)
            for at, cards in stacks.items():
                gain += outlook.change(at, -cards) - _BOTHER
                gain += cards * (outlook.pull(place) - outlook.pull(at))
            at = max(stacks, key=stacks.__getitem__)
            chiefs = (key for key in legal.stacks[at] if key in game.commanders)
            yield gain, march_path(legal, at, (*fresh[at], *chiefs), (place,))


def _rejoining(
    outlook: WaterlooOutlook, legal: LegalMoves, at: str, chief: str
) -> Iterator[Weighed]:
    """A commander rides to his army's largest combat, or else to its largest stack."""
    game = outlook.game
    army = game.commanders[chief].army
    camps = {corps.at for corps in game.corps.values() if corps.at and corps.army == army}

    def rank(place: str) -> tuple[bool, float]:
        return (place in outlook.enemy, outlook.own[place]) if place in camps else (False, 0)

    if max(map(rank, camps), default=(False, 0)) > rank(at):
        routes = [route for route, is_shortest in legal.routes(at, (chief,)) if is_shortest]
        best = max(routes, key=lambda route: rank(route[-1]), default=None)
        if best and rank(best[-1]) > rank(at):
            yield _COMMANDERS_WORTH, march_path(legal, at, (chief,), best)


def _cards(game: WaterlooGame, stack: Stack) -> int:
    return sum(max(1, game.cards_of(game.corps[key]) or 0) for key in stack)
