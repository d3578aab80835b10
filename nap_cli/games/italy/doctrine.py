"""Doctrine's orders for 1796, the best first."""

from collections.abc import Iterable, Iterator
from math import fsum
from random import Random

from nap_cli.engine.decision import Decision, OrderSteps
from nap_cli.engine.play.progress import progress
from nap_cli.games.common.appraisal import March
from nap_cli.games.common.graph import Route
from nap_cli.games.common.outlook import WORTH_AN_ORDER, Weighed, best_first
from nap_cli.games.italy import legal_orders, queries
from nap_cli.games.italy.hits import Limits
from nap_cli.games.italy.legal_moves import LegalMoves, Stack
from nap_cli.games.italy.outlook import ItalyOutlook, worth_of
from nap_cli.games.italy.state import ItalyGame

_LEADERS_WORTH = 0.1


def preferences(
    outlook: ItalyOutlook, decision: Decision, objectives: Iterable[str], random: Random | None
) -> list[OrderSteps]:
    """The best moves, then the attacks. It always rallies, pursues and keeps the initiative."""
    game = outlook.game
    if game.phase == "rally" or queries.pursuits_open(game):
        return [(option.text,) for option in (decision.options[0], *decision.options[-2:])]
    if area := progress(game).attack:
        return best_first(_help(outlook, area), (legal_orders.FIGHT,), random)
    weighed: list[Weighed] = []
    if game.phase == "movement":
        legal = LegalMoves(game, outlook.side, outlook.rules, objectives)
        for gain, march in outlook.ranked(_marches(outlook, legal)):
            weighed.append((gain, legal.path(march.at, march.stack, march.way)))
        weighed += _rides(outlook, legal)
    due = queries.combats_due(game, outlook.rules)
    for area in legal_orders.attacks(game):
        if area not in due:
            gain = outlook.storming(area, outlook.own[area])
            weighed.append((min(gain, WORTH_AN_ORDER * 1.01), (f"attack {area}",)))
    stop = (f"attack {due[0]}" if due else legal_orders.PASS,)
    return best_first(weighed, stop, random, opens=game.turn == 1)


def _help(outlook: ItalyOutlook, area: str) -> Iterator[Weighed]:
    game, present = outlook.game, outlook.ratings[True].get(area, -1)
    for key in legal_orders.helpers(game, area, outlook.rules):
        if unit := game.units.get(key):
            gain = outlook.helping(unit.at or "", worth_of(unit), area)
        else:
            gain = outlook.rating_of([key, *game.leaders_at(area, outlook.side)]) - present
        yield gain, (f"{key} to {area}",)


def _marches(outlook: ItalyOutlook, legal: LegalMoves) -> Iterator[March]:
    game = outlook.game
    for at, keys in legal.stacks.items():
        units = tuple(key for key in keys if key in game.units)
        for going in _detachments(game, units):
            chiefs = [
                key
                for key in keys
                if key in game.leaders
                and 2 * _commanded(game, key, going) >= _commanded(game, key, units)
            ]
            stack = tuple(key for key in keys if key in going or key in chiefs)
            strength, edge = fsum(worth_of(game.units[k]) for k in going), outlook.rating_of(chiefs)
            hits = [game.units[key].hits for key in going]
            is_spent = max(hits) + 1 >= outlook.rules[Limits].eliminated_at
            for route in legal.routes(at, stack):
                forced = legal.is_forced(stack, route)
                if not (forced and is_spent) and _is_onward(at, route.areas):
                    cost = outlook.haste * len(hits) if forced else 0
                    if (to := route.areas[-1]) in outlook.enemy:
                        cost += outlook.rest * sum(hits)
                        cost += 0 if to in outlook.sieges else outlook.wastage(going, to, edge)
                    yield March(stack, at, route.areas, strength, cost, edge, route)


def _is_onward(at: str, areas: Route) -> bool:
    """Whether a route never doubles back."""
    return len({at, *areas}) > len(areas)


def _commanded(game: ItalyGame, leader: str, units: Iterable[str]) -> int:
    """The strength of those of these units that he may command."""
    led = (game.units[key] for key in units)
    return sum(unit.strength for unit in led if game.may_command(leader, unit))


def _rides(outlook: ItalyOutlook, legal: LegalMoves) -> Iterator[Weighed]:
    """A leader rides to a combat that he would lead better, or else to the most of his troops."""
    game, side = outlook.game, outlook.side

    def rank(key: str, area: str) -> tuple[int, int]:
        troops = [one for one, unit in game.units_at(area, side).items() if not unit.garrison]
        others = game.leaders_at(area, side).keys() - {key}
        fights = bool(troops) and area in outlook.enemy and area not in outlook.sieges
        betters = outlook.rating_of([key, *others]) - outlook.rating_of(others)
        return betters if fights else 0, _commanded(game, key, troops) + bool(troops)

    for at, keys in legal.stacks.items():
        for key in (key for key in keys if key in game.leaders):
            camps = [one for one in legal.routes(at, (key,)) if one.areas[-1] in outlook.occupied]
            best = max(camps, key=lambda one: rank(key, one.areas[-1]), default=None)
            if best and rank(key, best.areas[-1]) > rank(key, at):
                yield _LEADERS_WORTH, legal.path(at, (key,), best)


def _detachments(game: ItalyGame, units: Stack) -> list[Stack]:
    """The whole stack, its weakest unit, all but that, and those that are in command."""
    if len(units) <= 1:
        return [units] if units else []
    weakest = min(units, key=lambda key: worth_of(game.units[key]))
    fit = tuple(key for key in units if not game.units[key].out_of_command)
    others = tuple(key for key in units if key != weakest)
    return list(dict.fromkeys([units, (weakest,), others, fit or units]))
