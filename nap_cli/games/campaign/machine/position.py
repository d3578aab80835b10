"""What search's estimate of a position weighs. Battles that are due count at their odds."""

from collections.abc import Mapping
from math import fsum, log, sqrt
from typing import NamedTuple

from nap_cli.engine.play.progress import progress
from nap_cli.games.campaign.logistics.doctrine import attrition_risk
from nap_cli.games.campaign.logistics.supply import is_harsh
from nap_cli.games.campaign.machine.columns import columns_of
from nap_cli.games.campaign.machine.estimate import NOBODY, Host, battle, host_of
from nap_cli.games.campaign.machine.outlook import Outlook, Placement
from nap_cli.games.campaign.machine.plan import variation
from nap_cli.games.campaign.machine.survey import CAUGHT, Survey
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import members, side_of
from nap_cli.games.campaign.state.game import SIDES, Campaign
from nap_cli.games.campaign.state.geography import capital_regions
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.turn_order import movers_of
from nap_cli.games.common.map_play import MapPlay
from nap_cli.rulebook.rulebook import Rulebook

_UNLED = 0.7  # what counts of troops that cannot march
_NEXT_DOOR = 0.6  # and of those that stand next to the main army
_CAPITAL = 8.0  # a last capital, as an objective
_TO_COME = 0.7  # and of those that have yet to arrive
_BESIEGED = 0.5  # what counts of a place whose fort still stands


class Reading(NamedTuple):
    """A position for the side that moved last. Each figure is its own less the enemy's."""

    banked: float  # the points that cannot be lost, with those of battles and attrition now due
    held: float  # the points of the objectives and the last capitals
    expected: float  # and the same by the races
    weight: float  # the log of the ratio of all the troops
    main_army: float  # and of the largest stacks
    danger: float  # what the enemy's answer may cost
    harsh: float  # the share of the objectives that lie in harsh country


def position_features(play: MapPlay[Campaign], game: Campaign, rules: Rulebook) -> list[float]:
    """Each counts for the first side. The more turns are left, the more troops outweigh points."""
    survey = _survey_of(play, game, rules)
    one, is_first = _read(survey), survey.side == SIDES[0]
    time = sqrt(survey.turns_left + (1.0 if is_first else 0.5))
    early = 1 - sqrt(0.5) / time
    points = (value / time for value in (one.banked, one.held, one.expected, one.danger, 1.0))
    own = *points, one.harsh, one.harsh * early, one.weight * early, one.main_army * early
    return [*(value if is_first else -value for value in own), early, 1.0]


def _survey_of(play: MapPlay[Campaign], game: Campaign, rules: Rulebook) -> Survey:
    """The survey of the side that moved last."""
    now = progress(game)
    has_moved = now.phase in ("battles", "sieges") and now.side in SIDES
    side = now.side if has_moved else SIDES[now.side != SIDES[1]]
    nation = next(iter([*movers_of(game, side), *members(game, side)]), "")
    return Survey(play, game, rules, nation, a_turn_ago=not has_moved and now.side == SIDES[0])


def _read(survey: Survey) -> Reading:
    game, objectives = survey.game, survey.play.objectives(survey.game)
    capitals = dict.fromkeys(filter(survey.could_end_war, capital_regions(game)), _CAPITAL)
    prizes = ((at, survey.prize(at)) for at in (*objectives, *capitals))
    held = {at: float(prize.is_ours) for at, prize in prizes if prize}

    def worth(chances: Mapping[str, float], *stakes: Mapping[str, float]) -> float:
        return fsum(one.get(at, 0) * (2 * chances[at] - 1) for one in stakes for at in held)

    scores = survey.play.standing(game, survey.rules)
    banked = fsum(one.score if one.side == survey.side else -one.score for one in scores)
    banked -= worth(held, objectives)
    (own, enemy, lead), other_side = _hosts(survey), SIDES[survey.side == SIDES[0]]
    for at, host in own.items():
        wins, other = 1.0, enemy.get(at, NOBODY)
        if other.units:
            wins, lost, inflicted = battle(host, other, survey.fort_against(at))
            fought = CAUGHT if wins > 1 / 2 else 1.0
            own[at] = host.plus(host, -fought * lost / host.units)
            enemy[at] = other.plus(other, -fought * inflicted / other.units)
            lead += fought * (inflicted - lost)
        if held.get(at) == 0:
            held[at] = wins * (_BESIEGED if survey.fort_against(at) else 1)
    halts = {one: one.at for one in columns_of(survey)}
    placement = Placement(Outlook(survey, variation(None)), halts)
    return Reading(
        banked + lead * (game.victory.per_loss if game.victory else 0),
        worth(held, objectives, capitals),
        worth(held | placement.chances(), objectives, capitals),
        log(_all(survey, own, survey.side) / _all(survey, enemy, other_side)),
        log(_main_army(survey, own) / _main_army(survey, enemy)),
        -fsum(survey.danger(at, host) for at, host in own.items()),
        _harsh(survey, survey.side) - _harsh(survey, other_side),
    )


def _hosts(survey: Survey) -> tuple[dict[str, Host], dict[str, Host], float]:
    """The side's troops and the enemy's, by region, and its gain in units by attrition now due."""
    game, rules, wasting = survey.game, survey.rules, 0.0
    found = dict[str, Host](), dict[str, Host]()
    is_due = game.date and rules[Calendar].has_production(game.date)
    for force in game.forces.values():
        if force.at and force.units and side_of(game, force.nation) in SIDES:
            is_enemy = side_of(game, force.nation) != survey.side
            host, hosts = host_of(game, rules[Pieces], force), found[is_enemy]
            hosts[force.at] = hosts.get(force.at, NOBODY).plus(
                host, 1 if force.generals else _UNLED
            )
            if is_due and force.attrition_rolled != game.date:
                lost = host.units * attrition_risk(game, rules, force, force.at)
                wasting += lost if is_enemy else -lost
    return *found, wasting


def _all(survey: Survey, hosts: dict[str, Host], side: str | None) -> float:
    """The weight of a side's troops, with some of those that the scenario has yet to bring."""
    game, pieces = survey.game, survey.rules[Pieces]
    last = game.victory.last_turn if game.victory else None
    events = (one for one in game.schedule if not one.done and last and one.date <= last)
    coming = (force for one in events for force in one.forces.values())
    later = (
        host_of(game, pieces, one).weight for one in coming if side_of(game, one.nation) == side
    )
    return 1 + fsum(host.weight for host in hosts.values()) + _TO_COME * fsum(later)


def _harsh(survey: Survey, side: str | None) -> float:
    game, objectives = survey.game, survey.play.objectives(survey.game)
    nation = next(iter(movers_of(game, side)), None)
    if not (nation and game.lists(LOGISTICS) and any(objectives.values())):
        return 0.0
    harsh = (
        points for at, points in objectives.items() if is_harsh(game, survey.rules, nation, at)
    )
    return fsum(harsh) / fsum(map(abs, objectives.values()))


def _main_army(survey: Survey, hosts: dict[str, Host]) -> float:
    def gathered(at: str) -> float:
        near = (hosts[to].weight for to in survey.chart.land[at] if to in hosts)
        return hosts[at].weight + _NEXT_DOOR * fsum(near)

    return 1 + max(map(gathered, hosts), default=0.0)
