"""How doctrine reads the map of Europe, for one nation."""

from functools import cached_property, lru_cache
from math import fsum
from typing import Any, ClassVar

from attrs import frozen

from nap_cli.games.campaign.land.ai.attack_values import worth
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import are_enemies, are_friends, is_neutral_major
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.geography import capital_regions, capitals_of, land_borders
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.campaign.state.sea_map import land_and_sea
from nap_cli.games.campaign.state.turn_order import deciding_for
from nap_cli.games.common.graph import Borders, distances
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.outlook import Outlook, Prospects, Temper, chance_to_win
from nap_cli.rulebook.rulebook import Rulebook

# Weights of doctrine's judgement, and no part of the rules.
_UNIT = 5 / 3  # the strength of line infantry
_GOOD_COMMAND = 16  # the rating that would double an army's strength
_LOSERS_SHARE = 0.3  # of its army, that the loser of a battle may expect to lose
_CAPITAL = 10.0  # in points, besides any as an objective
_OWN_CAPITAL = 30.0
_ALARM = 2  # the steps within which an enemy threatens an objective
_ALARM_AT_HOME = 3
_DISTANT = 0.5  # what is left of a threat at each step beyond the first
_MILITIA = 8.0  # the strength that it hopes to raise in time, if it leaves the capital empty
_HORIZON = 12  # the most turns that it plans for


@frozen
class CampaignTemper(Temper):
    RULE: ClassVar[str] = "campaign.doctrine"


def strength_of(force: Force, rules: Rulebook) -> float:
    """Its units by their combat values, and more under a good commander."""
    pieces, chief = rules[Pieces], force.commander
    units = fsum(unit.count * worth(pieces.cv_of(unit)) for unit in force.units or ())
    return units * (1 + ((chief and chief.command) or 0) / _GOOD_COMMAND)


def _open_ways(game: Campaign, nation: str) -> Borders:
    """The borders, without the regions that neutrality closes to this nation."""
    regions = game.regions or {}
    neutrals = {key for key in MAJOR_NATIONS if is_neutral_major(game, key, nation)}
    closed = frozenset(key for key, region in regions.items() if region.owner in neutrals)
    return _without(tuple(land_borders(game).items()), closed)


@lru_cache(maxsize=16)
def _without(ways: tuple[tuple[str, tuple[str, ...]], ...], closed: frozenset[str]) -> Borders:
    return {at: tuple(near for near in nears if near not in closed) for at, nears in ways}


class CampaignOutlook(Outlook):
    """Its enemies are those that the nation is at war with, and capitals count as objectives."""

    fade = 0.8
    reach = 1
    attraction = 0.03

    def __init__(self, play: MapPlay[Any], game: Campaign, rules: Rulebook, nation: str) -> None:
        super().__init__(play, game, rules, deciding_for(game, nation), rules[CampaignTemper])
        self.game, self.ways, self.enemy = game, _open_ways(game, nation), {}
        self.turns_left = min(self.turns_left, _HORIZON)
        for force in game.forces.values():
            if force.at and force.size and are_enemies(game, nation, force.nation):
                self.enemy[force.at] = self.enemy.get(force.at, 0) + strength_of(force, rules)
        self.capitals, self.steps = capitals_of(game, nation), distances(land_and_sea(game))
        points, held = dict(self.points), {}
        for key in capital_regions(game):
            is_own = key in self.capitals
            points[key] = points.get(key, 0) + (_OWN_CAPITAL if is_own else _CAPITAL)
        for key in points:
            holding = holder(game, key)
            if are_friends(game, nation, holding):
                held[key] = self.side
            elif holding and are_enemies(game, nation, holding):
                held[key] = "enemy"
        self.held, self.points = held, {key: points[key] for key in held}

    def threat(self, at: str) -> float:
        """The enemy's strength that could soon be here, by land or by sea."""
        steps = self.steps[at]
        alarm = _ALARM_AT_HOME if at in self.capitals else _ALARM
        near = (far for far in self.enemy if steps.get(far, alarm + 1) <= alarm)
        return fsum(self.enemy[far] * _DISTANT ** max(0, steps[far] - 1) for far in near)

    @cached_property
    def wanted(self) -> dict[str, float]:
        """The objectives that the side lacks, or that are threatened by more than guards them."""
        return {
            at: points
            for at, points in self.points.items()
            if self.held[at] != self.side or self.threat(at) > self.own.get(at, 0)
        }

    def exposed(self, at: str, strength: float, threat: float) -> float:
        """The capital is guarded against all that threatens it, and not just its neighbours."""
        if at not in self.capitals:
            return super().exposed(at, strength, threat)
        return max(super().exposed(at, strength, self.threat(at)), self.left_empty(at, self.side))

    def left_empty(self, at: str, holder: str | None) -> float:
        if at in self.capitals and self.threat(at) and self.caution:
            return self.points.get(at, 0) * (1 - 2 * chance_to_win(self.threat(at), _MILITIA))
        return super().left_empty(at, holder)

    def prospects(self, at: str, attacking: float, defending: float) -> Prospects:
        wins = chance_to_win(attacking, defending)
        lead = (wins * defending - (1 - wins) * attacking) * _LOSERS_SHARE / _UNIT
        return Prospects(lead, wins, 1 - wins)
