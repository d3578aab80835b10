"""Where a column makes for while no race needs it: the front, an army to join, or home."""

from math import fsum

from nap_cli.games.campaign.machine.columns import Column, Rally
from nap_cli.games.campaign.machine.outlook import Halts
from nap_cli.games.campaign.machine.races import FADE, HORIZON
from nap_cli.games.campaign.machine.survey import AN_ARMY, Survey
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.state.diplomacy import is_major
from nap_cli.games.campaign.state.geography import capitals_of

_STANDS_ALONE = 7.0  # the weight of a column that makes for the front by itself
_AT_THE_FRONT = 2  # the moves from the enemy that are near enough
_A_MATCH, _OUTMATCHED = 0.95, 0.85  # in his weight
_PULL, _JOINING = 0.05, 0.08  # what a step gains for each point of weight: to the front, to join
_HURRY = 0.2  # and to a last stand
_CALLED_HOME, _AT_THE_GATES = 4, 2  # the moves from a capital of those who come, and who count
_OUTWEIGHS = 0.8  # the share of those that an enemy must have to be a danger
_OWN_NATION = 2.5  # how much it prefers an army that it can merge with
_LEVY_GOES = 3  # the most moves that a minor nation's few troops go to join an army
_ON_CAMPAIGN = 4  # and only one that is within so many moves of the enemy
_NEAR_HOME, _RAIDS = 1, 5  # the moves from a capital of its reserve, and of a raider
_ENOUGH = 0.9  # a capital's guard, in the raider's weight
_ALLY_GOES = 5  # the most moves that anyone goes to join another nation's


def rally_for(survey: Survey, column: Column, halts: Halts) -> Rally | None:
    """`halts` are those of the larger columns, as they are planned."""
    is_small, is_minor = column.weight < _STANDS_ALONE, not is_major(survey.game, column.nation)
    rally = _last_stand(survey, column, halts) or _reserve(survey, column, halts)
    rally = rally or (_army(survey, column, halts) if is_small or is_minor else None)
    if not rally and not (is_small and is_minor):
        near = (column.at, *column.ways.marches[column.at])
        rally = front(survey, column, fsum(one.weight for one, at in halts.items() if at in near))
    if rally:
        return rally
    if foe := survey.coming_foe(column.nation):
        return Rally(survey.chart.from_land_of(foe), 1, _PULL * column.weight)
    if is_minor:
        return Rally(survey.chart.from_land_of(column.nation), 0, _JOINING * (column.weight + 2))
    return None if is_small else _objective(survey, column)


def _objective(survey: Survey, column: Column) -> Rally | None:
    """With no army to fight, it makes for an objective that it could take."""
    wanted = [
        (points * FADE**steps, at)
        for at, points in survey.play.objectives(survey.game).items()
        if points > 0 and survey.opponent(at) in survey.stance(column.nation).enemies
        if not (column.tether and column.tether.beyond(at))
        if not ((enemy := survey.enemies.get(at)) and enemy.host.weight > column.weight)
        if (steps := _steps(column, at)) <= min(survey.turns_left + 1, HORIZON)
    ]
    return Rally(column.ways.steps_to(max(wanted)[1]), 0, _PULL * column.weight) if wanted else None


def _last_stand(survey: Survey, column: Column, halts: Halts) -> Rally | None:
    """A nation's armies gather at its capital when the enemy near it outweighs those that are."""
    for home in filter(survey.is_last_capital, capitals_of(survey.game, column.nation)):
        if _steps(column, home) <= _CALLED_HOME:
            near = (one.weight for one in halts if _steps(one, home) <= _AT_THE_GATES)
            if survey.pressure(home, _AT_THE_GATES + 1) > _OUTWEIGHS * fsum(near):
                return Rally(column.ways.steps_to(home), 0, _HURRY * column.weight)
    return None


def _reserve(survey: Survey, column: Column, halts: Halts) -> Rally | None:
    """Troops near a capital stay to match any raider, and so set the side's main army free."""
    if column is _main_army(halts):
        return None
    others = {one: at for one, at in halts.items() if one is not column}
    for home in capitals_of(survey.game, column.nation):
        if _steps(column, home) <= _NEAR_HOME and lacks_guards(survey, home, others):
            return Rally(column.ways.steps_to(home), 0, _JOINING * (column.weight + 2))
    return None


def lacks_guards(survey: Survey, capital: str, halts: Halts) -> bool:
    """Whether a raider who is as near to a last capital as the main army would overmatch it."""
    main = _main_army(halts)
    within = min(_RAIDS, _steps(main, capital) if main else FAR)
    raiders = survey.raiders(capital, within) if survey.is_last_capital(capital) else 0.0
    return fsum(one.weight for one, at in halts.items() if at == capital) < _ENOUGH * raiders


def _main_army(halts: Halts) -> Column | None:
    return max((one for one in halts if one.generals), key=lambda one: one.weight, default=None)


def front(survey: Survey, column: Column, beside: float = 0.0) -> Rally | None:
    """The largest enemy that is near. The weight `beside` it decides if it closes with him."""
    enemies = survey.stance(column.nation).enemies
    armies = [
        (enemy.marching.strength * FADE**steps, at)
        for at, enemy in survey.field_armies.items()
        if enemy.nation in enemies and (not column.tether or column.tether.beyond(at) <= 1)
        if (steps := _steps(column, at)) <= min(survey.turns_left + _AT_THE_FRONT, FAR - 1)
    ]
    if not armies or column.weight < AN_ARMY:
        return None
    at = max(armies)[1]
    homes = capitals_of(survey.game, column.nation)
    if homes and 0 < beside < _OUTMATCHED * survey.pressure(column.at, _AT_THE_FRONT):
        back = column.ways.steps_to(homes[0])  # it keeps its line of retreat
        return Rally(back, back.get(column.at, 0), _JOINING * column.weight)
    seeks_battle = beside >= _A_MATCH * survey.enemies[at].host.weight
    return Rally(
        column.ways.steps_to(at), 1 if seeks_battle else _AT_THE_FRONT, _PULL * column.weight
    )


def _army(survey: Survey, column: Column, halts: Halts) -> Rally | None:
    armies = []
    for other, at in halts.items():
        if (
            other.generals
            and other is not column
            and other.weight >= max(_STANDS_ALONE, column.weight)
        ):
            is_own, steps = other.nation == column.nation, _steps(column, at)
            most = _ALLY_GOES
            if not is_major(survey.game, column.nation):
                most = _LEVY_GOES if survey.pressure(at, _ON_CAMPAIGN) >= AN_ARMY else -1
            if steps <= min(FAR - 1 if is_own else most, survey.turns_left + 1):
                liking = other.weight * FADE**steps * (_OWN_NATION if is_own else 1)
                armies.append((liking, at))
    if not armies:
        return None
    return Rally(column.ways.steps_to(max(armies)[1]), 0, _JOINING * (column.weight + 2), True)


def _steps(column: Column, to: str) -> int:
    return column.ways.steps_to(to).get(column.at, FAR)
